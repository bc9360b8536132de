"""`/settings`."""

from dataclasses import replace

from bot.chat.handlers.lang import ask_language, chosen_language, language_buttons
from bot.chat.turn import Turn
from bot.locales import Translator
from bot.messages.quoting import lines
from bot.messages.replies import Reply, button
from storage import Chat


async def settings(turn: Turn) -> None:
    """Show the chat's settings. A private chat has only its user's language."""
    await (
        ask_language(turn) if turn.event.private else turn.say(_panel(turn.translate, turn.chat))
    )


def _panel(_: Translator, chat: Chat) -> Reply:
    who = _("Who may correct: admins") if chat.admins_only else _("Who may correct: everyone")
    reacts = _("React to every review: on") if chat.auto_label else _("React to every review: off")
    text = lines(
        [
            _("<b>This group's settings</b>"),
            _(
                "To react to every review I must see every message: make me an admin. I store none"
                " of them."
            ),
        ]
    )
    # A button carries the value that it sets, so a double tap cannot toggle it back.
    toggles = [
        [button(who, "admins_only", int(not chat.admins_only))],
        [button(reacts, "auto_label", int(not chat.auto_label))],
    ]
    return Reply(text, [*language_buttons(_, "group_lang", chat.language), *toggles])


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
    await turn.show(_panel(turn.translate, chat))


async def set_group_language(turn: Turn, code: str) -> None:
    """Use one language with everyone in the group, or each person's own."""
    await _change(turn, replace(turn.chat, language=chosen_language(turn, code)))


async def set_admins_only(turn: Turn, on: int) -> None:
    """Choose who may correct."""
    await _change(turn, replace(turn.chat, admins_only=bool(on)))


async def set_auto_label(turn: Turn, on: int) -> None:
    """Choose whether every review gets a reaction."""
    await _change(turn, replace(turn.chat, auto_label=bool(on)))
