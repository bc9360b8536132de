"""The findings about names, in words."""

from importlib.metadata import version
from typing import Final

from markupsafe import Markup

from bot.locales import Translator, words
from bot.messages.quoting import quote
from bot.reports.names.findings import FEWEST, Difference, NameFindings, Part
from classifier.weights import Share

_MANY_UNKNOWN: Final = 0.1  # From this share on, they could move an estimate past its interval.


def _percents(share: Share) -> dict[str, str]:
    return {
        "share": f"{share.estimate:.0%}",
        "low": f"{share.low:.0%}",
        "high": f"{share.high:.0%}",
    }


def _compared(found: Difference) -> dict[str, str]:
    parts = {"one": found.one.women, "other": found.other.women}
    return {key: f"{share.estimate:.0%}" for key, share in parts.items() if share}


def overview(_: Translator, found: NameFindings) -> list[tuple[Markup, Part]]:
    """The whole list, then the other ways of counting it that make a difference."""
    whole = found.whole
    parts = [(_("All authorships") if whole.first else _("All names"), whole.all)]
    if found.distinct.people < whole.all.people:
        parts.append((_("Distinct names"), found.distinct))
    ends = (_("First authors"), whole.first), (_("Last authors"), whole.last)
    return parts + [(name, part) for name, part in ends if part and part.people]


def _estimates(_: Translator, found: NameFindings) -> list[Markup]:
    whole = found.whole.all
    count, rows = f"{whole.people:,}", f"{whole.rows:,}"
    lines = [
        _("<b>Authorships: {count}</b>, in {rows} rows", count=count, rows=rows)
        if found.whole.first
        else _("<b>Names: {count}</b>", count=count)
    ]
    if women := whole.women:
        men = Share(1 - women.estimate, 1 - women.high, 1 - women.low)
        lines += [
            _(
                "{icon} {label}: about {share} (likely {low} to {high})",
                icon=words.icon(label),
                label=words.word(_, label),
                **_percents(share),
            )
            for label, share in (("female", women), ("male", men))
        ]
    return lines + [
        _(
            "{part} ({count}): about {share} women ({low} to {high})",
            part=name,
            count=f"{part.people:,}",
            **_percents(part.women),
        )
        for name, part in overview(_, found)[1:]
        if part.women
    ]


def _change(_: Translator, found: Difference) -> Markup:
    values = _compared(found) | {"late": found.one.name, "early": found.other.name}
    if found.is_higher:
        return _("The share of women rose from {other} in {early} to {one} in {late}.", **values)
    return _("The share of women fell from {other} in {early} to {one} in {late}.", **values)


def _outlier(_: Translator, found: Difference) -> Markup:
    values = _compared(found) | {"group": quote(found.one.name)}
    if rest := found.other.name:
        return _("{group} has {one} women, against {other} in {rest}.", rest=quote(rest), **values)
    return _("{group} has {one} women, against {other} in the remaining groups.", **values)


def _differences(_: Translator, found: NameFindings) -> list[Markup]:
    has_periods, has_groups = len(found.periods) > 1, len(found.groups) > 1
    if found.distinct.people - found.distinct.unknown < 2 * FEWEST:
        worth_saying = found.whole.all.women and (has_periods or has_groups)
        return [_("Too few names to compare periods or groups.")] if worth_saying else []
    lines = []
    if found.change:
        lines.append(_change(_, found.change))
    elif has_periods:
        lines.append(_("No clear change over time."))
    if ends := found.first_against_last:
        lines.append(
            _("Women are clearly more common among first authors than among last authors.")
            if ends.is_higher
            else _("Women are clearly more common among last authors than among first authors.")
        )
    lines += [_outlier(_, outlier) for outlier in found.outliers]
    if has_groups and not found.outliers:
        lines.append(_("No group clearly differs from the others."))
    return lines


def _unknowns(_: Translator, found: NameFindings) -> list[Markup]:
    whole = found.whole.all
    lines = [_("Unknown, and left out of the shares: {count}", count=f"{whole.unknown:,}")]
    if found.initials > _MANY_UNKNOWN * whole.people:
        lines.append(
            _(
                "{count} of them have only initials. Export full names: Web of Science and Scopus"
                " have a column of them, and PubMed has them in its PubMed format.",
                count=f"{found.initials:,}",
            )
        )
    if whole.women and (unknown := whole.unknown / whole.people) > _MANY_UNKNOWN:
        lines.append(
            _(
                "Counting them too, women could be anything from {low} to {high}.",
                low=f"{whole.women.low * (1 - unknown):.0%}",
                high=f"{whole.women.high * (1 - unknown) + unknown:.0%}",
            )
        )
    return lines


def message(_: Translator, found: NameFindings) -> list[Markup]:
    """What opens every output."""
    differences = _differences(_, found)
    return [
        *_estimates(_, found),
        *([Markup(), *differences, Markup()] if differences else []),
        *_unknowns(_, found),
        _("<i>An estimate from how the names read. It says nothing of any one person.</i>"),
    ]


def method(_: Translator) -> Markup:
    """A statement that a paper can quote."""
    return _(
        "Gender was inferred from given names with Caicai {version}, as a probability over two"
        " categories; it is not how anyone identifies. Names that could not be judged, such as"
        " initials, were left out. Shares are probabilistic adjusted counts (Bella et al., 2010),"
        " with each script’s base rate fitted by expectation-maximisation (Saerens et al., 2002)."
        " Intervals are 95% intervals for the listed people’s own share, with a repeated name"
        " counted as one guess, widened for miscalibration. Differences were tested on distinct"
        " names at the 1% level, with Bonferroni’s correction over groups.",
        version=version("caicai"),
    )


def notes(_: Translator, found: NameFindings) -> list[Markup]:
    """The method, and what is needed to read the figures or to work them out again."""
    if not found.whole.all.women:
        return []
    lines = [
        _("<b>Method, to cite:</b> {method}", method=method(_)),
        _(
            "For the share of women in any rows, take the mean of <code>female_weight</code>."
            " Counting <code>predicted</code> pulls a share towards a half. A weight is not a"
            " probability, and can lie below 0 or above 1."
        ),
    ]
    if found.whole.first:
        lines.append(
            _(
                "A row has a value for each author, parted by semicolons. A sole author counts as"
                " first and not as last. Namesakes count as one distinct name."
            )
        )
    return lines
