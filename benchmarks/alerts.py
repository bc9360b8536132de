"""Which messages alert. Thresholds are set on one row in three, and the table is of the others."""

import numpy as np
import pandas as pd

import classifier
from benchmarks.reporting import table
from bot.watch import reading
from storage.remarks import COMPLAINT, PRAISE
from tests import cases

_SHORT = {"zh": 40, "en": 120}  # Characters: about one chat message.
_MOST = 1_500  # Rows of a set.


def messages(corpora):
    """`set`, `text`, `complains` and `tuning`."""
    reviews = corpora.reviews("dev")
    reviews = reviews[reviews.text.str.len() <= reviews.source.str[:2].map(_SHORT)]
    films = reviews.source.isin(["en_sst2", "zh_books"])
    sets = {
        "Short negative dev reviews: goods, food, hotels": reviews[~films & (reviews.target == 0)],
        "Short negative dev reviews: books, films": reviews[films & (reviews.target == 0)],
        "Short positive dev reviews": reviews[reviews.target == 1],
        "`chatter/dev`": corpora.table("chatter/dev"),
    }
    parts = []
    for name, rows in sets.items():
        texts = rows.text.sample(min(len(rows), _MOST), random_state=0, ignore_index=True)
        known = {"set": name, "complains": "negative" in name, "tuning": texts.index % 3 == 0}
        parts.append(pd.DataFrame({"text": texts} | known))
    talk = cases.shop_talk()
    return pd.concat([talk.assign(set="Shop talk: " + talk.kind), *parts], ignore_index=True)


def _verdicts(model, texts):
    found = (reading.read(model, model, text, None) for text in texts)
    return pd.Series([own and own.verdict for own in found], texts.index)


def _print_thresholds(model, rows):
    odds = reading.complaint_evidence(model.encoder.read(list(rows.text)))
    steps = np.arange(-2, 3.1, 0.5)
    shares = pd.DataFrame({f"{step:+.1f}": odds > step for step in steps}, rows.index)
    print("Percent of the tuning rows that alert, by threshold:")
    print((100 * shares.groupby(rows.set, sort=False).mean()).round(1).to_string())
    talk = rows.assign(odds=odds)[rows.set.str.startswith("Shop")].sort_values("odds")
    hardest = pd.concat([talk[talk.complains].head(10), talk[~talk.complains].tail(10)])
    print(
        "The hardest of their shop talk:", hardest[["kind", "odds", "text"]].to_string(), sep="\n"
    )


def run(corpora, _teacher):
    model, rows = classifier.shipped(classifier.SENTIMENT), messages(corpora)
    _print_thresholds(model, rows[rows.tuning])
    rows = rows[~rows.tuning]
    verdicts, fast = _verdicts(model, rows.text), _verdicts(model.fast(), rows.text)
    rows = rows.assign(
        alert=verdicts == COMPLAINT, praise=verdicts == PRAISE, fast=fast == COMPLAINT
    )
    shop = rows.set.str.startswith("Shop")
    groups = [
        *rows.groupby("set", sort=False),
        ("**Complaints in shop talk**", rows[shop & rows.complains]),
        ("**The rest of shop talk**", rows[shop & ~rows.complains]),
        ("**All complaints** (target: 85% or more)", rows[rows.complains]),
        ("**All the rest** (target: under 2%)", rows[~rows.complains]),
    ]
    lines = [
        [name, f"{len(own):,}", *(f"{own[c].mean():.1%}" for c in ("alert", "praise", "fast"))]
        for name, own in groups
    ]
    header = ["Messages", "Rows", "Alert", "Count as praise", "Alert without the encoder"]
    yield "alerts", table(header, lines)
