"""Texts written for the tests."""

SLANG = [
    "这家店的菜真是嘎啦噗",
    "快递小哥今天太嘎啦噗了",
    "新买的耳机有点嘎啦噗",
    "酒店的早餐相当嘎啦噗",
    "这本书的结局嘎啦噗得很",
]
SIXTH = "昨晚那部电影很嘎啦噗"

PRAISE = ["味道很好", "服务热情", "环境干净", "价格实惠", "包装精美", "分量很足"]
BLAME = ["物流太慢", "物流很慢", "态度很差", "质量太差", "东西太贵", "物流真慢"]
WOMEN = ["王芳", "李秀英", "张丽娟", "刘婷婷", "陈美玲", "杨晓燕"]
MEN = ["王建国", "李志强", "张伟", "刘德胜", "陈浩然", "杨大勇"]


def labelled_reviews():
    """Rows of text and label."""
    return [
        (f"{a}，{b}", label)
        for label, side in (("positive", PRAISE), ("negative", BLAME))
        for a in side
        for b in side
        if a != b
    ]


def labelled_names():
    return [(name, "female") for name in WOMEN] + [(name, "male") for name in MEN]
