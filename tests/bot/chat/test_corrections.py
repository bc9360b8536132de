import time

import pytest

from bot.learning import teaching
from storage.retention import purge
from tests.databases import both
from tests.samples import SIXTH, SLANG
from tests.world import ADMIN, until


@both
async def test_the_first_correction_asks_once_and_then_goes_through(world):
    user = world.user()
    answer = await user.ask("王芳")
    await user.press(answer, "male")
    assert not await world.corrections()
    question = user.seen[-1]
    await user.press(question, "I agree")

    (row,) = await world.corrections()
    assert (row.user_id, row.chat_id, row.text) == (42, 42, "王芳")
    assert (row.shown, row.verdict, len(row.model_version)) == ("female", "male", 8)
    assert "now reads as male" in question.text
    assert "In a few seconds" in question.text
    assert "male (corrected here)" in answer.headline

    second = await user.ask("李志强")
    assert "now reads as unisex" in await user.press(second, "unisex")
    assert user.seen[-1] is second


async def test_privacy_agree_puts_every_waiting_correction_through(world):
    user = world.user()
    await user.teach("王芳", "male")
    await user.teach("很好吃", "negative")
    await user.agree()
    assert [row.verdict for row in await world.corrections()] == ["male", "negative"]


async def test_declining_keeps_nothing(world):
    user = world.user()
    await user.teach("王芳", "male")
    await user.press(user.seen[-1], "No, thanks")
    await user.agree()
    assert not await world.corrections()


async def test_the_same_text_is_corrected_at_once_in_that_chat_only(world):
    user = await world.user().agree()
    await user.teach("Great Value", "negative")
    assert "negative (corrected here)" in await user.verdict("great  value")
    assert "positive" in await world.user(43).verdict("Great Value")


async def test_a_confirmation_is_a_row_but_no_override(world):
    user = await world.user().agree()
    answer = await user.ask("王芳")
    await user.press(answer, "Right")
    await user.press(answer, "Right")
    assert [(row.shown, row.verdict) for row in await world.corrections()] == [("female", "female")]
    assert "%" in (await user.ask("王芳")).headline


@pytest.mark.parametrize(
    ("typed", "label"), [("男", "male"), ("M", "male"), ("neither", "unisex"), ("right", "female")]
)
async def test_correct_takes_labels_as_people_type_them(world, typed, label):
    user = await world.user().agree()
    await user.ask(f"/correct {typed}", reply_to=await user.ask("王芳"))
    assert [row.verdict for row in await world.corrections()] == [label]


async def test_correct_names_the_choices_for_a_wrong_label(world):
    user = await world.user().agree()
    reply = await user.ask("/correct positive", reply_to=await user.ask("王芳"))
    assert "female, male, unisex, a review" in reply.text


async def test_read_it_as_changes_routing_in_that_chat_and_trains_nothing(world):
    user = world.user()
    answer = await user.ask("高兴")
    await user.press(answer, "Read it as a name")
    assert "This name" in answer.headline
    assert "This name" in (await user.ask("高兴")).headline
    assert "This review" in (await world.user(43).ask("高兴")).headline
    assert [row.text for row in await world.corrections()] == [None]
    assert "Nothing to retrain" in (await world.user(ADMIN).ask("/retrain")).text


@both
async def test_five_sentences_teach_a_sixth_and_it_survives_a_restart(world):
    user = await world.user().agree()
    before = await user.verdict(SIXTH)
    label = "negative" if "positive" in before else "positive"
    for text in SLANG:
        await user.teach(text, label)
    assert await user.verdict(SIXTH) == before

    report = await world.user(ADMIN).ask("/retrain")
    assert "rows used 5" in report.text
    assert f"reads as {label}" in await user.verdict(SIXTH)
    assert await world.user(43).verdict(SIXTH) == before
    await world.restart()
    assert f"reads as {label}" in await user.verdict(SIXTH)


async def test_a_scheduled_retrain_needs_no_command(idle_world):
    await idle_world.start(retrain_interval=0.2)
    user = await idle_world.user().agree()
    for text in SLANG:
        await user.teach(text, "positive")

    async def learned():
        return "reads as positive" in await user.verdict(SIXTH)

    assert await until(learned)


async def test_retrain_is_refused_to_others(world):
    user = await world.user().agree()
    await user.teach(SLANG[0], "positive")
    assert "Only this bot's admins" in (await user.ask("/retrain")).text
    assert "waiting for the next retrain: 1" in (await user.ask("/stats")).text


async def test_undo_takes_back_the_last_and_brings_back_the_one_before(world):
    user = await world.user().agree()
    await user.teach("王芳", "male")
    await user.teach("王芳", "unisex")
    assert "王芳 → unisex" in (await user.ask("/undo")).text
    assert "male (corrected here)" in (await user.ask("王芳")).headline
    await user.ask("/undo")
    assert "female" in (await user.ask("王芳")).headline
    assert "no correction" in (await user.ask("/undo")).text


async def test_buttons_and_their_texts_last_seven_days(world, monkeypatch):
    user = await world.user().agree()
    answer = await user.ask("王芳")
    later = time.time() + 7 * 86_400 + 5
    monkeypatch.setattr(time, "time", lambda: later)
    assert "expired" in await user.press(answer, "male")
    await purge(world.store)
    async with world.store.read() as tx:
        assert not (await tx.connection.exec_driver_sql("SELECT * FROM answers")).all()
    assert "Answers: 1" in (await user.ask("/stats")).text


@pytest.mark.parametrize(
    ("limit", "reason"), [("PER_USER_PER_HOUR", "an hour"), ("PER_CHAT", "holds up to")]
)
async def test_the_caps_refuse_clearly(world, monkeypatch, limit, reason):
    monkeypatch.setattr(teaching, limit, 2)
    user = await world.user().agree()
    for text in SLANG[:3]:
        await user.teach(text, "positive")
    assert reason in user.seen[-1].text
    assert len(await world.corrections()) == 2


@both
async def test_corrections_pages_and_deletes_one_or_all(world):
    user = await world.user().agree()
    for number in range(10):
        await user.teach(f"第{number}次很好吃", "negative")
    listing = await user.ask("/corrections")
    assert "page 1 of 2" in listing.text
    await user.press(listing, "Older")
    await user.press(listing, "🗑 10")
    assert "第0次" not in listing.text
    assert len(await world.corrections()) == 9
    await user.press(listing, "Delete all")
    assert len(await world.corrections()) == 9
    await user.press(listing, "Delete all")
    assert not await world.corrections()


@both
async def test_stats_for_a_chat_and_with_a_chart_for_the_admin(world):
    user = await world.user().agree()
    await user.teach("王芳", "female")
    await user.teach("李志强", "female")
    own = (await user.ask("/stats")).text
    assert "Answers: 2\nAgreement: 50%" in own
    assert "whole bot" not in own
    text, chart = await world.user(ADMIN).send("/stats")
    assert "The whole bot\nAnswers: 2" in text.text
    assert chart.file[1].startswith(b"\x89PNG")
