"""The `deep` extra: a pretrained encoder's second opinion on reviews."""

import importlib.util
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.characters import DATA, Floats
from classifier.engines.linear import Linear
from classifier.errors import EncoderError
from classifier.keytable import Arrays
from classifier.model import Model
from classifier.tasks import SENTIMENT

ENCODER: Final = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SIGNATURE_TEXT: Final = "这句话用来核对编码器。 This sentence checks the encoder."
DOUBT: Final = 2.5
"""The size of linear score below which the encoder is asked."""
_KNOWN_LANGUAGE: Final = 0.6  # The share of known units from which the linear score counts.

Encode = Callable[[Sequence[str]], NDArray[np.float32]]


@dataclass(frozen=True)
class Head:
    """A logistic head on the encoder's vectors, and how it is blended with the linear score."""

    weights: NDArray[np.float32]
    bias: float
    blend: NDArray[np.float32]
    """Factors for the linear score and the head's: a row for Chinese, one for other text."""
    signature: NDArray[np.float32]
    """The encoder's vector for `SIGNATURE_TEXT`, by which to recognise it."""

    def to_bytes(self) -> bytes:
        """The content of the head's file."""
        arrays = {"weights": self.weights, "blend": self.blend, "signature": self.signature}
        return archive.pack({"bias": self.bias}, dict(arrays))

    @classmethod
    def restore(cls, header: archive.Header, arrays: Arrays) -> Self:
        """The reverse of `to_bytes`."""
        return cls(arrays["weights"], header["bias"], arrays["blend"], arrays["signature"])


@cache
def shipped_head() -> Head:
    """Load the head that was trained for `ENCODER`."""
    return archive.read(DATA / "deep.head", Head.restore)


def installed() -> bool:
    """Whether the `deep` extra is there."""
    return importlib.util.find_spec("sentence_transformers") is not None


def load_encoder(source: str | Path = ENCODER) -> Encode:
    """Load the encoder by its Hugging Face name or from a folder that holds a copy."""
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging as transformers_logging

        transformers_logging.disable_progress_bar()
        encoder = SentenceTransformer(str(source), device="cpu")
    except Exception as error:  # The hub client, torch and the tokeniser each raise their own.
        cause = str(error).strip().partition("\n")[0]
        raise EncoderError(f"cannot load the encoder {source}: {cause}") from error
    one_at_a_time = threading.Lock()  # Its tokeniser cannot be shared between threads.

    def encode(texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = []
        for start in range(0, len(texts), 16):  # In turns, so that a file cannot starve a chat.
            with one_at_a_time:
                batch = list(texts[start : start + 16])
                vectors.append(encoder.encode(batch, show_progress_bar=False))
        return np.concatenate(vectors)

    found, expected = encode([SIGNATURE_TEXT])[0], shipped_head().signature
    if found.shape != expected.shape or np.linalg.norm(found - expected) > 0.1 * np.linalg.norm(
        expected
    ):
        raise EncoderError(f"{source} is not a copy of {ENCODER}, which the head was trained for")
    return encode


def is_chinese(text: str) -> bool:
    """Whether a text holds any Han character."""
    return any("\u3400" <= char <= "\u9fff" for char in text)


def with_second_opinion(
    model: Model, encoder: Callable[[], Encode | None], head: Head | None = None
) -> Model:
    """A `linear` sentiment model that consults the encoder; any other model, unchanged.

    `encoder` is called whenever one is needed, and may return None to do without.
    """
    if not isinstance(model, Linear) or model.task is not SENTIMENT:
        return model
    fitted = head or shipped_head()

    def opinion(texts: Sequence[str], scores: Floats, known: Floats) -> Floats:
        foreign = known < _KNOWN_LANGUAGE
        asked = np.flatnonzero(foreign | ((np.abs(scores) < DOUBT) & ~np.isnan(known)))
        change = np.zeros(len(texts))
        if asked.size and (encode := encoder()):
            chosen = [texts[row] for row in asked.tolist()]
            own = encode(chosen) @ fitted.weights + fitted.bias
            keep, trust = fitted.blend[[int(not is_chinese(text)) for text in chosen]].T
            blended = np.where(foreign[asked], own, keep * scores[asked] + trust * own)
            change[asked] = blended - scores[asked]
        return change

    return replace(model, second_opinion=opinion)
