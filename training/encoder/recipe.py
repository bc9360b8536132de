"""The whole run: a stage on the corpora, then one that mixes the written rows in."""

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
_FIRST_SHARE = 0.64  # Of the corpus rows. The second stage draws on the rest.
_SECOND_ROWS = 80_000  # Enough that the written rows do not take over.
_FROZEN_LAYERS = 3  # In the second stage. It saves a sixth of the time.
# Each stage's shares of the full rates, at some shares of its length.
_FIRST_PACE = (0, 0.05, 1), (0, 1, 0.57)
_SECOND_PACE = (0, 0.03, 0.3, 1), (0, 0.75, 0.7, 0)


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

    first = rows.sample(frac=_FIRST_SHARE, random_state=0)
    Trainer(network).run(first, tokenizer, _FIRST_PACE, cache / "corpora.pt")
    network.freeze_below(_FROZEN_LAYERS)
    rest = rows.drop(first.index).sample(_SECOND_ROWS, random_state=0)
    second = pd.concat([rest, translated, written])
    Trainer(network).run(second, tokenizer, _SECOND_PACE, cache / "written.pt")
    export(network, tokenizer, folder)
