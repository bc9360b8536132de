"""What corrections gain on a source that the base model never saw, and what they cost elsewhere."""

import numpy as np
import pandas as pd

from benchmarks.reporting import table
from classifier import Examples, shipped
from training import gender

SIZES = [10, 30, 100, 300]
DRAWS = 3


def replay(base, rows, size, noise, seed):
    """Teach `size` rows, a third of them corrections. Returns the model and the rows left over.

    The rows come in random order, and the taught ones are the first wrong and right answers.
    Every row up to the last one taught is kept out of the test, or it would be short of hard rows.
    """
    random = np.random.default_rng(seed)
    rows = rows.iloc[random.permutation(len(rows))].reset_index(drop=True)
    wrong = base.predict(rows.text).labels != rows.label
    pool = rows.iloc[: len(rows) * 2 // 3]
    taught = pd.concat(
        [pool[wrong[: len(pool)]].head(size // 3), pool[~wrong[: len(pool)]].head(size - size // 3)]
    )
    second = (taught.label == base.task.labels[1]) ^ (random.random(len(taught)) < noise)
    labels = [base.task.labels[side] for side in second.tolist()]
    layer = base.learn(Examples.labelled(base.task, taught.text.tolist(), labels))
    return base.with_layer(layer), rows.iloc[taught.index.max() + 1 :]


def accuracy(model, rows):
    """The mean over the rows' sources."""
    return 100 * (rows.label == model.predict(rows.text).labels).groupby(rows.source).mean().mean()


def change(base, rows, elsewhere, size, noise):
    """The base's accuracy on the source, and the points gained there and elsewhere."""
    found = []
    for seed in range(DRAWS):
        model, rest = replay(base, rows, size, noise, seed)
        before = accuracy(base, rest := rest.head(5000))
        found.append(
            (
                before,
                accuracy(model, rest) - before,
                accuracy(model, elsewhere) - accuracy(base, elsewhere),
            )
        )
    return np.mean(found, axis=0)


def review_cases(corpora):
    """The shipped model, on those of the sources kept out that are large enough."""
    rows, dev = (t[t.target != 0.5] for t in (corpora.kept_out(), corpora.reviews("dev")))
    for source, own in rows.drop_duplicates("text").groupby("source"):
        if len(own) > 4 * max(SIZES):
            yield source, shipped("sentiment"), own, dev


def name_cases(corpora):
    def names(path):
        rows = corpora.table(f"names/{path}")
        return pd.DataFrame({"text": rows.name, "label": rows.gender, "source": path})

    recipe = gender.Recipe(rare=0, rare_pinyin=0)
    elsewhere = pd.concat(
        [names(f"dev/{s}_full") for s in ("hanzi", "pinyin", "world")], ignore_index=True
    )
    rare = names("train/sofasofa")
    yield (
        "Rare Hanzi names (sofasofa)",
        gender.train(corpora, recipe),
        rare.assign(text="王" + rare.text),
        elsewhere,
    )
    world = corpora.table("names/train/world_nomquamgender").query(
        "p_female < 0.1 or p_female > 0.9"
    )
    labels = np.where(world.p_female > 0.5, "female", "male")
    world = pd.DataFrame({"text": world.name + " Smith", "label": labels, "source": "world"})
    recipe = gender.Recipe(world=0, world_pinyin=0, sounds_prior=0, births=1)
    yield "The world's names", gender.train(corpora, recipe), world, elsewhere


def _curve(cases):
    rows = []
    for size in SIZES:
        cells = [
            np.mean([change(*case[1:], size, noise) for case in cases], axis=0)
            for noise in (0, 0.2)
        ]
        rows.append([size, *(f"{value:+.1f}" for cell in cells for value in cell[1:])])
    return table(
        [
            "Rows taught",
            "Gain there",
            "Elsewhere",
            "Gain, a fifth wrong",
            "Elsewhere, a fifth wrong",
        ],
        rows,
    )


def run(corpora, _teacher):
    reviews = list(review_cases(corpora))
    each = {name: change(*case, 300, 0) for name, *case in reviews}
    each["**mean**"] = np.mean(list(each.values()), axis=0)
    rows = [
        [name, f"{before:.1f}", f"{gain:+.1f}", f"{cost:+.1f}"]
        for name, (before, gain, cost) in each.items()
    ]
    yield "learning by source", table(["Source left out", "Base", "Gain there", "Elsewhere"], rows)
    yield "learning reviews", _curve(reviews)
    yield (
        "learning names",
        "\n\n".join(f"{case[0]}:\n\n{_curve([case])}" for case in name_cases(corpora)),
    )
