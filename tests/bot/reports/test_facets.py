"""Which columns a report uses, and which rows it counts."""

import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reports.findings.section import Timescale
from bot.tables.errors import AmbiguousError, FileError
from tests.labelling import label_together, message_of, report_on
from tests.sheets import as_csv, as_xlsx

GOOD, BAD = "很好吃", "太难吃了"
LONG = "等了一个半小时才送到，打电话也没人接，饭菜全都凉透了"
DAYS = ["2024-01-15", "2024-03-20"] * 6
PAIRS = ["甲店", "甲店", "乙店", "乙店"] * 3
THIRDS = ["水壶", "电扇", "台灯"] * 4


def report_with(columns, **options):
    rows = zip([GOOD, BAD] * 6, *columns.values(), strict=True)
    return report_on([["评论", *columns], *rows], **options)


@pytest.mark.parametrize(
    ("columns", "used"),
    [
        ({"下单时间": DAYS[::-1], "时间": DAYS, "回复时间": DAYS}, {"date": "时间"}),
        ({"wann": DAYS, "订单号": ["20240115"] * 12}, {"date": "wann"}),
        ({"抓取时间": DAYS, "版本": ["8.1.12", "8.2.13"] * 6}, {"date": None, "group": "版本"}),
        (
            {"1、您所在的部门": PAIRS, "得分": [5, 1] * 6},
            {"group": "1、您所在的部门", "stars": "得分"},
        ),
        ({"颜色": THIRDS, "门店": PAIRS}, {"group": "门店"}),
        ({"店铺ID": [1, 1, 2, 2] * 3, "店铺": PAIRS, "商品": ["水壶"] * 12}, {"group": "店铺"}),
        ({"哪家": PAIRS, "情感": ["好评", "差评"] * 6}, {"group": "哪家"}),
        (
            {"作者": ["王芳", "李志强"] * 6, "rating": [5, 1] * 6},
            {"text": "评论", "stars": "rating"},
        ),
        (
            {"score": [0.98, 0.02] * 6, "商家回复": ["感谢您的支持"] * 12},
            {"stars": None, "group": None},
        ),
    ],
)
def test_the_obvious_columns_are_found(columns, used):
    assert used.items() <= report_with(columns).data()["columns"].items()


def test_a_file_that_is_sorted_by_branch_still_has_its_groups():
    rows = [["门店", "评论"], *[["甲店", GOOD]] * 1_100, *[["乙店", BAD]] * 100]
    assert [group["rows"] for group in report_on(rows).data()["groups"]] == [1_100, 100]


def test_equally_likely_columns_are_asked_about():
    with pytest.raises(AmbiguousError, match="--date-column with one of: 日期, 时间"):
        report_with({"日期": DAYS, "时间": sorted(DAYS)})
    report = report_with({"门店": PAIRS, "商品": THIRDS})
    assert not report.data()["groups"]
    assert "--by: 门店, 商品" in message_of(report)
    assert len(report_with({"门店": PAIRS, "商品": THIRDS}, by="商品").data()["groups"]) == 3


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/02/2024", "03/04/2024"], "cannot tell the day"),
        (["3天前", "昨天"], "can read no date"),
    ],
)
def test_dates_that_cannot_be_used_are_explained(cells, cause):
    report = report_with({"日期": cells * 6})
    assert (report.data()["periods"], report.data()["columns"]["date"]) == ([], None)
    assert cause in message_of(report)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "分店"}, "no such column"),
        ({"date_column": "门店"}, "can read no date in 门店"),
        ({"stars_column": "门店"}, "holds no ratings"),
        ({"scale": Timescale("week")}, "no column of dates"),
    ],
)
def test_an_option_that_cannot_be_met_is_refused(options, cause):
    with pytest.raises(FileError, match=cause):
        report_with({"门店": PAIRS}, **options)


def test_since_and_period():
    data = report_with({"日期": DAYS}, scale=Timescale("quarter", since=date(2024, 2, 1))).data()
    assert (data["rows"], data["not_counted"]["before_since"], data["shares"]["negative"]) == (
        6,
        6,
        1,
    )
    assert [period["name"] for period in data["periods"]] == ["2024-Q1"]


def test_a_copy_is_left_out_but_a_stock_phrase_is_not():
    rows = [["订单号", "日期", "评分", "评论"]]
    rows += [[number, DAYS[0], 5, GOOD] for number in ("A1", "A2", "A2")]
    rows += [["A3", DAYS[0], 1, LONG], ["A4", DAYS[0], 1, LONG], ["A5", DAYS[1], 1, LONG]]
    data = report_on([*rows, ["A6", DAYS[0], 5, ""], []]).data()
    assert (data["rows"], data["reviews"], data["stars"]["rows"]) == (7, 4, 7)
    assert (data["left_out"]["duplicate"], data["left_out"]["empty"]) == (2, 1)


def test_files_are_matched_by_heading_and_a_later_follow_up_is_not_lost():
    first = [["序号", "日期", "评论"], [1, DAYS[0], BAD], [2, DAYS[1], GOOD]]
    second = [
        ["评价内容", "评价时间", "序号", "追评"],
        [GOOD, date(2024, 3, 20), 1, "吃完就拉肚子，太差了"],
        [BAD, date(2024, 3, 27), 2, ""],
    ]
    out, _, report = label_together({"a.csv": as_csv(first), "b.xlsx": as_xlsx(second)})
    rows = list(csv.DictReader(io.StringIO(out.decode("utf-8-sig"))))
    assert [
        (row["日期"], row["source_file"], row["source_row"], row["left_out"]) for row in rows
    ] == [
        (DAYS[0], "a.csv", "2", ""),
        (DAYS[1], "a.csv", "3", ""),
        (DAYS[1], "b.xlsx", "2", "overlap"),
        ("2024-03-27", "b.xlsx", "3", ""),
    ]
    assert [(own["file"], own["row"]) for own in report.data()["needs_reply"]] == [("b.xlsx", 2)]


@settings(max_examples=12)
@given(
    st.lists(st.tuples(st.sampled_from(DAYS), st.sampled_from([GOOD, BAD])), min_size=3), st.data()
)
def test_overlapping_exports_report_what_one_whole_export_would(rows, data):
    rows = [[f"N{number}", *row] for number, row in enumerate(rows)]
    start = data.draw(st.integers(1, len(rows) - 1))
    end = data.draw(st.integers(start, len(rows)))
    header = ["订单号", "日期", "评论"]
    files = {"a.csv": as_csv([header, *rows[:end]]), "b.csv": as_csv([header, *rows[start:]])}
    joined, whole = label_together(files)[2].data(), report_on([header, *rows]).data()
    assert joined["not_counted"]["overlap"] == end - start
    assert all(joined[key] == whole[key] for key in ("rows", "shares", "periods", "complaints"))


def test_one_paper_in_two_exports_counts_once_and_another_by_its_authors_counts():
    header, authors = ["Title", "Authors", "Year"], "Moss, Anna; Hale, Robert"
    files = {
        "a.csv": as_csv([header, ["On kettles", authors, 2020]]),
        "b.csv": as_csv([header, ["On kettles", authors, 2020], ["On lids", authors, 2020]]),
    }
    data = label_together(files)[2].data()
    assert (data["rows"], data["people"], data["distinct_people"]) == (2, 4, 2)
