"""Names as they are written, the world's names, and the speed of Latin-script ones."""

from dataclasses import replace

import numpy as np
from nameparser import parse

import classifier
from benchmarks import peers
from benchmarks.reporting import seconds, table
from benchmarks.speed import one_core
from classifier import Hints
from classifier.catalogue import shipped_file
from classifier.tasks import GENDER, with_features
from tests import written_names
from training.spellings import census_surnames

WORLD_SETS = ["ja_kanji", "ja_kana", "ko", "cyrillic", "ar", "th", "hi", "athletes", "legislators"]


def balanced(labels, truth):
    return f"{100 * (truth == labels).groupby(truth).mean().mean():.1f}"


def world(corpora):
    model, rows = classifier.shipped("gender"), []
    for name in WORLD_SETS:
        dev = corpora.table(f"names/dev_world/{name}")
        countries = Hints(countries=[code or None for code in dev.country])
        answers = [model.predict(dev.name, hints).labels for hints in (Hints(), countries)]
        parsed = model.predict([parse(text).given for text in dev.name], given_names=True).labels
        taken = np.mean([classifier.read_message(text).task == "gender" for text in dev.name])
        figures = [balanced(labels, dev.gender) for labels in (*answers, parsed)]
        rows.append([name, f"{len(dev):,}", *figures, f"{100 * taken:.1f}"])
    header = ["Set", "Names", "Alone", "With the country", "Cut by nameparser", "Taken for names"]
    return table(header, rows)


def written(_corpora):
    model, rows = classifier.shipped("gender"), []
    for source, cases in written_names.cases().groupby("source", sort=False):
        right = np.mean(model.predict(cases.text).labels == cases.label)
        rows.append([source, len(cases), f"{100 * right:.1f}"])
    return table(["Hard cases", "Names", "Right"], rows)


def speed(corpora):
    random = np.random.default_rng(0)
    given = corpora.table("names/train/world_nomquamgender").name.str.title().drop_duplicates()
    surnames = census_surnames()
    family = random.choice(surnames.index.str.title(), len(given), p=surnames / surnames.sum())
    look_up, rows = peers.gender_guesser(False), []

    def with_parser(names):
        return look_up([parse(name).given or name for name in names])

    for kind, texts, peer, guess, most in (
        ("First names", given.tolist(), "gender-guesser", look_up, None),
        (
            "Full names",
            (given + " " + family).tolist(),
            "nameparser + gender-guesser",
            with_parser,
            5_000,
        ),
    ):
        rates = []
        for version in 2, 1:
            # A model of its own each time, so that its index is built while it is timed.
            model = classifier.load(shipped_file(GENDER))
            model = replace(model, task=with_features(GENDER, version))
            rates.append(len(texts) / seconds(lambda: model.predict(texts).labels, 1))
        theirs = len(texts[:most]) / seconds(lambda: guess(texts[:most]))
        ours, first = rates
        rows.append(
            [
                kind,
                f"{ours:,.0f}",
                f"{ours / first:.1f}x",
                peer,
                f"{theirs:,.0f}",
                f"{ours / theirs:.2f}x",
            ]
        )
    header = ["Distinct", "Ours, per second", "To version 1", "Peer", "Peer, per second", "Ratio"]
    return table(header, rows)


def run(corpora, _teacher):
    with one_core():  # First, while nothing is cached.
        yield "names speed", speed(corpora)
    for part in world, written:
        yield f"names {part.__name__}", part(corpora)
