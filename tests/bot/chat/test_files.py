import io

import openpyxl
import pytest

from tests import samples
from tests.botapi import updates
from tests.databases import both
from tests.sheets import as_csv, as_xlsx, labelled_rows
from tests.world import GROUP, until

REVIEWS = [["评论"], *([text] for text, _ in samples.labelled_reviews())]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("评论.csv", as_csv(REVIEWS).decode().encode("gbk")),
        pytest.param("评论.xlsx", as_xlsx(REVIEWS), marks=pytest.mark.slow),
    ],
    ids=["csv", "xlsx"],
)
async def test_a_file_comes_back_labelled_with_a_summary_and_a_chart(world, home, name, content):
    status, chart, labelled = await world.user().upload(name, content)
    assert "Reviews: 60" in status.text
    assert "delivery: " in status.text
    assert not status.buttons
    assert chart.file[1].startswith(b"\x89PNG")
    assert labelled.file[0] == "评论-labelled.xlsx"
    assert "60" in labelled.text
    assert not [path for path in home.rglob("*") if "评论" in path.name]


async def test_cells_that_excel_would_alter_come_back_as_they_were(world, quick_files):
    rows = [
        ["order", "change", "name"],
        ["007", "-5", "王芳"],
        ["110101199003071234", "=1+1", "李志强"],
    ]
    *_, labelled = await world.user().upload("a.csv", as_csv(rows))
    _, first, second = openpyxl.load_workbook(io.BytesIO(labelled.file[1]))["Labelled rows"].values
    assert (first[:3], second[:3]) == (("007", -5, "王芳"), tuple(rows[2]))


async def test_the_answers_use_the_chats_model_and_corrections(world, quick_files):
    user = await world.user().agree()
    for text in samples.SLANG:
        await user.teach(text, "positive")
    await world.user(7_000_000_001).ask("/retrain")
    await user.teach("很好吃", "negative")
    *_, labelled = await user.upload("a.txt", f"{samples.SIXTH}\n很好吃\n".encode(), "/review")
    assert [row["predicted"] for row in labelled_rows(labelled.file[1])] == [
        "positive",
        "negative",
    ]


async def test_it_asks_the_sender_with_buttons(world, quick_files):
    sender, other = world.user(42, GROUP), world.user(43, GROUP)
    content = as_xlsx([["name"], ["王芳"]], 三月=[["姓名", "评论"], ["王芳", "很好吃"]])
    (question,) = await sender.upload("a.xlsx", content, "@caicai_bot")
    assert "someone else" in await other.press(question, "三月")
    await sender.press(question, "三月")
    await sender.press(question, "姓名")
    assert "Names: 1" in question.text
    assert sender.seen[-1].file[0] == "a-labelled.xlsx"


@both
async def test_one_file_at_a_time_other_messages_flow_and_it_can_be_cancelled(world):
    user = world.user()
    world.telegram.faults["getFile"].append(30)
    for _ in range(2):
        user.post(document=updates.document(world.telegram, "a.csv", as_csv(REVIEWS)))
    user.post("王芳")
    await until(lambda: len(user.seen) == 3)
    assert sorted(m.text.split()[1] for m in user.seen) == ["This", "a.csv:", "is"]
    for sign in "waiting", "Labelling":
        (status,) = [message for message in user.seen if sign in message.text]
        query = updates.press(world.telegram, user.id, status, status.data("Cancel"))
        world.telegram.push(callback_query=query)
        await until(lambda status=status: "Cancelled" in status.text, 10)
    await world.settle()
    assert len(user.seen) == 3


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"x" * (21 << 20), "20 MB"),
        ("a.txt", "王芳\n".encode() * 200_001, "up to 200,000 rows"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged"),
        ("a.csv.gz", b"\x1f\x8b\x08" + bytes(range(200)), "none of them"),
    ],
    ids=["size", "rows", "damaged", "unsupported"],
)
@pytest.mark.slow
async def test_past_a_limit_one_message_names_the_cause(world, name, content, cause):
    (reply,) = await world.user().upload(name, content)
    assert cause in reply.text
