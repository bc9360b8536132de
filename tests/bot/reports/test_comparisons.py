import re

import numpy as np
import pytest

from bot.locales import Translator
from bot.messages.quoting import lines, plain
from bot.reports.charts.stack import draw
from bot.reports.reviews import chart, sentences
from bot.reports.reviews.findings import findings_of
from bot.reports.reviews.tally import Rate, Tally

EN = Translator("en")
MONTHS = [f"2024-{month:02}" for month in range(1, 7)]
USUAL = {"delivery": 0.04, "taste": 0.1, "service": 0.06, "price": 0.02, "hygiene": 0.005}


def made_up(seed, planted=lambda month, branch: {}, size=80):
    random, tallies = np.random.default_rng(seed), []
    for month in MONTHS:
        for branch in "ABCD":
            rates = USUAL | planted(month, branch)
            raised = random.random((size, len(rates))) < list(rates.values())
            negative = int(raised.any(1).sum())
            verdicts = {"negative": negative, "positive": size - negative}
            complaints = dict(zip(rates, raised.sum(0).tolist(), strict=True))
            tallies.append(Tally(month, branch, verdicts, complaints))
    return findings_of(tallies, "month")


def said(found):
    return plain(lines([*sentences.changes(EN, found), *sentences.outliers(EN, found)]))


@pytest.mark.parametrize(
    ("months", "words"),
    [
        (MONTHS[2:], r"delivery rose from \d% to 1\d% since 2024-03"),
        (MONTHS[5:], r"delivery rose from \d% to 1\d% in 2024-06"),
        (MONTHS[2:3], r"delivery reached 1\d% in 2024-03, from a usual \d%"),
        (MONTHS[:3], r"delivery fell from 1\d% to \d% since 2024-04"),
    ],
)
def test_a_change_is_found_with_its_months(months, words):
    found = made_up(1, lambda month, _: {"delivery": 0.15} if month in months else {})
    assert re.search(words, said(found))
    assert {(own.measure, own.group) for own in found.changes} <= {
        ("delivery", ""),
        ("negative", ""),
    }
    assert not found.outliers


def test_a_bad_branch_is_found_and_the_others_are_left_alone():
    found = made_up(2, lambda _, branch: {"service": 0.2} if branch == "C" else {})
    assert {own.group for own in found.outliers} == {"C"}
    assert "C: Complaints about service run at" in said(found)
    assert "No clear change over time" in said(found)


def test_a_change_in_one_branch_is_put_down_to_it():
    found = made_up(3, lambda m, b: {"hygiene": 0.2} if b == "B" and m >= "2024-05" else {})
    (change,) = [own for own in found.changes if own.measure == "hygiene"]
    assert (change.group, change.periods) == ("B", ("2024-05", "2024-06"))
    assert draw(chart.panels(Translator("zh-Hant"), found)).startswith(b"\x89PNG")


def test_chance_alone_seldom_gets_a_claim():
    found = [made_up(seed) for seed in range(60)]
    assert sum(bool(own.changes or own.outliers) for own in found) <= 2


def test_a_sure_but_tiny_difference_is_not_claimed():
    weeks = [
        Tally(w, "", {"negative": n, "positive": 10**6 - n})
        for w, n in (("a", 10**5), ("b", 104_000))
    ]
    assert not findings_of(weeks).changes


def test_no_claim_rests_on_a_thin_period():
    found = findings_of([Tally("a", "", {"positive": 500}), Tally("b", "", {"negative": 9})])
    assert said(found) == "Too few reviews to compare the periods."


def test_one_period_can_be_set_against_the_last():
    last = Tally("01", "", {"positive": 95, "negative": 5}, {"delivery": 3})
    halves = [Tally("02", "", {"positive": 30, "negative": 20}, {"price": 1, "delivery": 15})] * 2
    found = findings_of([*halves, last], only="02")
    assert list(found.whole.complaints.items()) == [("delivery", 30), ("price", 2)]
    assert "from 3% to 30% in 02 (30 of 100, against 3 of 100)" in said(found)


def test_a_topics_share_is_of_the_reviews_that_were_read_for_topics():
    whole = findings_of([Tally("", "", {"negative": 100}, {"price": 5}, unsampled=80)]).whole
    assert (whole.rate("price"), whole.rate("negative")) == (Rate(5, 20), Rate(100, 100))


def test_no_counts_make_no_findings():
    found = findings_of([])
    assert (found.whole.rows, said(found), chart.panels(EN, found)) == (0, "", [])
