"""Accuracy on the dev sets, beside the peers. `unknown` counts as wrong."""

from functools import cache

import numpy as np
import pandas as pd

import classifier
from benchmarks import peers
from benchmarks.reporting import table
from classifier import deep
from classifier.prevalence import Prevalence
from training.gender import han_names

NAME_SETS = ["hanzi_full", "pinyin_full", "world_full"]


def labels_of(model, **options):
    return lambda texts: model.predict(texts, **options).labels


def score(guess, texts, truth):
    return f"{100 * np.mean(np.array(guess(list(texts))) == np.array(truth)):.1f}"


def names(corpora):
    counted = han_names(corpora, 1, 0).melt("name", var_name="label")
    counted = counted.loc[counted.index.repeat(counted.value.round().astype(int))]
    bayes = classifier.train(
        "gender", counted.name, counted.label, engine="naive-bayes", given_names=True
    )
    ours, rows = labels_of(classifier.shipped("gender")), []
    for name in NAME_SETS:
        dev, han = corpora.table(f"names/dev/{name}"), name == "hanzi_full"
        guessers = [
            ours,
            han and labels_of(bayes),
            han and peers.ngender,
            not han and peers.gender_guesser(name == "pinyin_full"),
        ]
        rows.append(
            [name, *(score(guess, dev.name, dev.gender) if guess else "–" for guess in guessers)]
        )
    train, dev = (corpora.table(f"names/{split}/sofasofa") for split in ("train", "dev"))
    own = [
        classifier.train("gender", train.name, train.gender, engine=e, given_names=True)
        for e in ("linear", "naive-bayes")
    ]
    scores = [score(labels_of(model, given_names=True), dev.name, dev.gender) for model in own]
    rows.append(
        [
            "sofasofa, trained on its train split alone",
            *scores,
            score(peers.ngender, "王" + dev.name, dev.gender),
            "–",
        ]
    )
    return table(["Names", "`linear`", "`naive-bayes`", "ngender", "gender-guesser"], rows)


@cache
def polar(corpora, split):
    return corpora.reviews(split).query("target != 0.5")


def bayes_by_language(train):
    """One model would take the language itself for evidence."""
    models = {
        english: classifier.train("sentiment", rows.text, rows.label, engine="naive-bayes")
        for english, rows in train.groupby(train.source.str.startswith("en"))
    }
    return lambda texts: [models[not deep.is_chinese(text)].guess(text).label for text in texts]


def reviews(corpora):
    train, dev, model = (
        polar(corpora, "train"),
        polar(corpora, "dev"),
        classifier.shipped("sentiment"),
    )
    encode, english = deep.load_encoder(), dev.source.str.startswith("en")
    guessers = {
        "`linear`": (labels_of(model), dev),
        "`deep`": (labels_of(deep.with_second_opinion(model, lambda: encode)), dev),
        "`naive-bayes`": (bayes_by_language(train), dev),
        "fastText": (peers.FastText.trained(corpora), dev),
        "SnowNLP": (peers.snownlp, dev[~english]),
        "VADER": (peers.vader, dev[english]),
    }
    found = pd.DataFrame(
        {
            name: 100 * (rows.label == guess(rows.text.tolist())).groupby(rows.source).mean()
            for name, (guess, rows) in guessers.items()
        }
    )
    for prefix in "zh_", "en_":
        found.loc[f"**mean of {prefix}\\***"] = found[found.index.str.startswith(prefix)].mean()
    rows = [
        [name, *("–" if np.isnan(value) else f"{value:.1f}" for value in values)]
        for name, values in found.iterrows()
    ]
    return table(["Reviews", *found.columns], rows)


def honesty(corpora):
    dev, rows = polar(corpora, "dev"), []
    sets = {
        name: ("gender", *corpora.table(f"names/dev/{name}").T.to_numpy()) for name in NAME_SETS
    }
    for prefix in "zh", "en":
        chosen = dev[dev.source.str.startswith(prefix + "_")]
        sets[f"{prefix}_\\* reviews"] = "sentiment", chosen.text, chosen.label
    sets["all reviews"] = "sentiment", dev.text, dev.label
    for name, (task, texts, labels) in sets.items():
        result = classifier.evaluate(classifier.shipped(task), list(texts), list(labels))
        rows.append(
            [
                name,
                f"{result.calibration_error:.3f}",
                f"{result.sure_share:.1%}",
                f"{result.sure_accuracy:.1%}",
            ]
        )
    neutral = classifier.shipped("sentiment").predict(
        corpora.reviews("dev").query("target == 0.5").text
    )
    rows.append(["three-star reviews", "–", f"{neutral.sure.mean():.1%}", "–"])
    return table(["Set", "Calibration error", "`sure` answers", "Of those, right"], rows)


def routing(corpora):
    texts = polar(corpora, "dev").text
    sets = {
        "names": (
            pd.concat([corpora.table(f"names/dev/{name}").name for name in NAME_SETS]),
            "gender",
        ),
        "reviews": (texts, "sentiment"),
        "reviews of up to 8 characters": (texts[texts.str.len() <= 8], "sentiment"),
        "chatter": (corpora.table("chatter/dev").text, "none"),
    }

    def routes(messages):
        return [classifier.read_message(text).task for text in messages]

    return table(
        ["Messages", "Routed right"], [[name, score(routes, *case)] for name, case in sets.items()]
    )


def shares(corpora, draws=200):
    random, rows = np.random.default_rng(0), []
    for name in NAME_SETS[:2]:
        dev = corpora.table(f"names/dev/{name}")
        found = classifier.shipped("gender").predict(dev.name)
        sides = [np.flatnonzero(dev.gender == label) for label in classifier.GENDER.labels]
        for size in 100, 1_000, 10_000:
            cells = []
            for female in 0.1, 0.5, 0.9:
                results = []
                for _ in range(draws):
                    counts = round(size * female), round(size * (1 - female))
                    drawn = np.concatenate(
                        [random.choice(side, n) for side, n in zip(sides, counts, strict=True)]
                    )
                    (prevalence := Prevalence()).add(found.where(drawn))
                    share = prevalence.share()
                    results.append((share.low <= 1 - female <= share.high, share.high - share.low))
                covered, width = np.mean(results, axis=0)
                cells.append(f"{covered:.0%} (±{50 * width:.1f})")
            rows.append([name, f"{size:,}", *cells])
    return table(["Set", "Names", "10% female", "50% female", "90% female"], rows)


def run(corpora, _teacher):
    for part in names, reviews, honesty, routing, shares:
        yield f"accuracy {part.__name__}", part(corpora)
