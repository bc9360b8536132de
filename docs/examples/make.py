"""Makes the examples in the READMEs and in docs/files.md, by using the real bot.

Run `python -m docs.examples.make`. The bot talks to the tests' loopback server.
"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from docs.examples import takeaway
from tests.botapi.server import Sent, Telegram
from tests.sheets import as_csv
from tests.watching import Shop
from tests.world import World, open_default_store

ROOT = Path(__file__).parents[2]
READMES = {"en": "README.md", "zh-Hans": "README.zh-CN.md"}
ASKED = {
    "en": [
        "is Andrea a boy's name?",
        "I hoped the lamp would be bright, but it isn't",
        "/teach funky positive",
        "This cheese is really funky",
    ],
    "zh-Hans": [
        "王芳是男的还是女的",
        "味道不错，但是送餐太慢",
        "/teach 烂 好评",
        "这家的粥熬得很烂",
    ],
}
OVERHEARD = {
    "en": ["Two dumpling soups, no onion please", "It's been an hour, where is my order?"],
    "zh-Hans": ["两碗牛肉面，不要香菜", "都一个小时了，我的外卖怎么还没到？"],
}
SHOWN_OF_A_REPORT = 3  # Paragraphs.


def shown(message: Sent) -> str:
    """A message with its buttons."""
    buttons = " ".join(f"[{label}]" for row in message.buttons for label, _data in row)
    return f"{message.text}\n{buttons}".strip()


async def examples(world: World, user_id: int, language: str) -> tuple[str, str, str]:
    """A conversation, a report and an alert. The report's chart is saved."""
    user = world.user(user_id, language=language)
    asked = [f"> {text}\n{shown(await user.ask(text))}" for text in ASKED[language]]
    report, chart, _workbook = await user.upload("reviews.csv", as_csv(takeaway.rows(language)))
    (ROOT / f"docs/examples/summary.{language}.png").write_bytes(chart.file[1])

    shop = await Shop(world, -1_001_234_567_000 - user_id, language).watch(user_id)
    alert = (await shop.hear(*OVERHEARD[language], told=user_id))[0]
    talk = "".join(f"> {text}\n" for text in OVERHEARD[language])
    return "\n\n".join(asked), report.text, f"{talk}\n{shown(alert)}"


def fill(page: str, blocks: list[str], after: str = "#") -> None:
    """Replace the content of a page's next blocks of text."""
    before, mark, rest = (ROOT / page).read_text("utf-8").partition(after)
    contents = iter(blocks)
    block = re.compile(r"(?<=```text\n).*?(?=\n```)", re.DOTALL)
    rest = block.sub(lambda _: next(contents), rest, len(blocks))
    (ROOT / page).write_text(before + mark + rest, "utf-8")


async def main(folder: str) -> None:
    """Run a bot on a store of its own, and write what it says into the pages."""
    os.environ |= {
        "CAICAI_DATA_DIR": folder,
        "CAICAI_DATABASE_URL": f"sqlite:///{folder}/caicai.db",
        "CAICAI_SECRET_KEY": "a key for the examples only",
        "CAICAI_HEALTH_PORT": "0",
    }
    async with Telegram().running() as telegram, open_default_store() as store:
        await (world := World(telegram, store)).start()
        for user_id, (language, readme) in enumerate(READMES.items(), 1):
            asked, report, alert = await examples(world, user_id, language)
            fill(readme, [asked, "\n\n".join(report.split("\n\n")[:SHOWN_OF_A_REPORT]), alert])
            if language == "en":
                fill("docs/files.md", [report], after="examples/make.py")
        await world.stop()


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(scratch))
