"""The whole run: two stages on the corpora, then two that mix the written rows in."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
import torch

from classifier.atomic import replacing
from training.corpora import Corpora
from training.encoder import aspects, hard_cases, phrases, reviews, translations, vocabulary
from training.encoder.export import export
from training.encoder.finetune import Trainer
from training.encoder.network import Network
from training.encoder.targets import targets
from training.weights import row_weights

_ASPECT_ROWS = 5_500  # At most, from each source.
_CHATTER_ROWS = 6_000
# Corpus rows for each stage, sized for about two hours of one core. The mixed stages have enough
# that the written rows do not take over.
_WHOLE_ROWS, _UPPER_ROWS, _MIXED_ROWS = 40_000, 85_000, 72_000
_FROZEN_LAYERS = 4  # After the first stage. It saves a fifth of the time.
# Each stage's shares of the full rates, at some shares of its length.
_WHOLE_PACE = (0, 0.25, 1), (0, 1, 0.93)
_UPPER_PACE = (0, 0.02, 1), (0, 1, 0.75)
_MIXED_PACE = (0, 0.02, 0.3, 1), (0, 0.8, 0.75, 0)
_LAST_PACE = (0, 0.05, 0.2, 1), (0, 0.5, 0.5, 0)
_LAST_WRITTEN = 0.55  # The share of the written rows that the last stage sees again.


def _kept(file: Path, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """A table from the cache, or made and put there."""
    if not file.exists():
        with replacing(file) as scratch:
            make().to_csv(scratch, index=False)
    return pd.read_csv(file, keep_default_na=False, na_values=[""], dtype={"text": str})


def corpus_rows(corpora: Corpora) -> pd.DataFrame:
    """The rows that are drawn from the corpora, with their targets."""
    labelled = corpora.fitting_reviews()
    labelled["weight"] = row_weights(labelled)
    topical = corpora.apart(aspects.rows(corpora)).sample(frac=1, random_state=0)
    # Complaints are the rarer side, so they go first.
    topical = topical.sort_values("lean", na_position="first", kind="stable")
    chatter = corpora.apart(corpora.table("chatter/train")).text
    parts = [
        topical.groupby("source").head(_ASPECT_ROWS),
        reviews.chatter(chatter.sample(_CHATTER_ROWS, random_state=0)),
        phrases.rows(labelled),
        reviews.rows(labelled),
    ]
    return targets(pd.concat(parts))


def train(corpora: Corpora, cache: Path, folder: Path) -> None:
    """Write the encoder into `folder`. After a kill, it goes on from the checkpoints in `cache`."""
    torch.manual_seed(0)
    cache.mkdir(parents=True, exist_ok=True)
    rows = _kept(cache / "rows.csv", lambda: corpus_rows(corpora))
    translated = _kept(cache / "translations.csv", lambda: translations.rows(rows))
    written = targets(hard_cases.rows(corpora))
    tokenizer, pieces = vocabulary.prune(pd.concat([rows, translated, written]).text)
    network = Network(pieces)

    first = rows.sample(_WHOLE_ROWS, random_state=0)
    Trainer(network).run(first, tokenizer, _WHOLE_PACE, cache / "whole.pt")
    network.freeze_below(_FROZEN_LAYERS)
    rest = rows.drop(first.index).sample(_UPPER_ROWS + 2 * _MIXED_ROWS, random_state=0)
    upper, third, last = rest[:_UPPER_ROWS], rest[_UPPER_ROWS:-_MIXED_ROWS], rest[-_MIXED_ROWS:]
    again = written.sample(frac=_LAST_WRITTEN, random_state=0)
    for name, parts, pace in (
        ("upper", [upper], _UPPER_PACE),
        ("written", [third, translated, written], _MIXED_PACE),
        ("last", [last, translated, again], _LAST_PACE),
    ):
        Trainer(network).run(pd.concat(parts), tokenizer, pace, cache / f"{name}.pt")
    export(network, tokenizer, folder)
