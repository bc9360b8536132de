"""The encoder's answers for the texts that the linear model is distilled on, kept in a cache."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from classifier.atomic import replacing
from classifier.characters import DATA
from classifier.encoder.outputs import WIDTH, Outputs
from classifier.encoder.runtime import MODEL_FILE, Runtime

CACHE = Path(".cache/training")
_SAVE_EVERY = 20_000  # Texts: about a minute's work.


@dataclass(frozen=True)
class Teacher:
    """Asks the encoder in `folder` only about texts that the cache lacks."""

    cache: Path
    folder: Path = DATA

    def read(self, texts: Sequence[str]) -> Outputs:
        """Every head's answer for each text."""
        weights = hashlib.sha256((self.folder / MODEL_FILE).read_bytes()).hexdigest()[:8]
        path = self.cache / f"answers-{weights}.npz"
        answers = {}
        if path.exists():
            with np.load(path) as kept:
                answers = dict(zip(kept["keys"].tolist(), kept["logits"], strict=True))
        keys = [int.from_bytes(hashlib.sha256(text.encode()).digest()[:7]) for text in texts]
        new = list(
            {k: text for k, text in zip(keys, texts, strict=True) if k not in answers}.items()
        )
        for start in range(0, len(new), _SAVE_EVERY):
            own_keys, own_texts = zip(*new[start : start + _SAVE_EVERY], strict=True)
            answers |= zip(own_keys, Runtime(self.folder).logits(own_texts), strict=True)
            self.cache.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch, scratch.open("wb") as file:
                np.savez(file, keys=list(answers), logits=list(answers.values()))
        return Outputs(np.array([answers[key] for key in keys], np.float32).reshape(-1, WIDTH))
