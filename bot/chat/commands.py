"""Every command and button, with who may use it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import partial
from typing import Final, NamedTuple

from bot.chat.events import Event, Kind
from bot.chat.handlers import (
    alerts,
    ban,
    correct,
    corrections,
    digest,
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
    teach,
    terms,
    votes,
    watch,
    why,
)
from bot.chat.turn import Turn
from bot.locales import translatable
from classifier import GENDER, SENTIMENT
from storage.remarks import Status

_COMMAND: Final = re.compile(r"/(\w{1,64})(?:@(\w{3,32}))?(?![\w@/<>])", re.ASCII)


class Who(IntEnum):
    """Who may use a command or a button."""

    ANYONE = 0
    CHAT_ADMIN = 1
    """A private chat's user, or a group's admins."""
    BOT_ADMIN = 2


class Priority(Enum):
    """How a request fares in a chat that has many waiting."""

    USUAL = auto()
    KEPT = auto()
    """It deletes something, or leads to that. It keeps its turn even in a full queue."""
    OWN = auto()
    """The same, and nothing before it bears on it: it may wait in its sender's own queue."""


class Typed(NamedTuple):
    """A message's text, less its command and the name of the bot that it is for."""

    text: str
    command: str | None = None
    addressee: str | None = None


@dataclass(frozen=True)
class Command:
    """A handler, and its line in the menu and in `/help`."""

    run: Callable[[Turn], Awaitable[None]]
    summary: str
    who: Who = Who.ANYONE
    priority: Priority = Priority.USUAL
    checks_admin: bool = False
    """Whether the handler asks Telegram itself, since a minute-old answer would not do."""


@dataclass(frozen=True)
class Action:
    """A button's handler, and the types of the arguments in the button's data."""

    run: Callable[..., Awaitable[None]]
    arguments: tuple[type[int | str], ...] = ()
    who: Who = Who.ANYONE
    priority: Priority = Priority.USUAL


def read_command(text: str) -> Typed | None:
    """The command that a text starts with. One of the bot's needs no space after it."""
    if not (found := _COMMAND.match(text)):
        return None
    command, addressee, rest = found[1].lower(), found[2], text[found.end() :]
    if rest[:1].isalnum() and command not in COMMANDS and not addressee:
        return None
    return Typed(rest.lstrip(",，:：").strip(), command, addressee and addressee.lower())


def priority_of(event: Event) -> Priority:
    """That of an event's command or button."""
    if event.kind == Kind.PRESS:
        action = ACTIONS.get(event.text.partition(":")[0])
        return action.priority if action else Priority.USUAL
    command = None if event.document else COMMANDS.get(event.command or "")
    return command.priority if command else Priority.USUAL


def menu(up_to: Who) -> dict[str, str]:
    """The untranslated summary of each command that someone may use."""
    return {name: command.summary for name, command in COMMANDS.items() if command.who <= up_to}


async def _start(turn: Turn) -> None:
    if not await watch.resume(turn):
        await start.start(turn)


async def _help(turn: Turn) -> None:
    await start.show_help(turn, menu(Who.BOT_ADMIN if turn.is_bot_admin else Who.CHAT_ADMIN))


