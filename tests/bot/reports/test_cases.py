"""Small files of the kinds that real exports hold. They are made up, and model-labelled."""

import csv
import io
import json
from pathlib import Path

import pytest

from bot.reports.columns import CONTENT
from bot.reports.outputs.text import text_of
from bot.reports.training_data import labelled_rows
from bot.tables.errors import AmbiguousError
from bot.tables.source import Choices, Source
from bot.tables.table import open_table
from classifier import GENDER, SENTIMENT
from tests.labelling import EN, label

FILES = Path(__file__).parents[2] / "cases" / "files"


def run(name):
    """The labelled rows, the JSON report and the text report."""
    out, _, report = label(name, FILES / name, reported=True)
    rows = list(csv.DictReader(io.StringIO(out.decode("utf-8-sig"))))
    return rows, json.loads(json.dumps(report.data(), allow_nan=False)), text_of(EN, report)


def table_of(name):
    return open_table(Source(name, FILES / name), Choices(), CONTENT)


@pytest.mark.parametrize(
    ("name", "column", "people", "women"),
    [("authors_cnki.csv", "作者", 12, 5), ("authors_wos.csv", "Author Full Names", 19, 11)],
)
def test_every_author_is_counted(name, column, people, women):
    rows, data, _ = run(name)
    assert (data["columns"]["text"], data["people"]) == (column, people)
    assert ";".join(row["verdict"] for row in rows).split(";").count("female") == women
    assert data["shares"]["female"] == pytest.approx(women / people, abs=0.02)
    assert [period["name"] for period in data["periods"]] == ["2020", "2021", "2022"]


def test_placeholders_are_left_out_but_their_stars_count():
    rows, data, text = run("placeholder.csv")
    assert (data["rows"], data["reviews"], data["left_out"]["placeholder"]) == (8, 3, 5)
    assert data["shares"]["positive"] == pytest.approx(2 / 3)
    assert (data["stars"]["rows"], data["stars"]["mean"]) == (8, 35 / 8)
    assert [row["left_out"] for row in rows] == ["placeholder"] * 5 + [""] * 3
    assert "placeholders: 5" in text


def test_a_theme_in_many_wordings_is_the_top_complaint(with_encoder):
    top = run("missed_theme.csv")[1]["complaints"][0]
    assert (top["topic"], top["reviews"]) == ("installation", 8)
    assert all("安装" in quote for quote in top["quotes"])


def test_a_follow_up_that_turned_bad_has_the_last_word():
    rows, data, _ = run("followup.csv")
    assert [row["predicted"] for row in rows] == ["negative", "positive", "positive"]
    assert [(own["row"], own["reasons"]) for own in data["needs_reply"]] == [(2, ["follow_up"])]


def test_a_period_of_one_review_makes_no_claim_and_shows_its_count():
    _, data, text = run("trend_one_review.csv")
    assert not data["differences"]
    assert (data["periods"][0]["name"], data["periods"][0]["rows"]) == ("2023-06", 1)
    assert "\n2023-06  1  " in text


def test_the_reviews_own_date_is_used_and_named():
    _, data, text = run("two_dates.csv")
    assert data["columns"]["date"] == "评论时间"
    assert "dates in “评论时间”" in text


@pytest.mark.parametrize(
    ("name", "periods"),
    [
        ("isbn_trend.csv", []),
        ("dates_dmon.tsv", ["2018-05", "2018-06", "2018-07"]),
        ("date_serial.csv", ["2024-01", "2024-02", "2024-03", "2024-04"]),
    ],
)
def test_dates_are_read_and_an_isbn_is_none(name, periods):
    assert [period["name"] for period in run(name)[1]["periods"]] == periods


def test_grades_are_stars():
    _, data, text = run("grades.csv")
    assert (data["columns"]["stars"], data["reply_counts"]["stars"]) == ("Grades", 1)
    assert "Stars that disagree with the text: 1" in text


def test_a_json_array_is_read():
    assert [row["predicted"] for row in run("array.json")[0]] == ["positive", "negative"]


def test_a_cut_character_costs_only_itself():
    rows, *_ = run("one_cut_character.csv")
    assert (len(rows), rows[12]["评论内容"][-3:]) == (14, "的不错")
    assert table_of("one_cut_character.csv").damage().first == [14]


def test_a_tools_guesses_are_not_taken_for_labels():
    with pytest.raises(AmbiguousError, match="--label-column"):
        labelled_rows(table_of("two_label_columns.csv"), SENTIMENT, Choices())


def test_labels_in_brackets_are_read():
    rows, _ = labelled_rows(table_of("bracket_labels.csv"), GENDER, Choices())
    assert [row.label for row in rows] == ["female", "male"] * 2
