import asyncio
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import classifier
from bot.settings import Settings
from tests.botapi.server import TOKEN
from tests.databases import postgresql_database
from tests.samples import SIXTH, SLANG
from tests.teaching import plant
from tests.world import ADMIN, open_default_store

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def run(caicai):
    """The command, run while this test's bot and server keep going."""
    return lambda *arguments, **options: asyncio.to_thread(caicai, *arguments, **options)


async def every_correction():
    async with open_default_store() as store, store.read() as tx:
        return [replace(row, id=0) for row in await tx.corrections.find()]


async def test_corrections_round_trip_through_csv(world, run, home, monkeypatch):
    texts = ["=1+1 很好", "'=quoted", "'tis good", 'a, "b"\nc', " 007 ", "NA"]
    await plant(
        world.store, 42, [(text, "mixed") for text in texts], by_admin=True, sharing="offered"
    )
    user = world.user(43)
    await user.press(await user.ask("高兴"), "Read it as a name")
    original = await every_correction()
    await run("corrections", "export", "all.csv")
    assert "\n=" not in (home / "all.csv").read_text()
    assert (home / "all.csv").stat().st_mode & 0o077 == 0
    assert (
        "Imported 0 corrections. Left out: 7 already"
        in (await run("corrections", "import", "all.csv")).stdout
    )

    await world.user(42).ask("/forget confirm")
    assert "6 that were deleted" in (await run("corrections", "import", "all.csv")).stdout
    monkeypatch.setenv("CAICAI_DATA_DIR", str(home / "other"))
    await run("corrections", "import", "all.csv")
    assert await every_correction() == original


async def test_a_plain_labelled_file_joins_the_shared_layer_or_nothing_does(world, run, home):
    (home / "rows.csv").write_text(
        "Text,Label\n" + "".join(f"{text},好评\n" for text in SLANG) + "x,blue\n"
    )
    assert "Row 7" in (await run("corrections", "import", "rows.csv", status=1)).stderr
    assert not await world.corrections()
    (home / "rows.csv").write_text((home / "rows.csv").read_text().removesuffix("x,blue\n"))
    await run("corrections", "import", "rows.csv")
    await world.user(ADMIN).ask("/retrain")
    assert "reads as positive" in await world.user().verdict(SIXTH)


async def backed_up(world, run):
    for user_id in 42, 43, 44:
        await plant(world.store, user_id, [(text, "positive") for text in SLANG])
    await world.user(ADMIN).ask("/retrain")
    assert "without the key" in (await run("backup", "copy.db")).stdout


async def test_a_restore_under_a_running_bot_applies_later_forget_requests(world, run):
    await backed_up(world, run)
    before = await world.user(45).verdict(SIXTH)
    await world.user(42).ask("/undo")
    await world.user(43).ask("/forget confirm")
    await world.user(44).ask("/privacy withdraw")
    assert "applied again: 2" in (await run("restore", "copy.db")).stdout
    assert [row.user_id for row in await world.corrections()] == [42] * 4
    assert "reads as positive" in await world.user(42).verdict(SIXTH)
    assert await world.user(43).verdict(SIXTH) == await world.user(44).verdict(SIXTH) == before
    assert "exists" in (await run("backup", "copy.db", status=1)).stderr
    assert (
        "is not the one"
        in (await run("restore", "copy.db", status=1, CAICAI_SECRET_KEY="x" * 20)).stderr
    )


async def test_a_backup_restores_into_postgresql(world, run, monkeypatch):
    await backed_up(world, run)
    original = await every_correction()
    async with postgresql_database(monkeypatch):
        monkeypatch.setenv("CAICAI_SECRET_KEY", Settings().key_file.read_text().strip())
        assert "cannot be applied again" in (await run("restore", "copy.db")).stdout
        assert await every_correction() == original
        assert "--replace" in (await run("restore", "copy.db", status=1)).stderr
        await run("restore", "copy.db", "--replace")
        assert "Saved" in (await run("chat", stdin="/privacy agree\n王芳\n/correct male\n")).stdout


async def test_doctor_says_what_to_fix(idle_world, run, home):
    settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": idle_world.telegram.url}
    healthy = (await run("doctor", **settings)).stdout
    assert [line[:2] for line in healthy.splitlines()] == ["ok"] * 6
    assert "@caicai_bot" in healthy

    Settings().key_file.unlink()
    broken = settings | {"TELEGRAM_BOT_TOKEN": "1:wrong", "CAICAI_GENDER_MODEL": __file__}
    fixes = [
        line
        for line in (await run("doctor", status=1, **broken)).stdout.splitlines()
        if line.startswith("FIX")
    ]
    assert [
        any(cause in line for line in fixes)
        for cause in ("@BotFather", "key is missing", "damaged")
    ] == [True] * 3
    assert not Settings().key_file.exists()


class TestReleasedFormats:
    """What an earlier release stored must open whole. Add fixtures; never change these."""

    def test_database_0001(self, caicai, home):
        (home / "data").mkdir()
        shutil.copy(FIXTURES / "database-0001.db", home / "data" / "caicai.db")
        key = {"CAICAI_SECRET_KEY": "the key of the fixture"}
        assert caicai("corrections", "export", **key).stdout.count("嘎啦噗") == 5
        said = caicai("chat", stdin=f"{SIXTH}\n王芳\n/privacy\n/stats\n", **key).stdout
        for kept in "这条评论：好评", "男性（已纠正）", "你已同意", "回答：8 次":
            assert kept in said

    @pytest.mark.parametrize(
        ("file", "text", "label", "probability"),
        [
            ("gender.linear", "赵晓丽", "female", 0.5699),
            ("gender.linear", "Rosemary Jones", "female", 0.7003),
            ("gender.linear", "Chen Xiufen", "female", 0.5304),
            ("gender.naive-bayes", "赵晓丽", "female", 0.8421),
            ("sentiment.linear", "包装不精美，物流很慢", "negative", 0.9139),
            ("sentiment.linear", "not good 👍", "negative", 0.5301),
            ("sentiment.naive-bayes", "包装不精美，物流很慢", "positive", 0.7649),
        ],
    )
    def test_model_format_1(self, file, text, label, probability):
        found = classifier.load(FIXTURES / f"format-1.{file}.model").guess(text)
        assert (found.label, found.probability) == (label, pytest.approx(probability, abs=1e-4))
