"""What must get through, or stay quick, while a chat floods the bot."""

import asyncio

import pytest
from sqlalchemy import event
from sqlalchemy.pool import Pool

from bot.chat import reactions
from bot.telegram import intake
from tests.botapi import updates
from tests.databases import both
from tests.world import GROUP, until


def push_press(user, message, label):
    telegram = user.world.telegram
    telegram.push(callback_query=updates.press(telegram, user.id, message, message.data(label)))


@both
async def test_a_full_queue_still_takes_every_request_to_delete(world, monkeypatch):
    monkeypatch.setattr(intake, "MAX_BACKLOG", 3)
    world.telegram.admins[GROUP] = {48}
    people = [await world.user(user_id, GROUP).agree() for user_id in range(42, 49)]
    for person in people:
        await person.teach("王芳", "male")
    questions = [
        await people[3].ask("/forget"),
        await people[4].ask("/privacy"),
        await people[6].ask("/corrections"),
    ]
    await world.stop()
    before = len(people[0].seen)
    for _ in range(3):
        people[0].post("/name 王芳")
    for person, text in zip(people, ["/forget confirm", "/privacy撤回", "/undo"], strict=False):
        person.post(text)
    push_press(people[3], questions[0], "Delete my data")
    push_press(people[4], questions[1], "Withdraw")
    push_press(people[6], questions[2], "🗑 2")
    for _ in range(3):
        people[5].post("/name 王芳")
    await world.start()
    await world.settle()
    assert [row.user_id for row in await world.corrections()] == [48]
    assert sum("skipped" in message.text for message in people[0].seen[before:]) == 1


@both
async def test_one_person_cannot_use_up_the_room_for_such_requests(idle_world, monkeypatch):
    monkeypatch.setattr(intake, "MAX_BACKLOG", 1)
    monkeypatch.setattr(intake, "RESERVE", 2)
    flooder, other = idle_world.user(42, GROUP), idle_world.user(43, GROUP)
    for _ in range(9):
        flooder.post("/undo")
    other.post("/privacy withdraw")
    await idle_world.start()
    await idle_world.settle()
    assert [m.text.split()[0] for m in other.seen] == ["You", "You", "You", "That", "Withdrawn."]


async def test_forget_does_not_wait_for_a_groups_long_queue(world, monkeypatch):
    monkeypatch.setattr("bot.telegram.dispatcher.DRAIN_SECONDS", 0)
    user = await world.user(42, GROUP).agree()
    await user.teach("王芳", "male")
    world.telegram.faults["sendMessage"].append(60)
    for _ in range(30):
        world.user(43, GROUP).post("/name 王芳")
    await until(lambda: not world.telegram.faults["sendMessage"])
    user.post("/forget confirm")
    await until(lambda: "is deleted" in user.seen[-1].text)
    assert not await world.corrections()


@pytest.fixture
def connections():
    """How many database connections were out, each time that one was taken."""
    out, counts = set(), []
    listeners = {
        "checkout": lambda _connection, record, _proxy: (out.add(record), counts.append(len(out))),
        "checkin": lambda _connection, record: out.discard(record),
    }
    for name, listener in listeners.items():
        event.listen(Pool, name, listener)
    yield counts
    for name, listener in listeners.items():
        event.remove(Pool, name, listener)


async def reacting_group(world):
    world.telegram.admins[GROUP] = {45}
    admin = world.user(45, GROUP)
    await admin.press(await admin.ask("/settings"), "React")
    return admin


def push_query(telegram, query_id, text):
    query = {"id": query_id, "from": updates.user_json(42), "query": text, "offset": ""}
    telegram.push(inline_query=query)


async def test_a_flood_of_glances_holds_up_neither_an_answer_nor_the_database(world, connections):
    member, other, telegram = await reacting_group(world), world.user(43), world.telegram
    done_first = []
    telegram.on_sent = lambda _: done_first.append(
        len(telegram.reactions) + len(telegram.inline_answers)
    )
    for number in range(45):
        member.post("味道不错，但是送餐太慢。" * 30)
        push_query(telegram, str(number), "味道不错，但是送餐太慢。" * 20)
    other.post("王芳")
    await until(lambda: len(telegram.inline_answers) == len(telegram.reactions) == 45, 60)
    assert done_first[0] < 45
    assert max(connections) <= 5


async def test_an_inline_query_does_not_wait_for_reactions(world, monkeypatch):
    async def endless(_turn):
        await asyncio.Future()

    monkeypatch.setattr(reactions, "reaction", endless)
    member = await reacting_group(world)
    for _ in range(510):
        member.post("很好吃")
    push_query(world.telegram, "q", "王芳")
    assert (await until(lambda: world.telegram.inline_answers.get("q")))["results"]
