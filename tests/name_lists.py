"""Runs a list of names through the labeller and the names' findings."""

import io

import numpy as np

import classifier
from bot.reports.columns import CONTENT, plan_for
from bot.reports.findings.section import Facets, Timescale
from bot.reports.labeller import Labeller
from bot.reports.names.gatherer import NamesGatherer
from bot.tables.formats import writer_for
from bot.tables.source import Choices, Source
from bot.tables.table import open_table
from tests.sheets import as_csv


def section_of(rows, corrections=None):
    """The findings for rows of authors, a year and a group."""
    source = Source("a.csv", as_csv([["Authors", "Year", "Journal"], *rows]))
    table, gather = open_table(source, Choices(), CONTENT), NamesGatherer()
    plan = plan_for(table, Choices(task="gender", column="Authors"))
    labeller = Labeller(table, plan, classifier.shipped, corrections).weighing()

    def watch(batch):
        days = np.array(table.column(batch.rows, 1), "datetime64[Y]").astype("datetime64[D]")
        groups, no = np.array(table.column(batch.rows, 2), object), np.zeros(len(days), bool)
        gather.add(batch, Facets(days, groups, np.arange(len(days)), groups, [], no, no))

    labeller.run(writer_for(io.BytesIO(), table, labeller.headings, ".csv"), watch)
    return gather.finish(Timescale(finest="year"))
