"""Makes the READMEs' conversation and chart by running the real command.

Run `python docs/examples/make.py`. The reviews are put together at random from the phrases below.
"""

import csv
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
TYPED = ["王芳", "味道不错，但是送餐太慢", "/privacy agree", "子涵", "2"]
PRAISE = (
    "味道很好 分量很足 包装很精美 食材很新鲜 老板态度很好 价格实惠 东西不错 下次还会再点".split()
)
BLAME = "物流太慢了 物流很慢 米饭太硬 汤很咸 包装很差 客服态度很差 东西一般 不会再点了".split()


def caicai(folder: str, *arguments: str, typed: str = "") -> str:
    """Run the command on a store of its own."""
    settings = {
        "CAICAI_DATABASE_URL": f"sqlite:///{folder}/caicai.db",
        "CAICAI_SECRET_KEY": "a key for the examples only",
    }
    command = [sys.executable, "-m", "bot", *arguments]
    return subprocess.check_output(command, input=typed, text=True, env=os.environ | settings)  # noqa: S603


def conversation(folder: str, language: str) -> str:
    """Each typed line, and the message that answers it."""
    replies = (
        caicai(folder, "chat", "--lang", language, typed="\n".join(TYPED))
        .strip()
        .split("\n\n", len(TYPED) - 1)
    )
    return "\n\n".join(f"> {line}\n{reply}" for line, reply in zip(TYPED, replies, strict=True))


def write_reviews(path: Path) -> None:
    """A takeaway's year, in which things get better."""
    chance = random.Random(0)  # noqa: S311
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["日期", "评论"])
        for _ in range(2_000):
            month = chance.randint(1, 12)
            good = chance.random() < 0.45 + month / 35
            sides = [PRAISE if good != (chance.random() < 0.12) else BLAME for _ in range(2)]
            text = "，".join(chance.choices(side, range(9, 1, -1))[0] for side in sides)
            writer.writerow([f"2026-{month:02}-{chance.randint(1, 28):02}", text])


for readme, language in ("README.md", "en"), ("README.zh-CN.md", "zh-Hans"):
    with tempfile.TemporaryDirectory() as scratch:
        page = HERE.parent.parent / readme
        said = conversation(scratch, language)
        before, after = re.split(
            r"(?<=```text\n).*?(?=\n```)", page.read_text("utf-8"), maxsplit=1, flags=re.DOTALL
        )
        page.write_text(before + said + after, "utf-8")
        write_reviews(reviews := Path(scratch) / "reviews.csv")
        caicai(
            scratch, "label", str(reviews), "--report", f"{scratch}/summary.png", "--lang", language
        )
        (HERE / f"summary.{language}.png").write_bytes((Path(scratch) / "summary.png").read_bytes())
