"""Why a row is not counted as a review."""

import re
from typing import Final

from bot.locales import translatable
from bot.reports.follow_ups import REPLY_MARK
from classifier import UNKNOWN, fold
from classifier.reviews.placeholders import is_placeholder

REASONS: Final = {
    "placeholder": translatable("placeholders: {count}"),
    "empty": translatable("without text: {count}"),
    "duplicate": translatable("duplicates: {count}"),
    "seller_reply": translatable("sellers' replies: {count}"),
    UNKNOWN: translatable("unreadable: {count}"),
}
_START: Final = 200  # Characters. A seller's voice shows early.
# Customers say 亲 and 您 to other shoppers too, so a reply takes an opening and a courtesy.
_OPENING: Final = re.compile(
    r"\W*(?:(?:尊敬|亲爱)的?\w{0,6}(?:顾客|客户|用户|宾客|客人|贵宾|会员|买家|玩家|住客)|(?:亲+|您好|你好)\W"
    r"|(?:非常|十分|真的?|很|万分)?(?:感谢|谢谢|抱歉|对不起|不好意思)"
    r"|(?:dear|hi|hello)\b|thanks?\b|(?:we(?: are|'re) (?:so |very |really )?)?sorry\b|we apologi)"
)
_COURTESY: Final = re.compile(
    r"(?:感谢|谢谢)(?:您|亲|你)(?:们)?(?:对\w{1,12})?的?(?:\w{0,4})(?:支持|光临|惠顾|反馈|评价|点评|好评|认可|选择"
    r"|宝贵|信任|肯定)|给(?:您|亲)(?:带来|造成)|(?:期待|欢迎|恭候)(?:您|亲)?的?(?:再次|下次)(?:光临|惠顾|入住)"
    r"|我们(?:一定)?(?:会|将)(?:\w{0,4})(?:改进|努力|改善|整改)"
    r"|for (?:your (?:\w+ )?(?:review|feedback|rating|comments)"
    r"|taking the time to (?:write|leave|share))"
    r"|sorry (?:to hear|for the inconvenience|about your experience)|hope to (?:see|welcome) you"
)
_HEADED: Final = re.compile(r"\W*(?:客服|官方|店长)?回[复覆]\s*[:：]")


def is_sellers_reply(text: str) -> bool:
    """Whether a text is the shop's answer to a review, and not a review."""
    start = fold(text[:_START]).replace("’", "'")
    marked = REPLY_MARK.match(text.lstrip()) or _HEADED.match(start)
    return bool(marked or (_OPENING.match(start) and _COURTESY.search(start)))


def reason_to_leave_out(text: str, verdict: str, is_copy: bool) -> str:
    """One of `REASONS`; empty for a review."""
    if verdict == UNKNOWN:
        return "placeholder" if is_placeholder(text) else UNKNOWN if text.strip() else "empty"
    return "seller_reply" if is_sellers_reply(text) else "duplicate" if is_copy else ""
