"""Speed of the library and of the command line, on one core, beside the peers."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np
import pandas as pd

import classifier
from benchmarks import peers
from benchmarks.reporting import seconds, table
from training.corpora import SOCIAL

CAICAI = [sys.executable, "-m", "bot"]
# A child's peak memory counts its parent's, so a small process stands between.
_MEASURE = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss /"
    " 1024)"
)


def process(command, repeats=3):
    """The quickest run's seconds, and its peak memory in MB."""
    wrapped = [sys.executable, "-c", _MEASURE, *map(str, command)]
    return min(tuple(map(float, subprocess.check_output(wrapped).split())) for _ in range(repeats))


@contextmanager
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def han_names(corpora, count):
    """Random surnames on the given names of a training set, so that few repeat."""
    random, surnames = np.random.default_rng(0), corpora.table("names/surnames")
    given = corpora.table("names/train/sofasofa").name
    given = given[given.str.fullmatch("[\u4e00-\u9fa0]+")].to_numpy(object)
    family = random.choice(
        surnames.surname.to_numpy(object), count, p=surnames.freq / surnames.freq.sum()
    )
    return (family + random.choice(given, count)).tolist()


def zh_reviews(corpora, count):
    """Reviews, not posts. None repeats until they run out, since the encoder remembers."""
    rows = corpora.reviews("train")
    texts = rows.text[rows.source.str.startswith("zh") & ~rows.source.isin(SOCIAL)]
    return np.resize(texts.drop_duplicates().sample(frac=1, random_state=0), count).tolist()


def library(corpora):
    gender, sentiment = (classifier.shipped(task, fast=True) for task in ("gender", "sentiment"))
    reviews, dev = zh_reviews(corpora, 100_000), corpora.reviews("train")
    english = dev[dev.source.str.startswith("en")].text.tolist()
    latin = corpora.table("names/train/world_nomquamgender").name.str.title() + " Meyer"
    fasttext, rows = peers.FastText.trained(corpora), []
    for name, model, texts, peer, guess, most in (
        ("Chinese reviews, `--fast`", sentiment, reviews, "fastText", fasttext, None),
        ("Chinese reviews, `--fast`", sentiment, reviews, "SnowNLP", peers.snownlp, 300),
        ("English reviews, `--fast`", sentiment, english, "fastText", fasttext, None),
        ("English reviews, `--fast`", sentiment, english, "VADER", peers.vader, 5_000),
        ("Hanzi names", gender, han_names(corpora, 500_000), "ngender", peers.ngender, None),
        (
            "Western names",
            gender,
            latin.tolist(),
            "gender-guesser",
            peers.gender_guesser(False),
            None,
        ),
    ):
        ours = len(texts) / seconds(lambda: model.predict(texts).labels)
        theirs = len(texts[:most]) / seconds(lambda: guess(texts[:most]))
        rows.append(
            [
                name,
                f"{np.mean(list(map(len, texts))):.0f}",
                f"{ours:,.0f}",
                peer,
                f"{theirs:,.0f}",
                f"{ours / theirs:,.2f}x",
            ]
        )
    return table(
        ["Batch", "Characters each", "Ours, per second", "Peer", "Peer, per second", "Ratio"], rows
    )


def one_text(corpora):
    """Each text is timed once, since the encoder remembers."""
    dev, rows = corpora.reviews("dev").drop_duplicates("text"), []
    reviews = dev.text[dev.source.str.startswith("zh")].sample(2_000, random_state=0).tolist()
    gender, sentiment = (classifier.shipped(task) for task in ("gender", "sentiment"))
    for name, model, texts in (
        ("A Hanzi name", gender, han_names(corpora, 2_000)),
        ("A Western name", gender, corpora.table("names/dev/world_full").name.tolist()),
        ("A Chinese review", sentiment, reviews),
        ("An English review", sentiment, dev.text[dev.source.str.startswith("en")].tolist()),
        ("A Chinese review, `--fast`", sentiment.fast(), reviews),
    ):
        guesses, routes = (
            [1000 * seconds(lambda: call(text), 1) for text in texts]
            for call in (model.guess, classifier.read_message)
        )
        figures = np.median(guesses), np.percentile(guesses, 99), np.median(routes)
        rows.append([name, *(f"{figure:.2f}" for figure in figures)])
    return table(["One text", "`guess`, median ms", "p99", "Routing, median ms"], rows)


def cold_start(_corpora):
    snownlp = "from snownlp import SnowNLP; print(SnowNLP('味道不错').sentiments)"
    commands = {
        "`caicai guess 王芳`": [*CAICAI, "guess", "王芳"],
        "`caicai guess 味道不错`": [*CAICAI, "guess", "味道不错"],
        "`caicai guess --fast 味道不错`": [*CAICAI, "guess", "--fast", "味道不错"],
        "SnowNLP, one review": [sys.executable, "-c", snownlp],
        "ngender, one name": [sys.executable, "-c", "import ngender; print(ngender.guess('王芳'))"],
    }
    rows = [
        [name, f"{time:.2f}", f"{memory:.0f}"]
        for name, command in commands.items()
        for time, memory in [process(command)]
    ]
    return table(["From cold", "Seconds", "MB"], rows)


def files(corpora):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder) / "in.csv", Path(folder) / "out.csv"
        label = [*CAICAI, "label", "--fast", source, "-o", target]
        for kind, heading, peer, texts in (
            ("reviews, `--fast`", "review", "fastText", zh_reviews(corpora, 300_000)),
            ("names", "name", "ngender", han_names(corpora, 2_000_000)),
        ):
            frame = pd.DataFrame({heading: texts}).rename_axis("id")
            frame.to_csv(source)
            script = [sys.executable, "-m", "benchmarks.peer_script", peer, source, target]
            turns = [(process(label, 1), process(script, 1)) for _ in range(5)]
            ours, theirs = map(min, zip(*turns, strict=True))
            for _ in range(9):
                frame.to_csv(source, mode="a", header=False)
            cells = [
                f"{time:.1f} s, {memory:.0f} MB"
                for time, memory in (ours, theirs, process(label, 1))
            ]
            rows.append(
                [f"{len(texts):,} {kind}", *cells[:2], f"{theirs[0] / ours[0]:.2f}x", cells[2]]
            )
    return table(
        ["CSV to CSV", "`caicai label`", "pandas + peer", "Ratio", "Ours at ten times the rows"],
        rows,
    )


def encoder_files(corpora):
    """The dev sets' reviews: the linear model is surer of those it was fitted on, and asks less."""
    dev, rows = corpora.reviews("dev").drop_duplicates("text"), []
    texts = dev.text[dev.source.str.startswith("zh")].sample(5_000, random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder) / "in.csv", Path(folder) / "out.csv"
        texts.to_frame("review").rename_axis("id").to_csv(source)
        label = [*CAICAI, "label", source, "-o", target]
        script = [sys.executable, "-m", "benchmarks.peer_script", "SnowNLP", source, target]
        theirs = process(script, 2)  # It uses one core, however many there are.
        for cores, limit in (len(os.sched_getaffinity(0)), nullcontext), (1, one_core):
            with limit():
                ours = process(label)
            cells = [f"{time:.1f} s, {memory:.0f} MB" for time, memory in (ours, theirs)]
            rows.append([cores, *cells, f"{theirs[0] / ours[0]:.2f}x"])
    return table(["Cores", "`caicai label`", "pandas + SnowNLP", "Ratio"], rows)


def run(corpora, _teacher):
    yield "speed encoder_files", encoder_files(corpora)
    with one_core():
        for part in library, one_text, cold_start, files:
            yield f"speed {part.__name__}", part(corpora)
