"""Finds the review in a request."""

import re
from typing import Final

from bot.answers.phrasing.patterns import (
    END,
    LOOK,
    OPENING,
    PARTICLE,
    any_of,
    compiled,
    unquoted,
    whole_words,
)
from classifier import fold

_AROUND: Final = 80  # Characters at either end in which the request's own words are looked for.

_NOUN: Final = "|".join(
    [
        any_of("评价 评论 点评 留言 反馈 短评 影评 这句 这句话 这段 这段话 句子"),
        whole_words("review reviews comment comments feedback sentiment sentence"),
    ]
)
_SIDE_ZH: Final = (
    "个?在?(?:[好差中]评|[正负]面的?|积极的?|消极的?|褒义?|贬义?|夸我?|骂我?|[好坏]话?)"
)
_SIDE_EN: Final = r"(?:an? )?(?:positive|negative|good|bad|neutral)(?: review| one)?"
_WHICH: Final = (
    rf"(?:算是|是|算|属于|系)?{_SIDE_ZH}{PARTICLE}?[,\s]*(?:还是|或者?|定系?|(?<=评)是)\s*{_SIDE_ZH}"
    rf"|(?:是不是|算不算){_SIDE_ZH}吗?|(?:算是|是|算){_SIDE_ZH}[吗么吧]"
    "|是?什么(?:情感|情绪|倾向)|的情感(?:倾向)?(?:是什么)?"
    rf"|{_SIDE_EN} or {_SIDE_EN}"
)
_SAID: Final = "|".join(
    [
        "(?:客人|顾客|客户|买家|用户|有人)(?:说|写|留言|评价)(?:道|了)?",
        r"(?:customer|guest|user|buyer|client|someone) (?:said|says|wrote|left)\b",
    ]
)
_FILLER: Final = "|".join(
    [
        any_of(
            "请 看 这 这个 这条 这些 这几条 这则 一条 几条 有个 下面 以下 如下"
            " 我们 我 收到 的 内容 店里 客人 顾客 客户 买家 用户 怎么样 如何 到底 吗 呢 吧"
        ),
        whole_words(
            "a an the this these that here here's is are it of for on about me my our following"
            " what what's whats how does sound if whether got i we customer"
        ),
    ]
)
_WORD: Final = compiled(
    rf"(?P<which>{_WHICH}|(?:is|are) (?:this|it|these)(?: review)? {_SIDE_EN}(?=[?:]))"
    rf"|(?P<said>{_SAID})"
    rf"|(?P<noun>{_NOUN})|(?P<look>{LOOK})|(?P<opening>{OPENING})|{_FILLER}"
)
_GAP: Final = compiled(r"[\s,:?.!。~—-]*")
_OPENING_QUOTES: Final = tuple("\"'“‘「『")
_THIS: Final = (
    "(?:请问|你觉得|你说)?(?:这句话?|这段话?|这[条个]?(?:评[价论])?)?(?:到底|应该)?"
    r"|is (?:this|that|it)(?: review)? "
)
_QUESTION_AFTER: Final = compiled(
    rf"[\s,—-]*+(?:(?:{_THIS})(?:{_WHICH})|is (?:this|that)(?: review)? {_SIDE_EN}(?=\?)"
    rf"""|(?<=["”'] ){_SIDE_EN}(?=\?)|(?:请|麻烦)?帮[我忙](?:{LOOK})){END}$"""
)


def _request_before(folded: str) -> tuple[int, bool]:
    """Where the request that opens a message ends, and whether it speaks of a review.

    A request is a run of a few kinds of word. It ends at a mark that sets the text apart, since a
    review may begin with the same words: 看看评论再买吧.
    """
    at, kinds, end = 0, set[str | None](), (0, False)
    while at < _AROUND and (word := _WORD.match(folded, at)):
        kinds.add(word.lastgroup)
        gap = _GAP.match(folded, word.end())
        at = gap.end() if gap else word.end()
        between = folded[word.end() : at]
        of_a_review = not kinds.isdisjoint({"which", "noun", "said"})
        set_apart = any(mark in between for mark in ":?\n-—") or folded.startswith(
            _OPENING_QUOTES, at
        )
        asked_politely = {"opening", "look"} <= kinds and word.lastgroup is not None
        if (
            (set_apart and (of_a_review or "look" in kinds))
            or (asked_politely and not word[0].isascii())
            or (between and word.lastgroup == "which" and not word[0].isascii())
        ):
            end = at, of_a_review
            if ":" in between:
                break
    return end


def find_review(text: str) -> tuple[str, bool] | None:
    """The text that a message asks about, and whether the message says that it is a review.

    None if no request surrounds it.
    """
    folded = fold(text)
    start, said_before = _request_before(folded)
    after = _QUESTION_AFTER.search(folded, max(start + 1, len(folded) - _AROUND))
    inside = text[start : after.start() if after else None]
    if after and not start:
        inside = re.sub(r"""(?i)^(?:请问|請問|你[觉覺]得|is (?=["“']))[,，\s]*""", "", inside)
    subject = unquoted(inside)
    if not (start or after) or not subject or _is_only_request(fold(subject)):
        return None
    return subject, said_before or bool(after and "帮" not in after[0])


def _is_only_request(folded: str) -> bool:
    return not _GAP.sub("", _WORD.sub("", folded))
