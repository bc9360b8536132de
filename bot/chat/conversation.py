"""Takes events to their handlers. An adapter calls `begin`, `handle` and `end`."""

from collections.abc import Sequence

from bot.chat.commands import ACTIONS, COMMANDS, Who
from bot.chat.events import Event, Kind
from bot.chat.handlers import files, guess, teach_file, watch
from bot.chat.services import Services
from bot.chat.turn import Turn
from bot.chat.typed_choices import mistyped, typed_choice
from bot.learning import moving
from bot.messages.outlet import Outlet, TooLargeError
from bot.messages.quoting import lines
from bot.messages.replies import RefusalError
from storage import Transaction


class Conversation:
    """`begin` and `end` take batches, so that many events share a few queries."""

    def __init__(self, services: Services, outlet: Outlet) -> None:
        self.services = services
        self.outlet = outlet

    async def begin(self, tx: Transaction, events: Sequence[Event]) -> list[Turn]:
        """Read what handling these events needs."""
        if not events:
            return []
        chats = await tx.chats.get({event.chat_id for event in events})
        people = await tx.people.get({event.user_id for event in events if event.user_id})
        active = await tx.versions.active([chat.id for chat in chats.values() if chat.stored])
        return [
            Turn(
                e, chats[e.chat_id], people.get(e.user_id or 0), active, self.services, self.outlet
            )
            for e in events
        ]

    async def handle(self, turn: Turn) -> None:
        """Do what the event asks, and reply. Handling it again after a crash is harmless."""
        _ = turn.translate
        try:
            await _dispatch(turn)
        except RefusalError as refusal:
            await turn.tell(refusal.reason)
        except TooLargeError:
            await turn.say(
                _("Telegram refused my file as too large. Please tell whoever runs this bot.")
            )
        await turn.acknowledge()

    async def end(self, tx: Transaction, turns: Sequence[Turn]) -> None:
        """Store the answers that these turns gave."""
        await tx.records.add([record for turn in turns for record in turn.records])
        if counted := [turn.chat.id for turn in turns if turn.answered]:
            await tx.tallies.add(counted)

    async def turn(self, event: Event) -> Turn:
        """`begin`, for one event."""
        async with self.services.store.read() as tx:
            return (await self.begin(tx, [event]))[0]

    async def converse(self, event: Event) -> None:
        """All three steps, for one event that has not come through the inbox."""
        turn = await self.turn(event)
        turn.in_inbox = False
        await self.handle(turn)
        async with self.services.store.write() as tx:
            await self.end(tx, [turn])


async def _dispatch(turn: Turn) -> None:
    _, event = turn.translate, turn.event
    if event.kind == Kind.PRESS:
        await _act(turn, event.text.split(":"), turn.stale())
    elif event.kind == Kind.MOVED:
        await move_chat(turn.services, *event.move)
    elif event.kind == Kind.REMOVED:
        await watch.removed(turn)
    elif event.kind == Kind.DEMOTED:
        await watch.demoted(turn)
    elif event.kind == Kind.FLOOD:
        await turn.say(
            _(
                "That was more than I can queue, so I skipped some messages. Long lists go faster"
                " as a file."
            )
        )
    elif event.kind == Kind.FAILED:
        if event.press_id:
            await turn.outlet.acknowledge(event.press_id, "")
        await turn.say(
            _(
                "Sorry, I could not handle a message here, and have skipped it. The fault is mine:"
                " if it happens again, tell whoever runs this bot."
            )
        )
    elif event.document and event.command == "teach":
        await _authorise(turn, COMMANDS["teach"].who)
        await teach_file.receive(turn, event.document)
    elif event.document:
        await files.receive(turn, event.document)
    elif event.command is None:
        await guess.plain_text(turn)
    elif command := COMMANDS.get(event.command):
        if not command.checks_admin:
            await _authorise(turn, command.who)
        if choice := typed_choice(event):
            await _act(turn, choice, mistyped(_))
        else:
            await command.run(turn)
    elif event.addressed:
        raise RefusalError(_("I do not know that command. /help lists mine."))


async def _act(turn: Turn, data: list[str], malformed: RefusalError) -> None:
    """A button's data comes from the user's device, so nothing in it is trusted."""
    name, *values = data
    action = ACTIONS.get(name)
    if not action or len(values) != len(action.arguments):
        raise malformed
    if not turn.pressed and action.who != Who.CHAT_ADMIN:
        raise malformed
    typed = list(zip(action.arguments, values, strict=True))
    if any(kind is int and not _fits_a_column(value) for kind, value in typed):
        raise malformed
    await _authorise(turn, action.who)
    await action.run(turn, *(kind(value) for kind, value in typed))


def _fits_a_column(number: str) -> bool:
    return number.isdecimal() and len(number) < 20 and int(number) < 1 << 63


async def _authorise(turn: Turn, who: Who) -> None:
    _ = turn.translate
    if who == Who.BOT_ADMIN and not turn.is_bot_admin:
        raise RefusalError(_("Only this bot's admins can do that."))
    if who == Who.CHAT_ADMIN and not (turn.event.private or await turn.is_group_admin()):
        refusal = _("Only this group's admins can do that.")
        if turn.pressed:
            way = _("If you are an anonymous one, send /settings or /corrections, and type it.")
            refusal = lines([refusal, way])
        raise RefusalError(refusal)


async def move_chat(services: Services, old: int, new: int) -> None:
    """Follow a group that became a supergroup."""
    async with services.store.write() as tx:
        await moving.move_chat(tx, old, new)
