"""A correction in words: 猜错啦，她是女生; "no, that's negative"."""

import re
from dataclasses import dataclass
from typing import Final

from bot.answers.phrasing.patterns import END, PARTICLE, PAUSE, any_of, compiled, whole_words
from classifier import GENDER, MIXED, NEUTRAL, SENTIMENT, UNISEX, fold

_LONGEST: Final = 80  # Characters. A longer message says more than a correction does.

RIGHT: Final = "right"
WRONG: Final = "wrong"

_NAMED: Final = {
    "female": (
        "女(?:孩子?|生|性|人|士|仔|宝宝?)?(?:的?名字?)?|妹子|姑娘|小姐姐",
        "female woman girl lady gal she feminine",
    ),
    "male": (
        "男(?:孩子?|生|性|人|士|仔|宝宝?)?(?:的?名字?)?|汉子|爷们儿?|小哥哥",
        "male man boy guy dude gentleman he masculine",
    ),
    UNISEX: (
        "男女(?:通用|皆可|都有|都可以|都能用|都行)|中性(?:的?名字?)",
        "unisex gender_neutral gender-neutral",
    ),
    "positive": (
        "好评|正面(?:评[价论])?|正向|积极|褒义|在?夸(?:奖|人|你们?|我们?)?|表扬|称赞",
        "positive praise compliment",
    ),
    "negative": (
        "差评|负评|负面(?:评[价论])?|负向|消极|贬义|在?(?:骂人?|吐槽|抱怨|投诉|批评)|反话|讽刺|阴阳怪气",
        "negative complaint criticism sarcasm sarcastic",
    ),
    NEUTRAL: ("中评|中立|中性(?:评[价论])?", "neutral lukewarm"),
    MIXED: ("褒贬不一|有褒有贬|好坏参半|有好有坏", "mixed"),
    GENDER.name: ("人名|名字|姓名", "name person's_name"),
    SENTIMENT.name: ("评论|评价", "review comment"),
}
_CHOICES: Final = {
    choice: compiled(rf"(?:{chinese})的?|{whole_words(english)}")
    for choice, (chinese, english) in _NAMED.items()
}
_OF_REVIEWS: Final = r"(?:good|bad) (?:review|one)"
_LABEL: Final = (
    r"(?:一?[个条位]|an? )?(?:(?:girl|boy|man|woman)'?s name|"
    + _OF_REVIEWS
    + "|"
    + "|".join(pattern.pattern for pattern in _CHOICES.values())
    + r")(?: name| review| one)?"
)
_DENIAL: Final = (
    r"(?:你|又|这次|这个|这条|完全|好像)*(?:[猜搞弄说判看]?(?:断)?[错反]了?|不对|不准|唔啱|非也"
    # Straight before a label, these deny that label: 不是好评.
    rf"|(?:不是的?|唔系|不)(?={PARTICLE}|{PAUSE}|$))|"
    r"(?:(?:that's|thats|that is|you're|youre|you are|this is|it's|you got it|you guessed) )?"
    + whole_words("no nope nah wrong incorrect not_right not_correct not_quite actually sorry")
)
_AGREEMENT: Final = compiled(
    r"(?:(?:你|这次)?(?:[猜说答]得?[对中]了?|对的?了?|没错|正确|是的)"
    r"|(?:(?:that's|thats|you're|youre|you are) )?(?:right|correct)|yes|yep|exactly|spot on"
    rf"|you got it(?: right)?)(?:{END}(?:谢谢|thanks))?{END}"
)
_PRONOUN: Final = (
    any_of(
        "他 她 它 ta 佢 我 人家 这 这个 这条 这句 这句话 这人 这个人 这个名字 这名字"
        " 这条评论 这条评价 那 那个 那条"
        " 刚才那个 刚才那条 刚刚那个 上一个 上一条 上面那个 上面那条"
    )
    + "|我的?(?:朋友|同事|同学|儿子|女儿|老公|老婆)|"
    + whole_words(
        "he she it i they this that this_one that_one this_name that_name this_review that_review"
        " the_last_one my_friend hes shes its im thats"
    )
)
_NUMBERS: Final = "一二三四五六七八九十"
_ORDINALS: Final = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_PLACE: Final = (
    rf"(?:第|#|no\.? ?|number |item |the )?(?P<place>\d{{1,2}}|[{_NUMBERS}]|{'|'.join(_ORDINALS)})"
    r"(?:[个条号行]| one)?"
)
_REALLY: Final = (
    "(?:其实|明明|应该|分明|明显|当然|确实|就|才|actually |really |clearly |definitely )*+"
)
_IS: Final = (
    rf"{_REALLY}(?:是|系|算是?|为|属于|改成|改为|(?<=应该)|(?<=明明)"
    rf"|'s |'m |is |was |am |are |should be |should have been |meant ){_REALLY}"
)
_IS_NOT: Final = r"(?:才?不是|不算|唔系|(?:'s |is |'m )?not |isn'?t )"
_OPENS: Final = rf"(?:(?P<denial>{_DENIAL}){PARTICLE}*{PAUSE}*){{0,3}}"
_WHO: Final = rf"(?:(?P<pronoun>{_PRONOUN})|{_PLACE}|(?P<subject>[^,]{{1,30}}?))??[\s:]*"
_NOT_THAT: Final = rf"{_IS_NOT}(?P<denied>{_LABEL})"
_STATEMENT: Final = compiled(
    rf"{_OPENS}{_WHO}(?:{_NOT_THAT}{PARTICLE}*{PAUSE}*(?:but |而)?(?:{_PRONOUN})?\s*)?"
    rf"(?:(?P<copula>{_IS})?(?P<label>{_LABEL}))?"
    rf"(?:{PAUSE}*(?:{_IS_NOT}{_LABEL}|才对|好吗|好不好|actually|though|lol))?(?P<end>{END})"
)
_ONLY_DENIAL: Final = compiled(rf"(?:(?:{_DENIAL}){END}){{1,3}}")


