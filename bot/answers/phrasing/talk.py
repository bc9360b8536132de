"""Greetings, thanks and questions about the bot."""

from enum import Enum
from typing import Final

from bot.answers.phrasing.patterns import END, any_of, compiled
from classifier import fold

_LONGEST: Final = 60  # Characters. A longer message says more than these.
_YOU: Final = "(?:你们?|您|这个?机器人|猜猜)"


class Talk(Enum):
    """A kind of small talk, with the pattern for a whole message of that kind."""

    PRIVACY = (
        f"{_YOU}?会?(?:不会)?(?:保存|存|记录|收集|泄露)(?:什么|哪些)?(?:我的?)?(?:数据|信息|消息|聊天记录|隐私)吗?"
        "|(?:我的)?(?:数据|隐私)安全吗|(?:怎么|如何)删除(?:我的)?(?:数据|记录)"
        "|(?:do|will) you (?:store|save|keep|collect|share) (?:my )?(?:data|messages|texts)"
        "|what (?:data )?do you (?:store|keep|collect)|is my data safe|how do i delete my data"
    )
    ACCURACY = (
        f"{_YOU}?(?:猜得)?(?:准吗|准不准|准确吗|靠谱吗|的?准确率(?:是|有)?(?:多少|多高|怎么样|高吗)?)"
        f"|{_YOU}?是?(?:怎么|如何|根据什么)(?:猜|判断|知道|算)(?:出来)?的?|为什么|为啥|什么原理"
        "|(?:how )?(?:accurate|reliable) (?:are you|is this|is it)|are you (?:sure|accurate)|why"
        "|how (?:do|did) you (?:know|guess|work|decide)(?: that)?|how does (?:this|it) work"
    )
    ABOUT = (
        f"{_YOU}(?:是谁(?:开发|做|写)?的?|是什么|是啥|叫什么(?:名字)?|叫啥|是(?:机器人|真人|人|ai)吗|几岁了?|多大了?"
        "|是?[男女][的生]?(?:还是|是)[男女][的生]?|是[男女][的生]吗)"
        f"|(?:{_YOU}|这个?)?(?:都|还)?(?:是|能|会|可以)?(?:做|干|帮我做)些?(?:什么|啥|嘛)用?的?"
        f"|{_YOU}(?:都|还)?会些?(?:什么|啥)"
        f"|(?:{_YOU}|这个?)?有(?:什么|啥|哪些)(?:功能|用)"
        f"|(?:{_YOU}|这个?)?(?:要|该)?(?:怎么|怎样|如何|咋|点)(?:用|玩|使用|开始)|这是(?:什么|啥)"
        "|帮助|帮帮我|使用说明|菜单|开始|介绍一?下(?:你?自己)?"
        "|(?:你?支持|能读)(?:英文|哪些语言|什么语言|什么文件)吗?"
        "|(?:who|what) (?:are|r) (?:you|u)|what(?:'s| is) (?:this(?: bot)?(?: for)?|your name)"
        "|who (?:made|built|created) you"
        "|what (?:else )?(?:can|do) (?:you|u|i) do(?: here)?|what does this(?: bot)? do"
        "|help(?: me)?"
        "|how (?:do i|to|can i) (?:use|start)(?: (?:this(?: bot)?|you|it))?|menu|start"
        "|are you (?:an? )?(?:bot|robot|human|real|ai)"
        "|are you (?:an? )?(?:boy|girl|man|woman|male|female)(?: or .{3,10})?"
        "|(?:do|can) you (?:speak|read|understand) (?:english|chinese)|can you help(?: me)?"
    )
    COMPLAINT = (
        f"{_YOU}(?:怎么|也)?(?:好|真|太|很|这么|有点|真是?)?(?:笨|傻|蠢|菜|不准|不行|没用)了?"
        "|(?:垃圾|笨|傻)机器人|(?:bad|stupid|dumb|useless) bot"
        "|you(?:'re| are) (?:so )?(?:stupid|dumb|useless|bad)|you suck"
    )
    THANKS = (
        "(?:非常|太|十分)?(?:谢谢|多谢|感谢|谢|唔该|辛苦)(?:你|您|晒)?了?|3q"
        f"|{_YOU}(?:好|真|太|很|挺)(?:棒|厉害|聪明|准|牛|可爱|强)的?了?|猜得(?:好|真|很|挺)准"
        "|(?:thanks?|thx|ty)(?: you| u)?(?: (?:a lot|so much|very much))?|cheers|many thanks"
        "|good bot|(?:i )?love you"
        "|you(?:'re| are) (?:so )?(?:great|smart|awesome|amazing|clever|the best)"
    )
    GOODBYE = (
        "再见|拜拜|晚安|回见|下次见|明天见|88"
        "|(?:good ?)?bye(?: bye)?|see (?:you|ya)(?: later)?|good ?night"
    )
    GREETING = (
        "(?:你|您|你们|大家|早上|上午|中午|下午|晚上)好吗?|嗨|哈[喽啰罗]|早安?|午安|早晨|喂|在吗|在不在|在么|有人吗"
        "|吃了吗|最近(?:好吗|怎么样)|新年(?:好|快乐)|测试一?下?"
        "|h+i+|he+y+|hel+o+|hiya|yo|howdy|greetings|good (?:morning|afternoon|evening)|morning"
        "|how (?:are|r) (?:you|u)(?: doing| today)?|how's it going|what'?s up|sup|test(?:ing)?"
        "|(?:is )?any(?:one|body) (?:here|there)|are you there|nice to meet you"
    )
    NOTED = (
        any_of(
            "好的 好吧 好嘞 好滴 收到 明白 明白了 知道了 懂了 了解 原来如此 这样 算了 没事 没事了"
            " ok okay k got_it i_see alright all_right never_mind nevermind noted lol"
        )
        + "|(?:ok(?:ay)?|oh|ah|alright),? (?:cool|great|nice|good|fine|then|sure)"
        + "|[嗯哦噢喔]+|[哈呵嘿嘻]{2,}|(?:ha){2,}h?|h+m+"
    )


_PATTERNS: Final = {kind: compiled(kind.value) for kind in Talk}
_ADDRESS: Final = "(?:猜猜|caicai|机器人|bot|there|请问|everyone|all)"
_ANY: Final = "|".join(f"(?:{kind.value})" for kind in Talk)
# Up to three in a row: 你好，请问怎么用？ The last says what the message is for.
_MESSAGE: Final = compiled(
    rf"(?:(?:{_ANY}|{_ADDRESS}){END}){{0,2}}?(?P<last>{_ANY}){END}(?:{_ADDRESS}{END})?"
)


def small_talk(text: str) -> Talk | None:
    """The kind of talk that a message is, if it is nothing else."""
    found = _MESSAGE.fullmatch(fold(text)) if len(text) <= _LONGEST else None
    if not found:
        return None
    return next(kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(found["last"]))
