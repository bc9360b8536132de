"""Weak topic labels for star-labelled reviews, from the cue words in `written/topics.txt`.

No corpus that people labelled has advertisements, accounts or installation, but the star-labelled
ones raise them in thousands of wordings.
"""

import re

import numpy as np
import pandas as pd

from training.lists import sections

_ONE_SUBJECT = 45  # Characters (thrice that in Latin) in which a review seldom changes sides.
_LIKELY = 0.85
_WEIGHT = 0.3  # Beside 1 for people's labels.


def with_topics(rows: pd.DataFrame) -> pd.DataFrame:
    """A short review raises, on its own side, the topics whose cues it holds.

    A review is taken not to raise, on the other side, a topic with no cue. The rest is left open.
    """
    text = rows.text.str.lower()
    short = text.str.len() <= _ONE_SUBJECT * np.where(text.map(str.isascii), 3, 1)
    columns = {}
    for topic, cues in sections("topics", phrases=True).items():
        signs = (rf"\b{re.escape(cue)}" if cue.isascii() else cue for cue in cues)
        cued = text.str.contains("|".join(signs))
        for side, own in ("complaints", rows.target == 0), ("praise", rows.target == 1):
            columns[f"{side} {topic}"] = np.select(
                [cued & own & short, ~cued & ~own], [_LIKELY, 0], np.nan
            ).astype(np.float32)
    return rows.assign(**columns, **{"topic weight": _WEIGHT})
