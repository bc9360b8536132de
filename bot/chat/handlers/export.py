"""`/export`."""

import json
from dataclasses import asdict
from typing import Any

from bot.chat.turn import Turn
from bot.locales import words
from bot.messages.outlet import Address
from bot.messages.replies import Attachment, Reply
from storage import Answer, Correction, FileQuestion, Listing, Record


async def export(turn: Turn) -> None:
    """Send the user their data, in private."""
    _ = turn.translate
    data = await _everything(turn)
    content = json.dumps(data, ensure_ascii=False, indent=1).encode("utf-8", "backslashreplace")
    reply = Reply(
        _("This is all that I keep about you."),
        attachment=Attachment("caicai-export.json", content),
    )
    delivered = await turn.outlet.send(Address(turn.user_id), reply) is not None
    if not turn.event.private:
        await turn.say(
            _("I have sent it to you in private.")
            if delivered
            else _("Open a private chat with me, and send /export there.")
        )


async def _everything(turn: Turn) -> dict[str, Any]:
    user_id = turn.user_id
    async with turn.services.store.read() as tx:
        made = await tx.corrections.find(user_id=user_id)
        of_texts = [v for v in await tx.corrections.find(author_id=user_id) if v.user_id != user_id]
        consents = await tx.people.consenting_chats(user_id)
        records = await tx.records.of_author(user_id)
    return {
        "user": asdict(turn.person) if turn.person else None,
        "consents": [{"chat_id": chat, "at": words.date(at)} for chat, at in consents.items()],
        "corrections": [_labelled(vote) | _details(vote) for vote in made],
        "corrections_of_your_texts": [_labelled(vote) for vote in of_texts],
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
