"""`caicai guess`."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

from bot.answers.routing import route
from bot.answers.verdicts import Explained, Result, explain, judge
from bot.cli.models import Models
from bot.cli.options import AnyTask, Country, Fast, GivenNames, Json, ModelFile, Topics, hints_of
from classifier import GENDER, NEUTRAL, NONE, SENTIMENT, UNKNOWN


def guess(
    texts: Annotated[list[str], Argument(help="Names or reviews.")],
    task: Annotated[AnyTask, Option(help="auto routes each text.")] = AnyTask.AUTO,
    given_names: GivenNames = False,
    country: Country = None,
    model: ModelFile = None,
    fast: Fast = False,
    why: Annotated[bool, Option("--why", help="Show what moved each answer.")] = False,
    topics: Topics = False,
    as_json: Json = False,
) -> None:
    """Answer for a few texts."""
    models, hints = Models(model, task, fast), hints_of(given_names, country)
    chosen = models.task or (GENDER.name if given_names or country else None)
    tasks = route(texts, usual=None if chosen == AnyTask.MIXED else chosen)
    records = []
    for text, name in zip(texts, tasks, strict=True):
        result = None if name == NONE else judge(models(name), [text], hints=hints)[0]
        explainable = why and result and result.verdict != UNKNOWN
        explained = explain(models(name), [text], hints)[0] if explainable else None
        raised = _topics(text, result, models.fast) if topics else {}
        if as_json:
            records.append(_record(text, result, explained) | raised)
        else:
            details = [f"{side}: {ids}" for side, ids in raised.items() if ids]
            print(
                _line(text, result),
                *details,
                *(_reasons(explained) if explained else ()),
                sep="\n  ",
            )
    if as_json:
        print(json.dumps(records, ensure_ascii=False, indent=1))


def _topics(text: str, result: Result | None, fast: bool) -> dict[str, str]:
    from bot.reports.result_columns import TOPIC_FIELDS
    from bot.reports.topic_columns import cells_of
    from classifier.topics import find_topics

    is_review = result and result.task is SENTIMENT and result.verdict != UNKNOWN
    (cells,) = cells_of(find_topics([text], fast=fast)) if is_review else [("", "")]
    return dict(zip(TOPIC_FIELDS, cells, strict=True))


def _line(text: str, result: Result | None) -> str:
    shown = "".join(char if char.isprintable() else " " for char in text)
    if not result:
        return f"{shown}\tneither a name nor a review (--task forces one)"
    if result.probability is None or result.verdict == NEUTRAL:
        return f"{shown}\t{result.verdict}"
    label = result.verdict if result.sure else f"{result.verdict}, leaning {result.lean}"
    return f"{shown}\t{label}\t{min(result.probability, 0.99):.0%}"


def _reasons(explained: Explained) -> list[str]:
    from bot.chat.explanations import explanation_lines
    from bot.locales import Translator
    from bot.messages.quoting import plain, shorten

    parts = explanation_lines(Translator("en"), explained.result.task, explained.explanation)
    clauses = [f"{c.label} clause: {shorten(c.text, 80)}" for c in explained.clauses]
    return [*map(plain, parts), *clauses]


def _record(text: str, result: Result | None, explained: Explained | None) -> dict[str, Any]:
    from bot.reports.result_columns import FIELDS, NO_ANSWER, cells_of

    cells = cells_of(result) if result else NO_ANSWER
    record: dict[str, Any] = {"text": text} | dict(zip(FIELDS, cells, strict=True))
    if explained:
        explanation = explained.explanation
        record["why"] = why = asdict(explanation)
        why.update(score=explanation.score, clauses=list(map(asdict, explained.clauses)))
        del why["prediction"]
        for part in why["parts"]:
            part["share"] = explanation.share(part["weight"])
    return record
