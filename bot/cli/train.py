"""`caicai train` and `caicai evaluate`."""

import json
import re
from collections import Counter
from dataclasses import asdict
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

import classifier
from bot.cli.models import Models, note
from bot.cli.options import (
    Column,
    Country,
    CountryColumn,
    Encoding,
    Fast,
    GivenNames,
    Header,
    Json,
    LabelColumn,
    Labels,
    ModelFile,
    OneTask,
    Sheet,
    hints_of,
)
from bot.cli.paths import check_output
from bot.errors import FatalError
from bot.reports.countries import unread_notice
from classifier import TASKS, Evaluation, Validation
from classifier.engines.linear import Linear

if TYPE_CHECKING:
    from bot.reports.training_data import TrainingData
    from bot.tables.source import Choices

Files = Annotated[list[Path], Argument(help="Labelled files, in any format that `label` reads.")]


class Engine(StrEnum):
    """An engine."""

    LINEAR = "linear"
    NAIVE_BAYES = "naive-bayes"


def _read(
    files: list[Path], choices: "Choices", label_column: str | None, labels: str | None
) -> "TrainingData":
    from bot.reports.training_data import read_training_data

    pairs = [pair.split("=") for pair in re.split("[,，]", labels)] if labels else []
    if any(len(pair) != 2 for pair in pairs):
        raise FatalError("--labels should look like 1=male,2=female")
    rows = read_training_data(files, TASKS[str(choices.task)], choices, label_column, dict(pairs))
    for path, damage in rows.damage.items():
        note(f"{path}: {damage.notice()}")
    if rows.without_text or rows.without_label:
        note(
            f"Left out: {rows.without_text} rows without a text, {rows.without_label} without a"
            " usable label."
        )
    if rows.unread_countries:
        note(unread_notice(rows.unread_countries))
    return rows


def train(
    files: Files,
    task: Annotated[OneTask, Option(help="What the labels are.")],
    out: Annotated[Path, Option("--out", "-o", help="The model file to write.")],
    engine: Annotated[Engine, Option(help="naive-bayes is the textbook one.")] = Engine.LINEAR,
    adapt: Annotated[
        bool, Option("--adapt", help="Start from the shipped model. Best for a small file.")
    ] = False,
    given_names: GivenNames = False,
    stopwords: Annotated[
        Path | None, Option(help="naive-bayes: words to ignore, one a line.")
    ] = None,
    vocabulary: Annotated[
        Path | None, Option(help="naive-bayes: take the vocabulary from this file.")
    ] = None,
    alpha: Annotated[float | None, Option(help="naive-bayes: the smoothing. Default: 1.")] = None,
    column: Column = None,
    label_column: LabelColumn = None,
    labels: Labels = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    header: Header = None,
) -> None:
    """Make a model from labelled files, and cross-validate it beside the shipped one."""
    from bot.reports.training_data import read_texts, read_words
    from bot.tables.source import Choices

    check_output(out, [*files, stopwords, vocabulary])
    choices = Choices(task, column, sheet, encoding, header, hints_of(given_names))
    rows = _read(files, choices, label_column, labels)
    shipped = Models(None, task)(task)
    fit = partial(
        classifier.train,
        task,
        hints=rows.hints,
        engine=engine,
        base=shipped if adapt else None,
        alpha=alpha,
        stopwords=read_words(stopwords) if stopwords else None,
        vocabulary=read_texts(vocabulary, choices) if vocabulary else None,
    )
    model = fit(rows.texts, rows.labels)
    model.save(out)
    counts = ", ".join(
        f"{count:,} {label}" for label, count in sorted(Counter(rows.labels).items())
    )
    is_adapted = adapt and cast(Linear, model).weights is cast(Linear, shipped).weights
    done = (
        f"Adapted the shipped {task} model to"
        if is_adapted
        else f"Trained a {engine} {task} model on"
    )
    print(f"{done} {len(rows.texts):,} rows ({counts}), and wrote {out}.", flush=True)
    if adapt and not is_adapted:
        print("It starts from nothing: on these rows that does clearly better than adapting.")
    quick_fit = partial(fit, calibrate=False)
    found = classifier.cross_validate(quick_fit, shipped, rows.texts, rows.labels, rows.hints)
    print(_comparison(found, may_adapt=not adapt))


def _comparison(found: Validation | None, may_adapt: bool) -> str:
    if found is None:
        return "There are too few rows to cross-validate."
    line = (
        f"Cross-validated accuracy: {found.accuracy:.1%} on {found.rows:,} held-out rows. The"
        f" shipped model gets {found.rival_accuracy:.1%} on the same rows."
    )
    gain = found.accuracy - found.rival_accuracy
    if gain and abs(gain) <= found.margin:
        line += " A gap that small may be chance."
    if gain < 0 and may_adapt:
        line += "\nTo start from the shipped model, use --adapt."
    return line


def evaluate(
    files: Files,
    task: Annotated[
        OneTask | None, Option(help="What the labels are. Default: the model's task.")
    ] = None,
    given_names: GivenNames = False,
    country: Country = None,
    country_column: CountryColumn = None,
    model: ModelFile = None,
    fast: Fast = False,
    as_json: Json = False,
    column: Column = None,
    label_column: LabelColumn = None,
    labels: Labels = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    header: Header = None,
) -> None:
    """Measure accuracy, per-class figures, confusion and calibration on labelled files."""
    from bot.tables.source import Choices

    models = Models(model, task or "auto", fast)
    if models.task is None:
        raise FatalError("say what the labels are, with --task gender or --task sentiment")
    hints = hints_of(given_names, country)
    choices = Choices(models.task, column, sheet, encoding, header, hints, country_column)
    rows = _read(files, choices, label_column, labels)
    result = classifier.evaluate(models(models.task), rows.texts, rows.labels, rows.hints)
    print(
        json.dumps(asdict(result), indent=1)
        if as_json
        else _table(result, " or ".join(TASKS[models.task].middles))
    )
    if result.trained_on:
        share = "all" if result.trained_on == 1 else f"about {result.trained_on:.0%}"
        warning = (
            f"\nThe model was trained on {share} of these rows, so the figures overstate how it"
            " does on new ones. Use other rows, or the cross-validated score that `train` prints."
        )
        (note if as_json else print)(warning)


def _table(result: Evaluation, neither: str) -> str:
    predicted = "".join(f"{label:>10}" for label in next(iter(result.confusion.values())))
    lines = [
        f"Accuracy: {result.accuracy:.2%} of {result.rows:,} rows ({result.left_out:,} {neither}"
        " rows left out)",
        f"Sure: {result.sure_share:.1%} of the answers, right {result.sure_accuracy:.1%} of the"
        " time",
        f"Calibration error: {result.calibration_error:.3f}",
        "",
        f"{'':<10}{'precision':>10}{'recall':>8}{'F1':>8}   predicted:{predicted}",
    ]
    for label, own in result.classes.items():
        counts = "".join(f"{count:>10}" for count in result.confusion[label].values())
        lines.append(
            f"{label:<10}{own.precision:>10.3f}{own.recall:>8.3f}{own.f1:>8.3f}{'':>13}{counts}"
        )
    return "\n".join(lines)
