"""A name with Han, kana or Hangul in it, reduced to its title and its name proper."""

import re
from dataclasses import dataclass
from typing import Final

from classifier.characters import fold
from classifier.names.lexicon import lexicon
from classifier.names.scripts import HAN, HAS_UNSPACED, UNSPACED, WORD, spelling
from classifier.names.spellings import Use, look_up, unspaced

MAX_LENGTH: Final = 100
"""Longer texts are not read as names."""

_TITLES: Final = {
    fold(title): side
    for side, titles in {
        -1: "女士 小姐 太太 夫人 阿姨 大妈 大姐 大嫂 大娘 大婶 奶奶 姥姥 外婆 姑娘 姑姑 姑妈 舅妈"
        " 妈妈 姐姐 妹妹 婆婆 伯母 师母 师娘 师姐 师妹 学姐 学妹 嫂子 婶婶 美女 老板娘 姐 姨 婶"
        " 嫂 여사 여사님 언니 누나",
        1: "先生 叔叔 大叔 大爷 大哥 大伯 爷爷 姥爷 外公 舅舅 爸爸 哥哥 弟弟 伯伯 老弟 师兄 师弟"
        " 学长 学弟 帅哥 公子 少爷 哥 叔 爷 くん 오빠",
        0: "老师 教师 导师 讲师 教授 教练 博士 硕士 博士后 博士生 硕士生 研究生 院士 研究员"
        " 辅导员 同学 医生 医师 药师 大夫 护士 护士长 律师 法官 警官 记者 编辑 主编 作者 通讯员"
        " 导演 主播 会计 会计师 工程师 设计师 分析师 建筑师 师傅 经理 总监 总裁 主管 主任 助理"
        " 秘书 秘书长 顾问 专员 老板 同志 书记 主席 委员 代表 董事 董事长 理事长 校长 院长 所长"
        " 局长 处长 科长 部长 厅长 司长 省长 市长 县长 区长 镇长 乡长 村长 厂长 店长 站长 行长"
        " 会长 社长 队长 组长 班长 课长 馆长 团长 营长 连长 排长 政委 将军 前辈 老人 小朋友 司机"
        " 总编 主持人 总 氏 等人 等 さん さま ちゃん 様 씨 님 선생 선생님 교수 교수님 박사 사장"
        " 사장님 대표 대표님 과장 부장 팀장",
    }.items()
    for title in titles.split()
}
_SIDES: Final = {Use.WOMANS_TITLE: -1, Use.MANS_TITLE: 1}
_BEFORE_A_JOB: Final = (
    "副 总 高级 资深 首席 常务 执行 名誉 特聘 客座 助理 实习 主治 主任 产品 项目 销售 市场 技术"
    " 财务 人事 行政 运营 客户 部门 区域 软件 党委 支部 本报 本刊 特约 责任 通讯"
)
_ANY_TITLE: Final = "|".join(sorted(_TITLES, key=len, reverse=True))
_JOB: Final = f"(?:{'|'.join(_BEFORE_A_JOB.split())})*(?:{_ANY_TITLE})"
_TITLES_AFTER: Final = re.compile(f"(.*?)((?:{_JOB})+)")
_JOB_BEFORE: Final = re.compile(f"({_JOB})(.{{2,3}})")
_TITLE: Final = re.compile(_ANY_TITLE)
_SHORT_JOBS: Final = "工董局处队导某"  # Only after a bare surname: 王工, 张某.
_NO_PERSON: Final = (
    "用户 网友 游客 顾客 买家 卖家 会员 客服 管理员 匿名 佚名 无名 无名氏 未知 不详 保密 暂无"
    " 没有 空白 测试 填写 未填 不填 提供 命名 设置 实名 注销 删除 待定 待填 待补充 缺失 默认 其他"
    " 其它 姓名 名字 昵称 本人 某某 某人 路人 路人甲 透露 公司 集团 大学 学院 学校 中学 小学 医院"
    " 银行 中心 协会 学会 委员会 基金会 研究所 研究院 实验室 工作室 办公室 出版社 杂志社 新华社"
    " 编辑部 编委会 课题组 项目组 工作组 专家组 协作组 调研组 编写组 小组 团队 联盟 政府 评论员"
    " 旗舰店 专卖店 本刊 本报 本报讯 株式会社 名無し 익명"
)
_BODIES: Final = "委部组局厅处科院所室会社店厂"  # These end the name of a body, if it is long.
_NO_PERSON_ENDING: Final = re.compile(
    rf".*(?:{'|'.join(map(fold, _NO_PERSON.split()))})|[无空略]|.{{3,}}[{_BODIES}]"
)
ENDINGS: Final = [
    *(word[-2:] for word in (*_TITLES, *map(fold, _NO_PERSON.split()))),
    *_SHORT_JOBS,
    *"无空略",
]
"""How a name of up to three characters ends, if it is more than a name."""