COMMANDS: Final[dict[str, Command]] = {
    "name": Command(
        partial(guess.guess, task=GENDER.name), translatable("Guess the gender of a name")
    ),
    "review": Command(partial(guess.guess, task=SENTIMENT.name), translatable("Label a review")),
    "why": Command(why.why, translatable("Show what moved an answer")),
    "correct": Command(correct.correct, translatable("Correct the answer that you reply to")),
    "undo": Command(
        corrections.undo, translatable("Take back your last correction"), priority=Priority.KEPT
    ),
    "stats": Command(stats.stats, translatable("Answers, agreement and waiting rows")),
    "lang": Command(lang.lang, translatable("Choose your language")),
    "privacy": Command(
        privacy.privacy, translatable("What I keep; agree or withdraw"), priority=Priority.KEPT
    ),
    "export": Command(export.export, translatable("Get a copy of your data")),
    "forget": Command(forget.forget, translatable("Delete your data"), priority=Priority.OWN),
    "start": Command(_start, translatable("What I do")),
    "help": Command(_help, translatable("List the commands")),
    "watch": Command(
        watch.watch,
        translatable("Alert me to a group's complaints"),
        Who.CHAT_ADMIN,
        checks_admin=True,
    ),
    "unwatch": Command(
        watch.unwatch,
        translatable("Stop those alerts"),
        Who.CHAT_ADMIN,
        Priority.KEPT,
        checks_admin=True,
    ),
    "digest": Command(
        digest.digest,
        translatable("Sum up a watched group, now or regularly"),
        Who.CHAT_ADMIN,
        checks_admin=True,
    ),
    "teach": Command(teach.teach, translatable("Teach me your trade's words"), Who.CHAT_ADMIN),
    "settings": Command(settings.settings, translatable("This chat's settings"), Who.CHAT_ADMIN),
    "corrections": Command(
        corrections.page,
        translatable("See or delete this chat's corrections"),
        Who.CHAT_ADMIN,
        Priority.KEPT,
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
        Priority.KEPT,
    ),
    "unban": Command(
        partial(ban.set_banned, banned=False),
        translatable("Restore a user's influence"),
        Who.BOT_ADMIN,
    ),
}

ACTIONS: Final[dict[str, Action]] = {
    "vote": Action(votes.vote, (str, str)),
    "pick": Action(guess.pick, (str, int)),
    "one": Action(guess.as_one, (str,)),
    "offer": Action(votes.offer, (int,)),
    "agree": Action(privacy.agree),
    "decline": Action(privacy.decline, priority=Priority.KEPT),
    "withdraw": Action(privacy.withdraw, (int,), priority=Priority.KEPT),
    "erase": Action(forget.erase, (int,), priority=Priority.OWN),
    "lang": Action(lang.set_language, (str,)),
    "file": Action(files.choose, (str, int)),
    "cancel": Action(files.cancel, (int,), priority=Priority.OWN),
    "watch": Action(watch.watch),
    "unwatch": Action(watch.unwatch_privately, (int,), priority=Priority.KEPT),
    "handled": Action(partial(alerts.settle, status=Status.HANDLED), (int, int)),
    "dismiss": Action(partial(alerts.settle, status=Status.DISMISSED), (int, int)),
    "reopen": Action(partial(alerts.settle, status=Status.OPEN), (int, int)),
    "split": Action(alerts.split, (int, int)),
    "unhandled": Action(alerts.show_unhandled, (int, int)),
    "all_handled": Action(alerts.all_handled, (int, int)),
    "schedule": Action(digest.choose, (str, int)),
    "group_lang": Action(settings.set_group_language, (str,), Who.CHAT_ADMIN),
    "admins_only": Action(settings.set_admins_only, (int,), Who.CHAT_ADMIN),
    "auto_label": Action(settings.set_auto_label, (int,), Who.CHAT_ADMIN),
    "page": Action(corrections.page, (int,), Who.CHAT_ADMIN, Priority.KEPT),
    "drop": Action(corrections.drop, (int, int), Who.CHAT_ADMIN, Priority.KEPT),
    "drop_all": Action(corrections.drop_all, (int,), Who.CHAT_ADMIN, Priority.KEPT),
    "resume": Action(corrections.resume, (), Who.CHAT_ADMIN),
    "pass_on": Action(teach.pass_on, (int, int, int), Who.CHAT_ADMIN),
    "terms": Action(terms.page, (int, int), Who.CHAT_ADMIN, Priority.KEPT),
    "unteach": Action(terms.drop, (int, int, int), Who.CHAT_ADMIN, Priority.KEPT),
    "unteach_all": Action(terms.drop_all, (int, int), Who.CHAT_ADMIN, Priority.KEPT),
    "back": Action(models.back, (str, int), Who.BOT_ADMIN),
    "release": Action(models.release, (str, int), Who.BOT_ADMIN),
    "judge": Action(queue.judge, (int, int), Who.BOT_ADMIN),
}
