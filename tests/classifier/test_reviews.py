import numpy as np
import pytest

import classifier
from classifier import Examples, deep
from classifier.reviews.negation import _IDIOMS, _NEGATORS, negation
from classifier.reviews.units import cut


@pytest.fixture
def model():
    return classifier.shipped("sentiment")


@pytest.mark.parametrize(
    ("label", "texts"),
    {
        "positive": (
            "好吃|不错|没有任何问题|不是不好|不是不新鲜|虽然贵但是好吃|👍|😍😍|[强]|非常滿意"
            "|好好味|not bad|love it|这个 app 很 nice"
        ),
        "negative": (
            "垃圾|不高兴|不好吃不推荐|一点也不舒服|虽然便宜但是很难用|👎🏽|[捂脸]|很難吃|唔好食|I"
            " don't like it|terrible"
        ),
        "unknown": "https://example.com/good?bad=1|www.great.cn|。。。|!?|\u200b",
    }.items(),
)
def test_reviews_read_right(model, label, texts):
    texts = texts.split("|")
    assert dict(zip(texts, model.predict(texts).labels, strict=True)) == dict.fromkeys(texts, label)


def test_lukewarm_reviews_are_unsure(model):
    assert not model.predict(["还行吧", "马马虎虎", "it was okay", "味道不错，送餐太慢"]).sure.any()


def test_script_width_case_and_links_make_no_difference(model):
    assert model.guess("這家店的菜很難吃") == model.guess("这家店的菜很难吃")
    assert model.guess("Don’t BUY ｉｔ") == model.guess("dont buy it")
    assert model.guess("很好 https://example.com/awful") == model.guess("很好")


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
            "delivery was {}",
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
            "好吃|垃圾|高兴|terrible|方便|👍|没意思|Great product|the battery died after a day"
        ),
        "none": (
            "你好|明天几点开会|hello|今天天气怎么样|what time is it|https://example.com|12345"
            "|asdfgh|مرحبا بالعالم"
        ),
    }.items(),
)
def test_routing(task, texts):
    texts = texts.split("|")
    assert {text: classifier.read_message(text).task for text in texts} == dict.fromkeys(
        texts, task
    )


def test_the_encoder_is_asked_only_about_doubt_and_other_languages(model):
    asked, head = [], deep.shipped_head()

    def encode(texts):
        asked.extend(texts)
        return np.tile(head.weights / (head.weights @ head.weights) * 9, (len(texts), 1))

    texts = ["非常好吃，服务也很热情，强烈推荐", "还行吧", "Очень вкусно", "!!!"]
    assisted = deep.with_second_opinion(model, lambda: encode)
    assert assisted.predict(texts).labels.tolist() == ["positive"] * 3 + ["unknown"]
    assert asked == texts[1:3]
    assert assisted.explain(texts[1]).score == pytest.approx(
        assisted.predict(texts).scores[1], abs=1e-3
    )
    taught = assisted.with_layer(assisted.learn(Examples.of([texts[2]] * 5, 0)))
    assert taught.guess(texts[2]).label == "negative"


@pytest.mark.skipif(not deep.installed(), reason="the deep extra is not installed")
def test_the_real_encoder_reads_other_languages(model):
    encode = deep.load_encoder()
    texts = [
        "Очень вкусно, спасибо!",
        "Ужасный сервис",
        "Das Essen war widerlich",
        "とても美味しかったです",
    ]
    labels = deep.with_second_opinion(model, lambda: encode).predict(texts).labels
    assert labels.tolist() == ["positive", "negative", "negative", "positive"]
