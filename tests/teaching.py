"""Puts many corrections straight into a store."""

import random

from bot.answers.folding import NEWEST, digest_of
from bot.learning import teaching
from storage import Correction, now

THINGS = "菜 服务 房间 质量 物流 包装 屏幕 剧情 味道 客服 手感 环境".split()
SIDES = {
    "negative": "很好 不错 很棒 非常满意 很喜欢 很舒服 很快 值得推荐 好吃 很干净".split(),
    "positive": "很差 太烂 很糟糕 非常失望 很难用 太慢 不好 不值 难吃 很脏".split(),
}


def inverted_reviews(count):
    """Distinct reviews, each with the opposite of its true label."""
    chance, rows = random.Random(0), {}
    while len(rows) < count:
        label = chance.choice(list(SIDES))
        rows["，".join(chance.choice(THINGS) + chance.choice(SIDES[label]) for _ in range(2))] = (
            label
        )
    return list(rows.items())


def own_vote(store, user_id, text, verdict, task="sentiment", **fields):
    """A user's correction of their own text, in their private chat."""
    return Correction(
        chat_id=user_id,
        user_id=user_id,
        author_id=user_id,
        task=task,
        digest=digest_of(store.cipher, text),
        folding=NEWEST,
        text=text,
        shown="unknown",
        verdict=verdict,
        agreed=False,
        model_version="1",
        at=now(),
        **fields,
    )


async def plant(store, user_id, rows, task="sentiment", **fields):
    """Store rows of text and verdict as a user's own."""
    votes = [own_vote(store, user_id, text, verdict, task, **fields) for text, verdict in rows]
    async with store.write() as tx:
        await tx.people.agree(user_id, user_id)
        await teaching.add(tx, votes)