@dataclass(frozen=True)
class Spoken:
    """What a message says about an earlier answer."""

    choice: str
    """A verdict, a task, `RIGHT`, or `WRONG` if it does not say what is right."""
    subject: str | None = None
    """The text that it is about, if it names one."""
    place: int | None = None
    """The item of a list that it is about, from 1."""
    bare: bool = False
    """Whether it is a label alone, which could be a new review: 差评."""


def _choice(label: str) -> str:
    if re.search(_OF_REVIEWS, label):
        return SENTIMENT.labels["good" in label]
    label = re.sub("'?s name", "", label)
    # The longest match tells 男女通用 from 男, and a verdict comes before its noun: 女性名字.
    found = [(match, choice) for choice, p in _CHOICES.items() if (match := p.search(label))]
    return min(found, key=lambda pair: (pair[0].start(), -pair[0].end()))[1]


def _place(written: str) -> int:
    if written.isdecimal():
        return int(written)
    return 1 + (_NUMBERS.index(written) if written in _NUMBERS else _ORDINALS.index(written))


def spoken_correction(text: str) -> Spoken | None:
    """Read a message as a correction, if the whole of it is one."""
    if len(text) > _LONGEST:
        return None
    folded = fold(text)
    if _AGREEMENT.fullmatch(folded):
        return Spoken(RIGHT)
    if _ONLY_DENIAL.fullmatch(folded):
        return Spoken(WRONG)
    said = _STATEMENT.fullmatch(folded)
    if not said or not (said["label"] or said["denied"]):
        return None
    if "?" in said["end"] and not said["denial"]:
        return None
    if said["subject"] and not (said["copula"] or said["denied"]):
        return None  # 必须差评, "nice guy"
    if said["label"]:
        choice = _choice(said["label"])
    else:  # A name that is not a man's is a woman's, but a review has several other verdicts.
        choice = dict(zip(GENDER.labels, GENDER.labels[::-1], strict=True)).get(
            _choice(said["denied"]), WRONG
        )
    subject = text[said.start("subject") : said.end("subject")].strip() if said["subject"] else None
    framed = any(said[part] for part in ("denial", "pronoun", "place", "copula", "denied"))
    return Spoken(choice, subject, _place(said["place"]) if said["place"] else None, not framed)
