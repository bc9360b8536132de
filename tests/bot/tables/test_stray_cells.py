"""A stray cell costs no more than any other, changes no answer, and comes back in its place."""

import io
import re
import time
import zipfile
from datetime import date, datetime

import openpyxl
import pytest

from bot.reports.columns import CONTENT
from bot.tables.source import Choices, Source
from bot.tables.table import open_table
from tests import samples
from tests.labelling import label
from tests.sheets import as_csv, labelled_rows

REVIEWS = [["id", "review"], *enumerate(text for text, _ in samples.labelled_reviews()[15:45])]


def workbook(rows, **strays):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in strays.items():
        book.active[place] = value
    book.save(out := io.BytesIO())
    return out.getvalue()


def filled_cells(content, sheet="Sheet"):
    cells = openpyxl.load_workbook(io.BytesIO(content))[sheet]._cells.values()
    return {cell.coordinate: cell.value for cell in cells}


def labelled_cells(content, **choices):
    return filled_cells(label("a.xlsx", content, ".xlsx", **choices)[0])


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("place", ["XFC40", "XFD1", "Z5", "CV1000000", "XFD1048576"])
def test_the_table_is_labelled_as_without_it(place, header):
    rows = REVIEWS[not header :]
    clean, found = labelled_cells(workbook(rows)), labelled_cells(workbook(rows, **{place: "Ann"}))
    assert clean.items() <= found.items()
    column, row = re.fullmatch(r"(\D+)(\d+)", place).groups()
    assert "Ann" in (found.get(place), found.get(f"{column}{int(row) + 1}"))


def test_the_rows_and_columns_that_are_read_follow_the_filled_cells():
    content = workbook(REVIEWS, CV100000="x", XFC40="y")
    table = open_table(Source("a.xlsx", content), Choices(), CONTENT)
    assert sum(len(row) for batch in table.batches() for row in batch) < 200
    assert (table.name_of(2), table.find("100")) == ("100", 2)
    last_two = [line for line in label("a.xlsx", content)[0].splitlines() if line.strip(b",")][-2:]
    assert [line[:5] for line in last_two] == [b",,,y,", b",,x,,"]


def test_a_sheet_that_understates_its_size_is_read_whole():
    honest, out = zipfile.ZipFile(io.BytesIO(workbook(REVIEWS, XFD1048576="x"))), io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name in honest.namelist():
            archive.writestr(name, honest.read(name).replace(b'"A1:XFD1048576"', b'"A1"'))
    assert labelled_cells(out.getvalue())["XFD1048576"] == "x"


def test_a_stray_cell_on_another_sheet_is_copied():
    book = openpyxl.load_workbook(io.BytesIO(workbook(REVIEWS)))
    book.create_sheet("other")["XFD1048576"] = "x"
    book.save(out := io.BytesIO())
    labelled = label("a.xlsx", out.getvalue(), ".xlsx")[0]
    assert filled_cells(labelled, "other") == {"XFD1048576": "x"}


def test_values_are_the_same_from_either_reader():
    values = [1, 10**17, 2.5, True, date(2024, 3, 1), datetime(2024, 3, 1, 8), "#N/A", "a_x000D_b"]
    rows = [[*"abcdefgh", "name"], [*values, "王芳"]]
    compact, scattered = (
        label("a.xlsx", workbook(rows, **{place: "x"}), ".jsonl", column="name")[0].splitlines()[0]
        for place in ("Z20", "Z1000000")
    )
    assert scattered == compact


def test_a_table_far_down_is_found_and_its_rows_keep_their_numbers():
    content = workbook([], C5000="stars", D5000="review", C5001=5, D5001="质量太差，非常失望")
    assert labelled_cells(content)["F5001"] == "negative"
    assert [
        odd["row"] for odd in label("a.xlsx", content, reported=True)[2].data()["needs_reply"]
    ] == [5001]


def test_the_same_sheet_saved_as_csv_does_not_take_minutes():
    started = time.process_time()
    rows = [[*row, *[""] * 16_380] for row in REVIEWS]
    assert label("a.csv", as_csv(rows))[1].rows == 30
    assert time.process_time() - started < 30


@pytest.mark.slow
async def test_chat_takes_it(world):
    status, _, labelled = await world.user().upload("a.xlsx", workbook(REVIEWS, K1000000="x"))
    assert "Reviews: 30" in status.text
    assert filled_cells(labelled.file[1])["K1000000"] == "x"


@pytest.mark.slow
async def test_blank_rows_do_not_count_towards_chats_limit(world):
    content = as_csv(REVIEWS) + b",\n" * 200_000 + b"x,\n"
    status, _, labelled = await world.user().upload("a.csv", content)
    assert "Reviews: 30" in status.text
    assert next(iter(labelled_rows(labelled.file[1])[-1].values())) == "x"