_ASIDE: Final = re.compile(r"[(\[【「“\"<][^)\]】」”\">]*[)\]】」”\">]?")
_RUN: Final = re.compile(f"[{UNSPACED}]+")
_DOT: Final = re.compile(r"[·•‧・∙.=]")
_ALL_HAN: Final = re.compile(f"[{HAN}]+")
_LONGEST_FOREIGN: Final = 7
_ALPHABETIC_WORD: Final = re.compile(rf"[^\W\d_{UNSPACED}]{{2}}")


@dataclass(frozen=True)
class Written:
    """One name: characters that may still hold a surname, or else words of another script."""

    characters: str = ""
    words: str = ""
    is_given: bool = False
    """Whether the surname is known to be gone."""
    surname_size: int = 0
    """How many characters stand before a space, if any do."""
    title: int = 0
    """-1 for a woman's title, 1 for a man's."""


def _without_titles(run: str) -> tuple[slice, str]:
    """Where the name lies in a folded run, and the titles around it."""
    if len(run) == 2 and run[1] in _SHORT_JOBS and run[0] in lexicon().han_surnames:
        return slice(1), ""
    if found := _TITLES_AFTER.fullmatch(run):
        return slice(len(found[1])), found[2]
    found = _JOB_BEFORE.fullmatch(run)
    if found and len(found[1]) > 1 and found[2][0] in lexicon().han_surnames:
        return slice(len(found[1]), None), found[1]
    return slice(None), ""


def _foreign_given(name: str) -> int:
    """The size of the foreign given name that a name in Chinese characters opens with; else 0."""
    table, folded = unspaced(), spelling(name)
    sizes = range(min(len(name), _LONGEST_FOREIGN), 1, -1)
    return next((n for n in sizes if table.columns["foreign"][table.entry(folded[:n])]), 0)


def parse(text: str, given_names: bool | None) -> Written:
    """Drop titles, brackets and ornaments, and pick the script that carries the given name."""
    if len(text) > MAX_LENGTH:
        return Written()
    folded = fold(text)
    outside = _ASIDE.sub(lambda aside: " " * len(aside[0]), folded)
    runs: list[range] = []
    asides: list[range] = []
    sides, no_person = set(), False
    for run in _RUN.finditer(folded):
        own, titles = (slice(None), "") if given_names else _without_titles(run[0])
        sides |= {_TITLES[title] for title in _TITLE.findall(titles)}
        if _NO_PERSON_ENDING.fullmatch(run[0][own]) or _NO_PERSON_ENDING.fullmatch(run[0]):
            no_person |= outside[run.start()] != " "
        elif place := range(*run.span())[own]:
            (asides if outside[run.start()] == " " else runs).append(place)
    words = HAS_UNSPACED.sub(" ", text)
    if opening := WORD.match(text.lstrip()):  # Ms 王
        sides.add(_SIDES.get(look_up(spelling(opening[0])).use, 0))
    title = sum(sides)
    has_words = bool(_ALPHABETIC_WORD.search(outside))
    if no_person and not runs:
        return Written()
    if asides and not runs and (not has_words or sum(map(len, asides)) > 1):
        runs = asides
    pieces = [text[run.start : run.stop] for run in runs]
    name = "".join(pieces)
    if len(name) <= 1 and has_words:
        return Written(words=words, is_given=bool(name), title=title)  # Alice 王
    if not name:
        return Written()
    # A foreign name leads with the given name: 玛丽·居里, 哈利波特.
    if len(runs) > 1 and _DOT.search(folded, runs[0].stop, runs[1].start):
        return Written(pieces[0], is_given=True, title=title)
    if len(name) > 3 and _ALL_HAN.fullmatch(name) and (size := _foreign_given(name)):
        return Written(name[:size], is_given=True, title=title)
    if len(pieces) > 1 and len(pieces[0]) > 1 and len(pieces[1]) > 2 and _is_chinese(pieces[0]):
        return Written(pieces[0], title=title)  # What follows is a department or a place.
    return Written(name, surname_size=len(pieces[0]) * (len(pieces) == 2), title=title)


def _is_chinese(name: str) -> bool:
    """Whether characters look like a whole Chinese name, and not like a Japanese surname."""
    folded = spelling(name)
    is_surname = folded in lexicon().han_surnames or unspaced().share_of("surname", folded) > 0
    return len(name) <= 3 and folded[0] in lexicon().han_surnames and not is_surname
