"""Sentences put together from the frames in `written/frames.txt`, to teach negation.

Written sentences show that a negation matters, but are too few to show that it reverses any word
at any distance. So each frame is filled with praise and with blame, and comes beside frames that
look like it and reverse nothing.
"""

import re

import numpy as np
import pandas as pd

from training.lists import sections

_ROWS = 8_000  # For each language.
_SLOT = re.compile(r"<([a-z ]+)>")
# "Not terrible" praises less than "not good" blames.
_TARGETS = {(True, True): 0.98, (True, False): 0.03, (False, True): 0.02, (False, False): 0.9}


def rows() -> pd.DataFrame:
    """`text`, `target` and `stance`."""
    random, lists, found = np.random.default_rng(0), sections("frames", phrases=True), []

    def filled(frame: str, language: str, side: str) -> str:
        def choose(slot: re.Match[str]) -> str:
            items = lists[f"{language} {side if slot[1] == 'word' else slot[1]}"]
            return filled(items[random.integers(len(items))].strip("_"), language, side)

        return _SLOT.sub(choose, frame)

    for language in "en", "zh":
        for praise, keeps in (random.random((_ROWS, 2)) < (0.5, 0.42)).tolist():
            frame = "<keeps>" if keeps else "<reverses>"
            text = filled(frame, language, "praise" if praise else "blame")
            found.append((" ".join(text.split()).replace(" ,", ","), _TARGETS[praise, keeps]))
    made = pd.DataFrame(found, columns=["text", "target"]).drop_duplicates("text")
    return made.assign(source="negations", stance="polar")
