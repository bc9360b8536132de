"""Corrections to and from CSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Final

from bot.answers.folding import FOLDINGS, NEWEST, digest_of
from bot.answers.votes import ROUTE
from bot.learning import teaching
from bot.learning.withdrawn import Withdrawn
from bot.tables.cells import as_text, filled
from bot.tables.content import Content
from bot.tables.errors import FileError, about
from bot.tables.source import Choices, Source
from bot.tables.spreadsheets import is_formula
from bot.tables.table import open_table
from classifier import TASKS, UNKNOWN, UNSURE
from classifier.labels import label_named, task_of_labels
from storage import Correction, Sharing, Store, now
from storage.cipher import Cipher
from storage.ledger import derived_uid

OPERATOR: Final = 1
"""The user, and the chat, of `caicai chat`. Telegram gives this id to nobody."""
_FLAGS: Final = ("agreed", "by_admin", "suspended_in_chat", "suspended_in_shared")
_COLUMNS: Final = (
    "text",
    "label",
    "task",
    "predicted",
    "chat_id",
    "user_id",
    "author_id",
    "at",
    "sharing",
    *_FLAGS[1:],
    "model_version",
    "digest",
    "folding",
    "agreed",
    "uid",
)
_FIELD_OF: Final = {"label": "verdict", "predicted": "shown"}


async def export(store: Store, out: IO[str]) -> int:
    """Write every correction. A text that a spreadsheet would run gets a leading apostrophe."""
    async with store.read() as tx:
        votes = await tx.corrections.find()
    writer = csv.DictWriter(out, _COLUMNS)
    writer.writeheader()
    for vote in votes:
        text = vote.text or ""
        writer.writerow(
            {name: getattr(vote, _FIELD_OF.get(name, name)) for name in _COLUMNS}
            | {name: str(getattr(vote, name)).lower() for name in _FLAGS}
            | {
                "text": "'" + text if is_formula(text.lstrip("'")) else text,
                "at": datetime.fromtimestamp(vote.at, UTC).isoformat(),
                "digest": "" if text else f"x{vote.digest.hex()}",
                "uid": f"x{vote.uid:x}",  # Not a number, which a spreadsheet would round.
                "folding": "" if text else vote.folding,
            }
        )
    return len(votes)


def _task_and_verdict(name: str, label: str) -> tuple[str, str]:
    """A row's task, which its label may imply, and the verdict that the label stands for."""
    if (name == ROUTE and label in TASKS) or (name in TASKS and label == UNSURE):
        return name, label
    task = TASKS.get(name) if name else task_of_labels([label])
    if not (task and (verdict := label_named(task, label))):
        raise ValueError("its task or label is not known")
    return task.name, verdict


def _parse(row: dict[str, str], cipher: Cipher) -> Correction:
    """A row of an export, or just a text and a label, which then count as the operator's own."""
    task, verdict = _task_and_verdict(*(row.get(n, "").strip().lower() for n in ("task", "label")))
    text = row["text"].removeprefix("'") if is_formula(row["text"].lstrip("'")) else row["text"]
    if not (text.strip() or row.get("digest")):
        raise ValueError("it has no text")
    folding = NEWEST if text else int(row.get("folding") or 1)  # The first went unnamed.
    if folding not in FOLDINGS:
        raise ValueError("its hash is from a newer release")
    shown = row.get("predicted") or UNKNOWN
    flags = {"agreed": str(shown == verdict)} | row
    user_id = int(row.get("user_id") or OPERATOR)
    at = datetime.fromisoformat(row["at"]) if row.get("at") else None
    vote = Correction(
        chat_id=int(row.get("chat_id") or OPERATOR),
        user_id=user_id,
        author_id=int(author) if (author := row.get("author_id", user_id)) else None,
        task=task,
        digest=digest_of(cipher, text) if text else bytes.fromhex(row["digest"][1:]),
        folding=folding,
        text=text or None,
        shown=shown,
        verdict=verdict,
        model_version=row.get("model_version") or "imported",
        at=int(at.replace(tzinfo=at.tzinfo or UTC).timestamp()) if at else 0,
        sharing=Sharing(
            row.get("sharing") or (Sharing.APPROVED if user_id == OPERATOR else Sharing.PRIVATE)
        ),
        **{flag: flags.get(flag, "").strip().lower() in ("true", "1") for flag in _FLAGS},
    )
    return replace(vote, uid=_uid(vote, row.get("uid", ""), cipher))


def _uid(vote: Correction, written: str, cipher: Cipher) -> int:
    """The number by which a store knows a vote that it has deleted."""
    if written:
        if not re.fullmatch("x([0-9a-f]{1,15}|[0-7][0-9a-f]{15})", written):
            raise ValueError("its uid is not one that an export writes")
        return int(written[1:], 16)
    if not vote.at:
        return vote.uid  # It is new.
    first_digest = digest_of(cipher, vote.text, 1) if vote.text else vote.digest
    return derived_uid(vote.user_id, vote.task, vote.verdict, vote.at, first_digest)


def _read(path: Path, cipher: Cipher) -> Iterator[Correction]:
    with about(path):
        table = open_table(Source(path.name, path), Choices(header=True), Content())
        columns = {name: at for name in _COLUMNS if (at := table.find(name)) is not None}
        if not {"text", "label"} <= columns.keys():
            raise FileError("It needs the columns text and label.")
        if "digest" not in columns and (damage := table.damage()):  # An export's � were typed so.
            raise FileError("Row {row} is damaged: mend or remove it.", row=damage.first[0])
        rows = (row for batch in table.batches() for row in batch)
        for at_row, row in enumerate(rows, table.skip):
            try:
                if filled(row):
                    yield _parse({name: as_text(row[at]) for name, at in columns.items()}, cipher)
            except ValueError as error:
                raise FileError(
                    "Row {row} cannot be used: {cause}.", row=table.row_number(at_row), cause=error
                ) from None


async def load(store: Store, path: Path) -> Counter[str]:
    """Add a file's rows, all or none. Counts those `added`, `present` already, and `withdrawn`."""
    votes, counts = list(_read(path, store.cipher)), Counter[str]()

    def identity(vote: Correction, at: int) -> tuple[object, ...]:
        return vote.chat_id, vote.user_id, vote.task, vote.digest, vote.verdict, at

    async with store.write() as tx:
        stored = await tx.corrections.find()
        present = Counter(identity(vote, at) for vote in stored for at in (vote.at, 0))
        withdrawn, new = await Withdrawn.of(tx), []
        for vote in map(withdrawn.moved, votes):
            if present[identity(vote, vote.at)]:
                present[identity(vote, vote.at)] -= 1
                counts["present"] += 1
            elif withdrawn.covers(vote):
                counts["withdrawn"] += 1
            else:
                new.append(replace(vote, at=vote.at or now()))
        for user_id, chat_id in {
            (u, v.chat_id) for v in new if v.text for u in (v.user_id, v.author_id) if u
        }:
            await tx.people.agree(user_id, chat_id)
        counts["added"] = len(await teaching.add(tx, new))
    return counts
