"""The encoder on the bot's surfaces."""

import threading

import pytest

from bot.learning import stack
from bot.learning.gate import probes
from classifier.encoder.runtime import Runtime
from classifier.encoder.shared import SHIPPED
from classifier.errors import EncoderError
from storage import Scope
from tests.bot.learning.test_layers import learner
from tests.samples import SIXTH, SLANG
from tests.teaching import plant

RUSSIAN = "Ужасный сервис"

pytestmark = pytest.mark.usefixtures("with_encoder")


@pytest.fixture
def threads(monkeypatch):
    """The thread of each run of the network, with nothing remembered from other tests."""
    found, logits = [], Runtime.logits
    monkeypatch.setattr(SHIPPED, "_answers", type(SHIPPED._answers)())
    monkeypatch.setattr(
        Runtime, "logits", lambda *given: found.append(threading.current_thread()) or logits(*given)
    )
    return found


async def test_chat_gives_each_verdict_and_never_runs_it_on_the_event_loop(idle_world, threads):
    await idle_world.start()
    assert not threads
    user = idle_world.user()
    assert "negative" in await user.verdict(f"/review {RUSSIAN}")
    assert "second opinion" in (await user.ask("/why")).text
    assert "mixed" in await user.verdict("味道不错，但是送餐太慢")
    assert "neutral" in await user.verdict("/review 我是周三下的单")
    assert "no review" in (await user.ask("/review 此用户未填写评价内容")).text
    assert threads
    assert threading.main_thread() not in threads


async def test_an_encoder_that_cannot_load_is_reported_and_the_bot_runs_on(world, monkeypatch):
    monkeypatch.setattr(SHIPPED, "problem", EncoderError("cannot load the encoder"))
    user = world.user()
    assert "positive" in await user.verdict("这壶茶很好喝")
    assert "could not load" in (await user.ask("/stats")).text


def test_the_command_line_turns_it_off_in_three_ways(caicai, home):
    ask = "guess", "--task", "sentiment", RUSSIAN
    assert "negative" in caicai(*ask).stdout
    assert "unknown" in caicai(*ask, "--fast").stdout
    assert "unknown" in caicai(*ask, CAICAI_ENCODER="off").stdout
    (home / ".env").write_text("CAICAI_ENCODER=off\nTELEGRAM_BOT_TOKEN=malformed")
    assert "unknown" in caicai(*ask).stdout


@pytest.mark.parametrize("thread_up_to", [10_000, 0], ids=["in a thread", "in a worker"])
@pytest.mark.slow
async def test_a_stored_layer_is_refitted_when_it_comes_on_and_each_text_is_read_once(
    store, monkeypatch, threads, thread_up_to
):
    await plant(store, 7, [(text, "positive") for text in SLANG])
    with monkeypatch.context() as off:
        off.setenv("CAICAI_ENCODER", "off")
        await learner(store)[1].run()
    assert not threads
    monkeypatch.setattr(stack, "_THREAD_UP_TO", thread_up_to)
    async with store.read() as tx:
        active = await tx.versions.active([7])
    taught = await learner(store)[0].stack(Scope(7, "sentiment"), active)
    assert taught.model.encoder
    assert taught.model.guess(SIXTH).verdict == "positive"
    threads.clear()
    taught.model.predict([*SLANG, *probes("sentiment").texts])
    assert not threads
