"""What people and spreadsheets put around a table is not taken for its texts."""

import pytest

from bot.tables.errors import AmbiguousError
from tests import samples
from tests.labelling import label, report_on
from tests.sheets import as_csv, as_xlsx

NAMES = [["name", "pay"], ["王芳", 1], ["李志强", 2]]
NOTES = [["Exported from the shop"], ["Exported on", "2024-01-01"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes after.xlsx", as_xlsx(NAMES, notes=NOTES)),
        ("notes before.xlsx", as_xlsx(NOTES, data=NAMES)),
        ("total.csv", as_csv([*NAMES, ["合计", 3], ["Grand Total", 3]])),
        ("fence.csv", b"```csv\n" + as_csv(NAMES) + b"```\n"),
        ("fence.jsonl", '```json\n{"name": "王芳"}\n{"name": "李志强"}\n```'.encode()),
        ("exponents.csv", as_csv([["王芳", "1.5E+01"], ["李志强", "2E+00"]])),
        ("decimal commas.csv", "k;v;c\n1;王芳;12,5\n2;李志强;13,5\n".encode()),
        ("decimal commas, no header.csv", "王芳;12,5\n李志强;13,5\n".encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_the_names_are_counted(name, content):
    out, _, report = label(name, content, reported=True)
    assert (report.data()["people"], report.data()["unknown"]) == (2, 0)
    assert report.data()["shares"]["female"] == pytest.approx(0.5, abs=0.05)
    assert ";" not in out.decode()


def test_another_column_does_not_stand_in_for_an_empty_one():
    with pytest.raises(AmbiguousError) as raised:
        label("a.csv", as_csv([["姓名", "负责"], ["", "销售"], ["", "财务"]]))
    assert raised.value.choices == ["姓名", "负责"]


@pytest.mark.parametrize(("heading", "periods"), [("date", 2), ("price", 0)])
def test_a_dates_serial_number_is_read_under_a_dates_heading(heading, periods):
    rows = [["review", heading], *[["很好吃", 45292.5], ["太难吃了", 45323]] * 30]
    found = report_on(rows).data()["periods"]
    assert [period["name"] for period in found] == ["2024-01-01", "2024-01-29"][:periods]


@pytest.mark.parametrize("heading", ["部门", "所属部门", "Department", "单位"])
def test_a_column_of_departments_is_not_taken_for_reviews(heading):
    rows = [["成员", heading], *zip(samples.WOMEN, ["销售部", "客服部", "质量部"] * 2, strict=True)]
    data = report_on(rows).data()
    assert (data["columns"]["text"], data["columns"]["group"], data["people"]) == (
        "成员",
        heading,
        6,
    )
