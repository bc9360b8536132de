"""A finished report: the findings, and what they were made from."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Final

from markupsafe import Markup

from bot.locales import Translator, translatable
from bot.messages.quoting import quote
from bot.reports.findings.section import Listing, Section, paragraphs
from classifier import GENDER

_COLUMNS: Final = {
    "text": translatable("texts in “{name}”"),
    "follow_up": translatable("follow-ups in “{name}”"),
    "date": translatable("dates in “{name}”"),
    "stars": translatable("ratings in “{name}”"),
    "group": translatable("groups in “{name}”"),
}
_MOST_NAMED: Final = 5  # Columns that could be the groups.


@dataclass
class Basis:
    """Which rows and columns a report is about."""

    columns: dict[str, str | None]
    """The heading that was used for each purpose."""
    since: date | None
    unread_dates: str | None
    """The heading of a column of dates that could not be used."""
    dates_in_doubt: bool
    """Whether that is because the day cannot be told from the month."""
    possible_groups: list[str]
    rows: int = 0
    overlapping: int = 0
    earlier: int = 0
    undated: int = 0

    def lines(self, _: Translator) -> list[Markup]:
        """The same, in words."""
        lines = []
        if self.overlapping:
            count = f"{self.overlapping:,}"
            lines.append(
                _("Rows that an earlier file held too, counted once: {count}", count=count)
            )
        if self.since:
            values = {"day": self.since.isoformat(), "count": f"{self.earlier:,}"}
            lines.append(_("Rows before {day} or without a date, not counted: {count}", **values))
        if self.undated:
            count = f"{self.undated:,}"
            lines.append(
                _("Rows without a date that I can read, in no period: {count}", count=count)
            )
        if self.unread_dates:
            name = quote(self.unread_dates)
            lines.append(
                _(
                    "No periods: in {name} I cannot tell the day from the month."
                    " Write dates as 2024-02-01.",
                    name=name,
                )
                if self.dates_in_doubt
                else _("I can read no date in {name}. Write dates as 2024-02-01.", name=name)
            )
        if self.possible_groups:
            names = Markup(", ").join(map(quote, self.possible_groups[:_MOST_NAMED]))
            lines.append(_("To compare groups, name a column with --by: {names}", names=names))
        used = (_(_COLUMNS[use], name=quote(name)) for use, name in self.columns.items() if name)
        return [*lines, _("Columns – {uses}", uses=Markup(" · ").join(used))]


@dataclass(frozen=True)
class Report:
    """Every output is made from this."""

    basis: Basis
    sections: dict[str, Section]
    """By task, reviews first."""

    def data(self) -> dict[str, Any]:
        """The JSON report. Where there are both reviews and names, the latter are under `names`."""
        basis, parts = self.basis, {task: own.data() for task, own in self.sections.items()}
        data = {
            "rows": basis.rows,
            "columns": basis.columns,
            "not_counted": {"overlap": basis.overlapping, "before_since": basis.earlier},
            "undated": basis.undated,
        }
        first = next(iter(parts.values()), {})
        data |= {"shares": {}, "complaints": [], "praise": [], "groups": [], "periods": []} | first
        data["left_out"] = {"placeholder": 0} | first.get("left_out", {})
        return data | ({"names": parts[GENDER.name]} if len(parts) > 1 else {})

    def message(self, _: Translator) -> list[Markup]:
        """The few lines that open every output, and are all of the chat's message."""
        found = [section.message(_) for section in self.sections.values()]
        found = found or [[_("No row holds a name or a review.")]]
        return paragraphs(*found, self.basis.lines(_))

    def notes(self, _: Translator) -> list[Markup]:
        """The method."""
        return [note for section in self.sections.values() for note in section.notes(_)]

    def listings(self, _: Translator) -> list[Listing]:
        """The tables."""
        return [own for section in self.sections.values() for own in section.listings(_)]

    def chart(self, _: Translator) -> bytes | None:
        """A PNG; None if there is nothing to show."""
        from bot.reports.charts.stack import draw

        return draw([own for section in self.sections.values() for own in section.panels(_)])
