"""Messages that arrive together are answered in batches, and each as if it had come alone."""

from bot.chat import asking

TEXTS = [
    "王芳",
    "Andrea",
    "Andrea, Italy",
    "李女士",
    "王芳、李志强",
    "味道不错，但是送餐太慢",
    "这个蛋糕绝绝子",
    "The room was lovely but the staff were rude.",
    "明天几点开会",
    "很好吃，" * 200,
]


async def test_a_burst_gets_the_answers_of_single_messages(world, monkeypatch):
    taught = await world.user(1).agree()
    await taught.teach("王芳", "male")
    await taught.send("/teach 绝绝子 negative")
    alone = [(await world.user(100 + n).ask(text)).text for n, text in enumerate(TEXTS)]
    own = [(await taught.ask(text)).text for text in (TEXTS[0], TEXTS[6])]
    assert not set(own) & set(alone)

    sizes, explain = [], asking.explain_items
    monkeypatch.setattr(
        asking,
        "explain_items",
        lambda model, asked: sizes.append(len(asked)) or explain(model, asked),
    )
    users = [world.user(200 + n) for n in range(len(TEXTS))]
    for user, text in [(taught, TEXTS[0]), *zip(users, TEXTS, strict=True), (taught, TEXTS[6])]:
        user.post(text)
    await world.settle()
    assert [user.seen[-1].text for user in users] == alone
    assert [message.text for message in taught.seen[-2:]] == own
    assert max(sizes) > 1


async def test_a_text_that_fails_takes_no_other_with_it(world, monkeypatch):
    explain = asking.explain_items

    def fail(model, asked):
        if any(item == "张伟" for item, _corrections in asked):
            raise ValueError
        return explain(model, asked)

    monkeypatch.setattr(asking, "explain_items", fail)
    users = [world.user(n) for n in (1, 2, 3)]
    for user, text in zip(users, ["王芳", "张伟", "李志强"], strict=True):
        user.post(text)
    await world.settle()
    first, failed, last = (user.seen[-1] for user in users)
    assert "female" in first.headline
    assert "skipped" in failed.text
    assert " male" in last.headline
