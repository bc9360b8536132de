"""Every command and button, with who may use it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Final

from bot.chat.handlers import (
    basics,
    correcting,
    corrections,
    files,
    guessing,
    moderation,
    privacy,
    retraining,
    settings,
    stats,
    versions,
    why,
)
from bot.chat.turn import Turn
from bot.locales import later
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
    await basics.show_help(turn, menu(Who.BOT_ADMIN if turn.is_bot_admin else Who.CHAT_ADMIN))


COMMANDS: Final[dict[str, Command]] = {
    "name": Command(partial(guessing.guess, task=GENDER.name), later("Guess the gender of a name")),
    "review": Command(partial(guessing.guess, task=SENTIMENT.name), later("Label a review")),
    "why": Command(why.why, later("Show what moved an answer")),
    "correct": Command(correcting.correct, later("Correct the answer that you reply to")),
    "undo": Command(correcting.undo, later("Take back your last correction")),
    "stats": Command(stats.stats, later("Answers, agreement and waiting rows")),
    "lang": Command(basics.lang, later("Choose your language")),
    "privacy": Command(privacy.privacy, later("What I keep; agree or withdraw")),
    "export": Command(privacy.export, later("Get a copy of your data")),
    "forget": Command(privacy.forget, later("Delete your data")),
    "start": Command(basics.start, later("What I do")),
    "help": Command(_help, later("List the commands")),
    "settings": Command(settings.settings, later("This chat's settings"), Who.CHAT_ADMIN),
    "corrections": Command(
        corrections.page, later("See or delete this chat's corrections"), Who.CHAT_ADMIN
    ),
    "retrain": Command(retraining.retrain, later("Retrain now"), Who.BOT_ADMIN),
    "models": Command(versions.models, later("List the model versions"), Who.BOT_ADMIN),
    "rollback": Command(versions.rollback, later("Return to an earlier version"), Who.BOT_ADMIN),
    "queue": Command(
        moderation.queue, later("Approve or reject offered corrections"), Who.BOT_ADMIN
    ),
    "ban": Command(
        partial(moderation.set_banned, banned=True),
        later("Remove a user's influence"),
        Who.BOT_ADMIN,
    ),
    "unban": Command(
        partial(moderation.set_banned, banned=False),
        later("Restore a user's influence"),
        Who.BOT_ADMIN,
    ),
}

ACTIONS: Final[dict[str, Action]] = {
    "vote": Action(correcting.vote, (str, str)),
    "pick": Action(guessing.pick, (str, int)),
    "offer": Action(correcting.offer, (int,)),
    "agree": Action(privacy.agree),
    "decline": Action(privacy.decline),
    "withdraw": Action(privacy.withdraw, (int,)),
    "erase": Action(privacy.erase, (int,)),
    "lang": Action(basics.set_language, (str,)),
    "file": Action(files.choose, (str, int)),
    "cancel": Action(files.cancel, (int,)),
    "group_lang": Action(settings.set_group_language, (str,), Who.CHAT_ADMIN),
    "admins_only": Action(settings.set_admins_only, (int,), Who.CHAT_ADMIN),
    "auto_label": Action(settings.set_auto_label, (int,), Who.CHAT_ADMIN),
    "page": Action(corrections.page, (int,), Who.CHAT_ADMIN),
    "drop": Action(corrections.drop, (int, int), Who.CHAT_ADMIN),
    "drop_all": Action(corrections.drop_all, (int,), Who.CHAT_ADMIN),
    "resume": Action(corrections.resume, (), Who.CHAT_ADMIN),
    "back": Action(versions.back, (str, int), Who.BOT_ADMIN),
    "release": Action(versions.release, (str, int), Who.BOT_ADMIN),
    "judge": Action(moderation.judge, (int, int), Who.BOT_ADMIN),
}
