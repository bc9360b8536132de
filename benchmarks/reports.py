"""Reports on files of reviews: false claims, planted changes found, time and memory."""

import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

import classifier
from benchmarks.reporting import table
from benchmarks.speed import CAICAI, process, zh_reviews
from bot.reports.reviews.findings import findings_of
from bot.reports.reviews.tally import Tally
from classifier.topics import find_topics, named

POOL = 2_000
FILES = 200
PLANTED_FILES = 50
SHAPES = [(300, 3, 2), (1_000, 6, 4), (2_000, 12, 8)]
"""Reviews, months and branches."""
USUAL, RAISED = 0.04, 0.15


def answered(corpora):
    """Real takeaway reviews, with the models' verdicts and complaints."""
    rows = corpora.table("reviews/dev/zh_takeaway").drop_duplicates("text").head(POOL)
    texts = rows.text.tolist()
    found = pd.DataFrame({"verdict": classifier.shipped("sentiment").predict(texts).verdicts})
    found["complaints"] = list(map(named, find_topics(texts).complaints))
    return found[found.verdict != "unknown"].reset_index(drop=True)


def findings(random, pool, shape, planted=None):
    """Of a file with random months and branches. `planted` marks where delivery is worse."""
    size, months, branches = shape
    month, branch = random.integers(months, size=size), random.integers(branches, size=size)
    rows = random.choice(len(pool), size, replace=size > len(pool))
    if planted:
        late = pool.complaints.map(lambda topics: "delivery" in topics).to_numpy()
        is_late = random.random(size) < np.where(planted(month, branch), RAISED, USUAL)
        rows = np.where(
            is_late, *(random.choice(np.flatnonzero(own), size) for own in (late, ~late))
        )
    cells = pool.iloc[rows].groupby([month, branch])
    return findings_of(
        Tally(f"{m:02}", f"B{b}", Counter(own.verdict), Counter(own.complaints.sum()))
        for (m, b), own in cells
    )


def claims(random, pool, shape):
    def rate(files, planted, is_found):
        return np.mean([is_found(findings(random, pool, shape, planted)) for _ in range(files)])

    def has_change(found):
        return any(own.measure == "delivery" and not own.group for own in found.changes)

    def has_branch(found):
        return any((own.measure, own.group) == ("delivery", "B0") for own in found.outliers)

    months = shape[1]
    return [
        *shape,
        f"{rate(FILES, None, lambda found: bool(found.changes or found.outliers)):.1%}",
        f"{rate(PLANTED_FILES, lambda month, _: month >= 2 * months // 3, has_change):.0%}",
        f"{rate(PLANTED_FILES, lambda month, _: month == months // 2, has_change):.0%}",
        f"{rate(PLANTED_FILES, lambda _, branch: branch == 0, has_branch):.0%}",
    ]


def timed(corpora, size, *options):
    random, texts = np.random.default_rng(0), zh_reviews(corpora, size)
    days = np.datetime64("2024-01-01") + random.integers(365, size=size)
    columns = {"评论时间": days, "门店": random.choice(list("ABCDEFGH"), size), "评论内容": texts}
    with tempfile.TemporaryDirectory() as scratch:
        source, target, page = (Path(scratch) / name for name in ("in.csv", "out.xlsx", "r.html"))
        pd.DataFrame(columns).assign(评分=random.integers(1, 6, size)).to_csv(source, index=False)
        time, memory = process(
            [*CAICAI, "label", source, "-o", target, "--report", page, *options], 1
        )
    length = np.mean(list(map(len, texts)))
    return [" ".join([f"{size:,}", *options]), f"{length:.0f}", f"{time:.0f}", f"{memory:.0f}"]


def run(corpora, *_):
    random, pool = np.random.default_rng(0), answered(corpora)
    header = ["Reviews", "Months", "Branches", "Any claim, when shuffled"]
    header += ["A rise in the last third", "A rise in one month", "A bad branch"]
    yield "reports claims", table(header, [claims(random, pool, shape) for shape in SHAPES])
    runs = [(1_000,), (10_000,), (100_000,), (10_000, "--fast"), (100_000, "--fast")]
    rows = [timed(corpora, *own) for own in runs]
    yield "reports speed", table(["Reviews", "Mean characters", "Seconds", "MB"], rows)
