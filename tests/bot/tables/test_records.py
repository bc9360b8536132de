import json

import pytest

from bot.reports.columns import CONTENT, plan_for
from bot.tables.errors import FileError
from bot.tables.source import Choices, Source
from bot.tables.table import open_table

REVIEWS = [
    {"content": "水壶很好用，烧水很快", "score": 5},
    {"content": "用了两天就坏了，太差了", "score": 1},
]
RIS = """Provider: A database\r
\r
TY  - JOUR\r
AU  - Hale, Robert\r
AU  - Müller, Anna\r
TI  - Tides and\r
  currents\r
T2  - Seas\r
PY  - 2020\r
DO  - 10.1000/a\r
ER  -\r
\r
TY  - JOUR\r
A1  - 王秀芳\r
Y1  - 2021/03/01/\r
"""
MEDLINE = """
PMID- 1
DP  - 2020 Mar 5
TI  - Tides and
      currents
LID - S01 [pii]
LID - 10.1000/a [doi]
FAU - Hale, Robert
AU  - Hale R
AD  - A place,
      Somewhere
FAU - Müller, Anna
AU  - Müller A
JT  - Seas
SO  - Seas. 2020 Mar 5;1:2

PMID- 2
DP  - 2021
FAU - 王秀芳
"""
WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Hale, R
   Müller, A
AF Hale, Robert
   Müller, Anna
TI Tides and
   currents
SO Seas
PY 2020
DI 10.1000/a
DA 2026-01-01
ER

PT J
AF 王秀芳
PY 2021
ER

EF
"""
BIBTEX = r"""% Exported
@string{seas = "Seas"}
@Article{same,
  Author = {Hale, Robert and
            M{\"u}ller, Anna},
  title = {{T}ides and currents}, journal = seas, year = 2020, doi = {10.1000/a}
}
@book{same, author = {王秀芳}, date = {2021-03-01}}
"""


def table_of(name, text):
    return open_table(Source(name, text.encode()), Choices(), CONTENT)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps(REVIEWS, indent=2, ensure_ascii=False)),
        ("a.json", json.dumps(REVIEWS)),
        ("-", json.dumps(REVIEWS, indent=1)),
        ("a.json", json.dumps({"total": 2, "tags": ["a"], "data": REVIEWS}, indent=1)),
        ("a.json", "\n".join(map(json.dumps, REVIEWS))),
    ],
)
def test_json_in_each_shape_gives_the_same_rows(name, text):
    table = table_of(name, text)
    assert table.header == ["content", "score"]
    assert next(table.batches()) == [list(review.values()) for review in REVIEWS]


def test_an_array_of_texts():
    assert table_of("a.json", '["王芳", null, "李强"]').sample == [["王芳"], ["李强"]]


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.ris", RIS), ("a.nbib", MEDLINE), ("a.ciw", WOS), ("a.bib", BIBTEX)],
    ids=["ris", "medline", "wos", "bibtex"],
)
def test_a_bibliography_gives_a_row_for_each_work(name, text, named):
    table = table_of(name if named else "saved.txt", text)
    assert table.sample == [
        ["Tides and currents", "Hale, Robert; Müller, Anna", "2020", "Seas", "10.1000/a"],
        ["", "王秀芳", "2021", "", ""],
    ]
    plan = plan_for(table, Choices())
    assert (table.header[plan.column], plan.task) == ("Authors", "gender")


def test_bibtex_keeps_a_group_whole_and_signs_as_they_are():
    entry = r"@misc{a, author={{Food and Health Group} and Li, Na and others}, title={{R}&D up 5%}}"
    assert table_of("a.bib", entry).sample[0][:2] == [
        "R&D up 5%",
        "Food and Health Group; Li, Na; et al.",
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '[\n{"a": 1},\n{"a": }]', "broken on line 3"),
        ("a.json", '[{"a": 1}, 2]', "Item 2"),
        ("a.json", "[" * 100_000, "broken"),
        ("a.json", "[]", "no rows"),
        ("a.bib", "@book{a, year=1}\n@book{b, author={Li, Na,\n@book{c, year=1}", "on line 2"),
        ("a.ris", "nothing here", "no rows"),
    ],
    ids=range(6),
)
def test_a_fault_is_named(name, text, cause, caplog):
    with pytest.raises(FileError, match=cause):
        table_of(name, text)
    assert not caplog.records


def test_a_cut_character_in_utf_8_costs_only_itself():
    rows = ["水壶很好用，烧水很快,5\n".encode()] * 12 + ["真的不错,5\n".encode()[1:], b"ok,5\n"]
    content = "\ufeff评论内容,评分\n".encode() + b"".join(rows)
    table = open_table(Source("a.csv", content), Choices(), CONTENT)
    assert (len(table.sample), table.damage().first) == (14, [14])
    assert table.sample[12][0].endswith("的不错")
