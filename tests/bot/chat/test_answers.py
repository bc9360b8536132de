import re

import pytest

from tests.botapi import updates
from tests.world import ADMIN, until


async def test_a_name_gets_label_certainty_reason_caveat_and_buttons(world):
    answer = await world.user().ask("王芳")
    headline, reason, caveat = answer.text.split("\n")
    assert re.search(r"\bfemale \(\d\d%\)", headline)
    assert not re.search(r"\bmale", headline)
    assert "芳" in reason
    assert "not about anyone" in caveat
    labels = [label for row in answer.buttons for label, _ in row]
    assert labels == ["✅ Right", "♂ male", "⚖️ unisex", "💬 Read it as a review"]


async def test_reviews_are_labelled_and_a_two_sided_one_goes_clause_by_clause(world):
    user = world.user()
    assert "negative" in (await user.ask("送餐太慢了，再也不点了")).headline
    assert "positive" in (await user.ask("The staff were lovely and helpful")).headline
    assert "👍 味道不错 · 👎 送餐太慢" in (await user.ask("味道不错，但是送餐太慢")).text


async def test_an_unsure_answer_says_which_way_it_leans(world):
    assert re.search(r"unisex, leaning (fe)?male", (await world.user().ask("安安")).headline)


async def test_chatter_gets_a_hint_and_no_label(world):
    hint = await world.user().ask("明天几点开会")
    assert "neither a name nor a review" in hint.text
    assert not re.search("male|positive|negative", hint.text)


async def test_commands_force_the_task_with_an_argument_or_as_a_reply(world):
    user = world.user()
    assert "This name" in (await user.ask("/name 高兴")).headline
    assert "This review" in (await user.ask("/review 王芳")).headline
    earlier = updates.message(world.telegram, 43, user.chat_id, "李志强")
    assert "male" in (await user.ask("/name", reply_to=earlier)).headline
    assert "Send /review with" in (await user.ask("/review")).text


async def test_several_names_get_one_answer_and_each_can_be_opened(world):
    user = world.user()
    answer = await user.ask("王芳、李志强\nSmith, John")
    assert re.findall(r"\d\. (.+) (\w+) \(", answer.text) == [
        ("王芳", "female"),
        ("李志强", "male"),
        ("Smith, John", "male"),
    ]
    await user.press(answer, "李志强")
    assert "This name reads as male" in user.seen[-1].headline


async def test_the_longest_list_fits_and_a_longer_one_is_refused(world):
    user = world.user()
    names = ["Maximiliana Wolfeschlegelsteinhausen"] * 40
    assert "40." in (await user.ask("/name " + "\n".join(names))).text
    assert "over 40 names" in (await user.ask("/name " + "\n".join(["王芳"] * 41))).text


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("zh-hans", "名字"),
        ("zh-CN", "这个"),
        ("zh-hant", "這個"),
        ("zh-TW", "這個"),
        ("de", "This"),
    ],
)
async def test_the_language_follows_telegram(world, code, word):
    assert word in (await world.user(language=code).ask("王芳")).headline


async def test_lang_overrules_telegram_and_is_kept(world):
    user = world.user()
    await user.press(await user.ask("/lang"), "繁體")
    await world.restart()
    assert "這則評論：好評" in (await user.ask("很好吃")).headline
    await user.ask("/lang auto")
    assert "positive" in (await user.ask("很好吃")).headline


async def test_menus_differ_by_language_and_scope(world):
    menus = world.telegram.menus
    await until(lambda: (ADMIN, "zh") in menus)
    assert "settings" not in menus["default", None]
    assert "settings" in menus["all_chat_administrators", None]
    assert "retrain" not in menus["all_private_chats", None]
    assert menus[ADMIN, "zh"]["retrain"] == "立即重新训练"


async def test_why_shows_shares_that_add_up(world):
    user = world.user()
    answer = await user.ask("房间很干净，前台态度不好")
    why = await user.ask("/why", reply_to=answer)
    parts = re.findall(r"^. (.+) ([+-]\d\.\d\d) · (\d+)%$", why.text, re.MULTILINE)
    assert {"干净", "不好"} <= {text for text, _, _ in parts}
    assert sum(int(share) for _, _, share in parts) == pytest.approx(100, abs=3)
    score = float(re.search(r"Score ([+-]\d\.\d\d)", why.text)[1])
    assert sum(float(weight) for _, weight, _ in parts) == pytest.approx(score, abs=0.04)
    assert (await user.ask("/why")).text == why.text


STICKER = {"file_id": "s", "file_unique_id": "s", "width": 1, "height": 1}


@pytest.mark.parametrize(
    "content",
    [
        {"text": " \u200b "},
        {"sticker": STICKER | {"is_animated": False, "is_video": False, "type": "regular"}},
        {"photo": [STICKER]},
    ],
    ids=["blank", "sticker", "photo"],
)
async def test_a_message_without_words_gets_a_hint(world, content):
    assert "name" in (await world.user().ask(**content)).text


@pytest.mark.parametrize("command", ["", "/name ", "/review ", "/why "])
@pytest.mark.parametrize(
    "text",
    [
        "好吃" * 2044,
        "a" * 4088,
        "😀" * 2000,
        "<b>&",
        "<b>好吃</b> & 便宜",
        "مرحبا \u202eبالعالم",
        "{0} {text}",
    ],
    ids=["long", "one word", "emoji", "markup", "markup around words", "right to left", "braces"],
)
async def test_any_text_gets_one_valid_reply(world, command, text):
    reply = await world.user().ask(command + text)
    assert "\u202e" not in reply.text
    assert not reply.text.startswith(text[:2])


async def test_users_text_stays_text(world):
    answer = await world.user().ask("/name <b>& /retrain @x")
    assert re.search(r"<code>[^<]*</code>", answer.params["text"])
    assert "/retrain" not in re.sub(r"<code>[^<]*</code>", "", answer.params["text"])


async def test_an_edit_gets_silence(world):
    user = world.user()
    world.telegram.push(
        edited_message=updates.message(world.telegram, user.id, user.id, "王芳", edit_date=2)
    )
    await world.settle()
    assert not user.seen


async def test_help_lists_only_what_the_user_may_do(world):
    assert "/retrain" not in (await world.user().ask("/help")).text
    assert "/retrain" in (await world.user(ADMIN).ask("/help")).text
    assert "/help" in (await world.user().ask("/nonsense")).text


async def test_inline_mode_answers_and_stores_nothing(world, home):
    world.telegram.push(
        inline_query={"id": "q", "from": updates.user_json(42), "query": "王芳", "offset": ""}
    )
    answer = await until(lambda: world.telegram.inline_answers.get("q"))
    (result,) = answer["results"]
    assert "female" in result["title"]
    assert "not about anyone" in result["input_message_content"]["message_text"]
    assert answer["is_personal"]
    async with world.store.read() as tx:
        for table in "receipts", "inbox", "answers", "tallies":
            assert not (await tx.connection.exec_driver_sql(f"SELECT * FROM {table}")).all()
