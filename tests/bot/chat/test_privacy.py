import json
import sqlite3
from contextlib import closing

from tests.botapi import updates
from tests.databases import both
from tests.samples import SIXTH, SLANG
from tests.world import ADMIN, GROUP


def folder_bytes(home):
    return b"".join(path.read_bytes() for path in (home / "data").rglob("*") if path.is_file())


async def test_no_text_is_readable_in_the_data_folder_or_the_log(world, home, caplog):
    caplog.set_level("INFO")
    admin = await world.user(ADMIN).agree()
    for text in [*SLANG, "a zorptastic blender"]:
        await admin.teach(text, "positive")
    await admin.ask("/retrain")
    for stage in "running", "stopped":
        content = folder_bytes(home) + caplog.text.encode()
        for word in "嘎啦噗", "zorptastic":
            for form in (word.encode(), word.encode("utf-16-le"), json.dumps(word)[1:-1].encode()):
                assert form not in content, stage
        await world.stop()
    assert not list((home / "data").rglob("*.key"))


@both
async def test_after_forget_the_answers_are_what_they_were_and_no_rollback_brings_it_back(world):
    admin, stranger = await world.user(ADMIN).agree(), world.user()
    texts = [SLANG[0], SIXTH]
    before = [await stranger.verdict(text) for text in texts]
    for text in SLANG:
        await admin.teach(text, "positive")
        await admin.ask("/retrain")
    assert "/forget confirm" in (await admin.ask("/forget")).text
    assert [await stranger.verdict(text) for text in texts] != before

    await admin.ask("/forget confirm")
    for user in admin, stranger:
        assert [await user.verdict(text) for text in texts] == before
    for version in range(1, 12):
        assert "no such version" in (await admin.ask(f"/rollback {version}")).text


async def test_forget_leaves_not_even_the_encrypted_bytes(world, home):
    user_id = 6_543_210_987
    user = await world.user(user_id).agree()
    for text in SLANG:
        await user.teach(text, "positive")
    await world.user(ADMIN).ask("/retrain")
    with closing(sqlite3.connect(world.store.file)) as database:
        columns = (
            "sealed_text FROM answers",
            "sealed_text FROM corrections",
            "sealed_layer FROM versions",
        )
        sealed = [row[0][:24] for column in columns for row in database.execute(f"SELECT {column}")]
        assert all(piece in folder_bytes(home) for piece in sealed)
        await user.press(await user.ask("/forget"), "Delete my data")
        assert str(user_id) not in "".join(database.iterdump())
    assert not any(piece in folder_bytes(home) for piece in sealed)


async def test_forget_covers_updates_that_were_set_aside(world, monkeypatch):
    user = world.user()
    with monkeypatch.context() as patch:
        patch.setattr("bot.chat.asking.read_messages", lambda *_: 1 / 0)
        await user.send("王芳")
    async with world.store.read() as tx:
        assert await tx.inbox.sizes() == (0, 1)
        await user.ask("/forget confirm")
        assert await tx.inbox.sizes() == (0, 0)


@both
async def test_withdrawing_takes_ones_texts_out_of_others_corrections(world):
    author, corrector = [await world.user(user_id, GROUP).agree() for user_id in (42, 43)]
    before = await author.verdict(SIXTH)
    for text in SLANG:
        answer = await corrector.ask(
            "/review", reply_to=updates.message(world.telegram, 42, GROUP, text)
        )
        await corrector.ask("/correct positive", reply_to=answer)
    await world.user(ADMIN).ask("/retrain")
    assert await author.verdict(SIXTH) != before

    await author.press(await author.ask("/privacy"), "Withdraw")
    assert await author.verdict(SIXTH) == before
    assert {row.text for row in await world.corrections()} == {None}


async def test_export_goes_to_the_user_in_private(world):
    in_group = await world.user(42, GROUP).agree()
    await in_group.teach("王芳", "male")
    await (await world.user(43, GROUP).agree()).teach("李丽", "male")
    assert "in private" in (await in_group.ask("/export")).text
    (sent,) = world.user(42).seen
    data = json.loads(sent.file[1])
    assert [(row["text"], row["label"]) for row in data["corrections"]] == [("王芳", "male")]
    assert "李丽" not in sent.file[1].decode()

    world.telegram.blocked.add(42)
    assert "Open a private chat" in (await in_group.ask("/export")).text
