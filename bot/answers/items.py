"""Answers for a chat message's items, of which a name may carry its country."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers.corrections import Corrections
from bot.answers.phrasing.countries import split_country
from bot.answers.verdicts import Explained, Result, as_taught, explain, settled, with_terms
from classifier import GENDER, NO_HINTS, Hints, Model
from classifier.disagreement import differences_of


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


def explain_items(model: Model, asked: Sequence[tuple[str, Corrections | None]]) -> list[Explained]:
    """Answer for items, each with its own chat's corrections, and take the answers apart."""
    texts, hints = zip(*(as_read(model.task.name, item) for item, _taught in asked), strict=True)
    plain = explain(model, texts, Hints(countries=[own.country for own in hints]))
    found = []
    for row, (item, corrections) in enumerate(asked):
        explained = with_terms(model, texts[row], plain[row], corrections)
        result = settled(model.task, explained.result.prediction, item, corrections)
        found.append(replace(explained, result=result) if result.correction else explained)
    unsettled = [
        row
        for row, own in enumerate(found)
        if not (hints[row].country or own.result.correction or own.explanation.stated)
    ]
    differences = differences_of(model, [texts[row] for row in unsettled])
    for row, countries in zip(unsettled, differences, strict=True):
        if countries:
            found[row] = replace(found[row], countries=countries)
    return found
