"""Decides whether a message to a shop is a complaint, praise, or neither.

A review's verdict does not say: an order such as 不要香菜 is full of negative words, and the most
urgent complaints are questions. So the encoder's `acts` decide, and what the chat taught goes
before them.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Final

import numpy as np

from bot.answers.corrections import Corrections
from bot.answers.verdicts import as_taught, judge
from bot.watch.urgency import is_urgent_question
from classifier import MIXED, SENTIMENT, Model, route
from classifier.encoder.outputs import ACTS, Logits, Outputs
from classifier.errors import EncoderError
from classifier.topics import Topics, find_topics, named
from storage.remarks import COMPLAINT, PRAISE

_LONGEST: Final = 400  # Characters read, half from each end: 30 ms, where 4,096 would take 250.
_SECOND_TOPIC_FROM: Final = 1.0  # About even odds. A doubtful one would crowd a digest's top three.
_OF_VERDICT: Final = {"negative": COMPLAINT, MIXED: COMPLAINT, "positive": PRAISE}
# The evidence from which each counts, and what a negative lean and a faulted topic add to that for
# a complaint. All were set on the `alerts` benchmark's tuning rows.
_COMPLAINT_FROM, _PRAISE_FROM = 0.0, 0.0
_SUPPORT: Final = 0.5
_PLAIN: Final = 0.95  # Without the encoder: the probability from which a review counts.


@dataclass(frozen=True)
class Finding:
    """What a message does, and what about."""

    verdict: str
    topics: tuple[str, ...]


def has_encoder(model: Model) -> bool:
    """Whether a model can tell a complaint from an order or a question."""
    return model.encoder is not None and not model.encoder.problem


def read(base: Model, model: Model, text: str, corrections: Corrections | None) -> Finding | None:
    """Read one message. `model` is `base` under the chat's layers."""
    decision = corrections.verdict_on(text, SENTIMENT.name) if corrections else None
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 2]} {text[-_LONGEST // 2 :]}"
    text = as_taught(SENTIMENT, text, corrections)
    outputs = _encoded(base, text)
    if decision and not decision.agreed:  # To agree that an order sounds negative is no alarm.
        verdict = _OF_VERDICT.get(decision.choice)
    elif is_urgent_question(text):
        verdict = COMPLAINT
    elif outputs:
        verdict = _by_act(outputs, _learned(base, model, text))
    else:
        verdict = _by_words(model, text)
    if not verdict:
        return None
    topics = Topics.of(outputs) if outputs else find_topics([text], fast=True)
    (raised,) = topics.complaints if verdict == COMPLAINT else topics.praise
    return Finding(verdict, (*named(raised)[:1], *named(raised - _SECOND_TOPIC_FROM)[1:2]))


def _encoded(base: Model, text: str) -> Outputs | None:
    with suppress(EncoderError):  # It has logged why.
        return base.encoder.read([text]) if base.encoder else None
    return None


def _learned(base: Model, model: Model, text: str) -> float:
    """How far the chat's layers move a text towards praise, in log-odds."""
    if model is base:
        return 0.0
    with_layers, without = (own.fast().predict([text]).scores.item(0) for own in (model, base))
    return float(with_layers - without)


def _log_odds(acts: Logits, act: str) -> Logits:
    """Of one act against all the others, for each text."""
    column = ACTS.index(act)
    odds: Logits = acts[:, column] - np.logaddexp.reduce(np.delete(acts, column, 1), 1)
    return odds


def complaint_evidence(outputs: Outputs) -> Logits:
    """A sad remark looks like a complaint too, but faults nothing that a shop sells."""
    support = outputs.complaints.max(1) - outputs.lean
    evidence: Logits = _log_odds(outputs.acts, COMPLAINT) + _SUPPORT * support
    return evidence


def _by_act(outputs: Outputs, learned: float) -> str | None:
    if not outputs.read[0]:
        return None
    if complaint_evidence(outputs)[0] - learned > _COMPLAINT_FROM:
        return COMPLAINT
    return PRAISE if _log_odds(outputs.acts, PRAISE)[0] + learned > _PRAISE_FROM else None


def _by_words(model: Model, text: str) -> str | None:
    """The linear model knows only reviews, so only what is plainly one counts."""
    result = judge(model.fast(), [text])[0]
    if (result.probability or 0) < _PLAIN or route([text])[0] != SENTIMENT.name:
        return None
    return _OF_VERDICT.get(result.verdict)
