"""The findings about names, as data and as tables."""

from dataclasses import dataclass
from typing import Any, Final

from markupsafe import Markup

from bot.locales import Translator
from bot.reports.findings.section import Cell, Listing, Panel, Percent
from bot.reports.names import sentences
from bot.reports.names.findings import Difference, NameFindings, Part, Slice

_MOST_LISTED: Final = 100  # Groups. The JSON has them all.


def _part_data(part: Part) -> dict[str, Any]:
    female, male, interval = None, None, None
    if women := part.women:
        female, male = round(women.estimate, 4), round(1 - women.estimate, 4)
        interval = [round(women.low, 4), round(women.high, 4)]
    return {
        "people": part.people,
        "unknown": part.unknown,
        "shares": {"female": female, "male": male},
        "female_interval": interval,
    }


def _slice_data(own: Slice) -> dict[str, Any]:
    ends = {"first_authors": own.first, "last_authors": own.last}
    return _part_data(own.all) | {key: _part_data(part) for key, part in ends.items() if part}


def _named_data(own: Slice) -> dict[str, Any]:
    return {"name": own.all.name, "rows": own.all.rows} | _slice_data(own)


def _difference_data(kind: str, found: Difference) -> dict[str, Any]:
    one, other = ({"name": p.name or None} | _part_data(p) for p in (found.one, found.other))
    return {"kind": kind, "is_higher": found.is_higher, "part": one, "against": other}


def _cells(name: str, part: Part) -> list[Cell]:
    women = part.women
    shares = map(Percent, (women.estimate, women.low, women.high)) if women else [None] * 3
    return [name, *shares, part.people, part.unknown]


@dataclass(frozen=True)
class NamesSection:
    """A report's `Section` for names."""

    findings: NameFindings

    def data(self) -> dict[str, Any]:
        """Its keys of the JSON report."""
        found = self.findings
        differences = [
            ("periods", found.change),
            ("first_against_last", found.first_against_last),
            *(("group", outlier) for outlier in found.outliers),
        ]
        return _slice_data(found.whole) | {
            "distinct_people": found.distinct.people,
            "distinct": _part_data(found.distinct),
            "left_out": {"unknown": found.whole.all.unknown},
            "periods": list(map(_named_data, found.periods)),
            "groups": list(map(_named_data, found.groups)),
            "differences": [_difference_data(kind, own) for kind, own in differences if own],
            "method": sentences.method(Translator("en")).unescape(),
        }

    def message(self, _: Translator, /) -> list[Markup]:
        """The estimates, and what differs."""
        return sentences.message(_, self.findings)

    def notes(self, _: Translator, /) -> list[Markup]:
        """The method, and how to work a share out again."""
        return sentences.notes(_, self.findings)

    def listings(self, _: Translator, /) -> list[Listing]:
        """The share of women in the whole list, by period and by group."""
        found = self.findings
        columns = [_("Women"), _("Likely from"), _("Likely to"), _("Names"), _("Unknown")]
        headings = [column.unescape() for column in columns]
        overall = [_cells(name.unescape(), part) for name, part in sentences.overview(_, found)]
        listings = [Listing(_("Estimated share of women").unescape(), ["", *headings], overall)]
        for title, slices in (
            (_("Women by period"), found.periods),
            (_("Women by group"), found.groups[:_MOST_LISTED]),
        ):
            for name, parts in (
                (title, [own.all for own in slices]),
                (_("{title}: first authors", title=title), [own.first for own in slices]),
                (_("{title}: last authors", title=title), [own.last for own in slices]),
            ):
                if rows := [_cells(part.name, part) for part in parts if part]:
                    listings.append(Listing(name.unescape(), ["", *headings], rows))
        return listings

    def panels(self, _: Translator, /) -> list[Panel]:
        """The same shares, each with its interval."""
        from bot.reports.names.chart import panels

        return panels(_, self.findings)
