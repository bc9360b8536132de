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
        r"(star|overall|reviews?|reviewer|user|customer|comment)?(stars?|ratings?|score|grades?)"
        r"(value)?|overall|rate|(评论|评价)?(星级|星数|星评|评星|星等)|星"
        r"|(用户|买家|商品|总体|整体|综合|总|订单|星级)?(评分|打分)|分数|得分|评级|评价等级|评价分"
    )
    DATE = (
        r"\w{0,16}(date|time|timestamp)|date\w{1,12}|(created|posted|published|submitted)(at|on)?"
        r"|at|day|month|\w{0,6}(日期|时间|时间戳)|月份|年月"
        r"|(publication|pub)?year|(发表|出版)?(年|年份|年度)"
    )
    FOLLOW_UP = (
        r"(用户|买家|客户)?(追评|追加评论|追加评价|补充评论|补充评价|补充点评)(内容|正文)?"
        r"|(followup|additional|appended|append|after)(review|comment)(text|content)?|followup"
    )
    REPLY = (
        r"(商家|卖家|掌柜|店家|店铺|酒店|客服|开发者|官方)?(回复|回覆|回应|解释)(内容)?"
        r"|(seller|owner|developer|merchant|shop|store|business|company|management)?"
        r"(reply|response|answer)(text|content|body|fromownertext|fromowner)?"
    )
    GROUP = (
        r"(branch|store|shop|outlet|restaurant|hotel|business|place|location|product|item|app|book"
        r"|movie|film|course|department|dept|team|journal|venue)(name|title)?|sourcetitle|asin|group"
        r"|(app|appversion|reviewcreated)?version(name)?|(product|store|shop|branch|item|app)id"
        r"|(您?所[属在]的?|评价|点评|消费)?(门店|店铺|分店|商家|商户|餐厅|酒店|商品|产品|菜品|应用|课程|景点|电影|部门|科室|院系|学院|班级"
        r"|期刊)(名称?|标题|编号|id)?|店名|品名|书名|片名|刊名|文献来源|(应用|软件|app)?版本号?|分组|组别"
    )
    SUBGROUP = (
        r"(product)?(sku|model|variant|variation|colou?r|size|brand|type)|city|region|country"
        r"|platform|channel|source|device|field|(商品|产品)?(规格|型号|款式|颜色|尺码|品牌|品类|类目|属性)"
        r"|颜色分类|房型|城市|地区|区域|省份|国家|平台|渠道|来源|机型|(所[属在]|工作)?(单位|机构)|专业|学科|职位|岗位|职称"
    )
    ID = (
        r"(order|user|review|reviewer|comment|customer)(id|no|number)|id|doi|(user|nick|reviewer)name"
        r"|user|reviewer|\w{0,3}(编号|单号)|(评论|评价|用户|订单)id|(用户|买家|会员)(名|名称|昵称)?|昵称"
    )
    TITLE = r"(review|article|document)?title|(评论|评价)?标题|题名|篇名"
    OTHER = r"row(id|no|number)|product(no|number)|no|number|index|\w{0,3}序号|备注"


TEXT_ROLES: Final = (Role.NAME, Role.GIVEN_NAME, Role.REVIEW, Role.TEXT)
_PATTERNS: Final = {role: re.compile(role.value) for role in Role}
_WEB_OF_SCIENCE: Final = {
    "AU": Role.NAME,
    "AF": Role.NAME,
    "PY": Role.DATE,
    "TI": Role.TITLE,
    "SO": Role.GROUP,
}
"""The tags that head its tab-delimited export. Only in capitals, since Au is a surname."""
_LEAD: Final = re.compile(r"^(?:[A-Za-z]+-|\d{1,2}[、.．] ?)(?=[\u4e00-\u9fff]+$)")
"""What stands before the heading itself: in CNKI's Author-作者, or a questionnaire's 1、部门."""


def plain(heading: str) -> str:
    """A heading without case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", fold(heading))


def role_of(heading: str) -> Role | None:
    """The role that a heading names. A remark in brackets is passed over."""
    if not heading:
        return None
    if heading in _WEB_OF_SCIENCE:
        return _WEB_OF_SCIENCE[heading]
    bare = plain(re.sub(r"[(（].*[)）]", "", _LEAD.sub("", heading[:60])))
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(bare)), None)
