"""Every command and button, with who may use it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Final

from bot.chat.handlers import (
    ban,
    correct,
    corrections,
    export,
    files,
    forget,
    guess,
    lang,
    models,
    privacy,
    queue,
    retrain,
    settings,
    start,
    stats,
    why,
)
from bot.chat.turn import Turn
from bot.locales import translatable
from classifier import GENDER, SENTIMENT


class Who(IntEnum):
    """Who may use a command or a button."""

    ANYONE = 0
    CHAT_ADMIN = 1
    """A private chat's user, or a group's admins."""
    BOT_ADMIN = 2


@dataclass(frozen=True)
class Command:
    """A handler, and its line in the menu and in `/help`."""

    run: Callable[[Turn], Awaitable[None]]
    summary: str
    who: Who = Who.ANYONE


@dataclass(frozen=True)
class Action:
    """A button's handler, and the types of the arguments in the button's data."""

    run: Callable[..., Awaitable[None]]
    arguments: tuple[type[int | str], ...] = ()
    who: Who = Who.ANYONE


def menu(up_to: Who) -> dict[str, str]:
    """The untranslated summary of each command that someone may use."""
    return {name: command.summary for name, command in COMMANDS.items() if command.who <= up_to}


async def _help(turn: Turn) -> None:
    await start.show_help(turn, menu(Who.BOT_ADMIN if turn.is_bot_admin else Who.CHAT_ADMIN))


COMMANDS: Final[dict[str, Command]] = {
    "name": Command(
        partial(guess.guess, task=GENDER.name), translatable("Guess the gender of a name")
    ),
    "review": Command(partial(guess.guess, task=SENTIMENT.name), translatable("Label a review")),
    "why": Command(why.why, translatable("Show what moved an answer")),
    "correct": Command(correct.correct, translatable("Correct the answer that you reply to")),
    "undo": Command(corrections.undo, translatable("Take back your last correction")),
    "stats": Command(stats.stats, translatable("Answers, agreement and waiting rows")),
    "lang": Command(lang.lang, translatable("Choose your language")),
    "privacy": Command(privacy.privacy, translatable("What I keep; agree or withdraw")),
    "export": Command(export.export, translatable("Get a copy of your data")),
    "forget": Command(forget.forget, translatable("Delete your data")),
    "start": Command(start.start, translatable("What I do")),
    "help": Command(_help, translatable("List the commands")),
    "settings": Command(settings.settings, translatable("This chat's settings"), Who.CHAT_ADMIN),
    "corrections": Command(
        corrections.page, translatable("See or delete this chat's corrections"), Who.CHAT_ADMIN
    ),
    "retrain": Command(retrain.retrain, translatable("Retrain now"), Who.BOT_ADMIN),
    "models": Command(models.models, translatable("List the model versions"), Who.BOT_ADMIN),
    "rollback": Command(
        models.rollback, translatable("Return to an earlier version"), Who.BOT_ADMIN
    ),
    "queue": Command(
        queue.queue, translatable("Approve or reject offered corrections"), Who.BOT_ADMIN
    ),
    "ban": Command(
        partial(ban.set_banned, banned=True),
        translatable("Remove a user's influence"),
        Who.BOT_ADMIN,
    ),
    "unban": Command(
        partial(ban.set_banned, banned=False),
        translatable("Restore a user's influence"),
        Who.BOT_ADMIN,
    ),
}

ACTIONS: Final[dict[str, Action]] = {
    "vote": Action(correct.vote, (str, str)),
    "pick": Action(guess.pick, (str, int)),
    "offer": Action(correct.offer, (int,)),
    "agree": Action(privacy.agree),
    "decline": Action(privacy.decline),
    "withdraw": Action(privacy.withdraw, (int,)),
    "erase": Action(forget.erase, (int,)),
    "lang": Action(lang.set_language, (str,)),
    "file": Action(files.choose, (str, int)),
    "cancel": Action(files.cancel, (int,)),
    "group_lang": Action(settings.set_group_language, (str,), Who.CHAT_ADMIN),
    "admins_only": Action(settings.set_admins_only, (int,), Who.CHAT_ADMIN),
    "auto_label": Action(settings.set_auto_label, (int,), Who.CHAT_ADMIN),
    "page": Action(corrections.page, (int,), Who.CHAT_ADMIN),
    "drop": Action(corrections.drop, (int, int), Who.CHAT_ADMIN),
    "drop_all": Action(corrections.drop_all, (int,), Who.CHAT_ADMIN),
    "resume": Action(corrections.resume, (), Who.CHAT_ADMIN),
    "back": Action(models.back, (str, int), Who.BOT_ADMIN),
    "release": Action(models.release, (str, int), Who.BOT_ADMIN),
    "judge": Action(queue.judge, (int, int), Who.BOT_ADMIN),
}
