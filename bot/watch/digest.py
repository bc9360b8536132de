"""A digest: what a group said since an admin's last one, and what is not yet handled."""

import math
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, NamedTuple

from markupsafe import Markup

from bot.background.pools import Pool
from bot.locales import Translator
from bot.messages.outlet import Address, MediaForbiddenError, Outlet
from bot.messages.quoting import lines, quote
from bot.messages.replies import Attachment, Button, Reply, button
from bot.reports.reviews.tally import NEGATIVE, Tally
from bot.watch import cards
from bot.watch.bursts import raise_alerts
from bot.watch.delivery import note_reach
from bot.watch.membership import may_be_told, translator_of
from bot.watch.schedule import Schedule, local, usual_zone
from classifier import NEUTRAL
from storage import DAY, Remark, Store, Transaction, WatchedGroup, Watcher
from storage.remarks import COMPLAINT, LIFETIME, PRAISE

_LISTED: Final = 5  # Unhandled complaints. A button brings the others.
_FOR_OTHER_ADMINS: Final = 7 * DAY  # What is covered for one who does not watch the group.
_POSITIVE: Final = "positive"


class Mark(NamedTuple):
    """A moment, and how many of a group's messages had been read by then."""

    at: float
    messages: int


@dataclass(frozen=True)
class _Digest:
    marks: list[Mark]
    """The ends of its own period, after the start of the last digest's if that can be compared."""
    tallies: list[Tally]
    is_new: bool
    """False if it covers the last digest's period again, since nothing has been said."""
    unhandled: int
    latest: list[Remark]


def how_to_see(_: Translator) -> Markup:
    """What to do about a group whose messages do not reach the bot."""
    return _(
        "⚠️ I cannot see the group's messages, so no alert will come. Make me an admin of it; I"
        " need none of an admin's rights."
    )


async def _marks(
    tx: Transaction, group: WatchedGroup, watcher: Watcher | None, end: Mark
) -> tuple[list[Mark], bool]:
    oldest = end.at - (LIFETIME if watcher else _FOR_OTHER_ADMINS)
    if not watcher or watcher.since < oldest:
        first = await tx.remarks.first_after(group.id, oldest)
        return [Mark(first.at - 1, first.number) if first else end, end], True
    since = Mark(watcher.since, watcher.messages_since)
    if watcher.before is None or watcher.before < oldest:
        return [since, end], True
    before = Mark(watcher.before, watcher.messages_before)
    if end.messages == since.messages and not await tx.remarks.first_after(group.id, since.at):
        return [before, end], False
    return [before, since, end], True


async def _tally(tx: Transaction, chat_id: int, start: Mark, end: Mark, name: str) -> Tally:
    totals: Counter[str] = Counter()
    topics: dict[str, Counter[str]] = {COMPLAINT: Counter(), PRAISE: Counter()}
    for (verdict, raised), count in (await tx.remarks.counts(chat_id, start.at, end.at)).items():
        totals[verdict] += count
        topics[verdict].update(dict.fromkeys(raised, count))
    others = max(0, end.messages - start.messages - totals.total())
    verdicts = {NEGATIVE: totals[COMPLAINT], _POSITIVE: totals[PRAISE], NEUTRAL: others}
    return Tally(name, verdicts=verdicts, complaints=topics[COMPLAINT], praise=topics[PRAISE])


def _names(starts: list[Mark], zone: str) -> list[str]:
    """Periods are told apart and ordered by name, so these are as exact as that needs."""
    times = [local(start.at, zone).replace(tzinfo=None) for start in starts]
    for exactness in "minutes", "seconds", "microseconds":
        names = [own.isoformat(" ", exactness) for own in times]
        if names == sorted(set(names)):
            break
    return names


async def _gather(
    tx: Transaction, group: WatchedGroup, watcher: Watcher | None, zone: str, regular: bool
) -> _Digest:
    marks, is_new = await _marks(tx, group, watcher, Mark(time.time(), group.messages))
    if regular and watcher and not is_new:  # One that nobody asked for does not repeat itself.
        marks, is_new = [Mark(watcher.since, watcher.messages_since), marks[-1]], True
    periods = zip(marks, marks[1:], _names(marks[:-1], zone), strict=False)
    return _Digest(
        marks,
        [await _tally(tx, group.id, *period) for period in periods],
        is_new,
        await tx.remarks.count_unhandled(group.id),
        await tx.remarks.unhandled(group.id, _LISTED),
    )


def _clock(at: float, zone: str) -> str:
    return f"{local(at, zone):%m-%d %H:%M}"


def _counts(_: Translator, tally: Tally) -> Markup:
    return _(
        "👎 Complaints: {complaints} · 👍 Praise: {praise} · 💬 Messages: {messages}",
        complaints=f"{tally.verdicts[NEGATIVE]:,}",
        praise=f"{tally.verdicts[_POSITIVE]:,}",
        messages=f"{tally.reviews:,}",
    )


