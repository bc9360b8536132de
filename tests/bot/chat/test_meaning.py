"""Corrections do what people meant by them."""

import re

import pytest

import classifier
from bot.learning import gate, removal
from storage import Scope
from tests import samples
from tests.botapi import updates
from tests.samples import SIXTH, SLANG
from tests.teaching import plant
from tests.world import ADMIN, GROUP, until


async def retrain(world):
    return await world.user(ADMIN).ask("/retrain")


def labels(message):
    return [label.split(" ", 1)[1] for row in message.buttons for label, _ in row]


async def test_agreeing_with_unisex_makes_no_name_surer(world):
    user, names = await world.user().agree(), ["陈晓宁", "李晓宁", "王宁", "陈晓"]
    before = [(await user.ask(f"/name {name}")).headline for name in names]
    assert "unisex" in before[0]
    await user.press(await user.ask(names[0]), "Right")
    await retrain(world)
    for name, was in zip(names, before, strict=True):
        now = (await user.ask(f"/name {name}")).headline
        assert now == was or ("unisex" in now and now[-5:] == was[-5:])
    (row,) = await world.corrections()
    assert (row.shown, row.verdict, row.agreed) == ("unisex", "unisex", True)


async def test_agreeing_with_unsure_trains_nothing(world):
    model = classifier.shipped("sentiment")
    texts = [*SLANG, SIXTH, *(f"第{number}个{text}" for number in range(9) for text in SLANG)]
    text = next(text for text in texts if model.guess(text).verdict == "unsure")
    user = await world.user().agree()
    answer = await user.ask(f"/review {text}")
    before = answer.headline
    assert "unsure" in before
    assert "teaches me nothing" in await user.press(answer, "Right")
    assert "rows used 0" in (await retrain(world)).text
    assert await user.verdict(text) == before


@pytest.mark.parametrize("by_button", [True, False])
async def test_the_side_that_an_answer_only_leans_to_can_be_chosen_at_once(world, by_button):
    user = await world.user().agree()
    answer = await user.ask("子涵")
    assert "unisex, leaning female" in answer.headline
    assert labels(answer) == ["Right", "female", "male", "Read it as a review"]
    await (user.press(answer, "female") if by_button else user.send("/correct female"))
    assert "female (corrected here)" in (await user.ask("子涵")).headline
    (row,) = await world.corrections()
    assert (row.shown, row.verdict, row.agreed) == ("unisex", "female", False)


async def test_a_review_has_a_button_for_every_other_verdict(world):
    user = await world.user().agree()
    answer = await user.ask("很好吃")
    assert labels(answer) == ["Right", "negative", "neutral", "mixed", "Read it as a name"]
    for verdict in "neutral", "mixed":
        await user.press(answer, verdict)
        assert f"{verdict} (corrected here)" in await user.verdict("很好吃")


async def test_a_confirmation_holds_in_messages_lists_and_files_once_the_model_has_moved(
    world, quick_files
):
    user = await world.user().agree()
    await user.press(await user.ask("李宁"), "female")
    await user.press(await user.ask("李芳"), "Right")
    for surname in "王刘孙周吴郑":
        await user.teach(f"{surname}宁", "male")
        await user.teach(f"{surname}芳", "male")
    await retrain(world)
    assert "female (corrected here)" in (await user.ask("李宁")).headline
    assert "female (confirmed here)" in (await user.ask("李芳")).headline
    assert "李芳 female (confirmed here)" in (await user.ask("李芳、李宁")).text
    rows = await user.label(["李宁", "李芳", "李志强"], "/name")
    assert [(row["predicted"], row["verdict"], row["corrected"]) for row in rows] == [
        ("female", "female", "true"),
        ("female", "female", "true"),
        ("male", "male", "false"),
    ]
    # The model's own figure stays beside the correction.
    assert 0 < float(rows[0]["probability"]) < 0.5
    assert "follow this chat's corrections: 2" in user.seen[-1].text


async def test_a_correction_holds_however_the_text_is_typed_again(world):
    user = await world.user().agree()
    await user.teach("这个杯子真的非常好用", "negative")
    await user.teach("Li Na", "male")
    for again in "这个杯子真的非常好用！", "这个杯子 真的非常好用", "這個杯子真的非常好用。。。":
        assert "negative (corrected here)" in (await user.ask(again)).headline
    assert "corrected" in (await user.ask("li  na.")).headline
    for other in "/review 这个杯子真的非常好用？", "/name Lina":
        assert "corrected" not in (await user.ask(other)).headline


async def test_a_corrected_text_keeps_its_task_in_that_chat(world):
    user = await world.user().agree()
    await user.teach("白玉珠", "negative")
    assert "review reads as negative" in (await user.ask("白玉珠")).headline
    assert "This name" in (await user.ask("/name 白玉珠")).headline
    assert "This name" in (await world.user(43).ask("白玉珠")).headline
    await user.press(await user.ask("白玉珠"), "Read it as a name")
    assert "This name" in (await user.ask("白玉珠")).headline
    await user.ask("/undo")
    assert "review reads as negative" in (await user.ask("白玉珠")).headline


@pytest.mark.parametrize(
    ("others", "heading", "task"),
    [
        (samples.WOMEN, "text", "sentiment"),
        (["很好吃", "明天几点开会", "你好", "在吗"], "text", "sentiment"),
        (samples.WOMEN, "姓名", "gender"),
    ],
    ids=["among names", "among anything", "under a heading that names the task"],
)
async def test_a_corrected_text_keeps_its_task_in_a_file(world, quick_files, others, heading, task):
    user = await world.user().agree()
    await user.teach("白玉珠", "negative")
    first, *_ = await user.label(["白玉珠", *others], heading=heading)
    assert (first["task"], first["verdict"] == "negative") == (task, task == "sentiment")


