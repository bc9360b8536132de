"""Runs the encoder on ONNX Runtime.

Each call holds one unpadded text. The 8-bit model scales its activations by their range in the
call, so in a batch a text's score would depend on its neighbours.
"""

import gzip
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Final

import numpy as np

from classifier.encoder.outputs import FIRST_TOPIC, WIDTH, Logits
from classifier.encoder.text import normalise
from classifier.errors import EncoderError

MODEL_FILE: Final = "encoder.onnx"
TOKENIZER_FILE: Final = "encoder.tokenizer.json.gz"
START, END, _UNKNOWN_PIECE = 0, 2, 3

_PART: Final = 96  # Pieces read at once. It was trained on up to 70, and pretrained on 128.
_MOST_PARTS: Final = 32  # Enough for Telegram's longest message, in about a quarter of a second.
_MOST_CHARACTERS: Final = 16_000  # What those parts hold in English.
_PAUSES: Final = ",.!?;。"  # The tokenizer folds full-width marks into these.
_LEAST_READ: Final = 0.5  # The share of a text's letters that must be in the vocabulary.
_WORD: Final = re.compile(r"[^\W\d_]+")
_MOST_THREADS: Final = 8
_THREADS_FROM: Final = 8  # Texts. For fewer, starting threads costs more than it saves.


def onnx_runtime() -> ModuleType:
    """Import ONNX Runtime, which otherwise sends telemetry from the moment that it loads."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows' own backend ignores the variable.
    module: ModuleType = onnxruntime
    return module


class Runtime:
    """The loaded model and its tokenizer. Threads can share it."""

    def __init__(self, folder: Path) -> None:
        try:
            from tokenizers import Tokenizer

            runtime = onnx_runtime()
            options = runtime.SessionOptions()
            options.intra_op_num_threads = 1  # So it has no threads of its own to spin or to fork.
            options.enable_cpu_mem_arena = False  # The arena never gives memory back.
            options.enable_mem_pattern = False  # It would plan again for every length.
            self._session = runtime.InferenceSession(
                folder / MODEL_FILE,
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # Its kernel adds a quarter in time.
            )
            config = gzip.decompress((folder / TOKENIZER_FILE).read_bytes())
            self._tokenizer = Tokenizer.from_buffer(config)
        except Exception as error:  # Both libraries raise plain subclasses of it.
            cause = str(error).strip().partition("\n")[0]
            raise EncoderError(f"cannot load the encoder: {cause}") from error
        self._pauses = {self._tokenizer.token_to_id(mark) for mark in _PAUSES}

    def logits(self, texts: Sequence[str]) -> list[Logits]:
        """Each text's row of `Outputs`."""
        if len(texts) < _THREADS_FROM:
            return [self._read(text) for text in texts]
        # A pool for each batch, so that one message never queues behind a file.
        with ThreadPoolExecutor(min(_usable_cores(), _MOST_THREADS), "encoder") as pool:
            return list(pool.map(self._read, texts))

    def letters_per_piece(self, text: str) -> float:
        """How finely the vocabulary cuts a text's words."""
        words = _WORD.findall(text[:_MOST_CHARACTERS])
        return sum(map(len, words)) / max(len(self._pieces(" ".join(words))), 1)

    def _read(self, text: str) -> Logits:
        """Average the parts by length, but let any one part raise a topic."""
        ids = self._pieces(text)
        if not ids:
            return np.full(WIDTH, np.nan, np.float32)
        parts = self._parts(ids)
        inputs = ({"ids": np.array([[START, *part, END]], np.int64)} for part in parts)
        found = np.array([self._session.run(None, own)[0] for own in inputs])
        whole: Logits = np.average(found, 0, [len(part) for part in parts]).astype(np.float32)
        whole[FIRST_TOPIC:] = found[:, FIRST_TOPIC:].max(0)
        return whole

    def _pieces(self, text: str) -> list[int]:
        """The text's ids; none if it is mostly in a script that the vocabulary lacks."""
        if len(text) > _MOST_CHARACTERS:
            text = f"{text[: _MOST_CHARACTERS // 2]} {text[-_MOST_CHARACTERS // 2 :]}"
        text = normalise(text)
        encoding = self._tokenizer.encode(text)
        ids: list[int] = encoding.ids
        if _UNKNOWN_PIECE not in ids:
            return ids
        spans = zip(ids, encoding.offsets, strict=True)
        unread = "".join(
            text[start:end] for piece, (start, end) in spans if piece == _UNKNOWN_PIECE
        )
        letters, lost = (sum(map(str.isalpha, some)) for some in (text, unread))
        return ids if letters - lost > _LEAST_READ * letters else []

    def _parts(self, ids: list[int]) -> list[list[int]]:
        """Runs of about equal length, each ending at a pause where its last third has one."""
        parts = []
        while len(ids) > _PART:
            size = -(-len(ids) // -(-len(ids) // _PART))
            ends = range(size, size * 2 // 3, -1)
            end = next((end for end in ends if ids[end - 1] in self._pauses), size)
            parts.append(ids[:end])
            ids = ids[end:]
        parts.append(ids)
        chosen = np.linspace(0, len(parts) - 1, min(len(parts), _MOST_PARTS)).round()
        return [parts[int(at)] for at in chosen]


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
