"""What was withdrawn stays gone."""

import asyncio
import os
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing

import pytest

from bot.chat import answering, upkeep
from bot.learning import exchange, removal, retrainer
from bot.tables.errors import AmbiguousError
from tests.botapi import updates
from tests.operating import back_up, export, restore
from tests.samples import SIXTH, SLANG
from tests.teaching import plant
from tests.world import ADMIN, GROUP, until

OLD_GROUP = -77


async def copy_of(world, way, home):
    """Make a backup or an export, and return the call that brings it back."""
    if way == "restore":
        backup = back_up(world, home / "copy.db")
        return lambda: restore(backup)
    exported = await export(world, home / "copy.csv")
    return lambda: exchange.load(world.store, exported)


ways = pytest.mark.parametrize("way", ["restore", "import"])


@ways
@pytest.mark.parametrize("withdrawn_in", [OLD_GROUP, GROUP])
async def test_a_withdrawal_follows_its_group_into_the_supergroup(world, home, way, withdrawn_in):
    leaver, stayer = [await world.user(user_id, OLD_GROUP).agree() for user_id in (42, 43)]
    await leaver.teach(SLANG[0], "negative")
    await stayer.teach("王芳", "male")
    theirs = updates.message(world.telegram, 42, OLD_GROUP, SLANG[1])
    await stayer.ask("/correct negative", reply_to=await stayer.ask("/review", reply_to=theirs))
    bring_back = await copy_of(world, way, home)
    if withdrawn_in == OLD_GROUP:
        await leaver.ask("/privacy withdraw")
    await leaver.send(migrate_to_chat_id=GROUP)
    if withdrawn_in == GROUP:
        await world.user(42, GROUP).ask("/privacy withdraw")

    await bring_back()
    rows = [(row.chat_id, row.user_id, row.text) for row in await world.corrections()]
    assert rows == [(GROUP, 43, "王芳"), (GROUP, 43, None)]
    assert "have not agreed" in (await world.user(42, GROUP).ask("/privacy")).text
    assert "corrected here" in (await world.user(43, GROUP).ask("/name 王芳")).headline


async def test_a_withdrawal_that_was_queued_before_the_upgrade_counts_after_it(world):
    user = await world.user(42, OLD_GROUP).agree()
    await user.teach(SLANG[0], "negative")
    await world.user(42, GROUP).send(migrate_from_chat_id=OLD_GROUP)
    await user.send("/privacy withdraw")
    assert not await world.corrections()


@ways
async def test_what_was_undone_or_deleted_does_not_return(world, home, way):
    user = await world.user().agree()
    before = await user.verdict(SIXTH)
    for text in SLANG:
        await user.teach(text, "negative")
    await world.user(ADMIN).ask("/retrain")
    bring_back = await copy_of(world, way, home)
    await user.ask("/undo")
    listing = await user.ask("/corrections")
    await user.press(listing, "🗑 1")
    await bring_back()
    assert [row.text for row in await world.corrections()] == SLANG[:3]

    listing = await user.ask("/corrections")
    await user.press(listing, "Delete all")
    await user.press(listing, "Delete all")
    await bring_back()
    assert not await world.corrections()
    assert await user.verdict(SIXTH) == before


async def test_a_vote_cast_again_after_an_undo_survives_a_restore(world, home):
    user = await world.user().agree()
    await user.teach("王芳", "male")
    await user.ask("/undo")
    await user.teach("王芳", "male")
    await restore(back_up(world, home / "copy.db"))
    assert len(await world.corrections()) == 1


async def test_a_restore_neither_lifts_a_later_ban_nor_renews_a_lifted_one(world, home):
    admin, before = world.user(ADMIN), await world.user().verdict(SIXTH)
    for user_id in 42, 43:
        await plant(world.store, user_id, [(text, "negative") for text in SLANG])
    await admin.ask("/retrain")
    await admin.ask("/ban 43")
    backup = back_up(world, home / "copy.db")
    await admin.ask("/ban 42")
    await admin.send("/unban 43")
    await restore(backup)
    await admin.ask("/retrain")
    assert await world.user(42).verdict(SIXTH) == before
    assert "reads as negative" in await world.user(43).verdict(SIXTH)


async def test_restoring_an_older_backup_does_not_cost_a_newer_one_its_rows(world, home):
    user = await world.user(42, OLD_GROUP).agree()
    older = back_up(world, home / "older.db")
    await user.ask("/privacy withdraw")
    await user.send(migrate_to_chat_id=GROUP)
    await (await world.user(42, GROUP).agree()).teach("王芳", "male")
    newer = back_up(world, home / "newer.db")
    await restore(older)
    await restore(newer)
    assert [row.text for row in await world.corrections()] == ["王芳"]


