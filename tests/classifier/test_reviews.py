import numpy as np
import pytest

import classifier
from classifier import Examples
from classifier.reviews.negation import _IDIOMS, _NEGATORS, negation
from classifier.reviews.reader import Reviews
from classifier.reviews.units import cut


@pytest.fixture(params=["default", "fast"])
def model(request, with_encoder):
    return classifier.shipped("sentiment", fast=request.param == "fast")


@pytest.mark.parametrize(
    ("label", "texts"),
    {
        "positive": (
            "这碗面真好吃|用了半年没有任何问题|虽然贵但是好吃|收到啦👍|菜上齐了😍😍|今天这单[强]"
            "|對這次住宿非常滿意|啲燒賣好好味|not bad for a hostel|my nephew loves it"
            "|这个 app 很 nice"
        ),
        "negative": (
            "这鼠标真垃圾|住得很不高兴|不好吃不推荐|这椅子一点也不舒服|虽然便宜但是很难用|收到啦👎🏽"
            "|這碗麵很難吃|啲燒賣唔好食|I don't like this lamp|terrible little speaker"
        ),
        "unknown": "https://example.com/good?bad=1|www.great.cn|。。。|!?|\u200b",
    }.items(),
)
def test_reviews_read_right(model, label, texts):
    texts = texts.split("|")
    assert dict(zip(texts, model.predict(texts).labels, strict=True)) == dict.fromkeys(texts, label)


@pytest.mark.parametrize(
    ("verdict", "texts"),
    {
        "neutral": "这碗面一般般吧|这趟体验马马虎虎|the museum was okay|我是周三下的单|给三星吧",
        "mixed": "味道不错，但是送餐太慢|The pasta was great but the waiter was slow.",
        "positive": "五星！|★★★★★|Rating: 9/10|4.5 stars|东西到了，给五颗星",
        "negative": "一星。|★☆☆☆☆|2/10|1 star!|东西到了，打1分",
        "unknown": (
            "此用户未填写评价内容|評價方未及時做出評價，系統默認好評！|N/A|(no comment)|None"
            "|The user didn't write a review, and has left just a rating."
            "|ძალიან გემრიელი იყო|האוכל היה נורא|Chakula kilikuwa kibaya sana"
        ),
    }.items(),
)
def test_verdicts(model, verdict, texts):
    texts = texts.split("|")
    found = dict(zip(texts, model.predict(texts).verdicts, strict=True))
    assert found == dict.fromkeys(texts, verdict)


@pytest.mark.parametrize(
    "text",
    [
        *("这是五星级酒店", "一星期才到", "10分钟就到了", "⭐ 发货快", "4星？不值", "三星，屏幕好"),
        *("Ordered on 2/10, arrived today", "2023/1/5", "2/5 of the eggs broke", "5/5, 1/5"),
    ],
)
def test_what_only_looks_like_a_score_is_left_to_the_model(text):
    assert not Reviews([text]).ratings


@pytest.mark.parametrize(
    "score", ["I would give them a 2/10", "2 out of five stars would not recommend"]
)
def test_a_stated_score_is_found_anywhere_in_a_long_review(score):
    story = "We drove up on Friday and took the 5 stars tour of the old town. " * 5
    texts = [f"{score}. {story}", f"{story}{score}. {story}", f"{story}{score}"]
    assert Reviews(texts).ratings == dict.fromkeys(range(3), (score, -1))


@pytest.mark.parametrize(
    "link",
    ["http://a.bad", "WWW.bad.io", "t.me/bad", "bad.com", "bad.cn/x", "bad.org", "a@bad.net"],
)
def test_each_form_of_link_is_dropped(link):
    assert cut(["a.b", f"good {link} tea"]).keys.tolist() == cut(["a.b", "good tea"]).keys.tolist()


def test_a_review_that_mentions_a_missing_review_is_no_placeholder():
    assert not Reviews(["没有评价里说的那么好", "no comment needed, superb", "无语了"]).placeholders


def test_a_stated_score_is_a_part_of_the_explanation(model):
    explanation = model.explain("东西到了，2/10")
    assert [part.text for part in explanation.parts if part.text in "2/10"] == ["2/10"]
    assert explanation.parts[0].text == "2/10"
    assert explanation.score == pytest.approx(model.predict(["东西到了，2/10"]).scores[0], abs=1e-3)


def test_a_layer_makes_an_unread_word_known_but_no_placeholder(model):
    rows = Examples.of(["გემრიელი"] * 3 + ["用户评价很好，内容也好"], 1)
    found = model.with_layer(model.learn(rows)).predict(["გემრიელი", "此用户未填写评价内容"])
    assert found.labels.tolist() == ["positive", "unknown"]


def test_script_width_case_and_links_make_no_difference(model):
    assert model.guess("這家店的菜很難吃") == model.guess("这家店的菜很难吃")
    assert model.guess("Don’t BUY ｔｈａｔ") == model.guess("don't buy that")
    assert model.guess("茶很好 https://example.com/awful") == model.guess("茶很好")


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("不好吃，很贵", "好吃"),
        ("不错很好", ""),
        ("特别好", ""),
        ("不是不好", ""),
        ("不甜不香", "甜不香"),
    ],
)
def test_a_negation_reaches_to_the_end_of_its_clause(text, negated):
    assert "".join(np.array(list(text))[negation(cut([text])).scope[1:-1]]) == negated


def test_every_listed_negator_negates_and_no_idiom_does():
    assert all(negation(cut([f"{word} 好"])).scope.any() for word in _NEGATORS.split())
    assert not any(negation(cut([f"{idiom} 好"])).scope.any() for idiom in _IDIOMS.split(","))


def test_only_a_two_sided_review_has_contrasting_clauses(model):
    found = classifier.contrast(model, "The room was lovely but the staff were rude.")
    assert [(c.text, c.label) for c in found] == [
        ("The room was lovely", "positive"),
        ("the staff were rude", "negative"),
    ]
    assert not classifier.contrast(model, "昨天去的，味道很好，服务也热情")


@pytest.mark.parametrize("target", [0, 1])
@pytest.mark.parametrize(
    ("word", "taught", "sixth"),
    [
        (
            "zorp",
            "this phone is {}|the soup was {} today|what a {} hotel|my shoes are so {}|the ending"
            " felt {}",
            "the trip was {}",
        ),
        ("菠萝", "这家店真{}|今天的外卖太{}了|这个耳机很{}|酒店挺{}的|这本书好{}", "这部电影真{}"),
    ],
)
def test_five_sentences_teach_a_word_and_little_else(model, word, taught, sixth, target):
    layer = model.learn(Examples.of([text.format(word) for text in taught.split("|")], target))
    found = model.with_layer(layer).predict([sixth.format(word), "很好吃", "the hotel was awful"])
    assert (found.scores > 0).tolist() == [target, True, False]


@pytest.mark.parametrize(
    ("task", "texts"),
    {
        "gender": (
            "高峰|白雪|Grace Kelly|安安|王 芳|Smith, John|歐陽娜娜|小王|Ms Li|wang xiuying"
            "|玛丽·居里"
        ),
        "sentiment": (
            "好吃|垃圾|欣慰|unbearable|便利|👍👍|乏味|Great product|the battery died after a day"
        ),
        "none": (
            "你好|明天几点开会|hello|今天天气怎么样|what time is it|https://example.com|12345"
            "|asdfgh|ሰላም ዓለም"
        ),
    }.items(),
)
def test_routing(task, texts):
    texts = texts.split("|")
    assert {text: classifier.read_message(text).task for text in texts} == dict.fromkeys(
        texts, task
    )
