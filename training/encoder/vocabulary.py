"""Prunes the base model's 250,002 pieces to those of the languages that we read."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from classifier.encoder.text import normalise
from classifier.names.scripts import HAN

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_SPECIAL = 4  # <s>, <pad>, </s> and <unk> open the vocabulary.
_COMMON = 2
# Each script's words, and how many of its likeliest pieces are kept beside its single letters
# and those common in the training rows. A piece costs about 800 bytes of the tokenizer's memory.
_SCRIPTS = {
    "[a-z\u00df-\u024f\u1e00-\u1eff]+": 52_000,  # Latin
    f"[{HAN}]+": 20_000,  # All of them.
    f"[{HAN}]*[\u3040-\u30ff][{HAN}\u3040-\u30ff]*": 2_500,  # Kana
    "[\u0400-\u045f]+": 4_500,  # Cyrillic
    "[\uac00-\ud7a3]+": 1_500,  # Hangul
    "[\u0600-\u06ff]+": 2_500,  # Arabic
    "[\u0900-\u097f]+": 1_500,  # Devanagari
    "[\u0e00-\u0e7f]+": 1_000,  # Thai
}


def prune(texts: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """A tokenizer that neither pads nor cuts, and each of its pieces' id in the base model."""
    config = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_text(encoding="utf-8"))
    # With no added tokens, a typed `</s>` is only text.
    config |= {"truncation": None, "padding": None, "added_tokens": [], "post_processor": None}
    vocabulary = config["model"]["vocab"]
    whole = Tokenizer.from_str(json.dumps(config))
    uses = Counter(piece for text in texts for piece in whole.encode(normalise(text)).ids)
    kept = {piece for piece, count in uses.items() if count >= _COMMON}
    reachable = {
        number: piece.removeprefix("▁")
        for number, (piece, _) in sorted(enumerate(vocabulary), key=lambda entry: -entry[1][1])
        if normalise(piece) == piece and number >= _SPECIAL
    }
    kept |= {number for number, piece in reachable.items() if _is_sign(piece)}
    for word, count in _SCRIPTS.items():
        own = [number for number, piece in reachable.items() if re.fullmatch(word, piece)]
        kept |= {*own[:count], *(number for number in own if len(reachable[number]) == 1)}
    ids = sorted(kept | set(range(_SPECIAL)))
    config["model"]["vocab"] = [vocabulary[number] for number in ids]
    for number in range(_SPECIAL):  # Nor can the model itself match them: no text has a space.
        config["model"]["vocab"][number][0] += " "
    return Tokenizer.from_str(json.dumps(config)), ids


def _is_sign(piece: str) -> bool:
    """Whether a piece is one digit, mark or emoji."""
    return len(piece) <= 1 and not piece.isalpha()
