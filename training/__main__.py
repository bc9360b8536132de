"""`python -m training CORPORA` rebuilds `classifier/data`. It is seeded."""

import argparse
import time
from pathlib import Path

from classifier import SENTIMENT, clause_topics, shipped
from classifier.characters import DATA
from training import characters, gender, lexicon, router, sentiment, spellings, topics
from training.corpora import Corpora
from training.teacher import CACHE, Teacher


def _names(corpora: Corpora, _teacher: Teacher) -> None:
    (DATA / "names.lexicon").write_bytes(lexicon.build(corpora).to_bytes())
    for table in spellings.alphabetic, spellings.unspaced:
        (DATA / f"{table.__name__}.spellings").write_bytes(table(corpora).to_bytes())
    gender.train(corpora).save(DATA / "gender.model")


def _encoder(corpora: Corpora, teacher: Teacher) -> None:
    from training.encoder import recipe  # Only this step needs PyTorch.

    recipe.train(corpora, teacher.cache, teacher.folder)


def _reviews(corpora: Corpora, teacher: Teacher) -> None:
    sentiment.train(corpora, teacher).save(DATA / "sentiment.model")


def _topics(corpora: Corpora, teacher: Teacher) -> None:
    clause_topics.FILE.write_bytes(topics.train(corpora, teacher))


def _router(corpora: Corpora, _teacher: Teacher) -> None:
    (DATA / "words.dictionary").write_bytes(router.build_dictionary(corpora).to_bytes())
    for model in router.train(corpora, shipped(SENTIMENT, fast=True)):
        model.save(DATA / f"{model.task.name}.model")


def _characters(_corpora: Corpora, _teacher: Teacher) -> None:
    characters.build(DATA / "characters.npz")


# Each step reads what the earlier ones wrote.
_STEPS = {
    "characters": _characters,
    "names": _names,
    "encoder": _encoder,
    "reviews": _reviews,
    "topics": _topics,
    "router": _router,
}


def main() -> None:
    """Run the steps."""
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--cache", type=Path, default=CACHE, help="where checkpoints are kept")
    # Stored models and hashes depend on the character tables, so those are rebuilt only by name.
    parser.add_argument("--only", nargs="+", choices=_STEPS, default=list(_STEPS)[1:])
    options = parser.parse_args()
    for name, step in _STEPS.items():
        if name in options.only:
            start = time.monotonic()
            step(Corpora(options.corpora), Teacher(options.cache))
            print(f"{name}: {time.monotonic() - start:.0f} s")


main()
