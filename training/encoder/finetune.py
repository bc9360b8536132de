"""The training loop. It saves as it goes, and resumes where it stopped."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from tokenizers import Tokenizer

from classifier.atomic import replacing
from classifier.encoder.runtime import END, START
from classifier.encoder.text import normalise
from training.encoder.network import Network, losses
from training.encoder.targets import ACT_COLUMNS, STANCE_COLUMNS, TOPIC_COLUMNS, WEIGHT_COLUMNS

_LONGEST = 70  # Pieces. A longer text keeps its two ends, where reviews give their verdict.
# A step takes this many small batches, each of one length, so that nothing is padded and yet a
# step sees several kinds of text.
_BATCHES_A_STEP = 3
_BATCH_PIECES = 600
_ROWS_A_STEP = 64  # About: it only scales the loss.
_RATES = {"body": 1e-4, "heads": 1e-3, "pieces": 1e-4}
_SAVE_EVERY = 200

Pace = tuple[Sequence[float], Sequence[float]]
"""Some shares of a pass, and the share of the full rates at each."""
Batch = tuple[list[int], torch.Tensor]
"""Row numbers, and those rows' token ids."""


def _batches(rows: pd.DataFrame, tokenizer: Tokenizer) -> list[Batch]:
    """Shuffled batches of texts that have the same length."""
    random, half = np.random.default_rng(0), _LONGEST // 2
    by_length: dict[int, list[tuple[int, list[int]]]] = {}
    for number in random.permutation(len(rows)).tolist():
        ids = tokenizer.encode(normalise(rows.text.iat[number])).ids
        if len(ids) > _LONGEST:
            ids = ids[:half] + ids[-half:]
        if ids:
            by_length.setdefault(len(ids), []).append((number, [START, *ids, END]))
    found = []
    for length, group in by_length.items():
        size = _BATCH_PIECES // max(length + 2, 10)
        for start in range(0, len(group), size):
            numbers, texts = zip(*group[start : start + size], strict=True)
            found.append((list(numbers), torch.tensor(texts)))
    return [found[at] for at in random.permutation(len(found))]


class Trainer:
    """A network and its optimisers."""

    def __init__(self, network: Network) -> None:
        self.network = network.train()
        pieces = list(network.body.get_input_embeddings().parameters())  # None, once packed.
        body = [w for w in network.body.parameters() if all(w is not own for own in pieces)]
        heads = [w for name, w in network.named_parameters() if not name.startswith("body.")]
        self._dense = body + heads
        groups = [{"params": body, "name": "body"}, {"params": heads, "name": "heads"}]
        self._optimisers = [torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)]
        if pieces:
            self._optimisers.append(torch.optim.SparseAdam([{"params": pieces, "name": "pieces"}]))

    def run(self, rows: pd.DataFrame, tokenizer: Tokenizer, pace: Pace, file: Path) -> None:
        """Take one pass over the rows, with its checkpoint in `file`."""
        plan = _batches(rows, tokenizer)
        wanted = [
            torch.tensor(rows[columns].to_numpy(np.float32))
            for columns in ("lean", STANCE_COLUMNS, ACT_COLUMNS, TOPIC_COLUMNS, WEIGHT_COLUMNS)
        ]
        steps = len(plan) // _BATCHES_A_STEP
        total, since = torch.zeros(len(WEIGHT_COLUMNS)), time.monotonic()
        for step in range(self._resume(file) + 1, steps + 1):
            for numbers, ids in plan[(step - 1) * _BATCHES_A_STEP : step * _BATCHES_A_STEP]:
                with torch.autocast("cpu", torch.bfloat16):
                    answers = self.network(ids)
                *own, weights = (column[numbers] for column in wanted)
                loss = losses(answers, own, weights) / _ROWS_A_STEP
                loss.sum().backward()
                total += loss.detach()
            self._step(float(np.interp(step / steps, *pace)))
            if step % _SAVE_EVERY == 0 or step == steps:
                self._save(file, step)
                mean, seconds = (total / _SAVE_EVERY).numpy().round(3), time.monotonic() - since
                print(f"{file.stem} {step}/{steps}: losses {mean}, {seconds:.0f} s", flush=True)
                total, since = total * 0, time.monotonic()

    def _step(self, pace: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._dense, 1.0)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = _RATES[group["name"]] * pace
            optimiser.step()
            optimiser.zero_grad()

    def _save(self, file: Path, step: int) -> None:
        states = [part.state_dict() for part in (self.network, *self._optimisers)]
        with replacing(file) as scratch:
            torch.save({"step": step, "states": states}, scratch)

    def _resume(self, file: Path) -> int:
        if not file.exists():
            return 0
        saved = torch.load(file, weights_only=True)
        for part, state in zip((self.network, *self._optimisers), saved["states"], strict=True):
            part.load_state_dict(state)
        return int(saved["step"])
