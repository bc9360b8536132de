import asyncio

import pytest

from tests.botapi import updates
from tests.botapi.server import chat_json
from tests.databases import both
from tests.samples import SIXTH, SLANG
from tests.world import ADMIN, GROUP, until

ANONYMOUS = 1087968824
CHANNEL = 136817688


async def members(world, *ids):
    return [await world.user(user_id, GROUP).agree() for user_id in ids]


async def stored(world, table):
    async with world.store.read() as tx:
        return (await tx.connection.exec_driver_sql(f"SELECT * FROM {table}")).all()


async def test_it_speaks_when_commanded_mentioned_or_replied_to(world):
    user = world.user(42, GROUP)
    answer = await user.ask("/name@caicai_bot 王芳")
    assert "female" in answer.headline
    assert answer.params["reply_parameters"]["allow_sending_without_reply"]
    assert "positive" in (await user.ask("😀 @Caicai_Bot 很好吃")).headline
    assert "male" in (await user.ask("李志强", reply_to=answer)).headline
    others = updates.message(world.telegram, 43, GROUP, "送餐太慢")
    assert "negative" in (await user.ask("@caicai_bot", reply_to=others)).headline


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("王芳", {}),
        ("/name@other_bot 王芳", {}),
        ("/weather", {}),
        ("@other_bot 王芳", {}),
        ("/name 王芳", {"from": {"id": 5, "is_bot": True, "first_name": "B"}}),
        ("/name 王芳", {"sender_chat": chat_json(-5), "is_automatic_forward": True}),
    ],
    ids=[
        "talk",
        "other bot's command",
        "unknown command",
        "other mention",
        "a bot",
        "channel post",
    ],
)
async def test_otherwise_it_is_silent_and_stores_nothing(world, text, more):
    assert not await world.user(42, GROUP).send(text, **more)
    assert not await stored(world, "receipts")


async def test_it_keeps_to_a_forum_topic_but_not_to_a_reply_chain(world):
    user = world.user(42, GROUP)
    created = updates.message(
        world.telegram, 43, GROUP, forum_topic_created={"name": "t", "icon_color": 1}
    )
    in_topic = await user.ask(
        "/name 王芳", message_thread_id=9, is_topic_message=True, reply_to=created
    )
    assert in_topic.params["message_thread_id"] == 9
    assert "message_thread_id" not in (await user.ask("/name 王芳", message_thread_id=9)).params


@both
async def test_the_majority_decides_the_latest_vote_counts_and_an_admin_overrules(world):
    world.telegram.admins[GROUP] = {45}
    a, b, c, admin = await members(world, 42, 43, 44, 45)
    answer = await a.ask("/name 安安")

    async def vote(user, label):
        return await user.press(
            answer, data=answer.buttons[0][0][1].rpartition(":")[0] + f":{label}"
        )

    await vote(a, "unisex")
    assert "tied" in await vote(b, "male")
    assert "corrected here" not in answer.headline
    await vote(c, "unisex")
    assert "stays unisex" in await vote(b, "female")
    await vote(c, "female")
    assert "female (corrected here)" in answer.headline
    await vote(admin, "unisex")
    assert "unisex (corrected here)" in (await a.ask("/name 安安")).headline


async def test_a_button_is_checked_against_its_row_chat_and_message(world):
    (member,) = await members(world, 42)
    stranger = await world.user(43).agree()
    first, second, own = (
        await member.ask("/name 王芳"),
        await member.ask("/name 李丽"),
        await stranger.ask("王芳"),
    )
    good = first.data("male")
    assert "expired" in await stranger.press(own, data=good)
    assert "expired" in await member.press(second, data=good)
    for forged in (
        good.replace("male", "positive"),
        "vote:x",
        "drop:1e9:0",
        "offer:" + "9" * 30,
        "💥",
    ):
        assert "expired" in await member.press(first, data=forged)
    for guarded in "admins_only:1", "drop_all:5", "judge:1:1", "back:gender:0":
        assert "Only this" in await member.press(first, data=guarded)
    assert "someone else" in await member.press(first, data="erase:43")
    assert not await world.corrections()


