import re

import pytest

import classifier
from bot.errors import FatalError
from bot.learning import gate, teaching
from tests import samples
from tests.databases import both
from tests.samples import SIXTH, SLANG
from tests.teaching import inverted_reviews, plant
from tests.world import ADMIN


async def offer(user, text, label):
    await user.teach(text, label)
    await user.press(user.seen[-1], "Offer")


async def taught_by_admin(world, label="positive", texts=SLANG):
    admin = await world.user(ADMIN).agree()
    for text in texts:
        await admin.teach(text, label)
    return admin, (await admin.send("/retrain"))[0]


async def test_an_admins_own_corrections_reach_every_chat(world):
    _, report = await taught_by_admin(world)
    assert re.search(r"Reviews, shared layer: rows used 5, answers changed [1-5]", report.text)
    assert "reads as positive" in await world.user().verdict(SIXTH)


@both
async def test_offers_wait_for_approval_the_most_agreed_on_first(world):
    first, second = [await world.user(user_id).agree() for user_id in (42, 43)]
    admin, stranger = world.user(ADMIN), world.user(44)
    before = await stranger.verdict(SLANG[1])
    await offer(first, SLANG[0], "positive")
    for user in first, second:
        await offer(user, SLANG[1], "positive")
    await admin.ask("/retrain")
    assert await stranger.verdict(SLANG[1]) == before

    queue = await admin.ask("/queue")
    assert re.findall(r"\d\. (.+) → positive · users: (\d)", queue.text) == [
        (SLANG[1], "2"),
        (SLANG[0], "1"),
    ]
    await admin.press(queue, "Reject 2")
    await admin.press(queue, "Approve 1")
    assert "No offers" in queue.text
    assert "rows used 1" in (await admin.ask("/retrain")).text
    assert await stranger.verdict(SLANG[1]) != before


@both
async def test_ban_removes_all_influence_and_unban_restores_it(world):
    user, admin = await world.user().agree(), world.user(ADMIN)
    before = [await user.verdict(text) for text in (SLANG[0], SIXTH)]
    for text in SLANG:
        await user.teach(text, "positive")
    await admin.ask("/retrain")
    taught = [await user.verdict(text) for text in (SLANG[0], SIXTH)]

    assert "no longer count: 5" in (await admin.ask("/ban 42")).text
    assert [await user.verdict(text) for text in (SLANG[0], SIXTH)] == before
    await user.teach("王芳", "male")
    assert "does not take corrections" in user.seen[-1].text
    await admin.send("/unban 42")
    assert [await user.verdict(text) for text in (SLANG[0], SIXTH)] == taught


@both
async def test_a_rollback_outlasts_the_next_retrain_until_its_rows_are_released(world):
    stranger = world.user()
    admin, _ = await taught_by_admin(world, texts=SLANG[:1])
    first = await stranger.verdict(SIXTH)
    await taught_by_admin(world, texts=SLANG[1:])
    second = await stranger.verdict(SIXTH)
    listing = (await admin.ask("/models")).text
    assert re.search(r"in use · rows 5 · score \d+\.\d · 20\d\d-.*\n.*earlier · rows 1", listing)

    assert "suspended: 4" in (await admin.ask("/rollback")).text
    await admin.ask("/retrain")
    assert await stranger.verdict(SIXTH) == first != second
    await admin.press(await admin.ask("/models"), "release 4")
    assert await stranger.verdict(SIXTH) == second


@pytest.mark.slow
async def test_old_versions_are_pruned(world):
    for number in range(12):
        admin, _ = await taught_by_admin(world, texts=[f"第{number}杯很嘎啦噗"])
    assert len(re.findall(r"^v\d", (await admin.ask("/models")).text, re.MULTILINE)) == 10


