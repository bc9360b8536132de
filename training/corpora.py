"""Reads the corpora folder (its layout is in docs/model-card.md)."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

KEPT_OUT = (
    "zh_eprstmt_train", "zh_meituan_food", "zh_steam", "en_alexa", "en_cr", "en_vader_amazon",
)  # fmt: skip
"""Training sources that no shipped model is fitted on, to set "sure" on and to score on."""
SOCIAL = (
    "zh_chat_sentiment", "zh_nlpcc_weibo", "zh_smp2020", "zh_weibo2018", "zh_bank_comments",
    "zh_car_forum", "en_goemotions", "en_tweets_kaggle", "en_vader_tweets",
)  # fmt: skip
"""Posts, not reviews: a sad post is no complaint."""
_TOPIC_DEV_SOURCES = ("zh_asap_sample",)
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

    def fitting_reviews(self) -> pd.DataFrame:
        """The training reviews that any model may be fitted on."""
        rows = self.reviews("train")
        return self.apart(rows[~rows.source.isin([*KEPT_OUT, *_TOPIC_DEV_SOURCES])])

    def kept_out(self) -> pd.DataFrame:
        """The reviews of the sources that are kept out."""
        rows = self.reviews("train")
        return rows[rows.source.isin(KEPT_OUT)]

    def apart(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows less those that open as a text that is scored on does: sources overlap."""
        scored = [self.kept_out().text]
        scored += [pd.read_csv(file).text.dropna() for file in self._scored_files()]
        return rows[~_openings(rows.text).isin(set(_openings(pd.concat(scored))))]

    def _scored_files(self) -> list[Path]:
        patterns = ("reviews/dev*/*.csv.gz", "topics/dev/*.csv.gz", "chatter/dev.csv.gz")
        return [file for pattern in patterns for file in self.root.glob(pattern)]


def _openings(texts: "pd.Series[str]") -> "pd.Series[str]":
    """The first 30 letters of each text, by which the corpora's own splits were kept apart."""
    return texts.map(lambda text: re.sub(r"\W", "", text.lower())[:30] or text)
