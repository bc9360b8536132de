"""Reads watched groups' talk as it arrives, and keeps only ids, verdicts, topics and counts."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from bot.answers.corrections import Corrections
from bot.background.pools import Pool
from bot.learning.layers import Layers
from bot.learning.teaching import corrections_on
from bot.watch.reading import Finding, read
from classifier import SENTIMENT, Model
from storage import Remark, Scope, Store, Transaction, WatchedGroup
from storage.remarks import Status

STINT: Final = 0.2
"""Seconds of reading, after which the bot looks for requests that have come meanwhile."""
_LAYER_PATIENCE: Final = 0.3  # Seconds. Loading a layer is quicker; a refit is not waited for.
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Said:
    """A member's message. It exists only in memory."""

    chat_id: int
    title: str
    message_id: int
    thread_id: int | None
    author_id: int | None
    text: str = field(repr=False)
    edited: bool = False
    answers_bot: int | None = None
    """The bot's message that it replies to."""


class _Reader(NamedTuple):
    """What a group's talk is read with."""

    model: Model
    corrections: Corrections | None


def _is_talk(said: Said, group: WatchedGroup) -> bool:
    """A reply to the bot's answer is about that answer. An edit must be of a watched message."""
    if said.answers_bot not in (None, group.notice_id):
        return False
    return not said.edited or said.message_id > (group.notice_id or 0)


class Listener:
    """`wake` is called when there are new remarks."""

    def __init__(self, store: Store, layers: Layers, pool: Pool, wake: Callable[[], None]) -> None:
        self._store = store
        self._layers = layers
        self._pool = pool
        self._wake = wake

    async def hear(self, talk: Sequence[Said]) -> int:
        """Read for one stint, and return how many messages are safely dealt with: at least one.

        The others must be offered again. Offering one twice is harmless.
        """
        async with self._store.read() as tx:
            groups = await tx.watches.groups({said.chat_id for said in talk})
        places = [
            place
            for place, said in enumerate(talk)
            if said.chat_id in groups and _is_talk(said, groups[said.chat_id])
        ]
        if not places:
            return len(talk)
        heard = [talk[place] for place in places]
        readers = await self._readers(heard, groups)
        findings = await self._pool.thread(self._read, heard, readers)
        async with self._store.write() as tx:
            await _note(tx, list(zip(heard, findings, strict=False)))
        if any(findings):
            self._wake()
        return len(talk) if len(findings) == len(heard) else places[len(findings)]

    async def _readers(
        self, talk: Sequence[Said], groups: dict[int, WatchedGroup]
    ) -> dict[int, _Reader]:
        ids = {said.chat_id: groups[said.chat_id].id for said in talk}
        async with self._store.read() as tx:
            taught = [c.id for c in (await tx.chats.get(set(ids.values()))).values() if c.stored]
            active = await tx.versions.active(taught)
            corrections = {
                own: await corrections_on(tx, own, [s.text for s in talk if ids[s.chat_id] == own])
                for own in taught
            }
        readers, deadline = {}, asyncio.get_running_loop().time() + _LAYER_PATIENCE
        for asked, own in ids.items():
            try:
                async with asyncio.timeout_at(deadline):
                    stack = await self._layers.stack(Scope(own, SENTIMENT.name), active)
            except TimeoutError:
                stack = self._layers.base(SENTIMENT.name)
            readers[asked] = _Reader(stack.model, corrections.get(own))
        return readers

    def _read(self, talk: Sequence[Said], readers: dict[int, _Reader]) -> list[Finding | None]:
        base, deadline = self._layers.base(SENTIMENT.name).model, time.monotonic() + STINT
        findings: list[Finding | None] = []
        for said in talk:
            model, corrections = readers[said.chat_id]
            try:
                findings.append(read(base, model, said.text, corrections))
            except Exception:  # Offering it again would only stop every update behind it.
                log.exception("Skipped a watched message that could not be read")
                findings.append(None)
            if time.monotonic() > deadline:
                break
        return findings


async def _note(tx: Transaction, found: Sequence[tuple[Said, Finding | None]]) -> None:
    """The groups are looked up afresh, since a watch may have ended during the reading."""
    groups = await tx.watches.groups({said.chat_id for said, _finding in found})
    counted: dict[int, list[int]] = defaultdict(list)
    titles, remarks = {}, []
    for said, finding in found:
        if not (group := groups.get(said.chat_id)):
            continue
        left_behind = said.chat_id != group.id
        earlier = group.messages + len(counted.get(group.id, ()))
        if not (left_behind or said.edited) and said.message_id > group.last_message_id:
            counted[group.id].append(said.message_id)
            if said.title and said.title != group.title:
                titles[group.id] = said.title
        if finding:
            remarks.append(
                Remark(
                    tx.remarks.id_of(said.chat_id, said.message_id),
                    group.id,
                    None if left_behind else said.message_id,
                    said.thread_id,
                    said.author_id,
                    finding.verdict,
                    finding.topics,
                    Status.NEW,
                    time.time(),
                    earlier,
                )
            )
    await tx.remarks.add(remarks)
    await tx.watches.count(counted)
    for chat_id, title in titles.items():
        await tx.watches.rename(chat_id, title)
