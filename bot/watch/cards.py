"""An alert's message. It names topics and links to messages; Telegram supplies their words."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from bot.locales import Translator
from bot.locales.topics import topic_word
from bot.messages.quoting import lines, quote
from bot.messages.replies import Button, Reply, button
from storage import Remark, WatchedGroup
from storage.alerts import Item
from storage.remarks import Status

RELAYED: Final = 3
"""The messages of a burst that are passed on unasked."""
_LISTED: Final = 8  # Lines: what fits a phone's screen above the buttons.
_SUPERGROUPS_BELOW: Final = -(10**12)
_MARKS: Final[dict[str, str]] = {Status.HANDLED: "✅", Status.DISMISSED: "🙅"}


def link(remark: Remark) -> str | None:
    """A link that opens the message for a member. Only supergroups have them."""
    if remark.chat_id > _SUPERGROUPS_BELOW or remark.message_id is None:
        return None
    path = _SUPERGROUPS_BELOW - remark.chat_id, remark.thread_id, remark.message_id
    return f"https://t.me/c/{'/'.join(str(part) for part in path if part)}"


def topics(_: Translator, remark: Remark) -> Markup:
    """What a complaint is about."""
    return _(", ").join(topic_word(_, topic) for topic in remark.topics) or _("no clear topic")


def line(_: Translator, lead: str, remark: Remark) -> Markup:
    """One complaint in a list."""
    return Markup(" ").join(filter(None, (lead, topics(_, remark), link(remark))))


def card(_: Translator, alert_id: int, group: WatchedGroup, items: Sequence[Item]) -> Reply:
    """An alert as it stands now. Its buttons cover no complaint that joins it later."""
    statuses = Counter(item.remark.status for item in items)
    title = quote(group.title)
    parts: list[str | None] = [*(_burst if len(items) > 1 else _single)(_, title, items)]
    if statuses[Status.OPEN]:
        if any(item.relayed is False for item in items):
            parts.append(_("<i>I could not pass a message on. It may have been deleted.</i>"))
    elif statuses[Status.HANDLED]:
        parts.append(_("✅ Handled"))
    else:
        parts.append(_("🙅 Not a complaint"))
        parts.append(
            _(
                "I never learn from your customers' messages. If a word of your trade misled me,"
                " teach it to me here in your own words: <code>/teach WORD neutral</code>, or"
                " <code>/teach WORD positive</code>."
            )
        )
    return Reply(lines(parts), _buttons(_, alert_id, items, statuses[Status.OPEN]))


def _single(_: Translator, title: Markup, items: Sequence[Item]) -> list[str | None]:
    remark = items[0].remark
    return [
        _("🔔 <b>A complaint</b> in {group}", group=title),
        _("About: {topics}", topics=topics(_, remark)) if remark.topics else None,
        link(remark),
    ]


def _burst(_: Translator, title: Markup, items: Sequence[Item]) -> list[str | None]:
    parts: list[str | None] = [
        _("🔔 <b>{count} complaints</b> in {group}", count=len(items), group=title)
    ]
    parts += [line(_, _MARKS.get(item.remark.status, "•"), item.remark) for item in items[:_LISTED]]
    if len(items) > _LISTED:
        raised = Counter(topic for item in items for topic in item.remark.topics)
        commonest = _(", ").join(
            Markup("{} ×{}").format(topic_word(_, topic), count)
            for topic, count in raised.most_common(RELAYED)
        )
        parts.append(_("…and {count} more.", count=len(items) - _LISTED))
        parts.append(_("Mostly about: {topics}", topics=commonest) if raised else None)
    return parts


def _buttons(
    _: Translator, alert_id: int, items: Sequence[Item], unhandled: int
) -> list[list[Button]]:
    shown = alert_id, items[-1].place
    if not unhandled:
        return [[button(_("↩️ Reopen"), "reopen", *shown)]]
    if len(items) == 1:
        return [
            [
                button(_("✅ Handled"), "handled", *shown),
                button(_("🙅 Not a complaint"), "dismiss", *shown),
            ]
        ]
    return [
        [
            button(_("✅ All handled"), "handled", *shown),
            button(_("🙅 None is a complaint"), "dismiss", *shown),
        ],
        [button(_("Show them one by one"), "split", *shown)],
    ]
