"""One event being handled: what is known about it, and the ways to reply."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from markupsafe import Markup

from bot.chat.events import Event, Kind
from bot.chat.services import Services
from bot.chat.typed_choices import with_typed_choices
from bot.learning.stack import Stack
from bot.locales import Translator, language_of
from bot.messages.outlet import Outlet
from bot.messages.quoting import plain
from bot.messages.replies import RefusalError, Reply
from storage import Chat, Person, Record, Scope, Transaction


@dataclass
class Turn:
    """Handlers take one of these."""

    event: Event
    chat: Chat
    person: Person | None
    active: Mapping[Scope, int]
    services: Services
    outlet: Outlet
    detach: Callable[[], None] = lambda: None
    """Lets the chat's next events go ahead during long work."""
    records: list[Record] = field(default_factory=list)
    """Stored when the turn ends."""
    answered: bool = False
    """Whether it counts in the chat's statistics."""
    in_inbox: bool = True
    _acknowledged: bool = False

    @property
    def translate(self) -> Translator:
        """A group's chosen language, else the user's, else that of their Telegram."""
        chosen = self.chat.language or (self.person and self.person.language)
        return Translator(chosen or language_of(self.event.language))

    @property
    def translate_privately(self) -> Translator:
        """The user's own language, for what goes to their private chat."""
        return Translator(
            (self.person and self.person.language) or language_of(self.event.language)
        )

    @property
    def pressed(self) -> bool:
        """Whether the event is a button press."""
        return self.event.kind == Kind.PRESS

    @property
    def user_id(self) -> int:
        """The user. An anonymous admin or a channel is refused."""
        if self.event.user_id is None:
            _ = self.translate
            raise RefusalError(
                _("I need to know who you are. Send this as yourself, or use a button.")
            )
        return self.event.user_id

    @property
    def is_bot_admin(self) -> bool:
        """Whether the user runs the bot."""
        return self.event.user_id in self.services.admin_ids

    async def is_group_admin(self) -> bool:
        """Whether the event comes from an admin of its group."""
        event = self.event
        if event.private or event.user_id is None:
            return event.anonymous_admin
        return await self.outlet.is_admin(event.chat_id, event.user_id)

    async def stack(self, task: str) -> Stack:
        """The model that answers this chat."""
        return await self.services.layers.for_answer(Scope(self.chat.id, task), self.active)

    @asynccontextmanager
    async def write(self, about: Record | None = None) -> AsyncIterator[Transaction]:
        """A transaction for storing something of a user's, unless `/forget` has come between.

        That deletes the user's events, and the records of their texts, so both are looked for.
        """
        async with self.services.store.write() as tx:
            if self.in_inbox and not await tx.inbox.holds(self.event.id):
                _ = self.translate
                raise RefusalError(_("Cancelled. I have kept nothing of it."))
            if about and not await tx.records.in_message(about.chat_id, about.message_id):
                raise self.stale()
            yield tx

    async def once(self, tx: Transaction) -> None:
        """Guard a change that must not repeat when an interrupted event is handled again."""
        if not await tx.inbox.first_effect(self.event.id):
            _ = self.translate
            raise RefusalError(_("Done."))

    def require_user(self, owner_id: int | None) -> None:
        """Refuse a button that was made for someone else."""
        if owner_id != self.user_id:
            _ = self.translate
            raise RefusalError(_("That button is for someone else."))

    def require_unbanned(self) -> None:
        """Refuse a lesson from a banned user."""
        if self.person and self.person.banned:
            _ = self.translate
            raise RefusalError(_("This bot does not take corrections from you."))

    def stale(self) -> RefusalError:
        """The refusal for a button that no longer applies."""
        _ = self.translate
        return RefusalError(_("That button has expired."))

    async def say(self, reply: Reply | Markup) -> int | None:
        """Send a message to the event's chat and topic."""
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        reply = with_typed_choices(self.translate, self.event, reply)
        return await self.outlet.send(self.event.address, reply)

    async def show(self, reply: Reply | Markup) -> None:
        """Replace the message that holds the pressed button; for a command, send a message."""
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        if self.pressed:
            await self.acknowledge()
            await self.outlet.edit(self.event.chat_id, self.event.message_id, reply)
        else:
            await self.say(reply)

    async def tell(self, text: Markup) -> None:
        """Give a short notice: a toast for a button press, else a message."""
        if self.pressed and not self._acknowledged:
            await self.acknowledge(text)
        else:
            await self.say(text)

    async def acknowledge(self, notice: Markup | None = None) -> None:
        """Answer a button press, once."""
        if self.pressed and not self._acknowledged:
            self._acknowledged = True
            await self.outlet.acknowledge(self.event.press_id, plain(notice) if notice else "")
