"""The files that one run labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.reports.columns import CONTENT, Plan, plan_for
from bot.tables.joining import joined
from bot.tables.source import Choices, Source
from bot.tables.table import Table, open_table


@dataclass(frozen=True)
class Input:
    """One file, and what to label in it."""

    source: Source
    table: Table
    plan: Plan

    @classmethod
    def of(cls, source: Source, choices: Choices) -> Self:
        """Open a file, or raise the question to ask about it."""
        table = open_table(source, choices, CONTENT)
        return cls(source, table, plan_for(table, choices))


def together(inputs: Sequence[Input], choices: Choices) -> tuple[Table, Plan]:
    """One table and one plan for some files of the same task."""
    first = inputs[0]
    if len(inputs) == 1:
        return first.table, first.plan
    names = [own.source.name for own in inputs]
    # Rows are told from overlap by their file's name, and two downloads often share one.
    names = [
        f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1)
    ]
    table = joined([(n, own.table, own.plan.column) for n, own in zip(names, inputs, strict=True)])
    settled = replace(choices, column=table.name_of(first.plan.column), task=first.plan.task)
    return table, replace(plan_for(table, settled), task_stated=first.plan.task_stated)
