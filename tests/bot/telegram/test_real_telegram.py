"""What the real Telegram does that a simple one would not."""

import asyncio
import json

import pytest

from bot.chat import file_queue
from bot.cli.terminal import Terminal
from tests.botapi import updates
from tests.botapi.server import chat_json
from tests.world import GROUP, until

NAMES = "王芳\n李志强\n".encode()
PHOTO = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
AS_GROUP = {
    "sender_chat": chat_json(GROUP),
    "from": {"id": 1087968824, "is_bot": True, "first_name": "G"},
}


def files_in(messages):
    return [m.file[0] for m in messages if m.file and not m.file[0].endswith(".png")]


async def test_a_command_or_a_mention_needs_no_space(world):
    user = world.user(42, GROUP)
    for text in "/name王芳", "/name@caicai_bot王芳", "王芳@caicai_bot", "@Caicai_Bot王芳":
        assert not updates.message(world.telegram, 42, GROUP, text)["entities"]
        assert "female" in (await user.ask(text)).headline
    await user.send("/privacy同意")
    assert "Saved" in (await user.ask("/correct男", reply_to=user.seen[0])).text
    private = await world.user().agree()
    await private.send("/name：李丽")
    assert "Saved" in (await private.ask("/correct男")).text
    assert {row.text for row in await world.corrections()} == {"王芳", "李丽"}


async def test_what_only_looks_like_one_is_not(world):
    user = world.user(42, GROUP)
    for text in (
        "/name@other_bot王芳",
        "@caicai_bot2王芳",
        "/names王芳",
        "/name/王芳",
        "写信给张三@caicai_bot.com",
        "试试/name@caicai_bot吧",
    ):
        assert not await user.send(text)
    assert not await user.send("/name 王芳", entities=[{"type": "code", "offset": 0, "length": 8}])
    assert "positive" in (await world.user().ask("/s级的体验，很好吃")).headline


def test_the_terminal_reads_commands_the_same_way():
    event = Terminal(None).event("/correct男")
    assert (event.command, event.text) == ("correct", "男")


async def test_an_anonymous_admin_types_what_the_buttons_refuse(world):
    person, member = world.user(45, GROUP), await world.user(42, GROUP).agree()

    async def choose(message, label):
        (line,) = [line for line in message.text.splitlines() if line.endswith(f" – {label}")]
        command = line.partition(" – ")[0]
        assert "Only this group's admins" in (await member.ask(command)).text
        return await person.ask(command, **AS_GROUP)

    for name in "王芳", "李丽":
        await member.teach(name, "male")
    page = await choose(await person.ask("/corrections", **AS_GROUP), "🗑 1")
    assert [row.text for row in await world.corrections()] == ["王芳"]
    await choose(await choose(page, "Delete all"), "Delete all")
    assert not await world.corrections()

    panel = await person.ask("/settings", **AS_GROUP)
    assert "anonymous" in await person.press(panel, "Who may correct: admins")
    assert "✓ Who may correct: admins" in (await choose(panel, "Who may correct: admins")).text
    assert "admins may correct" in await member.press(await member.ask("/name 王芳"), "male")
    for mistyped in "erase 42", "admins_only", "admins_only " + "9" * 4000, "group_lang xx":
        assert "not one of" in (await person.ask(f"/settings {mistyped}", **AS_GROUP)).text


@pytest.mark.slow
async def test_where_a_group_forbids_media_the_file_goes_in_private_or_the_sender_is_told(world):
    world.telegram.forbidden[GROUP] = {"document", "photo"}
    status, notice = await world.user(42, GROUP).upload("a.txt", NAMES, "/name")
    assert "Names: 2" in status.text
    assert "in private" in notice.text
    assert files_in(world.user(42).seen) == ["a-labelled.xlsx"]
    world.telegram.blocked.add(43)
    _, notice = await world.user(43, GROUP).upload("a.txt", NAMES, "/name")
    assert "Send me yours in a private chat" in notice.text


async def test_replies_keep_to_their_thread_in_a_channels_direct_messages(world):
    world.telegram.direct_messages.add(GROUP)
    user = world.user(42, GROUP)
    answer = await user.ask("/name 王芳", direct_messages_topic={"topic_id": 42})
    await user.press(answer, "male")
    assert [message.params["direct_messages_topic_id"] for message in user.seen] == [42, 42]


async def test_a_quoted_part_is_what_is_asked_about(world):
    user = await world.user(42, GROUP).agree()
    original = updates.message(world.telegram, 43, GROUP, "王芳说送餐太慢，难吃死了")
    quote = {"text": "王芳", "position": 0, "is_manual": True}
    assert "female" in (await user.ask("@caicai_bot", reply_to=original, quote=quote)).headline
    origin = {"type": "user", "date": 1, "sender_user": updates.user_json(43)}
    answer = await user.ask("/name", external_reply={"origin": origin}, quote=quote)
    await user.send("/correct male", reply_to=answer)
    assert [(row.author_id, row.text) for row in await world.corrections()] == [(43, None)]
    listing = await user.ask("/name 王芳、李志强")
    one = await user.ask("/name", reply_to=listing, quote=quote | {"text": "李志强"})
    assert "male" in one.headline.split()


