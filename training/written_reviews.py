"""Reads the model-labelled rows in `written/reviews/`."""

import csv
from pathlib import Path

import pandas as pd

from classifier.tasks import EVEN

_FOLDER = Path(__file__).parent / "written" / "reviews"
_TARGETS = {"negative": 0.0, "positive": 1.0}
# Of each file's rows, runs of _RUN are held out, one in _HELD_OUT_EVERY. Neighbours are often a
# pair that differs by a word, and a run keeps most pairs on one side.
_RUN = 6
_HELD_OUT_EVERY = 16


def rows() -> pd.DataFrame:
    """Every row, with the files' columns, `source` (its file), `target` and `held_out`."""
    found = pd.concat(
        pd.read_table(file, quoting=csv.QUOTE_NONE, keep_default_na=False).assign(source=file.stem)
        for file in sorted(_FOLDER.glob("*.tsv"))
    )
    found["held_out"] = found.index // _RUN % _HELD_OUT_EVERY == _HELD_OUT_EVERY // 2
    found["target"] = found.label.map(_TARGETS).fillna(EVEN)
    return found.drop_duplicates("text").reset_index(drop=True)


def fitting_rows() -> pd.DataFrame:
    """The rows that models are fitted on."""
    return rows().query("not held_out")
