"""Files as people really save them give the same result as a clean one."""

import csv
import gzip
import io
import json
from datetime import date, datetime
from itertools import chain
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import classifier
from bot.reports.training_data import read_training_data
from bot.tables import workbooks
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.spreadsheets import is_formula
from tests.labelling import label
from tests.sheets import as_csv, as_xlsx

NAMES = [["id", "name"], ["1", "王芳"], ["2", "李志强"], ["3", "张丽娟"]]
REVIEWS = [["id", "review"], ["1", "味道很好,下次还来"], ["2", "物流太慢了"], ["3", "服务很热情"]]
EXPECTED = {"name": ["female", "male", "female"], "review": ["positive", "negative", "positive"]}
TRADITIONAL = str.maketrans("强张丽还来务热", "強張麗還來務熱")


def labelled(name, content, suffix=".csv", **choices):
    out, totals, _ = label(name, content, suffix, **choices)
    if suffix == ".csv":
        return list(csv.reader(io.StringIO(out.decode("utf-8-sig"), newline=""))), totals
    return out, totals


def predictions(name, content, **choices):
    rows, _ = labelled(name, content, **choices)
    return [row[-4] for row in rows if len(row) > 5 and row[-4] not in ("", "predicted")]


def with_header(rows, *header):
    return [list(header), *rows[1:]]


LAYOUTS = {
    "clean": lambda rows: rows,
    "title": lambda rows: [["Export for March"], [], *rows],
    "padded title": lambda rows: [["导出", ""], ["", ""], *rows],
    "title that is a heading": lambda rows: [[rows[0][1] + "s"], *rows],
    "no header": lambda rows: rows[1:],
    "blank rows": lambda rows: [[], rows[0], rows[1], ["", ""], [], *rows[2:], []],
    "unnamed index": lambda rows: with_header(rows, "", rows[0][1]),
    "upper case": lambda rows: with_header(rows, "ID", f" {rows[0][1].upper()} "),
    "chinese header": lambda rows: with_header(
        rows, "序号", {"name": "姓名", "review": "評論內容"}[rows[0][1]]
    ),
    "strange header": lambda rows: with_header(rows, "k", "v"),
    "one column": lambda rows: [row[1:] for row in rows],
    "one column, no header": lambda rows: [row[1:] for row in rows[1:]],
    "one column, title": lambda rows: [["March export"], *(row[1:] for row in rows)],
    "line breaks": lambda rows: [rows[0], *([number, f"{text}\n"] for number, text in rows[1:])],
    "trailing cells": lambda rows: [rows[0], *([*row, ""] for row in rows[1:])],
    "empty column": lambda rows: [["", *row] for row in rows],
}


@pytest.mark.parametrize("rows", [NAMES, REVIEWS], ids=["names", "reviews"])
class TestVariants:
    @pytest.mark.parametrize("layout", LAYOUTS)
    @pytest.mark.parametrize("form", [",", ";", "\t", "xlsx"])
    def test_layouts(self, rows, layout, form):
        shaped = LAYOUTS[layout](rows)
        name, content = (
            ("a.xlsx", as_xlsx(shaped)) if form == "xlsx" else ("a.csv", as_csv(shaped, form))
        )
        assert predictions(name, content) == EXPECTED[rows[0][1]]

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk", "big5"])
    @pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
    def test_encodings_and_line_ends(self, rows, encoding, ending):
        text = as_csv(rows).decode().replace("\r\n", ending)
        text = text.translate(TRADITIONAL) if encoding == "big5" else text
        found, _ = labelled("a.csv", text.encode(encoding))
        assert [row[:2] for row in found] == list(csv.reader(io.StringIO(text, newline="")))
        assert [row[3] for row in found[1:]] == EXPECTED[rows[0][1]]

    def test_other_formats(self, rows, home):
        texts = [row[1] for row in rows[1:]]
        records = [json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:]]
        (home / "a.gz").write_bytes(gzip.compress(as_csv(rows)))
        for name, content in {
            "a.txt": "\n".join(texts).encode(),
            "typed.csv": "\n".join([rows[0][1], *texts]).encode(),
            "hint.csv": b"sep=;\r\n" + as_csv(rows, ";"),
            "a.jsonl": "\n\n".join(records).encode(),
            "A.CSV.GZ": home / "a.gz",
        }.items():
            assert predictions(name, content) == EXPECTED[rows[0][1]], name


def test_xls():
    assert (
        predictions("a.xls", Path(__file__).parents[2] / "fixtures" / "names.xls")
        == EXPECTED["name"]
    )


def test_spaces_after_separators_are_dropped_only_if_they_hide_quotes():
    assert predictions("a.csv", b'id, name\n1, "Smith, John"\n2, Mary Brown\n') == [
        "male",
        "female",
    ]
    rows, _ = labelled("a.csv", b'name,note\n"Ann, ""Jo"" Lee", 007\n')
    assert rows[1][1] == " 007"


def test_lines_with_commas_and_quotes_are_items():
    assert predictions("a.txt", b"Smith, John\nBrown, Mary\nJones, Peter\n") == [
        "male",
        "female",
        "male",
    ]
    rows, _ = labelled("a.txt", b'"Great" is the word\nawful, just awful\n')
    assert [row[0] for row in rows] == ["text", '"Great" is the word', "awful, just awful"]


@pytest.mark.parametrize("header", [["姓", "名"], ["Last Name", "First Name"]])
def test_surname_and_given_name_may_be_two_columns(header):
    assert predictions("a.csv", as_csv([header, ["王", "芳"], ["李", "林"]])) == ["female", "male"]


