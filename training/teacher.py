"""Pretrained models' opinions of texts. Slow, so each answer is kept in a cache folder."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classifier.deep import ENCODER

CACHE = Path(".cache/teacher")
ENGLISH_TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


@dataclass(frozen=True)
class Teacher:
    """Needs the `deep` extra only for texts that the cache lacks."""

    cache: Path

    def embeddings(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The multilingual encoder's vector for each text."""
        return self.remember("embeddings", texts, _embed)

    def english_scores(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The English teacher's log-odds that each text is positive."""
        return self.remember("english", texts, _score_english)

    def english_words(self) -> list[str]:
        """The whole words in the English teacher's vocabulary."""
        from huggingface_hub import hf_hub_download

        kept = self.cache / "vocab.txt"
        if not kept.exists():
            hf_hub_download(ENGLISH_TEACHER, kept.name, local_dir=self.cache)
        words = kept.read_text(encoding="utf-8").split()
        return [word for word in words if word.isascii() and word.isalpha() and len(word) > 2]

    def remember(
        self, name: str, texts: Sequence[str], compute: Callable[[list[str]], NDArray[Any]]
    ) -> NDArray[np.float32]:
        """`compute`'s rows for the texts, asking it only for those not yet in the cache."""
        path = self.cache / f"{name}.npz"
        kept = dict(np.load(path)) if path.exists() else {}
        row_of = {key: row for row, key in enumerate(kept["keys"].tolist())} if kept else {}
        keys = [int.from_bytes(hashlib.sha256(text.encode()).digest()[:7]) for text in texts]
        if missing := {k: text for k, text in zip(keys, texts, strict=True) if k not in row_of}:
            fresh = compute(list(missing.values())).astype(np.float16)
            kept["values"] = np.concatenate([kept["values"], fresh]) if kept else fresh
            row_of |= {key: row for row, key in enumerate(missing, len(row_of))}
            self.cache.mkdir(parents=True, exist_ok=True)
            np.savez(path, keys=np.array(list(row_of)), values=kept["values"])
        values: NDArray[np.float32] = kept["values"][[row_of[k] for k in keys]].astype(np.float32)
        return values


def _embed(texts: list[str]) -> NDArray[Any]:
    import torch
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(ENCODER).to(torch.bfloat16)
    return np.asarray(encoder.encode(texts, batch_size=64, show_progress_bar=True))


def _score_english(texts: list[str]) -> NDArray[Any]:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(ENGLISH_TEACHER)
    model = AutoModelForSequenceClassification.from_pretrained(ENGLISH_TEACHER).to(torch.bfloat16)
    scores = np.zeros(len(texts))
    by_length = np.argsort([len(text) for text in texts])
    for rows in np.array_split(by_length, len(texts) // 128 + 1):
        batch = tokenizer(
            [texts[row] for row in rows],
            padding=True,
            truncation=True,
            max_length=64,
            return_tensors="pt",
        )
        with torch.inference_mode():
            logits = model(**batch).logits.float().numpy()
        scores[rows] = logits[:, 1] - logits[:, 0]
    return scores
