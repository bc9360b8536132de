"""`/lang`."""

from typing import Final

from bot.chat.turn import Turn
from bot.locales import LANGUAGES, Translator, language_of
from bot.messages.replies import Button, Reply, button
from classifier import fold

AUTOMATIC: Final = "auto"
_LANGUAGE_NAMED: Final = {
    **dict.fromkeys(["en", "english", "英文", "英语"], "en"),
    **dict.fromkeys(["chinese", "simplified", "cn", "中文", "简体", "简体中文"], "zh-Hans"),
    **dict.fromkeys(["traditional", "tw", "繁体", "繁体中文", "正体"], "zh-Hant"),
    **dict.fromkeys([AUTOMATIC, "自动"], AUTOMATIC),
}


def language_buttons(_: Translator, action: str, current: str | None) -> list[list[Button]]:
    """A button for each language, and one that follows Telegram's."""
    buttons = [
        button(("✓ " if code == (current or AUTOMATIC) else "") + name, action, code)
        for code, name in {**LANGUAGES, AUTOMATIC: str(_("Automatic"))}.items()
    ]
    return [buttons[:2], buttons[2:]]


def chosen_language(turn: Turn, code: str) -> str | None:
    """What to store for a language button's code."""
    if code != AUTOMATIC and code not in LANGUAGES:
        raise turn.stale()
    return None if code == AUTOMATIC else code


async def lang(turn: Turn) -> None:
    """Set the user's language from the argument, or offer the choice."""
    typed = fold(turn.event.text).strip()
    code = (
        language_of(typed) if typed.startswith(("zh", "en", "yue")) else _LANGUAGE_NAMED.get(typed)
    )
    await (set_language(turn, code) if code else ask_language(turn))


async def ask_language(turn: Turn) -> None:
    """Offer the user the choice of language."""
    _ = turn.translate
    current = turn.person.language if turn.person else None
    await turn.say(
        Reply(_("Which language shall I use with you?"), language_buttons(_, "lang", current))
    )


async def set_language(turn: Turn, code: str) -> None:
    """Store the user's language."""
    language = chosen_language(turn, code)
    async with turn.write() as tx:
        await tx.people.set_language(turn.user_id, language)
    _ = Translator(language or language_of(turn.event.language))
    done = _("I will speak English with you.")
    await (turn.show(done) if turn.event.private else turn.tell(done))
