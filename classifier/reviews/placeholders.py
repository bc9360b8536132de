"""What a platform, or an export, writes where a customer wrote nothing."""

import re
from functools import cache
from typing import Final

import numpy as np

from classifier.characters import Kind, Offsets, fold
from classifier.reviews.unit_sets import UnitSet
from classifier.reviews.units import Units

_WHO: Final = "(?:[此该这本]?位?(?:用户|买家|顾客|客人|客户|会员|住客|评价方|评价人|您)|系统)"
_REVIEW: Final = "(?:(?:文字|文本)?(?:评价|评论|点评|留言|评语)(?:内容|文字|详情)?|内容|文字)"
_IN_TIME: Final = "(?:[0-9]+天内?)?"
_NOT_WRITTEN: Final = (
    f"{_IN_TIME}{_WHO}?(?:很懒|超时|逾期)?{_IN_TIME}(?:暂时?|并|还|尚)?(?:未|没有?|无)"
    f"(?:及时|在规定时间内|主动)?(?:填写|撰写|[做作给]出|进行|发表|留下|写下?|输入)?(?:任何)?{_REVIEW}"
)
_DEFAULT: Final = "(?:系统)?(?:已?(?:默认|自动)(?:给[出予]|为)?)+(?:好评|评价|评论|五星好评)"
_CHINESE: Final = (
    f"{_NOT_WRITTEN}(?:{_DEFAULT})?|{_DEFAULT}|{_WHO}很懒什么[都也]没有?(?:写|留下)"
    f"|{_WHO}觉得商品[很还非常不错好赞一般较差]+(?:给出了?[0-9一二三四五]星好?评价?)?"
    f"|{_WHO}[仅只](?:给出?|打)?了?评?分|暂无|未填写?|无|空白?"
    f"|[该此]?条?{_REVIEW}(?:已经?被?(?:作者)?(?:删除|折叠|隐藏|屏蔽)|为空|审核中)"
)
_REMARK: Final = (
    "(?:written |text )?(?:review|reviews|comment|comments|feedback|text|content)(?: text)?"
)
_ENGLISH: Final = (
    "n a|na|nan|nat|none|null|nil|undefined|empty|blank|deleted|removed|not (?:applicable|provided)"
    f"|(?:there (?:are|is) )?no {_REMARK}"
    "(?: was)?(?: provided| given| left| available| added| yet)?"
    f"(?: for this review| by the user)?|rating only|{_REMARK} (?:removed|deleted|hidden)"
    "|(?:the|this) (?:user|customer|buyer|guest|reviewer) (?:didnt|did not|has not|hasnt|left no)"
    f"(?: write| written| leave| left| provide)?(?: a| any)? {_REMARK}"
    "(?: and has left just a rating)?"
)
_PLACEHOLDER: Final = re.compile(f"{_CHINESE}|{_ENGLISH.replace(' ', '')}")
_MARKS: Final = re.compile(r"[\s!-/:-@\[-`{-~。、…—“”「」【】]+")  # Taken out before matching.
_LONGEST: Final = 32  # Units.
_ENDS: Final = np.arange(1, 4)[:, None]  # The places at either end of a text that are looked at.


@cache
def _vocabulary() -> UnitSet:
    return UnitSet.of(" ".join(re.findall(r"[^\W\d]+", f"{_CHINESE} {_ENGLISH}")))


def may_be_placeholders(units: Units, bounds: Offsets) -> Offsets:
    """The rows that open and close in a placeholder's words. `bounds` has the boundaries' places.

    Matching every text would take as long as scoring it.
    """
    rows = np.flatnonzero(np.diff(bounds) <= _LONGEST)
    starts, ends = bounds[rows], bounds[rows + 1]
    at = np.concatenate([np.minimum(starts + _ENDS, ends), np.maximum(ends - _ENDS, starts)])
    fits = _vocabulary().holds(units.keys.take(at)) | (units.kinds.take(at) <= Kind.DIGIT)
    return rows[fits.all(0)]


def is_placeholder(text: str) -> bool:
    """Whether the whole text only says that there is no review."""
    return bool(_PLACEHOLDER.fullmatch(_MARKS.sub("", fold(text))))
