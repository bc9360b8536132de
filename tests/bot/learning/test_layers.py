import asyncio
import random
from types import SimpleNamespace

import numpy as np
import pytest

import classifier
from bot.background.pools import Pools
from bot.learning import history, removal, teaching
from bot.learning.bases import load_bases
from bot.learning.gate import Gate, LabelledTexts, Scores, _accuracy, loss, probes
from bot.learning.layers import Layers
from bot.learning.retrainer import BusyError, Retrainer, attempt
from bot.learning.stack import fit
from bot.settings import Settings
from classifier import SENTIMENT, Examples
from storage import SHARED, Answer, Scope
from tests.databases import both
from tests.samples import SIXTH, SLANG
from tests.teaching import plant

TEXTS = [*SLANG, SIXTH]
ADMIN, USERS, CHATS = 1, [1, 2, 3], [-10, -20]


def learner(store):
    pools = Pools()
    layers = Layers(store, load_bases(Settings()), Gate({}), pools.refits)
    return layers, Retrainer(store, layers, pools.retrains)


def test_the_gate_counts_a_close_call_in_part():
    def accuracy(score):
        found = classifier.Predictions(SENTIMENT, np.full(2, score), np.array([True, False]))
        model = SimpleNamespace(task=SENTIMENT, predict=lambda _texts: found)
        return _accuracy(model, LabelledTexts(["known", "unknown"], ["positive"] * 2))

    assert [accuracy(score) for score in (-2, -0.02, 0.02, 2)] == pytest.approx(
        [0, 23.75, 26.25, 50]
    )


async def scores(store, layers, chat_id):
    async with store.read() as tx:
        active = await tx.versions.active([chat_id])
    return (await layers.stack(Scope(chat_id, "sentiment"), active)).model.predict(TEXTS).scores


def fresh_fit(model, votes):
    """An independent reading of the rules: the latest vote of each user, and a strict majority."""
    rows = []
    for text in sorted(TEXTS):
        labels = list({user: label for _, user, own, label in votes if own == text}.values())
        counts = sorted((labels.count(label), label) for label in SENTIMENT.targets)
        if counts[-1][0] > counts[-2][0]:
            rows.append((text, counts[-1][1]))
    if not rows:
        return model
    return model.with_layer(model.learn(Examples.labelled(SENTIMENT, *zip(*rows, strict=True))))


@both
@pytest.mark.parametrize("seed", range(6))
async def test_after_any_history_predictions_equal_a_fresh_fit_on_what_remains(store, seed):
    chance, (layers, retrainer) = random.Random(seed), learner(store)
    votes, banned = [], set()  # Each vote: chat, user, text, label.
    actions = ["correct"] * 8 + ["undo", "undo", "ban", "unban", "forget", "retrain", "retrain"]
    for action in [*chance.choices(actions, k=45), "retrain"]:
        user, chat, text = chance.choice(USERS), chance.choice(CHATS), chance.choice(SLANG)
        label = chance.choice(list(SENTIMENT.targets))
        async with store.write() as tx:
            if action == "correct" and user not in banned:
                await tx.people.agree(user, chat)
                answer = Answer(0, chat, 0, user, user, 0, "sentiment", text, "unknown", "")
                await teaching.teach(
                    tx,
                    teaching.Teacher(user, is_bot_admin=user == ADMIN),
                    answer,
                    label,
                )
                if [v[3] for v in votes if v[:3] == (chat, user, text)][-1:] != [label]:
                    votes.append((chat, user, text, label))
            elif action == "undo":
                await removal.undo(tx, chat, user)
                for at in [at for at, vote in enumerate(votes) if vote[:2] == (chat, user)][-1:]:
                    del votes[at]
            elif action in ("ban", "unban"):
                await removal.set_banned(tx, user, action == "ban")
                (banned.add if action == "ban" else banned.discard)(user)
            elif action == "forget":
                await removal.forget(tx, user)
                votes = [vote for vote in votes if vote[1] != user]
        if action == "retrain":
            assert not any(outcome.loss or outcome.failed for outcome in await retrainer.run())
            valid = [vote for vote in votes if vote[1] not in banned]
            shared = fresh_fit(
                classifier.shipped(SENTIMENT), [vote for vote in valid if vote[1] == ADMIN]
            )
            for chat in CHATS:
                expected = fresh_fit(shared, [vote for vote in valid if vote[0] == chat])
                assert np.array_equal(
                    await scores(store, layers, chat), expected.predict(TEXTS).scores
                )