async def test_stand_in_senders_get_answers_but_no_votes(world):
    anonymous, channel = world.user(ANONYMOUS, GROUP), world.user(CHANNEL, GROUP)
    as_group = {
        "sender_chat": chat_json(GROUP),
        "from": {"id": ANONYMOUS, "is_bot": True, "first_name": "G"},
    }
    answer = await anonymous.ask("/name 王芳", **as_group)
    assert "who you are" in (await anonymous.ask("/privacy agree", **as_group)).text
    assert "who you are" in (await anonymous.ask("/correct male", reply_to=answer, **as_group)).text
    assert "settings" in (await anonymous.ask("/settings", **as_group)).text
    assert (
        "Only this group's admins"
        in (await channel.ask("/settings", sender_chat=chat_json(-5))).text
    )
    assert not await stored(world, "consents")


async def test_settings_choose_the_language_and_who_may_correct(world):
    world.telegram.admins[GROUP] = {45}
    member, admin = await members(world, 42, 45)
    assert "Only this group's admins" in (await member.ask("/settings")).text
    panel = await admin.ask("/settings")
    await admin.press(panel, "Who may correct")
    answer = await member.ask("/name 王芳")
    assert "admins may correct" in await member.press(answer, "male")
    await admin.press(panel, "简体")
    assert "女性" in (await member.ask("/name 王芳")).headline


async def test_reactions_are_off_by_default_and_store_nothing(world):
    world.telegram.admins[GROUP] = {45}
    admin, member = world.user(45, GROUP), world.user(42, GROUP)
    await member.send("很好吃")
    await admin.press(await admin.ask("/settings"), "React")
    receipts = len(await stored(world, "receipts"))
    ids = [
        member.post(text)["message_id"] for text in ("明天几点开会", "王芳", "很好吃", "太难吃了")
    ]
    await until(lambda: len(world.telegram.reactions) == 2)
    await asyncio.sleep(0.05)
    assert world.telegram.reactions == {ids[2]: "👍", ids[3]: "👎"}
    assert len(await stored(world, "receipts")) == receipts
    assert not await stored(world, "answers")


async def test_nothing_is_trained_on_without_the_authors_consent(world):
    (corrector,) = await members(world, 42)
    before = await corrector.verdict(SIXTH)
    for text in SLANG:
        answer = await corrector.ask(
            "/review", reply_to=updates.message(world.telegram, 43, GROUP, text)
        )
        assert "only a keyed hash" in (await corrector.ask("/correct mixed", reply_to=answer)).text
    await world.user(ADMIN).ask("/retrain")
    assert {row.text for row in await world.corrections()} == {None}
    assert "mixed (corrected here)" in await corrector.verdict(SLANG[0])
    assert await corrector.verdict(SIXTH) == before


async def test_a_forwarded_text_is_not_its_senders(world):
    user = await world.user().agree()
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "U"}
    await user.ask("/correct negative", reply_to=await user.ask("很好吃", forward_origin=origin))
    assert [(row.author_id, row.text) for row in await world.corrections()] == [(None, None)]


@both
@pytest.mark.parametrize("told_by", ["old chat", "new chat", "error"])
async def test_a_supergroup_keeps_what_the_group_taught(world, told_by):
    old = await world.user(42, -77).agree()
    for text in SLANG:
        await old.teach(text, "positive")
    await world.user(ADMIN).ask("/retrain")
    new = world.user(42, GROUP)
    if told_by == "old chat":
        await old.send(migrate_to_chat_id=GROUP)
    elif told_by == "error":
        world.telegram.migrated[-77] = GROUP
        await old.send("/name 王芳")
        assert "female" in new.seen[-1].headline
    await new.send(migrate_from_chat_id=-77)
    assert "reads as positive" in await new.verdict(SIXTH)
    assert "You have agreed" in (await new.ask("/privacy")).text
