"""Seeded updates, sound and broken: each gets an answer, a refusal or deliberate silence."""

import copy
import random
import re
import time
import tracemalloc
from collections import Counter

from pydantic import ValidationError
from telegram import User

from bot.chat.commands import ACTIONS, COMMANDS
from bot.chat.events import Event
from bot.telegram.albums import Albums
from bot.telegram.translate import Lane, Translation
from storage.cipher import Cipher
from tests.botapi import updates
from tests.botapi.server import ME, Sent, Telegram, chat_json
from tests.databases import both
from tests.world import GROUP, until

PIECES = [
    *(f"/{name}" for name in COMMANDS),
    *ACTIONS,
    *"@caicai_bot @ / 王芳 很好吃 男 confirm Smith 0 1 ² ٣ -1 <b> &amp; {0} %s".split(),
    *"😀 مريم : ，".split(),
    *[" ", " ", " ", "\n", "\x00", "\u202e", "\u3000", "9" * 30],
]
ODD_VALUES = [None, True, 0, -1, 1 << 63, 1.5, "", "x", "\ud83d", [], [[]], {}, {"id": "x"}]
EXTRAS = [
    {"dice": {}},
    {"photo": [{}], "media_group_id": "1"},
    {"document": {"file_id": "gone", "file_name": "<\u202e\x00>"}},
    {"quote": {"text": "王芳"}},
    {"external_reply": {"origin": {"type": "new"}}},
    {"forward_origin": {"type": "user", "sender_user": updates.user_json(9)}},
    {"entities": [{"type": "code", "offset": 1, "length": 9999}]},
    {"is_topic_message": True, "message_thread_id": 3},
    {"direct_messages_topic": {"topic_id": 4}},
    {"a_field_of_next_year": [{"deep": [1]}]},
]


def some_text(chance):
    text = "".join(chance.choices(PIECES, k=chance.randrange(5)))
    return (text * chance.choice([1] * 9 + [2000]))[:4096]


def sound_update(chance, telegram, user_id, chat_id):
    kind, ours = chance.random(), Sent(chat_id, 1, "x", [], {})
    if kind < 0.15:
        parts = [chance.choice(list(ACTIONS)), *chance.choices(PIECES, k=chance.randrange(3))]
        return {"callback_query": updates.press(telegram, user_id, ours, ":".join(parts)[:64])}
    if kind < 0.25:
        user, text = updates.user_json(user_id), some_text(chance)[:256]
        return {"inline_query": {"id": str(user_id), "from": user, "query": text}}
    if kind < 0.3:
        old, new = chance.choices(["administrator", "member", "kicked", "restricted"], k=2)
        return {"my_chat_member": updates.membership(chat_id, old, new)}
    theirs = updates.message(telegram, 9, chat_id, some_text(chance))
    text, original = some_text(chance), chance.choice([None, None, ours, theirs])
    message = updates.message(telegram, user_id, chat_id, text, reply_to=original)
    for extra in chance.sample(EXTRAS, chance.randrange(3)):
        message |= copy.deepcopy(extra)
    if chat_id < 0 and chance.random() < 0.2:
        message["sender_chat"] = chat_json(chat_id)
    if kind < 0.55 and chat_id < 0:
        return {"edited_message": message | {"edit_date": message["date"]}}
    return {"message": message}


def broken(chance, update):
    """A copy of an update in which one value, at any depth, is gone or is of the wrong kind."""
    part = update = copy.deepcopy(update)
    key = chance.choice(list(part))
    while isinstance(part[key], dict | list) and part[key] and chance.random() < 0.9:
        part = part[key]
        key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
    if chance.random() < 0.3:
        del part[key]
    else:
        part[key] = chance.choice(ODD_VALUES)
    return update


def test_the_translator_gives_an_event_a_refusal_or_nothing_within_bounds():
    chance, telegram, outcomes = random.Random(0), Telegram(), Counter()
    translate, albums = Translation(User(**ME), Cipher("key")), Albums()
    slowest = most_memory = 0
    for number in range(3_000):
        update = sound_update(chance, telegram, 42, chance.choice([42, GROUP]))
        is_sound = number % 2
        update = {"update_id": number} | (update if is_sound else broken(chance, update))
        tracemalloc.start()
        start = time.thread_time()
        try:
            arrival = translate(update)
            outcomes[arrival and arrival.lane] += 1
        except ValidationError:
            assert not is_sound
            arrival = translate.apology(update)
            outcomes["refused"] += 1
        finally:
            slowest = max(slowest, time.thread_time() - start)
            most_memory = max(most_memory, tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        for _lane, event, *_rest in albums.join([arrival] if arrival else []):
            assert Event.from_json(event.to_json()) == event
    assert all(outcomes[outcome] > 50 for outcome in (*Lane, None, "refused"))
    assert slowest < 0.5
    assert most_memory < 2 << 20


@both
async def test_the_bot_answers_all_that_is_meant_for_it_and_fails_on_nothing(world, caplog):
    chance, telegram = random.Random(0), world.telegram
    translate, expected = Translation(User(**ME), Cipher("key")), []
    for user_id in range(1_000, 1_200):
        update = sound_update(chance, telegram, user_id, chance.choice([user_id, -user_id]))
        if user_id % 3:
            expected.append((user_id, update))
        telegram.push(**update if user_id % 3 else broken(chance, update))
    await world.settle()
    for user_id, update in expected:
        replied = bool(telegram.sent[user_id] or telegram.sent[-user_id])
        if query := update.get("callback_query"):
            assert query["id"] in telegram.toasts
        elif "inline_query" in update:
            await until(lambda user_id=user_id: str(user_id) in telegram.inline_answers)
        elif "message" not in update:
            assert not replied
        elif update["message"]["chat"]["id"] > 0 and update["message"]["text"].strip():
            for_another_bot = re.match(
                r"/\w+@(?!caicai_bot\b)", update["message"]["text"], re.ASCII
            )
            assert replied or for_another_bot
        else:
            arrival = translate({"update_id": 0} | update)
            assert replied == bool(arrival and arrival.lane == Lane.INBOX)
    assert not [record.exc_info for record in caplog.records if record.exc_info]
