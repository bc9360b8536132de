"""Clauses, phrases and words, on which the encoder teaches the linear model what each means."""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd

from classifier.encoder.runtime import TOKENIZER_FILE
from training import dictionary

_CLAUSE_BREAK = re.compile(r"[，。！？；,.!?;~～…\n]+|(?<=[\u4e00-\u9fff])\s+(?=[\u4e00-\u9fff])")
FILM_SOURCES = ("en_sst2_train", "en_rt_polarity", "en_sst_neutral")
_CHINESE_CLAUSES, _ENGLISH_CLAUSES = 2_500, 2_500  # From each source.
_PHRASES = 45_000


def phrases(rows: pd.DataFrame, count: int, shortest: int, longest: int) -> list[str]:
    """Runs of words from English film reviews, whose wording is the richest."""
    random, found = np.random.default_rng(0), []
    sentences = rows.text[rows.source.isin(FILM_SOURCES)]
    for words in sentences.sample(count, replace=True, random_state=0).str.split():
        size = int(random.integers(shortest, longest + 1))
        start = random.integers(max(1, len(words) - size + 1))
        found.append(" ".join(words[start : start + size]))
    return found


def clauses(rows: pd.DataFrame, shortest: int, longest: int, per_source: int) -> list[str]:
    """Some distinct clauses of each source, with a length in this range."""
    found = rows.assign(text=rows.text.map(_CLAUSE_BREAK.split)).explode("text")
    found["text"] = found.text.str.strip()
    found = found[found.text.str.len().between(shortest, longest)]
    found = found.sample(frac=1, random_state=0).drop_duplicates("text")
    return list(found.groupby("source").head(per_source).text)


def chinese(rows: pd.DataFrame) -> list[str]:
    """Clauses of the rows, and the dictionary's adjectives, idioms and common words."""
    words = dictionary.entries()
    common = words.tag.isin(["v", "vn", "n", "d", "b"]) & (words.frequency >= 200)
    telling = words.tag.isin(["a", "ad", "an", "i", "l", "z"]) & (words.frequency >= 8)
    words = words[(common | telling) & (words.word.str.len() > 1)]
    return sorted({*clauses(rows, 2, 20, _CHINESE_CLAUSES), *words.word})


def latin(rows: pd.DataFrame, encoder_folder: Path) -> list[str]:
    """Pieces of the English rows, and the encoder's whole words in every Latin-script language."""
    config = json.loads(gzip.decompress((encoder_folder / TOKENIZER_FILE).read_bytes()))
    pieces = (piece for piece, _ in config["model"]["vocab"])
    whole = [piece[1:] for piece in pieces if re.fullmatch("▁[a-z\u00df-\u024f]{3,}", piece)]
    uses = rows.text.str.lower().str.findall("[a-z]{3,}").explode().value_counts()
    used = {*uses.index[uses > 1], *phrases(rows, _PHRASES, 1, 6)}
    return sorted({*whole, *used, *clauses(rows, 3, 120, _ENGLISH_CLAUSES)})
