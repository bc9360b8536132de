"""Phrases of English film reviews, labelled by a model that learnt from people's phrase labels."""

import numpy as np
import pandas as pd
import torch
from transformers import pipeline

from training import fragments

TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_COUNT = 20_000
_TEMPERATURE = 2.0  # The teacher is sure of nearly everything.


def rows(reviews: pd.DataFrame) -> pd.DataFrame:
    """Runs of three to twelve words, each with a soft `lean`."""
    phrases = sorted(set(fragments.phrases(reviews, _COUNT, 3, 12)), key=lambda p: (len(p), p))
    teacher = pipeline("text-classification", TEACHER, dtype=torch.bfloat16, device="cpu")
    answers = teacher(phrases, batch_size=128, top_k=None, function_to_apply="none")
    logits = pd.DataFrame([{one["label"]: one["score"] for one in both} for both in answers])
    lean = 1 / (1 + np.exp((logits.NEGATIVE - logits.POSITIVE) / _TEMPERATURE))
    return pd.DataFrame({"text": phrases, "source": "phrases", "lean": lean, "lean weight": 0.7})
