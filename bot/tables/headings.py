"""What a column's heading says about it, in Chinese or English."""

import re
from enum import Enum
from typing import Final

from classifier import fold


class Role(Enum):
    """Each role's pattern matches a whole heading, folded and without spaces or punctuation."""

    GIVEN_NAME = r"(author|customer|student)?(first|given|fore|christian)names?|first|given|名"
    SURNAME = r"(author|customer|student)?((last|family)names?|surnames?)|last|姓|姓氏"
    NAME = (
        r"(full|author|customer|student|person|employee|contact|chinese|english|real)?names?"
        r"|authors?(fullnames?)?|persons?|people|(作者|客户|顾客|学生|员工|用户|会员|联系人|收货人|真实)?(姓名|名字)"
        r"|人名|全名|作者|中文名|英文名|联系人|收货人"
    )
    REVIEW = (
        r"(customer|user|product|buyer)?(reviews?|comments?|feedback)(text|body|content)?|sentences?"
        r"|(用户|客户|顾客|买家|商品|初次)?(评论|评价|点评|评语|留言|反馈|意见)(内容|正文|详情|文本)?"
        r"|短评|影评|书评|初评|句子"
    )
    TEXT = r"texts?|contents?|body|messages?|内容|文本|正文"
    LABEL = (
        r"labels?|class|category|target|y|gender|sex|sentiment|polarity"
        r"|标签|类别|分类|性别|情感|情感倾向|情绪|倾向|评价类型"
    )
    STARS = (
        r"(star|overall|review)?(stars?|ratings?|score)|overall|星级|星数|(用户|商品|总体)?(评分"
        r"|打分)|分数|评级"
    )
    DATE = (
        r"\w{0,10}(date|time|timestamp)|(created|posted|published)(at|on)?|day|\w{0,4}(日期|时间)"
        r"|(publication|pub)?year|(发表|出版)?(年|年份|年度)"
    )
    OTHER = (
        r"(order|user|review|row|product)?(id|no|number)|index|title|\w{0,3}(编号|序号|单号)|标题"
        r"|备注"
    )


TEXT_ROLES: Final = (Role.NAME, Role.GIVEN_NAME, Role.REVIEW, Role.TEXT)
_PATTERNS: Final = {role: re.compile(role.value) for role in Role}
_WEB_OF_SCIENCE: Final = {"AU": Role.NAME, "AF": Role.NAME, "PY": Role.DATE, "TI": Role.OTHER}
"""The tags that head its tab-delimited export. Only in capitals, since Au is a surname."""
_BILINGUAL: Final = re.compile(r"^[A-Za-z]+-(?=[\u4e00-\u9fff]+$)")  # CNKI's Author-作者


def plain(heading: str) -> str:
    """A heading without case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", fold(heading))


def role_of(heading: str) -> Role | None:
    """The role that a heading names. A remark in brackets is passed over."""
    if not heading:
        return None
    if heading in _WEB_OF_SCIENCE:
        return _WEB_OF_SCIENCE[heading]
    bare = plain(re.sub(r"[(（].*[)）]", "", _BILINGUAL.sub("", heading[:60])))
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(bare)), None)
