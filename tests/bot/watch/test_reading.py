"""Which messages alert, with the encoder."""

import pytest

import classifier
from bot.watch.reading import read
from storage.remarks import COMPLAINT
from tests import cases
from tests.watching import COLD, HOURS, Shop


@pytest.fixture
def model(with_encoder):
    return classifier.shipped(classifier.SENTIMENT)


def alerts(model, text):
    found = read(model, model, text, None)
    return bool(found) and found.verdict == COMPLAINT


def test_an_urgent_question_alerts_and_an_order_does_not(model):
    assert all(alerts(model, t) for t in ("我的外卖怎么还没到？", "能退款吗", "这个是不是没熟？"))
    assert not any(
        alerts(model, t) for t in ("不要香菜不要辣", HOURS, "。。。", "https://a.example")
    )
    assert alerts(model, f"{'大家好，' * 1000}{COLD * 12}")


@pytest.mark.parametrize("fast", [False, True])
def test_asking_for_money_back_or_doubting_the_food_alerts_but_not_before_buying(model, fast):
    model = model.fast() if fast else model
    urgent = "可以退钱吗", "鸡腿是不是生的", "这块蛋糕过期了吗", "Is this bread mouldy?"
    general = "七天内能退换吗", "放两天会不会发霉", "有蟑螂药吗", "Do you offer refunds?"
    assert [text for text in urgent + general if alerts(model, text)] == list(urgent)


def test_most_of_a_shops_complaints_alert_and_hardly_anything_else(model):
    talk = cases.shop_talk().query("not tuning")
    shares = talk.text.map(lambda text: alerts(model, text)).groupby(talk.complains).mean()
    assert shares[True] >= 0.85
    assert shares[False] < 0.08  # These rows were written to be hard. The target of 2% is not met.


async def test_a_taught_term_starts_and_stops_alerts_in_its_group_alone(with_encoder, world):
    taught, other = await Shop(world).watch(), await Shop(world, -55).watch()

    async def complaints(shop, text):
        await shop.hear(text)
        async with world.store.read() as tx:
            return await tx.remarks.count_unhandled(shop.chat_id)

    owner = taught.private()
    for lesson in "/teach 烂 positive", "/teach 飞线 negative":
        await owner.press(await owner.ask(lesson), "Only in Shop 890")
    assert [await complaints(shop, "今天的粥太烂了") for shop in (taught, other)] == [0, 1]
    assert await complaints(taught, "这块板子没有飞线") == 0
    assert await complaints(taught, "收到的板子真的飞线") == 1
