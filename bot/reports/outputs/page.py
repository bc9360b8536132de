"""A report as one web page, which has no script and loads nothing."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Final

from markupsafe import Markup

from bot.locales import Translator
from bot.reports.findings.section import Cell, Kind, Listing, as_shown
from bot.reports.report import Report

_PAGE: Final = Markup(
    """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<main>
{body}
</main>
</html>
"""
)
_STYLE: Final = Markup(
    """
body { margin: 0; font: 16px/1.55 system-ui, sans-serif; color: #1d2329; background: #fff }
main { max-width: 46rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
p { margin: .9rem 0; white-space: pre-wrap }
code { font: inherit; background: #f1f3f5; border-radius: 3px; padding: 0 .25em }
img { width: 100%; max-width: 30rem }
details { border-top: 1px solid #dde1e5 }
summary { padding: .6rem 0; cursor: pointer }
ol { list-style: none; margin: 0; padding: 0 }
li { margin: 0 0 .8rem; padding-left: .7rem; border-left: 3px solid #dde1e5; white-space: pre-line }
small { display: block; color: #59636d }
.table { overflow-x: auto }
table { border-collapse: collapse; font-size: .9rem; overflow-wrap: normal }
th, td { padding: .3rem .5rem; border-bottom: 1px solid #dde1e5; text-align: left }
th { vertical-align: bottom; min-width: 2.2em }
td { vertical-align: top; white-space: nowrap }
td.number { text-align: right }
td.long { white-space: normal; min-width: 9rem; overflow-wrap: anywhere }
"""
)
_LONG: Final = 20  # Characters from which a cell is wrapped.


def _tag(name: str, parts: Iterable[str]) -> Markup:
    return Markup("<{0}>{1}</{0}>").format(name, Markup().join(parts))


def _cell(cell: Cell) -> Markup:
    text = as_shown(cell)
    kind = "long" if len(text) > _LONG else "text" if isinstance(cell, str) else "number"
    return Markup('<td class="{}">{}</td>').format(kind, text)


def _table(listing: Listing) -> Markup:
    head = [_tag("tr", (_tag("th", [own]) for own in listing.headings))] * any(listing.headings)
    table = _tag("table", [*head, *(_tag("tr", map(_cell, row)) for row in listing.rows)])
    return Markup('<div class="table">{}</div>').format(table)


def _review(headings: Sequence[str], row: Sequence[Cell]) -> Markup:
    """Its text, under its other cells. A bare number gets its heading."""
    facts = (
        _tag("bdi", [cell if isinstance(cell, str) else f"{heading} {as_shown(cell)}"])
        for heading, cell in zip(headings[:-1], row, strict=False)
        if cell
    )
    return _tag("li", [_tag("small", [Markup(" · ").join(facts)]), as_shown(row[-1])])


def _listings(listings: Iterable[Listing]) -> Iterator[Markup]:
    for chapter, own in groupby(listings, lambda listing: listing.chapter):
        if chapter:
            yield _tag("h2", [chapter])
        for listing in own:
            if listing.kind == Kind.FIGURES:
                yield _tag("h2", [listing.title]) + _table(listing)
            else:
                reviews = _tag("ol", (_review(listing.headings, row) for row in listing.rows))
                yield _tag("details", [_tag("summary", [listing.title]), reviews])


def page_of(_: Translator, report: Report) -> str:
    """The message, the chart, the reviews under their topics, the tables and the method."""
    message = groupby(report.message(_), bool)
    body = [_tag("p", [Markup("\n").join(lines)]) for is_text, lines in message if is_text]
    if chart := report.chart(_):
        image = Markup('<img alt="{}" src="data:image/png;base64,{}">')
        body.append(image.format(_("The findings as a chart"), base64.b64encode(chart).decode()))
    body += _listings(report.listings(_))
    body += (_tag("p", [_tag("small", [note])]) for note in report.notes(_))
    title, whole = _("Findings"), Markup("\n").join(body)
    return str(_PAGE.format(language=_.language, title=title, style=_STYLE, body=whole))
