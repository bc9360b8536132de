"""Accuracy on the dev sets, beside the peers. `unknown` counts as wrong."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import classifier
from benchmarks import peers
from benchmarks.reporting import table
from classifier.encoder.outputs import TOPICS
from classifier.topics import find_topics
from tests import cases
from tests.cases import negation
from training.gender import han_names

NAME_SETS = ["hanzi_full", "pinyin_full", "world_full"]
TOPIC_SETS = ["en_restaurants", "zh_cosmetics", "zh_restaurants"]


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


def both_models():
    return {
        "Default": classifier.shipped("sentiment"),
        "`--fast`": classifier.shipped("sentiment", fast=True),
    }


def percent_table(title, found):
    rows = [
        [name, *("–" if np.isnan(value) else f"{value:.1f}" for value in values)]
        for name, values in found.iterrows()
    ]
    return table([title, *found.columns], rows)


def with_means(found, prefixes):
    for prefix in prefixes:
        found.loc[f"**mean of {prefix}\\***"] = found[found.index.str.startswith(prefix)].mean()
    return found


def bayes_by_language(train, rows):
    """One model would take the language itself for evidence."""
    labels = pd.Series("", rows.index)
    for language in "zh", "en":
        own, asked = (t[t.source.str.startswith(language)] for t in (train, rows))
        model = classifier.train("sentiment", own.text, own.label, engine="naive-bayes")
        labels[asked.index] = model.predict(asked.text).labels
    return labels


def reviews(corpora):
    train, dev = corpora.fitting_reviews().query("target != 0.5"), polar(corpora, "dev")
    others = polar(corpora, "dev_languages")
    everything = pd.concat([dev, others.assign(source="other/" + others.source)], ignore_index=True)
    english = dev.source.str.startswith("en")
    guessers = {name: (labels_of(model), everything) for name, model in both_models().items()} | {
        "`naive-bayes`": (lambda _texts: bayes_by_language(train, dev), dev),
        "fastText": (peers.FastText.trained(corpora), everything),
        "SnowNLP": (lambda texts: peers.snownlp(map(classifier.fold, texts)), dev[~english]),
        "VADER": (peers.vader, dev[english]),
    }
    found = pd.DataFrame(
        {
            name: 100 * (rows.label == guess(rows.text.tolist())).groupby(rows.source).mean()
            for name, (guess, rows) in guessers.items()
        }
    )
    return percent_table("Reviews", with_means(found, ["zh_", "en_", "other/"]))


def three_way(corpora):
    """A `neutral` or `mixed` verdict counts as neutral, and any other answer as its lean."""
    rows, found = corpora.reviews("dev_three_way"), {}
    for name, model in both_models().items():
        answers = model.predict(rows.text)
        middle = np.isin(answers.verdicts, model.task.middles)
        rows["said"] = np.where(middle, classifier.NEUTRAL, answers.labels)
        found[name] = {
            source: 100 * f1_score(own.label, own.said, labels=own.label.unique(), average="macro")
            for source, own in rows.groupby("source")
        }
    return percent_table("Macro-F1", with_means(pd.DataFrame(found), ["zh_", "en_"]))


def two_sided(corpora):
    rows, found = corpora.table("topics/dev/en_restaurants"), {}
    sides = np.where((rows.complaints != "") & (rows.praise != ""), "faults and praises", "others")
    for name, model in both_models().items():
        mixed = pd.Series(model.predict(rows.text).verdicts == classifier.MIXED)
        found[name] = mixed.groupby(sides).mean()
    return percent_table("Percent called `mixed`", 100 * pd.DataFrame(found))


def hard_cases(_corpora):
    found = {}
    for name, model in both_models().items():
        judged = cases.judged(model, cases.hard_reviews())
        found[name] = {"right": judged.right.mean(), "sure and wrong": judged.misleading.mean()}
    return percent_table(f"Of {len(judged)} hard cases", 100 * pd.DataFrame(found))


def negations(_corpora):
    found = {}
    for name, model in both_models().items():
        judged = cases.judged(model, negation.suite())
        for language, own in judged.groupby("language"):
            found[f"{name}, {language}"] = 1 - own.groupby("kind", sort=False).right.mean()
    return percent_table("Negation: percent failed", 100 * pd.DataFrame(found))


def topic_f1(named, margins):
    """Over pairs of a review and a topic, for the topics that the file has."""
    truth = named.str.get_dummies(";")
    said = pd.DataFrame(margins > 0, columns=TOPICS)[truth.columns]
    return 100 * f1_score(truth.to_numpy().ravel(), said.to_numpy().ravel())


def topics(corpora):
    found = {}
    for source in TOPIC_SETS:
        dev, found[source] = corpora.table(f"topics/dev/{source}"), {}
        for name, fast in ("Default", False), ("`--fast`", True):
            said = find_topics(dev.text.tolist(), fast=fast)
            for side in "complaints", "praise":
                found[source][f"{name}, {side}"] = topic_f1(dev[side], getattr(said, side))
    found = pd.DataFrame(found).T
    found.loc["**mean**"] = found.mean()
    return percent_table("F1", found)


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


def run(corpora, _teacher):
    of_reviews = reviews, three_way, two_sided, hard_cases, negations, topics
    for part in names, *of_reviews, honesty, routing:
        yield f"accuracy {part.__name__}", part(corpora)
