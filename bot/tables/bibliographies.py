"""Reads a bibliography as a table, with a row for each work."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, Final

import rispy
from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import RemoveEnclosingMiddleware
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from bot.locales import translatable
from bot.tables.cells import Row
from bot.tables.errors import FileError
from bot.tables.grids import Grid
from bot.tables.source import Source

_HEADER: Final = ["Title", "Authors", "Year", "Journal", "DOI"]
_TAGS: Final = (
    ("TI", "T1"),
    ("AF", "FAU", "AU", "A1"),  # Full names first: beside them, AU has only initials.
    ("PY", "Y1", "DP", "DA"),
    ("JF", "JT", "SO", "T2", "JO", "JA"),
    ("DO", "DI", "AID", "LID"),
)
"""For each column, the tags of RIS, MEDLINE and Web of Science that may hold it, best first."""
_TAGGED_LINE: Final = re.compile(r"([A-Z][A-Z\d]{1,3}) *-(?: |$)(.*)")
_YEAR: Final = re.compile(r"\d{4}")
_DOI: Final = re.compile(r"10\.\d{4,}/\S+")

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # It would quote the file.


def _row(title: str, authors: Iterable[str], date: str, journal: str, doi: str) -> Row:
    year, found = _YEAR.search(date), _DOI.search(doi)
    return [title, "; ".join(authors), year[0] if year else "", journal, found[0] if found else ""]


class _Ris(rispy.RisParser):  # type: ignore[misc]
    """Also takes MEDLINE's longer tags, and a single space before the dash."""

    def parse_line(self, line: str) -> tuple[str | None, str]:
        tagged = _TAGGED_LINE.match(line.rstrip())
        return (tagged[1], tagged[2].strip()) if tagged else (None, line.strip())


class _Medline(_Ris):
    START_TAG = "PMID"


def _first_filled(record: Mapping[str, list[str]], tags: Iterable[str]) -> list[str]:
    return next((record[tag] for tag in tags if any(record.get(tag, ()))), [])


def _tagged(parser: Any, lines: Iterable[str]) -> Iterator[Row]:
    def closed() -> Iterator[str]:
        """MEDLINE has no end tag, and rispy drops or merges a record that lacks one."""
        for line in filter(str.strip, lines):
            if line.startswith(parser.START_TAG) and reader.parse_line(line)[0] == parser.START_TAG:
                yield "ER  - "
            yield line
        yield "ER  - "

    tags = [parser.START_TAG, *(tag for own in _TAGS for tag in own)]
    reader = parser(mapping={tag: tag for tag in tags}, list_tags=tags[1:], skip_unknown_tags=True)
    for record in reader.parse_lines(closed()):
        title, authors, date, journal, doi = (_first_filled(record, own) for own in _TAGS)
        yield _row(" ".join(title), authors, " ".join(date), " ".join(journal), " ".join(doi))


def _entries(text: str) -> Iterator[Entry]:
    for block in parse_string(text).blocks:
        if isinstance(block, Entry):
            yield block
        elif isinstance(block, ParsingFailedBlock):
            if block.ignore_error_block is None:
                message = translatable("The BibTeX entry on line {line} is broken.")
                raise FileError(message, line=(block.start_line or 0) + 1)
            # It only repeats a field, or another entry's key, as Wang2020 often does.
            alone = Library([block.ignore_error_block])
            yield from RemoveEnclosingMiddleware().transform(alone).entries


def _bibtex(lines: Iterable[str]) -> Iterator[Row]:
    decoder = LatexNodes2Text(math_mode="verbatim")

    def plain(latex: str) -> str:
        if "\\" in latex or "{" in latex or "~" in latex:
            # The decoder fails in many ways on a macro without its arguments.
            with suppress(Exception):
                latex = decoder.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex))
        return " ".join(latex.split())

    for entry in _entries("".join(lines)):
        fields = {field.key.lower(): str(field.value) for field in entry.fields}
        authors = split_multiple_persons_names(fields.get("author", ""))
        yield _row(
            plain(fields.get("title", "")),
            ("et al." if name == "others" else plain(name) for name in authors),
            fields.get("year") or fields.get("date", ""),
            plain(
                fields.get("journal") or fields.get("journaltitle") or fields.get("booktitle", "")
            ),
            fields.get("doi", "").replace("\\_", "_"),
        )


_READERS: Final[Mapping[str, Callable[[Iterable[str]], Iterator[Row]]]] = {
    "ris": partial(_tagged, _Ris),
    "medline": partial(_tagged, _Medline),
    "wos": partial(_tagged, rispy.WokParser),
    "bibtex": _bibtex,
}


def bibliography(source: Source, encoding: str, kind: str) -> Grid:
    """Each work's title, authors, year, journal and DOI. `kind` is one of `_READERS`."""
    with source.lines(encoding) as lines:
        try:
            rows = [_HEADER, *_READERS[kind](lines)]
        except (AttributeError, KeyError):  # rispy's, at text that belongs to no tag.
            raise FileError(translatable("The file is damaged.")) from None
    return Grid(lambda: nullcontext(iter(rows)), is_damaged=partial(source.is_damaged, encoding))
