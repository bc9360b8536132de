"""Pieces that the patterns share."""

import re
from typing import Final

from classifier import fold


def compiled(pattern: str) -> re.Pattern[str]:
    """A pattern for folded text. Folding changes some simplified characters too: 么 becomes 幺."""
    return re.compile(re.sub("[\u4e00-\u9fa5]+", lambda han: fold(han[0]), pattern), re.DOTALL)


def any_of(words: str) -> str:
    """A pattern for one of some words, the longest first. `_` stands for a space in a word."""
    listed = sorted(words.split(), key=len, reverse=True)
    return f"(?:{'|'.join(re.escape(word.replace('_', ' ')) for word in listed)})"


def whole_words(words: str) -> str:
    """`any_of`, for English words, which must not be parts of longer ones."""
    return rf"(?<![a-z']){any_of(words)}(?![a-z])"


def unquoted(text: str) -> str:
    """A text without the spaces and the one pair of quotation marks around it."""
    text = text.strip()
    closing = _QUOTES.get(text[:1])
    encloses = closing and text.find(closing, 1) == len(text) - 1
    return text[1:-1].strip() if encloses else text


_QUOTES: Final = dict(zip("\"'“‘「『《【", "\"'”’」』》】", strict=True))

PAUSE: Final = r"[\s,.!?~:;。、…—-]"
PARTICLE: Final = "[啊呀啦吧呢哦喔噢哟嘛哈呐捏耶欸诶喇咯呗咧喽]"
END: Final = rf"(?:{PARTICLE}|{PAUSE}|[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f])*+"
"""What may close a short message without changing it: particles, punctuation and emoji."""

OPENING: Final = "|".join(
    [
        any_of(
            "你好 您好 哈喽 那么 还有 请问 请教 麻烦 麻烦你 我想 想问 想知道 问问 问下"
            " 问一下 一下 能不能 能否 可不可以 可以 你能 你觉得 你认为 你知道"
            " 你说 你猜 你看 你来 帮我 帮忙 给我 告诉我"
        ),
        whole_words(
            "hi hello hey please pls plz can_you could_you would_you tell_me"
            " help_me do_you_know do_you_think i_wonder i_want_to_know"
        ),
    ]
)
"""A word that opens a request and asks for nothing yet."""
LOOK: Final = "|".join(
    [
        "(?:看看|猜猜看?|查查|测测|试试|(?:看|猜|查|测|算|试|睇)(?:一?下|一[看猜查测])"
        "|(?:判断|分析|预测|识别)(?:一?下)?)",
        whole_words(
            "guess check analyse analyze classify label rate read try predict look_at"
            " what_do_you_think"
        ),
    ]
)
"""A verb that asks the bot to judge something."""