def _heading(_: Translator, group: WatchedGroup, digest: _Digest, zone: str) -> list[str | None]:
    *starts, end = digest.marks
    span = _(
        "{start} to {end} ({zone})",
        start=_clock(starts[-1].at, zone),
        end=_clock(end.at, zone),
        zone=zone,
    )
    parts: list[str | None] = [
        _("📊 <b>Digest</b> of {group}", group=quote(group.title)),
        span,
        None if digest.is_new else _("Nothing new has been said, so this is your last one again."),
        _counts(_, digest.tallies[-1]),
    ]
    if len(starts) > 1:
        last = digest.tallies[0]
        parts.append(
            _(
                "Last time, from {start}: complaints {complaints}, praise {praise}, messages"
                " {messages}.",
                start=_clock(starts[0].at, zone),
                complaints=f"{last.verdicts[NEGATIVE]:,}",
                praise=f"{last.verdicts[_POSITIVE]:,}",
                messages=f"{last.reviews:,}",
            )
        )
    return parts


def _unhandled(_: Translator, digest: _Digest, zone: str) -> list[Markup]:
    if not digest.unhandled:
        return [_("✅ No complaint is waiting.")]
    parts = [_("<b>Not yet handled: {count}</b>", count=f"{digest.unhandled:,}")]
    parts += [cards.line(_, _clock(own.at, zone), own) for own in reversed(digest.latest)]
    if more := digest.unhandled - len(digest.latest):
        parts.append(_("…and {count} more.", count=f"{more:,}"))
    return parts


def _buttons(_: Translator, group: WatchedGroup, digest: _Digest) -> list[list[Button]]:
    """A button's numbers cannot be negative, as a group's id is."""
    shown = -group.id, math.ceil(digest.marks[-1].at * 1000)
    unhandled = [
        button(_("Show them one by one"), "unhandled", *shown),
        button(_("✅ All handled"), "all_handled", *shown),
    ]
    return [unhandled if digest.unhandled else [], [schedule_button(_)]]


def schedule_button(_: Translator) -> Button:
    """Opens the choice of a regular digest."""
    return button(_("⏰ Daily or weekly digest"), "schedule", "open", 0)


async def send_digest(
    store: Store,
    outlet: Outlet,
    charts: Pool,
    chat_id: int,
    user_id: int,
    _: Translator,
    *,
    regular: bool = False,
) -> bool:
    """Send a digest to someone known to be an admin. False if they cannot be written to."""
    await raise_alerts(store, outlet, chat_id)  # So that the last moment's talk counts.
    async with store.write() as tx:  # So that no remark is counted while its end is fixed.
        if not (group := await tx.watches.group(chat_id)):
            return True
        watcher = next(iter(await tx.watches.watchers(chat_id=group.id, user_id=user_id)), None)
        zone = (watcher and watcher.zone) or usual_zone(_.language)
        digest = await _gather(tx, group, watcher, zone, regular)
    findings, picture = [], None
    if any(own.reviews > own.verdicts[NEUTRAL] for own in digest.tallies):
        findings, picture = await charts.process(
            "bot.watch.summary:summarise", _.language, digest.tallies
        )
    parts = [lines(_heading(_, group, digest, zone)), *findings, lines(_unhandled(_, digest, zone))]
    if not await outlet.sees_all(group.id):
        parts.append(how_to_see(_))
    buttons = _buttons(_, group, digest) if watcher else []
    message_id = await outlet.send(Address(user_id), Reply(Markup("\n\n").join(parts), buttons))
    if watcher:
        async with store.write() as tx:
            await note_reach(tx, watcher, message_id is not None)
            if message_id and digest.is_new:
                await _move_marks(tx, watcher, *digest.marks[-2:])
    if message_id and picture:
        chart = Attachment("digest.png", picture, picture=True)
        with suppress(MediaForbiddenError):
            await outlet.send(Address(user_id), Reply(quote(group.title), attachment=chart))
    return message_id is not None


async def _move_marks(tx: Transaction, watcher: Watcher, start: Mark, end: Mark) -> None:
    await tx.watches.set(
        watcher.chat_id,
        watcher.user_id,
        before=start.at,
        messages_before=start.messages,
        since=end.at,
        messages_since=end.messages,
    )


async def send_regular(
    store: Store, outlet: Outlet, charts: Pool, chat_id: int, user_id: int
) -> None:
    """Send a daily or weekly digest if it is due. Those missed while the bot was down make one."""
    async with store.read() as tx:
        watchers = await tx.watches.watchers(chat_id=chat_id, user_id=user_id)
        group = await tx.watches.group(chat_id)
        if not (group and watchers and 0 < (watchers[0].next_digest or 0) <= time.time()):
            return
        _ = await translator_of(tx, watchers[0])
    if await may_be_told(store, outlet, group, user_id):
        await send_digest(store, outlet, charts, chat_id, user_id, _, regular=True)
    async with store.write() as tx:
        for watcher in await tx.watches.watchers(chat_id=chat_id, user_id=user_id):
            due = Schedule.of(watcher, _.language).next_after(time.time())
            await tx.watches.set(chat_id, user_id, next_digest=due)
