import json

import numpy as np
import pandas as pd
import pytest

from bot.answers.people import Place
from bot.locales import Translator
from bot.messages.quoting import lines, plain
from bot.reports.charts.canvas import canvas, png
from bot.reports.names.findings import findings_of
from classifier.weights import Weights
from tests.name_lists import section_of

EN = Translator("en")
SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高"
WOMEN = [surname + given for surname in SURNAMES for given in ("秀芳", "美玲", "丽娟", "淑兰")]
MEN = [surname + given for surname in SURNAMES for given in ("建军", "国强", "志刚", "大伟")]


def text_of(section):
    return plain(lines(section.message(EN)))


def made_up(random, female, people=600):
    """Findings and the true share, for recurring authors whose script grows vaguer by the year."""
    years = random.integers(10, size=people)
    women = random.random(people) < np.interp(years, (0, 9), female)
    vague = random.random(people) < 0.05 + 0.1 * years
    strength = np.where(vague, 0.6, 3)
    scores = random.normal(
        np.where(women, -strength, strength), (2 * strength) ** 0.5
    )  # Calibrated.
    entries = np.arange(people).repeat(np.minimum(random.zipf(2, people), 30))
    rows = {"key": entries, "entry": entries, "place": Place.FIRST, "group": ""}
    frame = pd.DataFrame(rows).assign(period=(2010 + years[entries]).astype(str))
    return findings_of(frame, Weights.of(scores, vague.astype(int)), 0), women[entries].mean()


def test_the_interval_covers_the_truth_and_a_drift_of_scripts_makes_no_trend():
    random = np.random.default_rng(0)
    lists = [made_up(random, (share, share)) for share in np.linspace(0.1, 0.9, 60)]
    shares = [(found.whole.all.women, truth) for found, truth in lists]
    assert np.mean([share.low <= truth <= share.high for share, truth in shares]) >= 0.9
    assert np.mean([share.high - share.low for share, _ in shares]) < 0.3
    assert sum(bool(found.change) for found, _ in lists) <= 1


def test_a_real_trend_is_found_under_that_drift():
    random = np.random.default_rng(0)
    assert made_up(random, (0.1, 0.6), 2_000)[0].change.is_higher
    assert not made_up(random, (0.6, 0.1), 2_000)[0].change.is_higher


def test_the_mean_weight_of_any_part_is_not_pulled_towards_the_whole():
    random, women = np.random.default_rng(0), np.arange(10_000) % 5 == 0
    women = np.concatenate([women, ~women])  # A fifth, then four fifths.
    scores = random.normal(np.where(women, -1, 1), 2**0.5)
    values = Weights.of(scores, np.zeros(women.size, int)).values
    assert np.mean(scores[:10_000] < 0) > 0.3
    assert values.reshape(2, -1).mean(1) == pytest.approx([0.2, 0.8], abs=0.03)


def test_authorships_distinct_names_and_the_ends_of_a_list():
    rows = [
        ["Moss, Anna; Hale, Robert; Stone, David", "2020", "A"],
        ["Anna Moss; ???; Stone, David", "2020", "B"],
        ["MOSS, ANNA; Carter, Emily; et al.", "2021", "A"],
        ["", "2021", "A"],
    ]
    data = json.loads(json.dumps(section_of(rows).data()))
    assert (data["people"], data["distinct_people"], data["left_out"]) == (8, 5, {"unknown": 1})
    for part, people, share in (
        (data, 8, 4 / 7),
        (data["distinct"], 5, 2 / 4),
        (data["first_authors"], 3, 1),
        (data["last_authors"], 2, 0),
    ):
        low, high = part["female_interval"]
        assert (part["people"], low <= share <= high) == (people, True)
        assert part["shares"]["female"] == pytest.approx(share, abs=0.03)
    assert [(own["name"], own["rows"]) for own in data["periods"]] == [("2020", 2), ("2021", 1)]
    assert [(own["name"], own["people"]) for own in data["groups"]] == [("A", 5), ("B", 3)]
    assert not data["differences"]
    assert "Saerens" in data["method"]


def test_one_unusual_group_does_not_make_the_others_unusual():
    rows = [[name, "", "<b>Nursing"] for name in WOMEN]
    rows += [[name, "", "AB"[at % 2]] for at, name in enumerate(MEN)]
    section = section_of(rows)
    assert [found.one.name for found in section.findings.outliers] == ["<b>Nursing"]
    assert "<code>&lt;b&gt;Nursing</code> has" in lines(section.message(EN))


def test_a_change_and_a_gap_between_first_and_last_authors_are_said():
    rows = [[f"{her};{him}", "2021", ""] for her, him in zip(WOMEN, MEN, strict=True)]
    section = section_of(rows)
    assert "more common among first authors" in text_of(section)
    section = section_of([[name, "2019", ""] for name in MEN] + [[n, "2021", ""] for n in WOMEN])
    assert "The share of women rose from" in text_of(section)


def test_one_prolific_author_makes_no_trend():
    rows = [[name, str(2019 + at % 2), ""] for at, name in enumerate(MEN + WOMEN)]
    assert "No clear change" in text_of(section_of(rows + [["王秀芳", "2020", ""]] * 200))


def test_initials_get_advice_and_unknowns_get_bounds():
    text = text_of(section_of([["Hale, R.; Hale, RJ; Carter, Emily", "", ""]]))
    assert "2 of them have only initials" in text
    assert "women could be anything from" in text


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
@pytest.mark.parametrize("names", [["王秀芳;李建军", "刘美玲"], ["???", "..."]])
def test_every_output_can_be_made(names, language):
    _ = Translator(language)
    section = section_of([[names[0], "2020", "$a_"], [names[1], "2021", "B"]])
    assert all(len(row) == len(own.headings) for own in section.listings(_) for row in own.rows)
    assert bool(section.notes(_)) == bool(section.panels(_)) == (names[0] != "???")
    with canvas(2) as figure:
        for panel in section.panels(_):
            panel.paint(figure.add_subplot())
        assert png(figure)
