"""`caicai guess`."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

from bot.cli.models import Models
from bot.cli.options import AnyTask, GivenNames, Json, ModelFile
from classifier import GENDER, NONE, UNKNOWN, Model, Prediction, contrast, route


def guess(
    texts: Annotated[list[str], Argument(help="Names or reviews.")],
    task: Annotated[AnyTask, Option(help="auto routes each text.")] = AnyTask.AUTO,
    given_names: GivenNames = False,
    model: ModelFile = None,
    why: Annotated[bool, Option("--why", help="Show what moved each answer.")] = False,
    as_json: Json = False,
) -> None:
    """Answer for a few texts."""
    models = Models(model, task)
    chosen = models.task or (GENDER.name if given_names else None)
    tasks = route(texts) if chosen in (None, AnyTask.MIXED) else [str(chosen)] * len(texts)
    records = []
    for text, name in zip(texts, tasks, strict=True):
        own = None if name == NONE else models(name)
        found = (
            own.guess(text, given_names=given_names or None)
            if own
            else Prediction(UNKNOWN, None, False)
        )
        record: dict[str, Any] = {
            "text": text,
            "task": name,
            "predicted": found.label,
            "probability": found.probability,
            "sure": found.sure,
        }
        records.append(record)
        if not as_json:
            print(_line(text, own, found))
        if why and own and found.label != UNKNOWN:
            _explain(own, record, given_names or None, as_json)
    if as_json:
        print(json.dumps(records, ensure_ascii=False, indent=1))


def _line(text: str, model: Model | None, found: Prediction) -> str:
    shown = "".join(char if char.isprintable() else " " for char in text)
    if not model:
        return f"{shown}\tneither a name nor a review (--task forces one)"
    if found.probability is None:
        return f"{shown}\t{found.label}"
    label = found.label if found.sure else f"{model.task.middles[-1]}, leaning {found.label}"
    return f"{shown}\t{label}\t{min(found.probability, 0.99):.0%}"


def _explain(model: Model, record: dict[str, Any], given_names: bool | None, as_json: bool) -> None:
    from bot.chat.explaining import explanation_lines
    from bot.chat.replies import plain, shorten
    from bot.locales import Translator

    explanation = model.explain(record["text"], given_names=given_names)
    clauses = contrast(model, record["text"])
    record["why"] = asdict(explanation) | {
        "score": explanation.score,
        "clauses": list(map(asdict, clauses)),
    }
    del record["why"]["prediction"]
    for part in record["why"]["parts"]:
        part["share"] = explanation.share(part["weight"])
    if not as_json:
        for line in explanation_lines(Translator("en"), model.task, explanation):
            print(f"  {plain(line)}")
        for clause in clauses:
            print(f"  {clause.label} clause: {shorten(clause.text, 80)}")
