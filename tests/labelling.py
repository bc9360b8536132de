"""Labels files in memory, as the command line does."""

import io

import classifier
from bot.locales import Translator
from bot.messages.quoting import lines, plain
from bot.reports.facet_columns import facet_columns
from bot.reports.findings.section import Timescale
from bot.reports.inputs import Input, together
from bot.reports.labeller import Labeller
from bot.reports.reporter import Reporter
from bot.reports.survey import Survey
from bot.reports.topic_columns import TopicReader
from bot.tables.formats import text_writer
from bot.tables.source import Choices, Source
from bot.tables.workbook_writer import WorkbookWriter, new_workbook
from tests.sheets import as_csv

EN = Translator("en")
ANY_TIME = Timescale()


def label_together(files, suffix=".csv", reported=True, corrections=None, scale=ANY_TIME, **given):
    """The output's bytes, the totals and any report, for files by name."""
    choices, out, reporter = Choices(**given), io.BytesIO(), None
    table, plan = together([Input.of(Source(*file), choices) for file in files.items()], choices)
    if reported:
        columns = facet_columns(table, plan, Survey.of(table, plan.column), choices)
        reporter = Reporter(table, plan, columns, scale, classifier.shipped, TopicReader(False))
    labeller = Labeller(table, plan, classifier.shipped, corrections, reporter)
    labeller = labeller.weighing() if reported else labeller
    if suffix == ".xlsx":
        with new_workbook(out, in_memory=False) as book:
            totals = labeller.run(WorkbookWriter(book, table, labeller.headings), lambda _: None)
    else:
        totals = labeller.run(text_writer(out, table, labeller.headings, suffix), lambda _: None)
    return out.getvalue(), totals, reporter and reporter.finish()


def label(name, content, suffix=".csv", reported=False, **options):
    return label_together({name: content}, suffix, reported, **options)


def report_on(rows, **options):
    return label("a.csv", as_csv(rows), reported=True, **options)[2]


def message_of(report):
    return plain(lines(report.message(EN)))
