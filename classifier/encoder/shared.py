"""The one encoder of a process: loaded at first use, and remembering its latest answers."""

import hashlib
import importlib.util
import logging
import os
import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from classifier.characters import DATA
from classifier.encoder.outputs import WIDTH, Logits, Outputs
from classifier.encoder.runtime import Runtime
from classifier.errors import EncoderError

log = logging.getLogger(__name__)

NAME: Final = "minilm-l12-1"
"""Names the shipped weights. A model file holds it, since its layers were fitted on them."""
VARIABLE: Final = "CAICAI_ENCODER"
_REMEMBERED: Final = 30_000  # Texts, in about 13 MB: the gate's probes and the largest refits.
_FALLBACK: Final = "Reviews are read by the linear model alone: %s"


class Encoder:
    """Reads texts. Threads can share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._runtime: Runtime | None = None
        self._loading = threading.Lock()
        self.problem: EncoderError | None = None
        """Why it could not load, once that has been tried."""
        self.capacity = _REMEMBERED
        """How many texts' answers it remembers."""
        self._answers: OrderedDict[bytes, bytes] = OrderedDict()
        self._remembering = threading.Lock()

    def load(self) -> Runtime:
        """Load it, unless that is done. A failure is logged once, and raised every time."""
        with self._loading:
            if self.problem:
                raise EncoderError(str(self.problem))
            try:
                self._runtime = self._runtime or Runtime(self._folder)
            except EncoderError as error:
                self.problem = error
                log.warning(_FALLBACK, error)
                raise
            return self._runtime

    def read(self, texts: Sequence[str]) -> Outputs:
        """Every head's answer for each text. Raises `EncoderError` if it cannot load."""
        keys = [_digest(text) for text in texts]
        answers = self._recall(keys)
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in answers}:
            found = self.load().logits(list(new.values()))
            fresh = {key: logits.tobytes() for key, logits in zip(new, found, strict=True)}
            self.remember(fresh)
            answers |= fresh
        rows: Logits = np.frombuffer(b"".join(answers[key] for key in keys), np.float32)
        return Outputs(rows.reshape(len(keys), WIDTH))

    def remembered(self) -> dict[bytes, bytes]:
        """The answers that it remembers, for `remember` in another process."""
        with self._remembering:
            return dict(self._answers)

    def remember(self, answers: Mapping[bytes, bytes]) -> None:
        """Keep some answers, and forget those that went unused for longest."""
        with self._remembering:
            self._answers.update(answers)
            while len(self._answers) > self.capacity:
                self._answers.popitem(last=False)

    def _recall(self, keys: list[bytes]) -> dict[bytes, bytes]:
        with self._remembering:
            found = {key: self._answers[key] for key in keys if key in self._answers}
            for key in found:
                self._answers.move_to_end(key)
        return found


def _digest(text: str) -> bytes:
    """Answers are kept by a hash, so that no text outlives its message."""
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).digest()


SHIPPED: Final = Encoder(DATA)


@cache
def _installed() -> bool:
    missing = [name for name in ("onnxruntime", "tokenizers") if not importlib.util.find_spec(name)]
    if missing:
        log.warning(_FALLBACK, f"{missing[0]} is not installed")
    return not missing


def means_off(setting: str | None) -> bool:
    """Whether a value of `CAICAI_ENCODER` asks for the linear model alone."""
    return (setting or "").strip().lower() == "off"


def switched_off() -> bool:
    """Whether the environment asks for the linear model alone."""
    return means_off(os.environ.get(VARIABLE))


def shipped_encoder() -> Encoder | None:
    """The encoder, unless it is switched off or this platform lacks its libraries."""
    return SHIPPED if not switched_off() and _installed() else None
