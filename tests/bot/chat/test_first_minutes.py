"""What people type before they have read anything."""

import re

import pytest

from tests.botapi import updates
from tests.world import GROUP

LABEL = re.compile("male|unisex|positive|negative|neutral|mixed|[男女中]性|[好差中]评")
REVIEWS = "很好吃\n送餐太慢了\n包装很精美\n再也不买了"


@pytest.fixture(params=["private", "group"])
async def user(request, world):
    return world.user(42, GROUP if request.param == "group" else None)


def addressed(user, text):
    return text if user.chat_id > 0 else f"@caicai_bot {text}"


async def test_a_request_is_answered_for_the_text_in_it_which_is_named(user):
    name = await user.ask(addressed(user, "王芳是男的还是女的"))
    assert ("reads as female" in name.headline, name.text.split("\n")[1]) == (True, "I read: 王芳")
    review = await user.ask(addressed(user, "帮我看看这条评价：送餐太慢了"))
    assert "negative" in review.headline
    assert "I read: 送餐太慢了" in review.text
    assert (await user.ask("/why", reply_to=name)).headline == name.headline
    assert "I read" not in (await user.ask(addressed(user, "王芳"))).text


@pytest.mark.parametrize("language", ["en", "zh-hans"])
async def test_small_talk_gets_a_short_reply_and_no_label(world, language):
    user = world.user(language=language)
    for text in "你好", "thanks!", "你是谁", "准吗", "你好笨", "bye", "ok", "is my data safe?":
        reply = await user.ask(text)
        assert not LABEL.search(reply.text)
        assert len(reply.text) < 200
        assert not reply.buttons
    assert re.search("Answers: 0|回答：0", (await user.ask("/stats")).text)


async def test_a_correction_in_words_asks_for_consent_and_can_be_undone(world, user):
    answer = await user.ask(addressed(user, "李志强"))
    question = await user.ask("猜错啦，她是女生", reply_to=answer)
    assert not await world.corrections()
    await user.press(question, "I agree")
    (row,) = await world.corrections()
    assert (row.text, row.shown, row.verdict, row.agreed) == ("李志强", "male", "female", False)
    assert "female (corrected here)" in answer.headline
    assert "corrected here" in (await user.ask(addressed(user, "李志强是男是女"))).headline
    assert "李志强 → female" in (await user.ask("/undo")).text
    assert "reads as male" in (await user.ask(addressed(user, "李志强"))).headline


async def test_in_private_a_correction_applies_to_the_last_answer(world):
    user = await world.user().agree()
    for asked, said, verdict in (
        ("很好吃", "不对，这是差评", "negative"),
        ("Grace Kelly", "no, he's a guy", "male"),
        ("王芳", "不对，王芳是男生", "male"),
        ("张伟", "女生", "female"),
        ("刘德胜", "猜对了", "male"),
    ):
        await user.ask(asked)
        await user.ask("谢谢")
        assert f"now reads as {verdict}" in (await user.ask(said)).text
        assert (await world.corrections())[-1].text == asked


async def test_what_only_looks_like_a_correction_corrects_nothing(world):
    user = await world.user().agree()
    assert "reply to it" in (await user.ask("不对，这是差评")).text
    for text in "不对，这味道不对，太难吃了", "差评", "No, it does not work at all":
        await user.ask("很好吃")
        assert "review reads as negative" in (await user.ask(text)).headline
    assert "negative, positive, neutral, mixed" in (await user.ask("不对")).text
    assert "negative, positive, neutral, mixed" in (await user.ask("她是女生")).text
    await user.ask(
        "这是好评", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "U"}
    )
    assert not await world.corrections()


async def test_in_a_group_it_keeps_quiet_unless_it_is_addressed(world):
    member = await world.user(42, GROUP).agree()
    await member.ask("/name 王芳")
    others = updates.message(world.telegram, 43, GROUP, "李志强")
    for text in "你好", "王芳是男的还是女的", "不对，他是男的", REVIEWS:
        assert not await member.send(text)
        assert not await member.send(text, reply_to=others)
    assert "reply to it" in (await member.ask("@caicai_bot 不对，他是男的")).text
    assert not await world.corrections()


async def test_a_pasted_list_gets_an_answer_for_each_and_totals(world, user):
    await user.agree()
    listing = await user.ask(addressed(user, REVIEWS))
    head, totals, *items, _foot = listing.text.split("\n")
    assert (head, totals) == ("How these 4 reviews read:", "👎 negative 2 · 👍 positive 2")
    assert [item.split()[2] for item in items] == ["positive", "negative"] * 2

    await user.press(listing, "2")
    await user.press(user.seen[-1], "neutral")
    await user.send("第三条是差评", reply_to=listing)
    await user.send("/correct 4 positive", reply_to=listing)
    assert [(row.text, row.verdict) for row in await world.corrections()] == [
        ("送餐太慢了", "neutral"),
        ("包装很精美", "negative"),
        ("再也不买了", "positive"),
    ]
    assert "Which one?" in (await user.ask("不对，是差评", reply_to=listing)).text
    assert "only 4 items" in (await user.ask("9 is negative", reply_to=listing)).text
    assert (await user.ask(addressed(user, REVIEWS))).text.count("corrected here") == 3


async def test_lines_that_are_one_review_can_be_read_and_corrected_as_one(world):
    user = await world.user().agree()
    await user.press(await user.ask(REVIEWS), "one review")
    await user.press(user.seen[-1], "neutral")
    assert "review reads as neutral" in (await user.ask(REVIEWS)).headline


async def test_the_longest_list_of_reviews_fits_and_a_longer_one_is_refused(world):
    review = "The delivery was quick enough and the food was hot, yet the rice was hard."
    assert "40." in (await world.user().ask("\n".join([review] * 40))).text
    assert "over 40 reviews" in (await world.user().ask("\n".join(["很好吃"] * 41))).text


async def test_a_name_in_one_country_is_a_text_of_its_own(world):
    user = await world.user().agree()
    assert "I read: Andrea, in Germany" in (await user.ask("Andrea from Germany")).text
    assert "I read: Andrea, in Italy" in (await user.ask("and in Italy?")).text
    assert "retrain" not in (await user.ask("/correct unisex")).text
    assert "unisex (corrected here)" in (await user.ask("意大利的Andrea")).headline
    for other in "Andrea", "Andrea (Germany)":
        assert "corrected" not in (await user.ask(other)).headline


async def test_one_line_says_where_large_countries_disagree(world):
    user = world.user()
    assert "♂ Italy" in (await user.ask("Michele")).text
    for settled in "Michele (IT)", "Mrs Michele Grant", "Margaret":
        assert "depends on the country" not in (await user.ask(settled)).text
