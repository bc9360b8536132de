"""A made-up takeaway's reviews. Delivery gets worse in May, and one branch's staff are rude."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Wording:
    """One language's sentences. The items of a list are parted by `|`."""

    headings: str
    branches: str
    praise: str
    late: str
    rude: str
    bland: str
    urgent: str
    placeholder: str
    gap: str


WORDINGS = {
    "en": Wording(
        "Order ID|Date|Branch|Rating|Review",
        "Harbour|Old Town|Campus",
        "The noodles were delicious.|Really tasty dumplings.|Generous portions."
        "|Good value for the price.|The staff were friendly.|It arrived quickly and still hot.",
        "Delivery took over an hour.|The driver was very late.|My order arrived late again.",
        "The cashier was rude to us.|Staff ignored us.|The manager was unhelpful on the phone.",
        "The soup was bland.|The rice was dry and tasteless.|Far too salty.",
        "I want a refund, half of it was missing.|I was sick all night after the prawns.",
        "No comment provided",
        " ",
    ),
    "zh-Hans": Wording(
        "订单号|日期|门店|评分|评价",
        "码头店|老街店|大学城店",
        "牛肉面很香。|饺子特别好吃。|分量很足。|价格实惠。|店员很热情。|送得很快。",
        "一个多小时才送到。|骑手来得太晚了。|配送又超时了。",
        "收银员态度很差。|店员爱搭不理。|打电话过去，店长很不耐烦。",
        "汤没什么味道。|米饭又干又硬。|菜太咸了。",
        "少了一半的菜，我要退款。|吃完虾拉了一晚上肚子。",
        "此用户未填写评价内容",
        "",
    ),
}


def _review(chance: random.Random, own: Wording, month: int, is_rude: bool) -> tuple[int, str]:
    rates = [0.18 if month >= 5 else 0.04, 0.2 if is_rude else 0.04, 0.06, 0.004]
    kinds = zip((own.late, own.rude, own.bland, own.urgent), rates, strict=True)
    faults = [chance.choice(kind.split("|")) for kind, rate in kinds if chance.random() < rate]
    if faults:
        return chance.randint(1, 2), own.gap.join(faults)
    praise = own.gap.join(chance.sample(own.praise.split("|"), 2))
    return chance.randint(4, 5), own.placeholder if chance.random() < 0.15 else praise


def rows(language: str) -> list[list[object]]:
    """A header, and half a year of reviews."""
    own, chance = WORDINGS[language], random.Random(0)  # noqa: S311
    branches, found = own.branches.split("|"), [[*own.headings.split("|")]]
    for number in range(1_500):
        month, branch = chance.randint(1, 6), chance.choice(branches)
        day = f"2026-{month:02}-{chance.randint(1, 28):02}"
        found.append(
            [f"A{number}", day, branch, *_review(chance, own, month, branch == branches[0])]
        )
    return found
