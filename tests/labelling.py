"""Labels a file in memory, as the command line does."""

import io

import classifier
from bot.reports.columns import CONTENT, plan_for
from bot.reports.labeller import Labeller
from bot.reports.summary import Gatherer
from bot.tables.formats import writer_for
from bot.tables.source import Choices, Source
from bot.tables.table import open_table


def label(name, content, suffix=".csv", **choices):
    """The output's bytes, the totals, and a call that gives the summary."""
    table, out = open_table(Source(name, content), Choices(**choices), CONTENT), io.BytesIO()
    labeller = Labeller(table, plan_for(table, Choices(**choices)), classifier.shipped)
    gather = Gatherer(table)
    totals = labeller.run(writer_for(out, table, labeller.headings, suffix), gather)
    return out.getvalue(), totals, lambda: gather.finish(classifier.shipped)