async def test_read_it_as_turns_a_list_into_a_review_and_back(world):
    user = world.user()
    answer = await user.ask("王芳、李志强")
    await user.press(answer, "Read it as a review")
    assert "This review" in answer.headline
    await user.press(answer, "Read it as a name")
    assert "these 2 names" in answer.headline
    await user.press(answer, "李志强")
    assert "reads as male" in user.seen[-1].headline


async def test_undoing_never_puts_a_version_in_use_that_the_gate_would_refuse(world):
    user, probes = await world.user().agree(), gate.probes("sentiment")
    praise = [text for text, label in zip(*probes, strict=True) if label == "positive"]
    for verdict in "negative", "positive":
        await plant(world.store, user.id, [(text, verdict) for text in praise[1:]])
    await retrain(world)
    async with world.store.write() as tx:
        for _ in praise[2:]:
            await removal.undo(tx, user.id, user.id)
    await user.ask("/undo")
    assert await user.verdict(praise[0]) == await world.user(43).verdict(praise[0])
    assert "corrected here" in await user.verdict(praise[1])

    await retrain(world)
    assert "held a retrain back" in user.seen[-1].text
    await user.press(await user.ask("/corrections"), "Release")
    assert "negative" in await user.verdict(praise[0])
    await user.ask("/undo")
    assert "negative" in await user.verdict(praise[0])


async def test_twelve_undos_do_not_smuggle_in_twelve_inverted_corrections(world):
    user, stranger = await world.user().agree(), world.user(43)
    praise = "很好 不错 很棒 很满意 很喜欢 好吃 很舒服 great good excellent lovely perfect".split()
    for verdict in "negative", "positive":
        for text in praise:
            await user.teach(text, verdict)
    await retrain(world)
    for _ in praise:
        await user.ask("/undo")
    await user.verdict("服务很好")
    async with world.store.read() as tx:
        (version,) = await tx.versions.listed(Scope(user.id, "sentiment"))
    base = gate.Gate({}).score(classifier.shipped("sentiment"))
    passes = base.probe - version.probe_score <= gate.bound(version.scope)
    assert (version.state == "active") == passes
    assert (await user.verdict("服务很好") == await stranger.verdict("服务很好")) != passes


async def test_a_layer_that_fails_on_a_new_base_leaves_the_answers_to_that_base(world, home):
    await plant(world.store, ADMIN, [(text, "positive") for text in SLANG], sharing="approved")
    await retrain(world)
    assert "reads as positive" in await world.user().verdict(SIXTH)

    rows = [*samples.labelled_reviews(), ("嘎啦噗", "negative")]
    classifier.train("sentiment", *zip(*rows, strict=True)).save(home / "own.model")
    (home / "check.csv").write_text("text,label\n嘎啦噗,negative\n味道很好,positive\n")
    await world.restart(sentiment_model=home / "own.model", sentiment_check_file=home / "check.csv")
    assert "negative" in await world.user().verdict("嘎啦噗")
    assert "held back" in (await world.user(ADMIN).ask("/models")).text


async def test_the_gate_holds_back_a_layer_that_calls_everything_neutral(world):
    rows = [(text, "neutral") for text in gate.probes("sentiment").texts[1::3]]
    await plant(world.store, ADMIN, rows, sharing="approved")
    assert "held a retrain back" in (await world.user(ADMIN).send("/retrain"))[0].text


async def test_a_replaced_vote_is_not_listed_and_does_not_return_when_its_successor_goes(world):
    user = await world.user().agree()
    await user.teach("王芳", "male")
    await user.teach("李志强", "female")
    await user.teach("王芳", "unisex")
    listing = await user.ask("/corrections")
    assert "Corrections: 2" in listing.text
    assert re.findall(r"\d\. (.*)", listing.text) == ["王芳 → unisex", "李志强 → female"]
    await user.press(listing, "🗑 1")
    assert "corrected" not in (await user.ask("王芳")).headline


async def test_a_vote_that_waited_for_consent_keeps_what_its_user_saw(world):
    waiting, other = world.user(42, GROUP), await world.user(43, GROUP).agree()
    answer = await other.ask("/name 王芳")
    await waiting.press(answer, "male")
    await other.press(answer, "male")
    await waiting.agree()
    assert [(row.shown, row.agreed) for row in await world.corrections()] == [("female", False)] * 2


async def test_a_two_sided_review_is_cut_at_words(world):
    answer = await world.user().ask("/review 外观很漂亮，就是质量太差不过关")
    assert "👎 质量太差不过关" in answer.text


@pytest.mark.slow
async def test_long_files_hold_up_neither_another_file_nor_a_chart(world):
    await world.user().ask("王芳")
    world.telegram.faults["getFile"] += [60, 60]
    slow = [world.user(user_id) for user_id in (50, 51)]
    for user in slow:
        user.post(document=updates.document(world.telegram, "a.txt", "王芳\n".encode()))
    await until(lambda: not world.telegram.faults["getFile"])
    third, admin = world.user(52), world.user(ADMIN)
    third.post(document=updates.document(world.telegram, "b.txt", "王芳\n".encode()))
    admin.post("/stats")
    await until(lambda: all(user.seen and user.seen[-1].file for user in (third, admin)), 50)
    for user in slow:
        assert [message.file for message in user.seen] == [None]
        world.telegram.push(
            callback_query=updates.press(
                world.telegram, user.id, user.seen[0], user.seen[0].data("Cancel")
            )
        )
    await world.settle()