def test_a_shops_export_needs_no_help():
    header = ["订单号", "商品", "下单时间", "星级", "评价内容"]
    rows = [["20240101000000" + n, "保温杯", "2024-01-01", "5", text] for n, text in REVIEWS[1:]]
    assert predictions("a.csv", as_csv([header, *rows])) == EXPECTED["review"]


def test_what_is_ambiguous_is_asked():
    both = as_csv([[a[1], b[1]] for a, b in zip(NAMES, REVIEWS, strict=True)])
    for name, content, option, choices in (
        ("a.csv", both, "column", ["name", "review"]),
        ("a.xlsx", as_xlsx(NAMES, 三月=REVIEWS, empty=[]), "sheet", ["Sheet", "三月"]),
        ("a.txt", "你好\n明天几点开会\n".encode(), "task", ["gender", "sentiment", "mixed"]),
    ):
        with pytest.raises(AmbiguousError, match=f"--{option}") as raised:
            labelled(name, content)
        assert raised.value.choices == choices
    assert predictions("a.csv", both, task="sentiment") == predictions(
        "a.csv", both, column="Review"
    )


def test_mixed_routes_each_row():
    rows, _ = labelled("a.txt", "王芳\n很好吃\n明天几点开会\n".encode(), task="mixed")
    assert [row[1:3] for row in rows[1:]] == [
        ["gender", "female"],
        ["sentiment", "positive"],
        ["none", "unknown"],
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "no rows"),
        ("a.csv", b"id,name\n", "header but no rows"),
        ("a.csv", b'id,review\n1,"good\n2,bad\n', "quotation mark"),
        ("a.csv", b"id,review\n1,good\n2,good, very\n3,bad\n", "Row 3 has 3 cells"),
        ("a.csv", b"id,price\n1,2\n", "no column of names or reviews"),
        ("a.jsonl", b'{"name": "Ann"}\n[1]\n', "Line 2 is not a JSON object"),
        ("a.xlsx", as_xlsx(NAMES)[:900], "damaged"),
        ("a.pdf", b"%PDF-1.4\n", "none of them"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "none of them"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(name, content, cause):
    with pytest.raises(FileError, match=cause):
        labelled(name, content)


def test_a_wrong_encoding_and_an_oversized_workbook_get_their_causes(monkeypatch):
    with pytest.raises(FileError, match="not utf-8 text"):
        labelled("a.csv", as_csv(NAMES).decode().encode("gbk"), encoding="utf-8")
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", 1000)
    with pytest.raises(FileError, match="unpacks to over"):
        labelled("a.xlsx", as_xlsx(NAMES))


@given(
    st.lists(
        st.tuples(
            st.text(
                st.characters(codec="utf-8", exclude_categories=["Cc"])
                | st.sampled_from('\n",=-\t')
            ),
            st.text('王芳 ,"\n;'),
        ),
        min_size=1,
        max_size=6,
    )
)
def test_every_cell_comes_back_but_for_an_apostrophe_before_a_formula(cells):
    rows = [
        ["note", "name", "predicted"],
        ["007", "Nan", "-1.5"],
        *([*pair, "NA"] for pair in cells),
    ]
    found, _ = labelled("a.csv", as_csv(rows), task="gender", column="name")
    assert found[0][3:] == ["task", "caicai_predicted", "probability", "sure", "verdict"]
    changed = [
        (a, b)
        for old, new in zip(rows, found, strict=True)
        for a, b in zip(old, new, strict=False)
        if a != b
    ]
    assert all(b == "'" + a and a[0] in "=+-@\t" for a, b in changed)
    assert len(changed) == sum(map(is_formula, chain.from_iterable(rows)))
    assert not any(row[0].startswith(("=", "@")) for row in found)


def test_a_workbook_keeps_its_values_types_and_other_sheets():
    row = [
        "007",
        "110101199003071234",
        -5,
        2.5,
        True,
        date(2024, 3, 1),
        datetime(2024, 3, 1, 8),
        "=1+1",
        "<r>&</r>",
        "王芳",
    ]
    content = as_xlsx([["Title"], [*"abcdefghi", "name"], row], notes=[["kept", 1]])
    book = openpyxl.load_workbook(
        io.BytesIO(labelled("a.xlsx", content, ".xlsx", sheet="sheet")[0])
    )
    title, _, back = book["Sheet"].iter_rows()
    assert title[0].value == "Title"
    assert [cell.value for cell in back[:12]] == [
        *row[:5],
        datetime(2024, 3, 1),
        *row[6:],
        "gender",
        "female",
    ]
    assert back[7].data_type == "s"
    assert list(book["notes"].values) == [("kept", 1)]


def test_json_lines_keep_their_own_keys_and_values():
    records = [{"name": "王芳", "id": 10**20, "tags": [1, None]}, {"late": None, "name": "李志强"}]
    out, _ = labelled("a.jsonl", "\n".join(map(json.dumps, records)).encode(), ".jsonl")
    added = {"task", "predicted", "probability", "sure", "verdict"}
    assert [
        {k: v for k, v in json.loads(line).items() if k not in added} for line in out.splitlines()
    ] == records


def test_stars_serve_as_labels_and_rows_left_out_are_counted(home):
    rows = [["评分", "评论"], [5, "很好"], [1, "很差"], [3, "一般"], ["", "没打分"], [4, ""], []]
    (home / "a.xlsx").write_bytes(as_xlsx(rows))
    found = read_training_data([home / "a.xlsx"], classifier.SENTIMENT)
    assert (found.labels, found.without_text, found.without_label) == (
        ["positive", "negative", "neutral"],
        1,
        1,
    )
