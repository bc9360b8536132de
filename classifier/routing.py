"""Decides whether a text is a name, a review or neither."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import compress, islice
from typing import Final

import numpy as np

from classifier import archive
from classifier.catalogue import shipped
from classifier.characters import DATA
from classifier.engines.linear import Linear
from classifier.names.lists import split_names
from classifier.names.scripts import HAN
from classifier.names.shape import Shapes, is_a_thing, too_long
from classifier.predictions import sigmoid
from classifier.tasks import GENDER, SENTIMENT, Fitting, Task
from classifier.utterances import Utterances

NONE: Final = "none"
IS_NAME: Final = Task("is-name", ("other", "name"), Shapes, Fitting(0.5))
IS_REVIEW: Final = Task("is-review", ("chatter", "review"), Utterances, Fitting(0.1, 0.03))
_LIST_SAMPLE: Final = 20
_MOSTLY: Final = 0.65
# From Armenian to Mongolian, less the scripts whose names the router was trained on.
_OTHER_SCRIPT: Final = re.compile("[\u0530-\u058f\u0700-\u08ff\u0980-\u0dff\u0e80-\u1cff]")
_SENTENCE: Final = re.compile(rf"[{HAN}]{{6}}|(?:\S+ +){{5}}")


@cache
def _shipped(task: Task) -> Linear:
    return archive.read(DATA / f"{task.name}.model", partial(Linear.restore, task))


def _in_an_unread_script(text: str) -> bool:
    """The router has seen no such text, and takes any two short words for a name."""
    unusual = _OTHER_SCRIPT.search(text) is not None
    return unusual and not shipped(GENDER).predict([text]).known[0]


def route(texts: Iterable[str]) -> list[str]:
    """Each text's task: `gender`, `sentiment` or `none`."""
    texts = list(texts)
    tasks = [NONE] * len(texts)
    asked = [row for row, text in enumerate(texts) if not is_a_thing(text)]
    if short := [row for row in asked if not too_long(texts[row])]:
        for row in compress(short, _shipped(IS_NAME).predict([texts[r] for r in short]).scores > 0):
            tasks[row] = NONE if _in_an_unread_script(texts[row]) else GENDER.name
    if others := [row for row in asked if tasks[row] == NONE]:
        reviews = _shipped(IS_REVIEW).predict([texts[row] for row in others])
        for at in np.flatnonzero(reviews.known & (reviews.scores > 0)).tolist():
            tasks[others[at]] = SENTIMENT.name
    return tasks


@dataclass(frozen=True)
class Message:
    """What a message asks: a task, and one review or one or more names."""

    task: str
    items: tuple[str, ...]


def read_message(text: str, task: str | None = None) -> Message:
    """Route a message that may list several names, or split it for a given task."""
    return read_messages([(text, task)])[0]


def read_messages(asked: Sequence[tuple[str, str | None]]) -> list[Message]:
    """`read_message`, for a batch of texts, each with its task or None."""
    pieces = [[] if task == SENTIMENT.name else split_names(text) for text, task in asked]
    open_lists = [[] if task else own for own, (_text, task) in zip(pieces, asked, strict=True)]
    tasks = [
        task or (GENDER.name if listed else None)
        for (_text, task), listed in zip(asked, _mostly_names(open_lists), strict=True)
    ]
    routed = iter(route(text for (text, _), task in zip(asked, tasks, strict=True) if not task))
    return [
        Message(GENDER.name, tuple(names))
        if task and len(names) > 1
        else Message(task or next(routed), (text,))
        for (text, _), task, names in zip(asked, tasks, pieces, strict=True)
    ]


def _mostly_names(lists: Sequence[list[str]]) -> list[bool]:
    """For each text's pieces, whether they are several, and most of them names."""
    samples = [own[:_LIST_SAMPLE] if _may_be_names(own[:_LIST_SAMPLE]) else [] for own in lists]
    if not any(samples):
        return [False] * len(lists)
    found = _shipped(IS_NAME).predict(piece for sample in samples for piece in sample)
    chances = iter((sigmoid(found.scores) * found.known).tolist())
    return [sum(islice(chances, len(sample))) > _MOSTLY * len(sample) for sample in samples]


def _may_be_names(pieces: list[str]) -> bool:
    """Most reviews fail this, which saves asking about each of their clauses."""
    short = sum(not _SENTENCE.search(piece) for piece in pieces)
    return len(pieces) > 1 and short > _MOSTLY * len(pieces)
