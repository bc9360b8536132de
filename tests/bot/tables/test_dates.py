from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.tables.dates import DateStyle, is_plainly_a_date
from bot.tables.ratings import Scale

DAY = date(2024, 3, 15)


@pytest.mark.parametrize(
    "cell",
    """2024-03-15|2024/3/15 8:05|2024.03.15|2024年3月15日 08:05
    |24年3月15日|２０２４－０３－１５|20240315
    |20240315080500|2024-03-15T08:05:00+08:00|2024-03-1508:05|发表于 2024-03-15|113/03/15
    |15/03/2024
    |3/15/2024 8:05 PM|15.03.2024|15-Mar-24|15 March 2024|Mar 15, 2024|March 15th 2024
    |03 15, 2024|45366|45366.75
    |Reviewed in India on 15 March 2024|Fri Mar 15 08:05:00 +0800 2024|1710500000|1710500000000
    """.split("|"),
)
def test_a_day_is_read_as_people_save_it(cell):
    assert DateStyle.of([cell.strip()]).day(cell.strip()) == DAY


@pytest.mark.parametrize(
    "cell",
    ["978-3-030-00001-1", "192.168.1.10", "3天前", "03-15", "2024-13-45", "0-306-40615-2", "12.5"],
)
def test_other_numbers_are_no_dates(cell):
    assert not DateStyle.of([cell]).readable


@pytest.mark.parametrize("cell", ["8.1.12", "45366", "2024", "13812345678", "iPhone 15"])
def test_a_number_needs_a_heading_to_be_a_date(cell):
    assert not is_plainly_a_date(cell)


@pytest.mark.parametrize(
    ("cells", "day"),
    [
        (["01/03/2024", "13/02/2024"], date(2024, 3, 1)),
        (["01/03/2024", "02/13/2024"], date(2024, 1, 3)),
        (["01/03/2024", "03/04/2024"], None),
        (["2024年3月", "2024-04"], date(2024, 3, 1)),
        (["2020.0", "2021.0"], date(2020, 1, 1)),
        (["2024", "2024-03-15", "2024-03-16"], None),
    ],
)
def test_the_column_decides_and_nothing_is_guessed(cells, day):
    assert DateStyle.of(cells).day(cells[0]) == day


@given(st.text("0123456789-/.:年月日 marchT²٣", max_size=24))
def test_no_cell_stops_the_reading(cell):
    day = DateStyle.of([cell]).day(cell)
    assert day is None or 1800 <= day.year < 2100
    scale = Scale.of([cell])
    assert not scale or 0 < scale.rating(cell) <= scale.best


@pytest.mark.parametrize(
    ("cells", "best", "first"),
    [
        (["4", "5", "0"], 5, 4),
        (["4.0 out of 5 stars"], 5, 4),
        (["★★★★☆", "5星"], 5, 4),
        (["推荐", "很差"], 5, 4),
        (["sml-str45", "allstar10"], 5, 4.5),
        (["4", "10", "8,5"], 10, 4),
    ],
)
def test_ratings_keep_their_scale(cells, best, first):
    scale = Scale.of(cells)
    assert (scale.best, scale.rating(cells[0])) == (best, first)


@pytest.mark.parametrize("cells", [["0.93", "0.12"], ["0", "1", "2"], ["87", "45"], ["好", "差"]])
def test_scores_and_codes_are_no_ratings(cells):
    assert Scale.of(cells) is None
