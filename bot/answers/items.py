"""Answers for a chat message's items, of which a name may carry its country."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers.corrections import Corrections
from bot.answers.phrasing.countries import split_country
from bot.answers.verdicts import Explained, Result, as_taught, explain, settled
from classifier import GENDER, NO_HINTS, Hints, Model, country_differences


def as_read(task: str, item: str) -> tuple[str, Hints]:
    """What a model reads of an item, and the hints that the rest of it gives."""
    return split_country(item) if task == GENDER.name else (item, NO_HINTS)


def judge_items(
    model: Model, items: Sequence[str], corrections: Corrections | None = None
) -> list[Result]:
    """Answer for each item."""
    results = []
    for item in items:
        text, hints = as_read(model.task.name, item)
        prediction = model.guess(as_taught(model.task, text, corrections), hints)
        results.append(settled(model.task, prediction, item, corrections))
    return results


def explain_item(model: Model, item: str, corrections: Corrections | None = None) -> Explained:
    """Answer for one item, and take the answer apart."""
    text, hints = as_read(model.task.name, item)
    explained = explain(model, text, hints, corrections)
    result = settled(model.task, explained.result.prediction, item, corrections)
    settled_already = hints.country or result.correction or explained.explanation.stated
    countries = [] if settled_already else country_differences(model, text)
    return replace(explained, result=result, countries=countries)
