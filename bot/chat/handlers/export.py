"""`/export`."""

import json
from dataclasses import asdict
from typing import Any

from bot.background.threads import off_loop
from bot.chat.turn import Turn
from bot.locales import words
from bot.messages.outlet import MAX_UPLOAD, Address
from bot.messages.replies import Attachment, Reply
from storage import Answer, Correction, FileQuestion, Listing, Record


async def export(turn: Turn) -> None:
    """Send the user their data, in private."""
    _ = turn.translate
    parts = await off_loop(_as_files, await _everything(turn))
    for number, content in enumerate(parts, 1):
        caption, name = _("This is all that I keep about you."), "caicai-export.json"
        if len(parts) > 1:
            caption = _(
                "All that I keep about you: part {number} of {total}.",
                number=number,
                total=len(parts),
            )
            name = f"caicai-export-{number}.json"
        reply = Reply(caption, attachment=Attachment(name, content))
        if not (delivered := await turn.outlet.send(Address(turn.user_id), reply) is not None):
            break
    if not turn.event.private:
        await turn.say(
            _("I have sent it to you in private.")
            if delivered
            else _("Open a private chat with me, and send /export there.")
        )


def _as_files(data: dict[str, Any]) -> list[bytes]:
    """JSON files of the same form, between which each list is halved until they can be sent."""
    content = json.dumps(data, ensure_ascii=False, indent=1).encode("utf-8", "backslashreplace")
    if len(content) <= MAX_UPLOAD:
        return [content]
    del content
    lists = {name: rows for name, rows in data.items() if isinstance(rows, list)}
    first = {name: rows[: len(rows) // 2] for name, rows in lists.items()}
    second = {name: rows[len(rows) // 2 :] for name, rows in lists.items()}
    return _as_files(data | first) + _as_files(data | second)


async def _everything(turn: Turn) -> dict[str, Any]:
    user_id = turn.user_id
    async with turn.services.store.read() as tx:
        made = await tx.corrections.find(user_id=user_id)
        of_texts = [v for v in await tx.corrections.find(author_id=user_id) if v.user_id != user_id]
        terms = await tx.terms.find(user_id=user_id)
        watches = await tx.watches.watchers(user_id=user_id)
        remarks = await tx.remarks.of_author(user_id)
        consents = await tx.people.consenting_chats(user_id)
        records = await tx.records.of_author(user_id)
    return {
        "user": asdict(turn.person) if turn.person else None,
        "consents": [{"chat_id": chat, "at": words.date(at)} for chat, at in consents.items()],
        "corrections": [_labelled(vote) | _details(vote) for vote in made],
        "corrections_of_your_texts": [_labelled(vote) for vote in of_texts],
        "terms": [
            {"chat_id": t.chat_id, "at": words.date(t.created_at), "text": t.text, "label": t.label}
            for t in terms
        ],
        "watches": [asdict(watch) for watch in watches],
        "noted_in_watched_groups": [asdict(r) | {"at": words.date(int(r.at))} for r in remarks],
        "answered_texts": [_labelled(r) for r in records if isinstance(r, Answer | Listing)],
        "questions_about_files": [
            _placed(r) | {"file": r.document["name"], "options": r.options}
            for r in records
            if isinstance(r, FileQuestion)
        ],
    }


def _placed(row: Correction | Record) -> dict[str, object]:
    return {"chat_id": row.chat_id, "at": words.date(row.at)}


def _labelled(row: Correction | Answer | Listing) -> dict[str, object]:
    verdict = None if isinstance(row, Listing) else row.verdict
    return _placed(row) | {"task": row.task, "text": row.text, "label": verdict}


def _details(vote: Correction) -> dict[str, object]:
    return {
        "predicted": vote.shown,
        "agreed": vote.agreed,
        "model_version": vote.model_version,
        "sharing": vote.sharing,
    }
