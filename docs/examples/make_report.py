"""Makes the report in docs/files.md by running the real command.

Run `python docs/examples/make_report.py`. The reviews are put together at random from the sentences
below. Delivery gets worse in May, and one branch's staff are rude throughout.
"""

import csv
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PRAISE = [
    "The noodles were delicious.",
    "Really tasty dumplings.",
    "Generous portions.",
    "Good value for the price.",
    "The staff were friendly.",
    "It arrived quickly and still hot.",
]
LATE = ["Delivery took over an hour.", "The driver was very late.", "My order arrived late again."]
RUDE = [
    "The cashier was rude to us.",
    "Staff ignored us.",
    "The manager was unhelpful on the phone.",
]
BLAND = ["The soup was bland.", "The rice was dry and tasteless.", "Far too salty."]
RARE = ["I want a refund, half of it was missing.", "I was sick all night after the prawns."]


def review(chance: random.Random, month: int, branch: str) -> tuple[int, str]:
    """A rating and a text."""
    rates = [0.18 if month >= 5 else 0.04, 0.2 if branch == "Harbour" else 0.04, 0.06, 0.004]
    kinds = zip((LATE, RUDE, BLAND, RARE), rates, strict=True)
    faults = [chance.choice(kind) for kind, rate in kinds if chance.random() < rate]
    if faults:
        return chance.randint(1, 2), " ".join(faults)
    is_silent = chance.random() < 0.15
    text = "No comment provided" if is_silent else " ".join(chance.sample(PRAISE, 2))
    return chance.randint(4, 5), text


with tempfile.TemporaryDirectory() as scratch:
    source, report, lots = Path(scratch) / "in.csv", Path(scratch) / "r.txt", random.Random(0)  # noqa: S311
    with source.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Order ID", "Date", "Branch", "Rating", "Review"])
        for number in range(1_500):
            when, where = lots.randint(1, 6), lots.choice(["Harbour", "Old Town", "Campus"])
            day = f"2026-{when:02}-{lots.randint(1, 28):02}"
            writer.writerow([f"A{number}", day, where, *review(lots, when, where)])
    command = [sys.executable, "-m", "bot", "label", source, "--report", report, "--lang", "en"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)  # noqa: S603
    start = re.split(r"(?<=”\n)\n", report.read_text("utf-8"), maxsplit=1)[0]

page = Path(__file__).parent.parent / "files.md"
block = re.compile(r"(?<=make_report.py`:\n\n```text\n).*?(?=```)", re.DOTALL)
page.write_text(block.sub(lambda _: start, page.read_text("utf-8")), "utf-8")