async def test_suspended_rows_are_left_out_and_a_removal_needs_no_retrain(store):
    layers, retrainer = learner(store)
    rows = [(text, "positive") for text in SLANG]
    await plant(store, 2, rows[:3], sharing="approved")
    version = (await retrainer.run())[0].version
    await plant(store, 3, rows[3:], sharing="approved")
    await retrainer.run()
    async with store.write() as tx:
        await history.roll_back(tx, Scope(SHARED, "sentiment"), version)
        await removal.undo(tx, 2, 2)
    expected = (
        fresh_fit(classifier.shipped(SENTIMENT), [(0, 2, *row) for row in rows[:2]])
        .predict(TEXTS)
        .scores
    )
    assert np.array_equal(await scores(store, layers, 99), expected)
    await retrainer.run()
    assert np.array_equal(await scores(store, layers, 99), expected)


async def test_a_chat_is_refitted_only_when_its_rows_or_a_lower_layer_changed(store, monkeypatch):
    layers, retrainer = learner(store)
    for user in 2, 3:
        await plant(store, user, [(SLANG[user], "positive")])
    await retrainer.run()
    await plant(store, 2, [(SLANG[0], "positive")])
    assert [outcome.scope.chat_id for outcome in await retrainer.run()] == [2]

    refits = []
    monkeypatch.setattr(
        "bot.learning.layers.fit", lambda *given: refits.append(given[1].texts) or fit(*given)
    )
    await scores(store, learner(store)[0], 3)
    assert not refits
    await plant(store, 4, [(SLANG[1], "positive")], sharing="approved")
    await retrainer.run()
    assert not refits
    for own in layers, learner(store)[0]:
        await scores(store, own, 3)
    assert refits == [[SLANG[3]]]


@both
async def test_a_row_forgotten_during_a_retrain_does_not_come_back_and_one_retrain_runs(
    store, monkeypatch
):
    (layers, retrainer), (_, other) = learner(store), learner(store)
    await plant(store, 2, [(text, "positive") for text in SLANG], sharing="approved")
    loop = asyncio.get_running_loop()

    async def meanwhile():
        with pytest.raises(BusyError):
            await other.run()
        async with store.write() as tx:
            await removal.forget(tx, 2)

    def interrupted(*arguments):
        asyncio.run_coroutine_threadsafe(meanwhile(), loop).result()
        return attempt(*arguments)

    monkeypatch.setattr("bot.learning.retrainer.attempt", interrupted)
    assert await retrainer.run() == []
    assert np.array_equal(
        await scores(store, layers, 2), classifier.shipped(SENTIMENT).predict(TEXTS).scores
    )


@pytest.mark.parametrize(
    ("candidate", "active", "beneath", "held"),
    [
        (94, 95, 95, False),
        (93.9, 95, 95, True),
        (93.5, 94.2, 95, True),
        (90, 90, 95, False),
        (96, 98, 95, True),
    ],
)
def test_the_gate_lets_no_losses_add_up(candidate, active, beneath, held):
    assert bool(loss(*(Scores(score, None) for score in (candidate, active, beneath)), 1)) == held


@pytest.mark.parametrize("task", classifier.TASKS)
def test_the_probes_are_many_distinct_and_mostly_answered_right(task):
    texts, labels = probes(task)
    assert len(set(texts)) == len(texts) >= 300
    assert classifier.evaluate(classifier.shipped(task), texts, labels).accuracy > 0.9
