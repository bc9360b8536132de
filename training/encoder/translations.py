"""English rows in German and French, by machine, so that fine-tuning keeps those languages."""

import pandas as pd
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

TRANSLATOR = "google-t5/t5-small"
_LANGUAGES = ("German", "French")
# It was trained on edited prose, and copies slang over untranslated.
_SOURCES = ("en_dynasent_r1", "en_goemotions", "en_sst2_train", "en_vader_tweets")
_ROWS = 3_600  # For each language.
_LONGEST = 100  # Characters.
_BATCH = 120


def rows(english: pd.DataFrame) -> pd.DataFrame:
    """Some of these rows, translated, with the same targets."""
    usable = english[english.source.isin(_SOURCES) & english.text.str.len().between(15, _LONGEST)]
    usable = usable.drop_duplicates("text")
    tokenizer = AutoTokenizer.from_pretrained(TRANSLATOR)
    model = AutoModelForSeq2SeqLM.from_pretrained(TRANSLATOR, dtype=torch.bfloat16)
    found = []
    for seed, language in enumerate(_LANGUAGES):
        own = usable.sample(_ROWS, random_state=seed).sort_values("text", key=lambda t: t.str.len())
        for start in range(0, _ROWS, _BATCH):
            batch = own.iloc[start : start + _BATCH]
            prompts = [f"translate English to {language}: {text}" for text in batch.text]
            inputs = tokenizer(prompts, padding=True, return_tensors="pt")
            ids = model.generate(**inputs, max_new_tokens=inputs.input_ids.shape[1], num_beams=1)
            texts = tokenizer.batch_decode(ids, skip_special_tokens=True)
            found.append(batch.assign(text=texts, source=language))
    return pd.concat(found).query("text != ''")
