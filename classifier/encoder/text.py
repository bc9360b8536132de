"""The form in which the encoder sees a text, in training and in use."""

import re
from typing import Final

from classifier.characters import fold
from classifier.names.scripts import HAN

_NOISE: Final = re.compile(r"https?://[!-~]+|www\.[!-~]+|(?<!\w)@\w+|[\0\ud800-\udfff]", re.ASCII)
_HAN_RUN: Final = re.compile(f"[{HAN}]+")
_STRETCH: Final = re.compile(r"(\D)\1{3,}")


def normalise(text: str) -> str:
    """Lower case and simplified Han, without links and mentions; `soooooo` becomes `sooo`.

    Accents stay, unlike in `fold`: the encoder's vocabulary has them.
    """
    text = _NOISE.sub(" ", text).lower().replace("’", "'")
    return _STRETCH.sub(r"\1\1\1", _HAN_RUN.sub(lambda run: fold(run[0]), text)).strip()
