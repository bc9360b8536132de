import json

import pytest

from bot.answers.phrasing.terms import read_meanings
from bot.chat import refits
from bot.learning import gate, terms
from tests.databases import both
from tests.sheets import as_csv
from tests.teaching import inverted_reviews, plant
from tests.watching import OWNER, Shop
from tests.world import ADMIN, GROUP, until


def side(headline):
    (found,) = (word for word in ("positive", "negative", "neutral", "unknown") if word in headline)
    return found


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("卡粉 差评", [("卡粉", "negative")]),
        ("卡粉是差评。", [("卡粉", "negative")]),
        ("卡粉 是 贬义", [("卡粉", "negative")]),
        ("“起沙”：好评", [("起沙", "positive")]),
        (
            "卡粉、飞粉=负面\n\n变态辣 中性",
            [("卡粉", "negative"), ("飞粉", "negative"), ("变态辣", "neutral")],
        ),
        ("runs small is Negative", [("runs small", "negative")]),
        ("positive: funky", [("funky", "positive")]),
        ("bad boy neutral", [("bad boy", "neutral")]),
        ("卡粉", None),
        ("差评", None),
        ("卡粉 mixed", None),
        ("卡粉 差评\n飞粉", None),
    ],
)
def test_a_lesson_is_read_as_people_type_it(typed, meant):
    assert read_meanings(typed) == meant


@pytest.mark.parametrize("encoder", [False, True])
@pytest.mark.parametrize(
    ("lesson", "holding", "negated"),
    [
        ("烂 positive", ["这家的皮蛋粥熬得很烂", "牛腩真烂"], ["今天的粥一点都不烂"]),
        ("起沙 positive", ["这箱西瓜个个起沙", "蛋黄很起沙"], ["这批咸蛋不起沙"]),
        ("拔干 negative", ["这支口红涂上很拔干", "有点拔干"], ["一点都不拔干"]),
        ("funky positive", ["This cheese is really funky"], ["This batch is not funky at all"]),
        ("boxy negative", ["The jacket looks so boxy on me"], ["It is not boxy at all"]),
    ],
)
async def test_a_term_counts_in_unseen_sentences_flips_under_negation_and_stays_in_its_chat(
    idle_world, request, encoder, lesson, holding, negated
):
    if encoder:
        request.getfixturevalue("with_encoder")
    await idle_world.start()
    user, other, texts = idle_world.user(), idle_world.user(43), holding + negated
    before = [await other.verdict(text) for text in texts]
    await user.ask(f"/teach {lesson}")
    label = lesson.split()[1]
    opposite = "negative" if label == "positive" else "positive"
    expected = [label] * len(holding) + [opposite] * len(negated)
    assert [side(await user.verdict(text)) for text in texts] == expected
    assert [await other.verdict(text) for text in texts] == before


@both
async def test_a_term_is_named_listed_exported_and_undone(world):
    user, text = world.user(), "这家的皮蛋粥熬得很烂"
    before = await user.verdict(text)
    await user.ask("/teach 烂 neutral")
    assert "烂 → positive" in (await user.ask("/teach 烂 好评")).text
    assert "Taught in this chat: 烂 → positive" in (await user.ask(text)).text
    assert "Taught in this chat: 烂 → positive +" in (await user.ask("/why")).text
    assert side((await user.ask("烂")).headline) == "positive"
    for command in "/teach", "/corrections":
        assert "Terms in this chat: 1\n1. 烂 → positive" in (await user.ask(command)).text
    exported = json.loads((await user.ask("/export")).file[1])
    assert [term["label"] for term in exported["terms"]] == ["neutral", "positive"]

    assert "烂 → positive" in (await user.ask("/undo")).text
    assert "烂 → neutral" in (await user.ask(text)).text
    await user.ask("/undo")
    assert await user.verdict(text) == before


async def test_undo_takes_terms_and_corrections_back_in_order(world):
    user = await world.user().agree()
    await user.ask("/teach 卡粉、飞粉 negative")
    await user.teach("王芳", "male")
    await user.ask("/teach 起沙 positive")
    for taken in "起沙", "王芳", "卡粉 → negative … and 1 more", "no correction":
        assert taken in (await user.ask("/undo")).text


async def test_terms_count_in_lists_and_files_and_override_unknown(world, quick_files):
    user = world.user()
    assert side(await user.verdict("ყოჩაღ")) == "unknown"
    await user.ask("/teach ყოჩაღ positive\n烂 positive")
    assert side(await user.verdict("ყოჩაღ")) == "positive"
    texts = ["猪蹄炖得真烂", "小米粥熬得很烂", "送餐太慢了"]
    rows = await user.label(texts, "/review")
    assert [row["verdict"] for row in rows] == ["positive", "positive", "negative"]
    listed = await user.ask("/review " + "\n".join(f"{n}. {t}" for n, t in enumerate(texts, 1)))
    assert "positive" in listed.text.split("\n")[1]


async def test_the_list_deletes_one_term_with_what_it_replaced_or_all(world):
    user = world.user()
    await user.ask("/teach " + "\n".join(f"word{n} neutral" for n in range(10)))
    await user.ask("/teach word0 positive")
    page = await user.ask("/teach")
    await user.press(page, "🗑 1")
    assert "this chat: 9" in page.text
    await user.press(page, "Older")
    assert "9. word1 " in page.text
    await user.press(page, "Delete all")
    await user.press(page, "Delete all")
    assert "this chat: 0" in page.text


