"""A report in chat: its workbook, its questions, albums, and the sample of a large file."""

import io

import openpyxl
import pytest

from bot.chat import file_albums
from bot.reports import job
from tests import samples
from tests.botapi import updates
from tests.sheets import as_csv, labelled_rows
from tests.world import until

pytestmark = pytest.mark.usefixtures("quick_files")

HEADER = ["日期", "评论"]
ROWS = [
    [f"2024-03-{1 + at % 28:02}", text] for at, (text, _) in enumerate(samples.labelled_reviews())
]
NAMES = as_csv([["姓名"], *zip(samples.WOMEN + samples.MEN)])


@pytest.fixture(autouse=True)
def quick_albums(monkeypatch):
    monkeypatch.setattr(file_albums, "QUIET", 0.4)


def post_album(user, files):
    for name, content in files.items():
        user.post(document=updates.document(user.world.telegram, name, content), media_group_id="7")


async def test_the_workbook_opens_on_the_findings(world):
    *_, reviews = await world.user().upload("a.csv", as_csv([HEADER, ["", "太差了，我要退款"]]))
    book = openpyxl.load_workbook(io.BytesIO(reviews.file[1]))
    assert book.sheetnames == ["Findings", "Needs a reply", "Labelled rows"]
    assert list(book["Needs a reply"].values)[1] == ("Refund or dispute", 2, "太差了，我要退款")
    *_, names = await world.user().upload("b.csv", NAMES)
    assert "female: about" in openpyxl.load_workbook(io.BytesIO(names.file[1])).active["A2"].value
    weights = [float(row["female_weight"]) for row in labelled_rows(names.file[1])]
    assert sum(weights) / len(weights) == pytest.approx(0.5, abs=0.05)


async def test_an_album_makes_one_report_and_a_bad_file_does_not_spoil_it(world):
    user = world.user()
    weeks = {"a.csv": as_csv([HEADER, *ROWS[:40]]), "b.csv": as_csv([HEADER, *ROWS[30:]])}
    post_album(user, weeks | {"c.pdf": b"%PDF-1.7", "d.csv": NAMES})
    await world.settle()
    summary, reviews, of_names, _names = user.seen
    assert "Reviews: 60" in summary.text
    assert "counted once: 10" in summary.text
    assert "I left c.pdf out" in summary.text
    assert len(labelled_rows(reviews.file[1])) == 70
    assert "Names: 12" in of_names.text


async def test_an_album_survives_a_restart_whole(world, monkeypatch):
    monkeypatch.setattr("bot.telegram.dispatcher.DRAIN_SECONDS", 0)
    user = world.user()
    world.telegram.faults["getFile"].append(30)
    post_album(user, {"a.csv": as_csv([HEADER, *ROWS[:30]]), "b.csv": as_csv([HEADER, *ROWS[30:]])})
    await until(lambda: user.seen)
    assert "a.csv and 1 more" in user.seen[0].text
    await world.restart()
    await world.settle()
    assert ["Reviews: 60" in message.text for message in user.seen[1:]] == [True, False]


async def test_each_doubt_is_asked_once_with_buttons(world):
    user = world.user()
    rows = [
        [*row, f"2024-04-{28 - at // 3}", "甲乙"[at % 2], "丙丁戊"[at % 3]]
        for at, row in enumerate(ROWS)
    ]
    header = [*HEADER, "时间", "门店", "商品"]
    post_album(user, {"a.csv": as_csv([header, *rows[:30]]), "b.csv": as_csv([header, *rows[30:]])})
    await world.settle()
    (question,) = user.seen
    await user.press(question, "None of them")
    assert "groups" in question.text
    await user.press(question, "商品")
    assert "Reviews: 60" in question.text
    assert question.text.endswith("texts in “评论” · groups in “商品”")


async def test_a_large_file_gets_a_stated_sample_for_topics_and_every_label(world, monkeypatch):
    monkeypatch.setattr(job, "TOPIC_REVIEWS", 20)
    summary, labelled = await world.user().upload("a.csv", as_csv([HEADER, *ROWS]))
    rows = labelled_rows(labelled.file[1])
    sampled = [row for row in rows if row["sampled"] == "true"]
    assert 10 < len(sampled) < 30
    assert f"a random {len(sampled)} of the reviews" in summary.text
    assert [row["predicted"] for row in rows] == [label for _, label in samples.labelled_reviews()]
    assert all(row in sampled for row in rows if row["complaints"] or row["praise"])


async def test_a_cell_too_long_for_a_workbook_comes_back_in_csv(world):
    rows = [["评论", "备注"], ["很好吃", "x" * 40_000]]
    summary, labelled = await world.user().upload("a.csv", as_csv(rows))
    assert ("Reviews: 1" in summary.text, labelled.file[0]) == (True, "a-labelled.csv")
