"""Prints the tables, and writes each into its place in docs/benchmarks.md."""

import re
import time
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"


def table(header, rows):
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def publish(name, text):
    """Replace what stands between a table's two marks."""
    page = PAGE.read_text(encoding="utf-8")
    marks = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    if not marks.search(page):
        raise LookupError(f"{PAGE} has no place for {name}")
    PAGE.write_text(
        marks.sub(lambda found: f"{found[1]}{text}\n{found[2]}", page), encoding="utf-8"
    )


def seconds(work, repeats=3):
    """The quickest of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
