import csv
import io

import numpy as np
import pytest

import classifier
from bot.reports.columns import CONTENT, plan_for
from bot.reports.labeller import Labeller
from bot.reports.result_columns import FIELDS
from bot.tables.formats import text_writer
from bot.tables.source import Choices, Source
from bot.tables.table import open_table

CNKI = """作者,年
李建军;王秀芳,2020
王秀芳;李建军,2020
张国强;刘美玲,2021
赵志刚;孙丽娟,2021
陈海涛;周淑兰,2022
吴大伟,2022
郑文斌,2022
"""
WOS = """Authors,Author Full Names,Publication Year,ISBN
"Hale, R; Carter, E; Moss, A","Hale, Robert; Carter, Emily; Moss, Anna",2020,978-3-031-00001-1
"Stone, D; Reed, M; Kelly, S","Stone, David; Reed, Mary; Kelly, Susan",2020,978-3-030-00002-2
"Ward, J; Rose, P; Lane, L","Ward, James; Rose, Peter; Lane, Laura",2021,978-3-031-00003-3
"Frost, T; Bell, H; Marsh, K; Grace, W","Frost, Thomas; Bell, Helen; Marsh, Karen; Grace, William",2021,978-3-030-00004-4
"Wood, M; Hart, J; Page, N","Wood, Mark; Hart, Julia; Page, Nancy",2022,978-3-031-00005-5
"Cole, G; Shaw, R; Dean, B","Cole, George; Shaw, Rachel; Dean, Barbara",2022,978-3-030-00006-6
"""  # noqa: E501


def labelled(content, name="a.csv", **choices):
    table, out = open_table(Source(name, content.encode()), Choices(), CONTENT), io.BytesIO()
    labeller = Labeller(table, plan_for(table, Choices(**choices)), classifier.shipped).weighing()
    labeller.run(text_writer(out, table, labeller.headings, ".csv"), lambda batch: None)
    return list(csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig"))))


def values(rows, column):
    return [value for row in rows for value in row[column].split(";")]


@pytest.mark.parametrize(("content", "people", "women"), [(CNKI, 12, 5), (WOS, 19, 11)])
def test_each_person_has_a_value_in_every_column(content, people, women):
    rows = labelled(content)
    assert {len(values(rows, column)) for column in (*FIELDS, "female_weight")} == {people}
    assert values(rows, "verdict").count("female") == women
    assert values(rows, "verdict")[:2] == ["male", "female"]
    weights = np.array(values(rows, "female_weight"), float)
    assert weights.mean() == pytest.approx(women / people, abs=0.02)


@pytest.mark.parametrize(
    "content",
    [
        "Authors,Author full names,Author(s) ID,Title,Year\n"
        'Hale R.; Moss A.,"Hale, Robert (57); Moss, Anna (70)",57; 70,A very good method,2020\n',
        "PT\tAU\tAF\tTI\tPY\nJ\tHale, R; Moss, A\tHale, Robert; Moss, Anna\tA method\t2020\t\n",
        "Title-题名,Author-作者,FirstDuty-第一责任人,Year-年\n很好的方法,李建军;王秀芳;,李建军;,2020\n",
        "李建军;王秀芳\n张国强\n赵志刚;孙丽娟;周淑兰\n",
    ],
    ids=["scopus", "wos-tabs", "cnki", "no-header"],
)
def test_the_column_of_full_names_is_found(content):
    assert labelled(content)[0]["verdict"] == "male;female"


def test_an_unknown_person_keeps_a_place_but_has_no_weight():
    rows = labelled('id,Authors\n1,"Hale, Robert; ???; Moss, Anna"\n2,\n')
    assert rows[0]["verdict"] == "male;unknown;female"
    assert [bool(value) for value in values(rows, "female_weight")] == [True, False, True, False]
    assert rows[1]["verdict"] == "unknown"


def test_a_review_is_not_cut_at_its_semicolons():
    rows = labelled("text\n王秀芳\n物流很快；质量很好；非常满意\n", task="mixed")
    assert [row["verdict"] for row in rows] == ["female", "positive"]
    assert [bool(row["female_weight"]) for row in rows] == [True, False]
    assert "female_weight" not in labelled("评论\n物流很快；质量很好\n")[0]
