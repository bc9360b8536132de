"""Reads the corpora folder (its layout is in docs/model-card.md)."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

_TARGETS = {"negative": 0.0, "neutral": 0.5, "positive": 1.0}
# Some English sources come tokenised ("does n't", "it 's"); people do not type like that.
_SPLIT_CONTRACTION = re.compile(r" (n) ?('t)\b| ()('(?:s|ve|re|ll|d|m))\b")


@dataclass(frozen=True)
class Corpora:
    """The folder that holds `reviews/`, `names/` and `chatter/`."""

    root: Path

    def table(self, name: str) -> pd.DataFrame:
        """One file, such as `names/dev/hanzi_full`. "Nan" and "NA" stay names."""
        return pd.read_csv(self.root / f"{name}.csv.gz", keep_default_na=False)

    def reviews(self, split: str) -> pd.DataFrame:
        """Every review of a split: `text`, `source`, and `target` (0, 0.5 or 1)."""
        files = sorted((self.root / "reviews" / split).glob("*.csv.gz"))
        sources = [file.name.removesuffix(".csv.gz") for file in files]
        rows = pd.concat(
            [self.table(f"reviews/{split}/{name}").assign(source=name) for name in sources],
            ignore_index=True,
        )
        if split == "train":
            rows["text"] = [_SPLIT_CONTRACTION.sub(r"\1\2\4", text) for text in rows.text]
        return rows.assign(target=rows.label.map(_TARGETS))
