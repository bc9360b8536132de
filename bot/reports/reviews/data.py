"""The findings about reviews, as the keys of the JSON report."""

from collections.abc import Mapping
from typing import Any

from bot.reports.reviews import leaving_out, replies
from bot.reports.reviews.comparisons import Difference
from bot.reports.reviews.evidence import Evidence
from bot.reports.reviews.findings import ReviewFindings
from bot.reports.reviews.sentences import VERDICTS
from bot.reports.reviews.tally import Rate, Tally


def _shares(tally: Tally) -> dict[str, float]:
    return {own: Rate(tally.verdicts.get(own, 0), tally.reviews).share for own in VERDICTS}


def _ratings(tally: Tally, best: int) -> dict[str, Any] | None:
    if tally.mean_stars is None:
        return None
    counts = {f"{stars:g}": rows for stars, rows in sorted(tally.stars.items(), reverse=True)}
    mean = round(tally.mean_stars, 4)
    return {"rows": sum(counts.values()), "mean": mean, "out_of": best, "counts": counts}


def _part(name: str, tally: Tally, best: int) -> dict[str, Any]:
    return {
        "name": name,
        "rows": tally.rows,
        "reviews": tally.reviews,
        "sampled": tally.sampled,
        "shares": _shares(tally),
        "stars": _ratings(tally, best),
        "complaints": dict(tally.complaints),
    }


def _topics(counts: Mapping[str, int], quotes: Mapping[Any, list[str]]) -> list[dict[str, Any]]:
    return [{"topic": own, "reviews": n, "quotes": quotes[own]} for own, n in counts.items()]


def _difference(own: Difference, evidence: Evidence) -> dict[str, Any]:
    part, against = (
        {"count": rate.count, "reviews": rate.total, "share": round(rate.share, 4)}
        for rate in (own.rate, own.against)
    )
    return {
        "kind": "periods" if own.periods else "group",
        "measure": own.measure,
        "group": own.group or None,
        "periods": list(own.periods),
        "is_higher": own.is_higher,
        "part": part,
        "against": against,
        "p_value": own.p_value,
        "quotes": evidence.complaints.get(own, []),
    }


def _reply(reply: replies.Reply) -> dict[str, Any]:
    review = reply.review
    return {
        "file": review.file or None,
        "row": review.row,
        "reasons": reply.reasons,
        "answered": reply.answered,
        "date": review.day and review.day.isoformat(),
        "group": review.group or None,
        "stars": review.stars,
        "text": review.text,
    }


def data_of(
    found: ReviewFindings, evidence: Evidence, to_answer: replies.Replies, best: int
) -> dict[str, Any]:
    """`best` is the top of the scale of ratings."""
    whole = found.whole
    return {
        "reviews": whole.reviews,
        "sampled": whole.sampled,
        "left_out": {reason: whole.left_out.get(reason, 0) for reason in leaving_out.REASONS},
        "shares": _shares(whole),
        "stars": _ratings(whole, best),
        "complaints": _topics(whole.complaints, evidence.complaints),
        "praise": _topics(whole.praise, evidence.praise),
        "phrases": [
            {
                "phrase": own.text,
                "topic": own.topic,
                "reviews": len(own.reviews),
                "quotes": own.quotes,
            }
            for own in evidence.phrases
        ],
        "period": found.unit if found.periods else None,
        "periods": [_part(own.period, own, best) for own in found.periods],
        "groups": [_part(own.group, own, best) for own in found.groups],
        "differences": [_difference(own, evidence) for own in (*found.changes, *found.outliers)],
        "reply_counts": {"all": to_answer.count}
        | {reason: to_answer.by_reason[reason] for reason in replies.REASONS},
        "needs_reply": list(map(_reply, to_answer.ranked())),
    }