@pytest.mark.slow
async def test_fifty_accounts_of_inverted_corrections_reach_nobody_else(world):
    admin, stranger = world.user(ADMIN), world.user()
    texts = gate.probes("sentiment").texts[::12]
    before = [await stranger.verdict(text) for text in texts]
    rows = inverted_reviews(5_000)
    for account in range(50):
        await plant(world.store, 1000 + account, rows[account::50], sharing="offered")
    await admin.ask("/retrain")
    assert [await stranger.verdict(text) for text in texts] == before

    async with world.store.write() as tx:
        for row in await tx.corrections.find(sharing="offered"):
            await teaching.judge(tx, row, approve=True)
    report = await admin.ask("/retrain")
    assert re.search(r"held a retrain back.*probe texts would fall.*suspended: 5000", report.text)
    assert [await stranger.verdict(text) for text in texts] == before
    assert "Nothing to retrain" in (await admin.ask("/retrain")).text

    listing = await admin.ask("/models")
    assert "held back · rows 5000" in listing.text
    await admin.press(listing, "reject 5000")
    assert len(await world.corrections(sharing="rejected")) == 5_000


async def test_a_chat_is_told_when_its_candidate_is_held_back_and_undo_does_not_let_it_in(world):
    user = await world.user().agree()
    await user.teach(SLANG[0], "positive")
    await world.user(ADMIN).ask("/retrain")
    await plant(
        world.store,
        user.id,
        [(text, "negative") for text in gate.probes("sentiment").texts],
    )
    await user.press(await user.ask("/corrections"), data="drop:1:0")
    assert "reads as positive" in await user.verdict(
        "The staff were friendly and the room was clean"
    )

    await world.user(ADMIN).ask("/retrain")
    assert re.search("held a retrain back.*/corrections", user.seen[-1].text)
    assert "reads as positive" in await user.verdict(
        "The staff were friendly and the room was clean"
    )
    await user.press(await user.ask("/corrections"), "Release")
    assert "negative" in await user.verdict("The staff were friendly and the room was clean")


async def test_the_operators_labelled_file_guards_too(idle_world, home):
    rows = [f"{text},positive" for text in [*SLANG, SIXTH]] + ["很难吃,negative"]
    (home / "check.csv").write_text("\n".join(["text,label", *rows]))
    await idle_world.start(sentiment_check_file=home / "check.csv")
    _, report = await taught_by_admin(idle_world, "negative")
    assert "the operator's labelled file would fall" in report.text


async def test_a_failed_retrain_leaves_the_active_model_alone(world, monkeypatch):
    admin, _ = await taught_by_admin(world)
    taught = await admin.verdict(SIXTH)
    with monkeypatch.context() as patch:
        patch.setattr("bot.learning.retrainer.attempt", lambda *_: 1 / 0)
        _, report = await taught_by_admin(world, "negative")
    assert "failed and stay as they were: 2" in report.text
    assert await admin.verdict(SIXTH) == taught
    await admin.ask("/retrain")
    assert "negative" in await admin.verdict(SIXTH)


@pytest.mark.parametrize("engine", ["linear", "naive-bayes"])
async def test_a_new_base_gets_the_layers_refitted_from_the_rows(world, home, engine):
    await taught_by_admin(world, texts=[f"{text} zorp" for text in SLANG])
    texts, labels = zip(*samples.labelled_reviews(), strict=True)
    classifier.train("sentiment", texts, labels, engine=engine).save(home / "own.model")
    await world.restart(sentiment_model=home / "own.model")
    assert f"({engine})" in (await world.user(ADMIN).ask("/models")).text
    assert "positive" in await world.user().verdict("zorp")
    assert "unknown" in await world.user().verdict("wonderful")


async def test_a_base_for_the_other_task_is_refused(idle_world, home):
    classifier.train("gender", *zip(*samples.labelled_names(), strict=True)).save(
        home / "own.model"
    )
    with pytest.raises(FatalError, match="CAICAI_SENTIMENT_MODEL names a gender model"):
        await idle_world.start(sentiment_model=home / "own.model")
