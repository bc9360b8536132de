"""Takes updates in. Each is committed before Telegram hears that we have it."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from pydantic import ValidationError

from bot.chat.commands import Priority, priority_of
from bot.chat.conversation import Conversation
from bot.chat.events import Event, Kind
from bot.telegram.albums import Albums
from bot.telegram.glances import Glances
from bot.telegram.metrics import Metrics
from bot.telegram.outlet import TelegramOutlet
from bot.telegram.translate import Arrival, Lane, Translation
from bot.watch.listener import Listener
from storage import Letter, Transaction

MAX_BACKLOG: Final = 1_000
"""Updates waiting in one chat. Past it they are dropped, and the chat is told once."""
RESERVE: Final = 100
"""The places past that for each person's requests to delete something."""
_LONG_WAIT: Final = 20  # Updates: a minute of a group's replies.
_NEVER_DROPPED: Final = (Kind.MOVED, Kind.REMOVED)
log = logging.getLogger(__name__)


def _letter(event: Event, queue: int) -> Letter:
    quoted = event.quoted.author_id if event.quoted else event.author_id
    return Letter(event.id, queue, event.to_json(), event.user_id, quoted)


class Intake:
    """Sorts updates into the inbox, or answers those that are never stored."""

    def __init__(
        self,
        conversation: Conversation,
        outlet: TelegramOutlet,
        translate: Translation,
        wake: Callable[[], None],
        metrics: Metrics,
    ) -> None:
        self._store = conversation.services.store
        self._translate = translate
        self._wake = wake
        self._metrics = metrics
        self._albums = Albums()
        self._glances = Glances(conversation, outlet, metrics)
        services = conversation.services
        self._listener = Listener(
            services.store, services.layers, services.pools.watching, services.alerts_due.set
        )

    async def accept(self, updates: Sequence[object]) -> int:
        """Take updates as JSON, and return how many of the first are safe: at least one.

        Every request is queued before any watched talk is read. The talk that one stint of reading
        does not reach must be offered again, as must everything if this raises.
        """
        arrivals = {at: found for at, update in enumerate(updates) if (found := self._read(update))}
        joined = self._albums.join(list(arrivals.values()))
        if requests := {own.event.id: own.event for own in joined if own.lane == Lane.INBOX}:
            await self._queue_requests(requests)
        taken = len(updates)
        if talk := [(at, own.said) for at, own in arrivals.items() if own.said]:
            heard = await self._listener.hear([said for _at, said in talk])
            taken = talk[heard][0] if heard < len(talk) else taken
        safe = [own for at, own in arrivals.items() if at < taken]
        await self._glances.overhear([own.event for own in safe if own.lane == Lane.OVERHEARD])
        self._glances.suggest([own.event for own in safe if own.lane == Lane.INLINE])
        return taken

    async def _queue_requests(self, requests: dict[int, Event]) -> None:
        moves = [event.move for event in requests.values() if event.kind == Kind.MOVED]
        async with self._store.write(exclusive=bool(moves)) as tx:
            await self._queue(tx, requests)
            for old, new in moves:  # Ahead of its turn, since the supergroup's talk does not wait.
                await tx.watches.move(old, new)
        self._wake()

    def _read(self, update: object) -> Arrival | None:
        try:
            return self._translate(update)
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            log.warning("Skipped an update whose %s is not as the Bot API describes it", field)
        except Exception:  # Offering it again would only stop every update behind it.
            log.exception("Skipped an update that could not be read")
        self._metrics.updates.labels("unreadable").inc()
        return self._translate.apology(update)

    async def _queue(self, tx: Transaction, offered: dict[int, Event]) -> None:
        new = await tx.inbox.unseen(offered)
        events = [(event, priority_of(event)) for event in offered.values() if event.id in new]
        queues = {event.chat_id for event, _priority in events}
        queues |= {e.user_id for e, priority in events if priority == Priority.OWN and e.user_id}
        backlogs = Counter(await tx.inbox.backlogs(queues))
        letters: list[Letter] = []
        for event, priority in events:
            queue = event.chat_id
            if priority == Priority.OWN and backlogs[queue] > _LONG_WAIT:
                queue = event.user_id or queue  # A private chat has its user's id.
            fits = backlogs[queue] < MAX_BACKLOG or event.kind in _NEVER_DROPPED
            if not fits and priority != Priority.USUAL:
                await tx.inbox.add(letters)  # So that they are counted.
                letters = []
                fits = await tx.inbox.count_past(MAX_BACKLOG, queue, event.user_id) < RESERVE
            if fits:
                backlogs[queue] += 1
                letters.append(_letter(event, queue))
            else:
                self._metrics.updates.labels("dropped").inc()
                # With one id for all of a chat's notices, the inbox holds one at a time.
                notice_id = tx.cipher.number(f"flood {queue}")
                letters.append(_letter(replace(event.notice(Kind.FLOOD), id=notice_id), queue))
        await tx.inbox.add(letters)

    async def close(self) -> None:
        """Abandon the inline answers and reactions under way."""
        await self._glances.close()
