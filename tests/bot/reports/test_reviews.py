"""What a report makes of the reviews' own words."""

import random

import pytest

import classifier
from bot.reports.follow_ups import read_together
from bot.reports.reviews import gatherer
from bot.reports.reviews.leaving_out import is_sellers_reply
from classifier.topics import find_topics, named
from tests.labelling import message_of, report_on

PRAISE = ["味道很好", "服务很热情", "包装很精美", "价格很实惠"]
SLOW, RUDE = "物流太慢了", "客服态度很差"


def planted(seed):
    """Delivery fails from March on, and one branch is rude throughout."""
    chance, rows = random.Random(seed), [["订单号", "评论时间", "门店", "评论内容"]]
    for number in range(900):
        month, branch = chance.randint(1, 4), chance.choice(["东门店", "西门店", "南门店"])
        rates = {SLOW: 0.2 if month >= 3 else 0.04, RUDE: 0.2 if branch == "西门店" else 0.04}
        faults = [fault for fault, rate in rates.items() if chance.random() < rate]
        text = "，".join(faults or chance.sample(PRAISE, 2))
        rows.append([f"N{number}", f"2024/{month}/{chance.randint(1, 28)}", branch, text])
    return rows


def test_a_planted_change_and_a_bad_branch_are_found_from_the_texts():
    report = report_on(planted(0))
    found = {
        (own["measure"], own["group"], *own["periods"]): own for own in report.data()["differences"]
    }
    assert SLOW in found["delivery", None, "2024-03", "2024-04"]["quotes"][0]
    assert RUDE in found["service", "西门店"]["quotes"][0]
    assert {key[1] for key in found} == {None, "西门店"}
    assert "Complaints about delivery rose from" in message_of(report)


def test_counts_stay_whole_when_only_a_sample_of_the_texts_is_kept(monkeypatch):
    whole = report_on(planted(1)).data()
    monkeypatch.setattr(gatherer, "_KEPT", 100)
    report = report_on(planted(1))
    assert len(report.sections["sentiment"].evidence.reviews) == 100
    assert report.data()["groups"] == whole["groups"]


def test_a_quote_is_the_reviews_own_words_and_raises_its_topic_by_itself():
    texts = [
        "上周给家里老人买的，味道很好，包装也很精美，就是物流实在太慢了，别的都还可以吧",
        "第二次回购了，价格很实惠，不过客服的态度真的很差，问了几次都是自动回复",
    ]
    data = report_on([["评论"], *zip(texts)]).data()
    assert {"delivery", "service"} <= {own["topic"] for own in data["complaints"]}
    for side in "complaints", "praise":
        for own in data[side]:
            raised = getattr(find_topics(own["quotes"]), side)
            assert all(own["topic"] in named(row) for row in raised)
            assert all(any(quote in text for text in texts) for quote in own["quotes"])
    delivery = next(own for own in data["complaints"] if own["topic"] == "delivery")
    assert "味道" not in delivery["quotes"][0]


def test_a_frequent_complaint_that_fits_no_topic_is_found_by_its_words():
    odd = [
        "发票一直不给开，差评",
        "说好的发票没有，太失望了",
        "又没有发票，差评",
        "发票开错了，很失望",
    ]
    report = report_on([["评论"], *zip([*odd, *PRAISE * 3, *[SLOW] * 4])])
    outside = [own for own in report.data()["phrases"] if not own["topic"]]
    assert [(own["phrase"], own["reviews"]) for own in outside] == [("发票", 4)]
    assert "Outside the topics, 发票: 4" in message_of(report)


def test_replies_are_ranked_by_what_is_at_stake():
    rows = [
        ["评分", "评论", "追评", "商家回复"],
        [5, "太难吃了，非常失望", "", ""],
        [5, "质量不错，很满意", "才三天就坏了，太差了", ""],
        [1, "太差了，我要退款", "", "已经为您退款"],
        [1, "质量太差，必须退货", "无", ""],
        [1, "汤里有蟑螂，太恶心了", "", ""],
        [1, "充电时冒烟了，太差了", "", ""],
        [1, "物流太慢了", "", ""],
        [5, "好吃到爆炸，吃了也不会拉肚子", "用户未追评", ""],
        [2, "很差，用了倒是没有过敏，懒得退货了", "", ""],
    ]
    found = report_on(rows).data()["needs_reply"]
    assert [(own["row"], *own["reasons"], own["answered"]) for own in found] == [
        (7, "safety", False),
        (6, "safety", False),
        (5, "refund", False),
        (3, "follow_up", False),
        (2, "stars", False),
        (4, "refund", True),
    ]


@pytest.mark.parametrize(
    ("cell", "judged"),
    [
        ("质量不错 【追评】才三天就坏了，太差了", "才三天就坏了，太差了"),
        ("此用户未填写评价内容 7天后追评：很好用", "很好用"),
        ("太难吃了。商家回复：感谢您的支持，欢迎再次光临", "太难吃了。"),
        ("我问了以后商家回复：不能退", "我问了以后商家回复：不能退"),
        ("特意来追评一下，很好用", "特意来追评一下，很好用"),
    ],
)
def test_a_cell_may_hold_a_follow_up_or_the_sellers_reply(cell, judged):
    assert read_together(classifier.shipped("sentiment"), [cell], [])[1] == [judged]


@pytest.mark.parametrize(
    ("text", "is_reply"),
    [
        ("商家回复：我们已经联系骑手", True),
        ("亲，非常感谢您的支持，欢迎下次光临", True),
        ("尊敬的顧客，很抱歉給您帶來不好的體驗", True),
        ("Hi Sam, thank you for your kind review!", True),
        ("We're sorry to hear about your order.", True),
        ("亲们，这家真的很好吃", False),
        ("感谢商家送的小礼物，会继续支持", False),
        ("商家回复很快，态度也好", False),
        ("Thank you for the quick delivery!", False),
    ],
)
def test_a_sellers_reply_is_told_from_a_grateful_customer(text, is_reply):
    assert is_sellers_reply(text) == is_reply
    assert report_on([["评论"], [text], ["很好吃"]]).data()["left_out"]["seller_reply"] == is_reply