def post_album(user, captions):
    for number, caption in enumerate(captions):
        document = updates.document(user.world.telegram, f"{number}.txt", NAMES)
        user.post(caption, document=document, media_group_id="7")


@pytest.mark.slow
async def test_in_a_group_one_caption_asks_for_the_whole_album(world):
    user = world.user(42, GROUP)
    post_album(user, [None])
    await world.settle()
    assert not user.seen
    post_album(user, ["/review@caicai_bot", None])
    await world.settle()
    summary, *_, labelled = user.seen
    assert "Reviews: 2" in summary.text
    assert "Rows labelled: 6" in labelled.text


async def test_a_file_says_that_it_waits_for_a_slot_and_a_line_has_an_end(world, monkeypatch):
    monkeypatch.setattr(file_queue, "PER_PERSON", 1)
    monkeypatch.setattr("bot.telegram.dispatcher.DRAIN_SECONDS", 0)
    world.telegram.faults["getFile"].extend([30] * 4)
    users = [world.user(user_id) for user_id in (1001, 1002, 1003, 1004, 1005, 1005)]
    for user in users:
        before = len(user.seen)
        user.post(document=updates.document(world.telegram, "a.txt", NAMES))
        await until(lambda user=user, before=before: len(user.seen) > before)
    assert "Labelling" in users[3].seen[0].text
    waiting, refusal = users[4].seen
    assert "waiting for its turn" in waiting.text
    assert "Too many files" in refusal.text


async def test_an_album_of_photos_gets_one_reply(world):
    user = world.user()
    for _ in range(3):
        await user.send(photo=PHOTO, media_group_id="7")
    assert len(user.seen) == 1
    for caption in "很好吃", None, None:
        await user.send(caption, photo=PHOTO, media_group_id="8")
    assert len(user.seen) == 2
    assert "positive" in user.seen[1].headline


@pytest.mark.slow
async def test_a_self_hosted_server_must_share_its_folder(world, home, caplog):
    world.telegram.folder = home / "server"
    (reply,) = await world.user().upload("a.txt", NAMES)
    assert "does not share its folder" in reply.text
    assert "--local" in caplog.text
    document = updates.document(world.telegram, "a.txt", NAMES)
    world.telegram.folder.mkdir()
    (world.telegram.folder / document["file_id"]).write_bytes(NAMES)
    assert files_in(await world.user().send(document=document)) == ["a-labelled.xlsx"]


async def test_only_a_file_that_is_too_large_is_called_so(world):
    gone = updates.document(world.telegram, "a.txt", NAMES) | {"file_id": "gone"}
    assert "20 MB" not in (await world.user().ask(document=gone)).text
    large = updates.document(world.telegram, "a.txt", bytes(21 << 20))
    del large["file_size"]
    assert "20 MB" in (await world.user().ask(document=large)).text


async def test_a_large_export_comes_in_parts(world, monkeypatch):
    user, texts = world.user(), [f"第{number}次来，" + "很好吃" * 100 for number in range(7)]
    for text in texts:
        await user.send(text)
    monkeypatch.setattr("bot.chat.handlers.export.MAX_UPLOAD", 3_000)
    world.telegram.upload_limit = 3_000
    parts = await user.send("/export")
    assert f"part 2 of {len(parts)}" in parts[1].text
    exported = [row["text"] for p in parts for row in json.loads(p.file[1])["answered_texts"]]
    assert sorted(exported) == texts


async def test_an_upload_that_is_refused_for_its_size_is_sent_once_and_answered(world):
    world.telegram.upload_limit = 10
    assert "too large" in (await world.user().ask("/export")).text
    assert world.telegram.uploads == 1


async def test_progress_is_edited_only_when_it_has_changed(world, monkeypatch):
    monkeypatch.setattr("bot.chat.file_status.GROUP_GAP", 0)
    monkeypatch.setattr("bot.chat.handlers.files._TICK", 0.01)
    world.telegram.faults["getFile"].append(0.5)
    world.telegram.faults["editMessageText"].extend([0] * 9)
    gone = updates.document(world.telegram, "a.txt", NAMES) | {"file_id": "gone"}
    await world.user(42, GROUP).ask("/name", document=gone)
    assert len(world.telegram.faults["editMessageText"]) == 8


async def test_progress_leaves_a_group_most_of_its_messages(world, monkeypatch):
    async def advancing(_target, _job, progress):
        for step in range(50):
            progress(step / 100)
            await asyncio.sleep(0.01)
        raise TimeoutError

    monkeypatch.setattr("bot.chat.handlers.files.in_worker", advancing)
    monkeypatch.setattr("bot.chat.handlers.files._TICK", 0.01)
    monkeypatch.setattr("bot.chat.file_status.PRIVATE_GAP", 0.1)
    (in_private,) = await world.user().upload("a.txt", NAMES)
    (in_group,) = await world.user(42, GROUP).upload("a.txt", NAMES, "/name")
    assert in_private.edits > in_group.edits == 1
