"""Runs a list of names through a report."""

from tests.labelling import report_on


def section_of(rows, corrections=None):
    """The findings for rows of authors, a year and a group."""
    rows = [["Authors", "Year", "Journal"], *rows]
    options = {"task": "gender", "column": "Authors", "by": "Journal", "corrections": corrections}
    return report_on(rows, **options).sections["gender"]
