import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.chat import refits
from bot.reports import job
from bot.telegram import pacing, retry
from tests.botapi.server import Telegram
from tests.databases import postgresql_database
from tests.world import World, open_default_store

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

CORPORA = Path(__file__).parents[2] / "shared" / "corpora"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "caicai" in getattr(item, "fixturenames", ()):  # Each call starts a whole process.
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real settings, data and Telegram."""
    for name in list(os.environ):
        if name.startswith(("CAICAI_", "TELEGRAM_", "LC_")):
            monkeypatch.delenv(name)
    for name, value in {
        "HOME": tmp_path,
        "XDG_CONFIG_HOME": tmp_path / "config",
        "MPLCONFIGDIR": tmp_path.parent / "matplotlib",
        "LANG": "C.UTF-8",
        "TELEGRAM_API_URL": "http://127.0.0.1:9",
        "CAICAI_DATA_DIR": tmp_path / "data",
        "CAICAI_ENCODER": "off",
        "CAICAI_HEALTH_PORT": 0,
    }.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(refits, "INTERVAL", 3_600)  # A test says when it wants a retrain.
    return tmp_path


@pytest.fixture
def with_encoder(home, monkeypatch):
    """Turns the encoder on, as it is by default. Most tests do without, since each process and
    each text would wait for it."""
    monkeypatch.delenv("CAICAI_ENCODER")


@pytest.fixture
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("the corpora are not beside the checkout")
    return CORPORA


@pytest.fixture
async def database(request, monkeypatch):
    """SQLite, unless a test is marked from `tests.databases`."""
    on_server = getattr(request, "param", None) == "postgresql"
    async with postgresql_database(monkeypatch) if on_server else nullcontext():
        yield


@pytest.fixture
async def store(database):
    async with open_default_store() as store:
        yield store


@pytest.fixture
async def telegram():
    async with Telegram().running() as server:
        yield server
    assert not server.refusals


@pytest.fixture
def quick_limits(monkeypatch):
    monkeypatch.setattr(pacing, "PRIVATE", pacing.Limit(1000, 1))
    monkeypatch.setattr(pacing, "GROUP", pacing.Limit(1001, 1))
    monkeypatch.setattr(retry, "FIRST_PAUSE", 0.01)


@pytest.fixture
async def idle_world(telegram, store, quick_limits):
    """A world whose bot has not been started."""
    world = World(telegram, store)
    yield world
    await world.stop()


@pytest.fixture
async def world(idle_world):
    await idle_world.start()
    return idle_world


@pytest.fixture
def quick_files(monkeypatch):
    """Labels a chat's files in this process and without a chart, which saves a second on each."""

    async def run(_target, work, progress):
        return job.run(work, progress)

    monkeypatch.setattr("bot.chat.handlers.files.in_worker", run)
    monkeypatch.setattr("bot.reports.report.Report.chart", lambda *_: None)


@pytest.fixture
def caicai():
    """Runs the real command, and checks its exit status."""

    def run(*arguments, stdin="", status=0, **environment):
        done = subprocess.run(
            [sys.executable, "-W", "error", "-m", "bot", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | environment,
            timeout=120,
            check=False,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