async def test_bad_lessons_are_refused_with_their_cause(world, monkeypatch):
    monkeypatch.setattr(terms, "PER_CHAT", 2)
    user = world.user()
    assert "/teach pill negative" in (await user.ask("/teach 掉粉")).text
    assert "is no term" in (await user.ask("/teach 这个粉饼用了两天就开始掉粉了 negative")).text
    assert "holds up to" in (await user.ask("/teach a1、a2、a3 negative")).text
    assert "a<i> & y → negative" in (await user.ask("/teach a<i> & y negative")).text


async def test_in_a_group_only_admins_teach_and_their_terms_go_with_them(world):
    world.telegram.admins[GROUP] = {42}
    admin, member, text = world.user(42, GROUP), world.user(43, GROUP), "猪蹄炖得真烂"
    assert "Only this group's admins" in (await member.ask("/teach 烂 positive")).text
    (refusal,) = await member.upload("a.csv", as_csv([["烂", "好评"]]), "/teach")
    assert "Only this group's admins" in refusal.text
    for teacher, command in (
        (admin, "/privacy withdraw"),
        (admin, "/forget confirm"),
        (world.user(ADMIN), "/ban 42"),
    ):
        await admin.ask("/teach 烂 positive")
        assert side(await member.verdict(text)) == "positive"
        await teacher.send(command)
        assert side(await member.verdict(text)) == "negative"


@pytest.mark.parametrize(
    ("choice", "in_private"), [("Also in", "positive"), ("Only in", "negative")]
)
async def test_an_admin_teaches_a_watched_group_from_their_private_chat(world, choice, in_private):
    shop, text = await Shop(world).watch(), "猪蹄炖得真烂"
    owner, customer = shop.private(), shop.member()
    said_in_the_group = len(customer.seen)
    lesson = await owner.ask("/teach 烂 positive")
    await owner.press(lesson, choice)
    assert len(customer.seen) == said_in_the_group
    assert side(await customer.verdict(text)) == "positive"
    assert side(await owner.verdict(text)) == in_private

    page = await owner.ask("/teach")
    await owner.press(page, "Terms in")
    assert "1. 烂 → positive" in page.text
    await owner.ask("/undo")
    assert [side(await user.verdict(text)) for user in (owner, customer)] == ["negative"] * 2


async def test_only_a_groups_present_admin_reaches_its_terms(world):
    shop = await Shop(world).watch()
    lesson = await shop.private().ask("/teach 烂 positive")
    stranger = world.user(99)
    own = await stranger.ask("/teach 脆 negative")
    assert not own.buttons
    for data in lesson.data("Also in"), f"terms:{-GROUP}:0", f"unteach_all:{-GROUP}:9":
        assert "expired" in await stranger.press(own, data=data)
    world.telegram.admins[GROUP].remove(OWNER)
    await world.restart()  # The list of admins is remembered for a while.
    assert "expired" in await shop.private().press(lesson, "Also in")


async def test_a_glossary_file_teaches_terms(world):
    user = world.user()
    rows = [["词语", "标签"], ["烂", "好评"], ["拔干", "差评"], ["变态辣", "中性"], ["飞粉", ""]]
    (reply,) = await user.upload("词表.csv", as_csv(rows), "/teach")
    assert "拔干 → negative" in reply.text
    assert "without a label: 1" in reply.text
    assert side(await user.verdict("猪蹄炖得真烂")) == "positive"
    (reply,) = await user.upload("a.txt", "烂\n拔干\n".encode(), "/teach")
    assert "cannot find the texts and their labels" in reply.text


async def test_a_file_of_reviews_becomes_corrections_after_consent_and_is_undone_whole(world):
    user = world.user()
    rows = [["text", "label"], *inverted_reviews(3)]
    (reply,) = await user.upload("a.csv", as_csv(rows), "/teach")
    assert "/privacy agree" in reply.text
    await user.agree()
    await user.teach("王芳", "male")
    await user.upload("a.csv", as_csv(rows), "/teach")
    for text, label in rows[1:]:
        assert f"{label} (corrected here)" in await user.verdict(text)
    assert "and 2 more" in (await user.ask("/undo")).text
    assert [vote.text for vote in await world.corrections()] == ["王芳"]


async def test_a_correction_reaches_similar_texts_within_seconds(idle_world, monkeypatch):
    monkeypatch.setattr(refits, "INTERVAL", 0.05)
    await idle_world.start()
    user = await idle_world.user().agree()
    before = await user.verdict("这锅粥真烂")
    for text in "这碗粥真烂", "粥真烂", "今天的粥真烂啊":
        await user.teach(text, "positive")

    async def learned():
        return "positive" in await user.verdict("这锅粥真烂")

    await until(learned)
    assert await idle_world.user(43).verdict("这锅粥真烂") == before


async def test_the_quick_refit_goes_through_the_gate(idle_world, monkeypatch):
    monkeypatch.setattr(refits, "INTERVAL", 0.05)
    await plant(
        idle_world.store, 42, [(text, "negative") for text in gate.probes("sentiment").texts]
    )
    await idle_world.start()
    user = idle_world.user()
    await until(lambda: user.seen)
    assert "I held a retrain back" in user.seen[0].text
    assert "positive" in await user.verdict("这个杯子质量很好")
