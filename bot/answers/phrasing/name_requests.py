"""Finds the name in a question or an introduction.

People word these in too many ways for a list of frames, but with few words. So those words are
peeled off both ends of a message. What is left is the name, if the peeled words asked for one.
"""

import re
from typing import Final

import classifier
from bot.answers.phrasing.countries import take_country, with_country
from bot.answers.phrasing.patterns import (
    LOOK,
    OPENING,
    PARTICLE,
    PAUSE,
    any_of,
    compiled,
    unquoted,
    whole_words,
)
from bot.answers.phrasing.signatures import name_in_signature
from classifier import GENDER, fold

_LONGEST: Final = 160  # Characters: a few names, and the words around them.

_SEX_ZH: Final = "[男女](?:孩子?|生|性|人|士|宝宝?|仔|名)?|先生|小姐"
_SEX_EN: Final = (
    "male female boy girl man woman guy lady masculine feminine unisex gender sex boys girls"
    " boy's girl's man's woman's guy's"
)
# No name begins or ends with one of these, so they can be peeled wherever they stand.
_SAFE_ZH: Final = any_of(
    "是 系 的 名字 姓名 人名 这个 这名 这人 呢个 这些 性别 什么 哪个 哪种 还是 一般"
    " 通常 听起来 听着 看起来 看着 应该 到底 究竟 比较 大概 可能 分别 适合 用于 属于"
    " 怎么样 如何 取名 起名 称呼 该叫"
)
# These also occur in names, so they are peeled only behind one of the others.
_OTHER_ZH: Final = any_of(
    "不 个 人 名 字 像 偏 更 都 各 会 算 给 用 多 啥 或 或者 定 咪 吗 么 咩 他 她 ta"
    " 这 一点 一些 叫 该 猜 你 我 好 or /"
)
_ENGLISH: Final = (
    "a an the this that it is are be would was what what's whats which no how about of for or and"
    " if whether name names name's named called gender sex usually typically mostly generally more"
    " likely probably most often please he she m f my his her their i i'm im am me call have has"
    " does someone person given first say sound sounds like to one would_you does_the"
    f" {_SEX_EN}"
)
_BEFORE: Final = compiled(
    # Whoever is introduced comes before "is called", in words of any kind.
    r"[^,。]{0,12}?(?:名字?(?:叫做?|是)|叫做?|[取起]名(?:为|叫)?)(?![男女]|先生)"
    r"|(?:[a-z']+ ){0,6}(?:called|named|name is|name's) "
    rf"|{PAUSE}+|{OPENING}|{LOOK}|{_SAFE_ZH}|[我他她][是系]|(?<=是)(?:{_SEX_ZH})"
    rf"|(?:我的?)?(?:朋友|同事|同学|客户)|能(?={LOOK})"
    rf"|(?:[请那猜看再]|(?<=我)[查测])(?=[^是系的呢这]{{2}})"
    rf"|{whole_words(_ENGLISH)}"
)
_STARTS_ASKING: Final = (
    rf"{PAUSE}|{_SAFE_ZH}|呢|像|偏|[男女](?:的(?!性别|名字)|[生孩人性名]|[男女])|男还是女|女还是男"
)
_AFTER: Final = compiled(
    rf"(?={_STARTS_ASKING})(?:{PAUSE}|{PARTICLE}|{OPENING}|{LOOK}|{_SAFE_ZH}|{_SEX_ZH}|{_OTHER_ZH}"
    rf"|{whole_words(_ENGLISH)})++$"
)

_ASKS_FOR_A_GENDER: Final = compiled(
    "性别|[男女].*(?:[男女吗么咩?]|先生)|先生.*[女小]|是不是.?[男女]|(?:名字|姓名|人名)\\s*[:是叫]"
    r"|gender|sex|\w.*name|name(?: is|\s*:)"
    rf"|{whole_words('is or if whether')}.*{whole_words(_SEX_EN + ' he she')}"
)
_MENTIONS_SOMEONE: Final = compiled(
    f"[?呢名叫男猜]|女(?!士)|请问|[我他她][是系]|{LOOK}|{whole_words('about call called named')}"
)
_INTRODUCES: Final = compiled(whole_words("i'm im i_am and this_is"))
_CUE: Final = compiled(
    f"性别|先生|name| or |{whole_words(_SEX_EN)}|{_MENTIONS_SOMEONE.pattern}|{_INTRODUCES.pattern}"
)
_COULD_BE_A_NAME: Final = compiled(r"[\u3400-\u9fff]{2,3}|[a-z]+(?:[ .'-]+[a-z]+)?")
_PRONOUN: Final = compiled(
    "[你您我他她它这]|那个|" + whole_words("you your it they this that the my our his her")
)
# Words that are names too, which their capitals show: "is Guy a boy?", "He Jing?", "A. Smith?".
_CAPITALISED: Final = re.compile(
    r"(?<=[A-Za-z] )(?:An|He|My|To|Guy|Man|Lady)\b"
    r"|\b(?:An|He|My|To|Guy|Man|Lady|[AMF])(?=\.? [A-Z])"
)
_AND: Final = re.compile("[和跟與与及]")


def _is_names(text: str) -> bool:
    return classifier.read_message(text).task == GENDER.name


def _peeled(text: str) -> tuple[str, str]:
    """What is left of a message, and the words that were peeled off it, folded."""
    folded, start = fold(_CAPITALISED.sub(lambda word: "x" * len(word[0]), text)), 0
    while word := _BEFORE.match(folded, start):
        start = word.end()
    after = _AFTER.search(folded, start + 1)
    end = after.start() if after else len(text)
    return unquoted(text[start:end]), f"{folded[:start]} {folded[end:]}"


def _asked_about(text: str) -> str | None:
    if not _CUE.search(fold(text)):  # Most messages end here.
        return None
    name, around = _peeled(text)
    if not name or _PRONOUN.match(fold(name)):
        return None
    parts = _AND.split(name)
    if len(parts) > 1 and all(len(part) > 1 and _is_names(part) for part in parts):
        name = "、".join(parts)
    if _ASKS_FOR_A_GENDER.search(around) and "适合" not in around:
        # Asked in so many words, even a name that is an ordinary word is a name.
        return name if _COULD_BE_A_NAME.fullmatch(fold(name)) or _is_names(name) else None
    introduced = _INTRODUCES.search(around) and not name.islower()  # Not in "I'm happy".
    return name if (introduced or _MENTIONS_SOMEONE.search(around)) and _is_names(name) else None


def find_name(text: str) -> str | None:
    """The name, or names, that a message asks about, with any country that it gives.

    None if the message holds nothing but the name, or asks about none.
    """
    if name := name_in_signature(text):
        return name
    if len(text) > _LONGEST:
        return None
    rest, country = take_country(text)
    if country and (asked := _asked_about(rest)):
        names = classifier.read_message(asked, GENDER.name).items
        return "、".join(with_country(name, country) for name in names)
    if country and classifier.read_message(rest) == classifier.Message(GENDER.name, (rest,)):
        return with_country(rest, country)
    return _asked_about(text)