async def test_a_layer_of_forgotten_texts_never_goes_live(world, monkeypatch):
    user, loop = world.user(), asyncio.get_running_loop()
    before = await user.verdict(SIXTH)
    await plant(world.store, user.id, [(text, "negative") for text in SLANG])

    async def forget_agree_and_correct():
        async with world.store.write() as tx:
            await removal.forget(tx, user.id)
        await plant(world.store, user.id, [("Great value", "positive")])

    def interrupted(*arguments, attempt=retrainer.attempt):
        asyncio.run_coroutine_threadsafe(forget_agree_and_correct(), loop).result()
        return attempt(*arguments)

    monkeypatch.setattr(retrainer, "attempt", interrupted)
    await world.user(ADMIN).ask("/retrain")
    assert await user.verdict(SIXTH) == before


async def rows_of(world, table):
    async with world.store.read() as tx:
        return (await tx.connection.exec_driver_sql(f"SELECT * FROM {table}")).all()


async def test_a_file_job_that_ends_just_after_forget_stores_nothing(world, monkeypatch):
    async def forgotten_at_the_last_moment(*_arguments, **_options):
        async with world.store.write() as tx:
            await removal.forget(tx, 42)
        raise AmbiguousError("Several columns could hold the texts. Which one?", "column", "ab")

    monkeypatch.setattr("bot.chat.handlers.files.in_worker", forgotten_at_the_last_moment)
    user = world.user()
    await user.upload("staff.csv", b"a,b\n")
    await until(lambda: "kept nothing" in user.seen[-1].text)
    assert not await rows_of(world, "file_questions")


@pytest.mark.parametrize(("text", "label"), [("王芳", "male"), ("王芳、李志强", "李志强")])
async def test_a_press_under_way_does_not_store_a_forgotten_authors_text_again(
    world, monkeypatch, text, label
):
    presser = await world.user(43, GROUP).agree()
    answer = await presser.ask("/name", reply_to=updates.message(world.telegram, 42, GROUP, text))

    async def found_then_forgotten(*arguments, find=answering.pressed_record):
        record = await find(*arguments)
        async with world.store.write() as tx:
            await removal.forget(tx, 42)
        return record

    monkeypatch.setattr(answering, "pressed_record", found_then_forgotten)
    await presser.press(answer, label)
    for table in "answers", "lists", "corrections":
        assert not await rows_of(world, table)


async def test_forget_does_not_wait_for_another_programs_read(idle_world, monkeypatch):
    monkeypatch.setattr(upkeep, "SCRUB_INTERVAL", 0.1)
    await idle_world.start()
    user, file = await idle_world.user().agree(), idle_world.store.file
    await user.teach(SLANG[0], "negative")

    def on_disk():
        return b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*"))

    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        (sealed,) = reader.execute("SELECT sealed_text FROM corrections").fetchone()
        user.post("/forget confirm")
        await until(lambda: "is deleted" in user.seen[-1].text, 4)
        assert "female" in (await idle_world.user(43).ask("王芳")).headline
        assert sealed in on_disk()
    await until(lambda: sealed not in on_disk())


SIGNALLED = """
import importlib, os, signal, sys
from bot.cli.app import main

module, *path, name = os.environ["AT"].split(":")
owner = importlib.import_module(module)
for step in path:
    owner = getattr(owner, step)
setattr(owner, name, lambda *_, **__: signal.raise_signal(signal.SIGTERM))
main()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "at"),
    [
        ("backup out.db", "contextlib:closing:__exit__"),
        ("restore copy.db", "storage.transfer:overwrite"),
        ("corrections export out.csv", "csv:DictWriter:writerow"),
        ("label in.txt -o out.csv", "bot.tables.writers:DelimitedWriter:close"),
        ("label in.txt -o out.xlsx", "bot.tables.workbook_writer:WorkbookWriter:close"),
    ],
)
async def test_a_terminated_command_leaves_no_file_behind(idle_world, home, command, at):
    await plant(idle_world.store, 42, [(SLANG[0], "negative")])
    back_up(idle_world, home / "copy.db")
    (home / "in.txt").write_text("很好吃\n太难吃了\n")
    scratch = tempfile.mkdtemp(dir=home)

    def files():
        return {path for path in home.rglob("*") if home / "data" not in path.parents}

    before, environment = files(), os.environ | {"AT": at, "TMPDIR": scratch}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SIGNALLED, *command.split(), env=environment
    )
    assert await process.wait() == 128 + signal.SIGTERM
    assert files() == before
    assert len(await idle_world.corrections()) == 1
