"""`/settings`."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.handlers.lang import AUTOMATIC, ask_language, chosen_language, language_buttons
from bot.chat.turn import Turn
from bot.chat.typed_choices import mistyped
from bot.locales import LANGUAGES
from bot.messages.quoting import lines
from bot.messages.replies import Button, Reply, button
from storage import Chat


async def settings(turn: Turn) -> None:
    """Show the chat's settings. A private chat has only its user's language."""
    await (ask_language(turn) if turn.event.private else turn.say(_panel(turn)))


def _switch(turn: Turn, action: str, on: bool, labels: tuple[str, str]) -> list[list[Button]]:
    """A setting that is off or on. A button carries the value that it sets, for a double tap."""
    if not turn.event.anonymous_admin:
        return [[button(labels[on], action, int(not on))]]
    # These are listed as commands too, where a label must say what its command sets.
    return [
        [button(Markup("✓ {}").format(label) if value == on else label, action, value)]
        for value, label in enumerate(labels)
    ]


def _panel(turn: Turn) -> Reply:
    _, chat = turn.translate, turn.chat
    who = _("Who may correct: everyone"), _("Who may correct: admins")
    reacts = _("React to every review: off"), _("React to every review: on")
    text = lines(
        [
            _("<b>This group's settings</b>"),
            _(
                "To react to every review I must see every message: make me an admin. I store none"
                " of them."
            ),
        ]
    )
    buttons = language_buttons(_, "group_lang", chat.language)
    buttons += _switch(turn, "admins_only", chat.admins_only, who)
    buttons += _switch(turn, "auto_label", chat.auto_label, reacts)
    return Reply(text, buttons)


async def _change(turn: Turn, chat: Chat) -> None:
    if turn.event.private:
        raise turn.stale()
    async with turn.services.store.write() as tx:
        await tx.chats.set(
            chat.id,
            language=chat.language,
            admins_only=chat.admins_only,
            auto_label=chat.auto_label,
        )
    turn.chat = chat
    await turn.show(_panel(turn))


async def set_group_language(turn: Turn, code: str) -> None:
    """Use one language with everyone in the group, or each person's own."""
    if not turn.pressed and code not in (*LANGUAGES, AUTOMATIC):
        raise mistyped(turn.translate)
    await _change(turn, replace(turn.chat, language=chosen_language(turn, code)))


async def set_admins_only(turn: Turn, on: int) -> None:
    """Choose who may correct."""
    await _change(turn, replace(turn.chat, admins_only=bool(on)))


async def set_auto_label(turn: Turn, on: int) -> None:
    """Choose whether every review gets a reaction."""
    await _change(turn, replace(turn.chat, auto_label=bool(on)))
