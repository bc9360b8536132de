"""How people word things. Each table is a kind of message, with its look-alikes."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.answers.messages import find_request, read_message
from bot.answers.phrasing.corrections import Spoken, spoken_correction
from bot.answers.phrasing.countries import country_alone
from bot.answers.phrasing.talk import small_talk


def rows(table):
    """Lines of `message => expected`, in which ⏎ is a line end."""
    lines = (line.strip().replace("⏎", "\n") for line in table.strip().splitlines())
    return [tuple(line.split(" => ")) for line in lines]


def each(table):
    return [text for (line,) in rows(table) for text in line.split(" | ")]


def understood(text, task=None):
    message = read_message(find_request(text, task))
    return message.task, " + ".join(message.items)


@pytest.mark.parametrize(
    ("text", "name"),
    rows("""
    王芳是男的还是女的 => 王芳
    请问赵雨桐是女生吗？ => 赵雨桐
    你好，帮我猜一下 孙浩然 是男是女 => 孙浩然
    黃怡君是男生還是女生啊 => 黃怡君
    陳嘉欣係男定女 => 陳嘉欣
    高兴这个名字一般是男孩名还是女孩名 => 高兴
    “欧阳娜娜”是什么性别 => 欧阳娜娜
    查良镛的性别 => 查良镛
    那英是不是女的 => 那英
    那刘洋呢？ => 刘洋
    猜猜许文博的性别呗 => 许文博
    是男是女：马晓燕 => 马晓燕
    我同事叫吴桂兰，她是女的吗 => 吴桂兰
    我的名字叫郑国庆 => 郑国庆
    我是许文强 => 许文强
    想给宝宝取名梓萱 => 梓萱
    姓名：何秀英 => 何秀英
    帮我看看林志玲 => 林志玲
    猜猜这个名字 周建军 => 周建军
    李沐宸适合男孩吗 => 李沐宸
    王芳和李志强分别是男是女 => 王芳 + 李志强
    你知道陈思是男是女吗 => 陈思
    王亚男是男是女 => 王亚男
    李胜男的性别 => 李胜男
    名字叫雨欣的一般是男生还是女生 => 雨欣
    客户名字是高建国，该叫先生还是女士 => 高建国
    Is Guy more of a boy name or a girl name? => Guy
    Would you say Dana is a girl's name? => Dana
    张曼玉这名字是女孩子的吗 => 张曼玉
    is Wang An male? => Wang An
    He Jing? => He Jing
    man kit leung => man kit leung
    王芳 女士 => 王芳 女士
    Emily是男的还是女的 => Emily
    is Andrea a boy's name? => Andrea
    Is the name Robin male or female => Robin
    can you tell me if Siobhan is a girl => Siobhan
    What's the gender of Chen Jing? => Chen Jing
    please guess the gender of Maria Garcia => Maria Garcia
    Kelly - male or female? => Kelly
    boy or girl: Noah => Noah
    my sister's name is Olivia => Olivia
    I have a colleague named Rajesh => Rajesh
    Hi, I'm Thomas => Thomas
    how about Sophie => Sophie
    Margaret? => Margaret
    Best regards,⏎Jane Doe⏎Sales Manager => Jane Doe
    Peter Miller⏎Acme Ltd⏎peter@example.com⏎+44 20 7946 0000 => Peter Miller
    张丽华 | 销售经理 | 13800000000 => 张丽华
    Andrea (Italy) => Andrea (IT)
    Andrea, Germany => Andrea (DE)
    Andrea 🇮🇹 => Andrea (IT)
    is Jean a man's name in France? => Jean (FR)
    Kim from South Korea => Kim (KR)
    the Italian name Simone => Simone (IT)
    Andrea在意大利是男名吗 => Andrea (IT)
    德国人Andrea => Andrea (DE)
    Andrea 意大利 => Andrea (IT)
    Andrea (IT)⏎Andrea (Germany)⏎王芳 => Andrea (IT) + Andrea (DE) + 王芳
    Smith, Jordan => Smith, Jordan
    1. 王芳 2. 李志强 3. Grace Kelly => 王芳 + 李志强 + Grace Kelly
    ①王芳②李志强 => 王芳 + 李志强
    """),
)
def test_the_name_is_found(text, name):
    assert understood(text) == ("gender", name)


@pytest.mark.parametrize(
    ("text", "review"),
    rows("""
    帮我看看这条评价：包装破了，汤洒了一半 => 包装破了，汤洒了一半
    请问这是好评还是差评？东西还行就是贵 => 东西还行就是贵
    幫我分析一下這則評論「服務很親切」 => 服務很親切
    帮我分析一下味道不错但是太慢 => 味道不错但是太慢
    客人说：再也不来了 => 再也不来了
    评论：很好吃 => 很好吃
    “也就那样吧”是好评还是差评 => 也就那样吧
    等了两个小时，真棒，这算好评吗？ => 等了两个小时，真棒
    Is this review positive or negative? The soup was cold. => The soup was cold.
    can you check this review: "Loved it, but pricey" => Loved it, but pricey
    What's the sentiment of this: never again => never again
    A customer wrote: the zip broke on day two => the zip broke on day two
    The room was tiny. Is this negative? => The room was tiny.
    is "not bad at all" positive? => not bad at all
    很好吃⏎送餐太慢⏎包装很精美⏎再也不买了 => 很好吃 + 送餐太慢 + 包装很精美 + 再也不买了
    帮我看看这些评论：⏎1. 很好吃⏎2. 太咸了 => 很好吃 + 太咸了
    1、味道不错 2、等了1.5小时 3、分量太少 => 味道不错 + 等了1.5小时 + 分量太少
    1) great food 2) rude staff => great food + rude staff
    - Lovely view⏎⏎- Dirty sheets => Lovely view + Dirty sheets
    王芳：很好吃⏎李志强：太难吃了 => 王芳：很好吃 + 李志强：太难吃了
    """),
)
def test_the_review_is_found(text, review):
    assert understood(text) == ("sentiment", review)


@pytest.mark.parametrize(
    "text",
    each("""
    看了评论才买的：很失望 | 看看评论再买吧，质量太差了 | 好评！很好吃 | 差评：送错了
    追评：用了三天就漏水 | 我叫了外卖，一个小时都没到 | 服务员叫王芳，态度特别差
    这个味道适合女生，很喜欢 | 分不清是男款还是女款，太丑了 | 不对，这味道不对，太难吃了
    不对劲，收到就是坏的 | 不是很好吃 | 不错 | 不好 | 必须差评 | 五星好评 | 谢谢，很好吃
    对得起这个价格 | 这是我吃过最难吃的 | 她是个很好的老师 | 你们的东西太差了
    外观：很漂亮⏎物流：太慢了⏎做工：一般 | 房间很干净⏎但是隔音太差
    总体不错，缺点：1.有点贵 2.太重 | no good | not good | wrong size and poor quality
    No, it does not work at all | I'm disappointed | nice guy | Best pizza in town
    好是好，就是太贵 | 可以买东西 | 不错，适合女生 | Is it worth it? No
    Made in China and it shows, awful | The staff were so helpful, thanks
    Read the reviews first, this is junk | Great service!⏎and the food was good too
    """),
)
def test_a_review_that_looks_like_something_else_is_one_whole_review(text):
    assert not spoken_correction(text) or spoken_correction(text).subject
    assert not small_talk(text)
    assert understood(text, "sentiment") == ("sentiment", text)
    assert find_request(text).text == text


@pytest.mark.parametrize(
    ("text", "choice"),
    rows("""
    猜错啦，她是女生 => female
    不对，他是男的 => male
    錯了，是女生啦 => female
    人家明明是妹子 => female
    不是男的，是女的 => female
    是男生不是女生 => male
    她才不是男的 => female
    应该是男孩吧 => male
    不对 女 => female
    这个名字男女都有 => unisex
    不对，这是差评 => negative
    你又搞错了，这明明是好评！ => positive
    这是在骂人 => negative
    这是反话 => negative
    应该算中评 => neutral
    不是差评，是褒贬不一 => mixed
    这是人名 => gender
    no, he's a guy => male
    Nope. She is a woman. => female
    wrong, that's a girl's name => female
    actually I'm a man => male
    it's not positive, it's negative => negative
    No that was a bad review => negative
    should be neutral => neutral
    that's a review => sentiment
    这不是好评 => wrong
    不是好评 => wrong
    不是男的 => female
    不是，男的 => male
    shes a girl => female
    不对不对 => wrong
    that's wrong => wrong
    猜对了！ => right
    yes, thanks => right
    """),
)
def test_a_correction_is_read(text, choice):
    assert spoken_correction(text) == Spoken(choice)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("第二个是差评", Spoken("negative", place=2)),
        ("不对，第3条是好评", Spoken("positive", place=3)),
        ("2 is female", Spoken("female", place=2)),
        ("the third one is a man", Spoken("male", place=3)),
        ("12 男", Spoken("male", place=12)),
        ("不对，子涵是男生", Spoken("male", subject="子涵")),
        ("no, Robin is a girl", Spoken("female", subject="Robin")),
        ("差评", Spoken("negative", bare=True)),
        ("她是女生吗", None),
        ("她是女生？", None),
    ],
)
def test_a_correction_may_say_what_it_is_about(text, expected):
    assert spoken_correction(text) == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    rows("""
    你好呀～ => GREETING
    在吗？ => GREETING
    Hiii there 👋 => GREETING
    good morning, how are you? => GREETING
    謝謝你！ => THANKS
    好的，谢谢 => THANKS
    你真厉害 => THANKS
    thank you so much => THANKS
    你好，请问怎么用？ => ABOUT
    你是男的还是女的 => ABOUT
    你能做什么 => ABOUT
    what can you do? => ABOUT
    are you a bot => ABOUT
    你猜得准吗 => ACCURACY
    how does this work => ACCURACY
    你会保存我的数据吗 => PRIVACY
    你好笨 => COMPLAINT
    晚安 => GOODBYE
    哈哈哈 => NOTED
    got it => NOTED
    """),
)
def test_small_talk_is_known(text, kind):
    assert small_talk(text).name == kind


@pytest.mark.parametrize(
    "text", ["and in Italy?", "what about in Italy", "意大利呢", "那在義大利呢？"]
)
def test_a_follow_up_may_be_just_a_country(text):
    assert country_alone(text) == "IT"


PIECES = [
    *"不 不对 错了 是 女生 这个 你好 哈 帮我 看看 评价 ： ？ ， 1. 2. 叫 (IT) in no 好评".split(),
    " ",
    "\n",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_can_be_read(text):
    small_talk(text), spoken_correction(text), country_alone(text)
    message = read_message(find_request(text))
    assert message.items
    assert all(message.items) or not text.strip()


@pytest.mark.parametrize("piece", [*PIECES, "a ", "hi ", "嗯", "不对，", "你又", "no ", "1"])
def test_no_repeated_word_makes_a_pattern_run_away(piece):
    start = time.process_time()
    for size in 55, 75, 155, 395, 4000:
        text = (piece * size)[:size] + "§"
        small_talk(text), spoken_correction(text), country_alone(text), find_request(text)
    assert time.process_time() - start < 2
