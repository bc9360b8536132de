"""A file is read in its own encoding, or the user is asked. It is never garbled in silence."""

import csv
import io
import json

import openpyxl
import pytest

from bot.reports.columns import CONTENT
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.source import Choices, Source
from bot.tables.table import Damage, open_table
from tests.labelling import label
from tests.sheets import labelled_rows

SIMPLIFIED = "id,评论\n1,味道很好，下次还来\n2,物流太慢了\n3,只要5€，很实惠\n"
TRADITIONAL = "id,評論\n1,味道很好～下次還來\n2,物流太慢了\n3,只要5€，很實惠\n"
ENGLISH = "id,review\n1,It’s a lovely café\n2,I didn’t like it\n3,Très bon\n"
EURO = [
    pytest.param(SIMPLIFIED, b"\x80".join(p.encode("gbk") for p in SIMPLIFIED.split("€")), "gbk"),
    pytest.param(TRADITIONAL, TRADITIONAL.encode("cp950"), "big5"),
]
GBK_WITH_EURO = EURO[0].values[1]


def table_of(content, name="a.csv", **choices):
    return open_table(Source(name, content), Choices(**choices), CONTENT)


def cells(content, **choices):
    table = table_of(content, **choices)
    return [table.header, *(row for batch in table.batches() for row in batch)]


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize(("text", "content", "encoding"), EURO, ids=["gbk", "big5"])
def test_a_euro_sign_brings_a_question_whose_answer_reads_it(text, content, encoding):
    with pytest.raises(AmbiguousError, match="--encoding") as raised:
        cells(content)
    examples = raised.value.examples
    assert [name for name, line in examples.items() if line in text] == [encoding]
    assert all(line in str(raised.value) for line in examples.values())
    assert cells(content, encoding=encoding) == rows_of(text)
    assert table_of(content, encoding=encoding).damage() is None


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", [ENGLISH, SIMPLIFIED], ids=["english", "chinese"])
def test_utf8_with_a_cut_character_is_read_and_the_row_named(text, mark):
    content = f"{mark}{text}4,ok’".encode()[:-1] + b"\n5,fine\n"
    assert cells(content) == rows_of(f"{text}4,ok\ufffd\n5,fine\n")
    assert table_of(content).damage() == Damage(1, [5])


def test_a_cut_character_swallows_no_separator_or_quote():
    content = "评论,id\n".encode("gbk") + b'"\xba\xdc\xba",1\n\xba\xdc\xba,2\n'
    assert cells(content, encoding="gbk")[1:] == [["很\ufffd", "1"], ["很\ufffd", "2"]]


def test_utf16_with_half_an_emoji_is_read():
    content = "name\n王芳\ud83d\n李志强\n".encode("utf-16", "surrogatepass")
    assert cells(content) == [["name"], ["王芳\ufffd"], ["李志强"]]


def test_damage_is_counted_to_the_end_and_json_lines_are_numbered_as_lines():
    line = json.dumps({"name": "王芳"}, ensure_ascii=False).encode() + b"\n"
    content = line * 50_000 + line.replace("芳".encode(), b"\xe8") * 12
    damage = table_of(content, "a.jsonl").damage()
    assert damage == Damage(12, list(range(50_001, 50_011)))
    assert damage.notice().startswith("12 rows are damaged: 50001, 50002")


@pytest.mark.parametrize("rows_before", [0, 40_000])
@pytest.mark.parametrize(
    ("names", "encoding"),
    [("王芳 李志强 张丽娟", "gbk"), ("陳美玲 林志豪 黃淑芬", "big5"), ("José Müller", "cp1252")],
)
def test_a_few_names_among_much_ascii_decide_the_encoding(names, encoding, rows_before):
    plain = "1,2024-01-01,John Smith,shipped\n"
    own = "".join(plain.replace("John Smith", name) for name in names.split())
    text = f"id,date,name,state\n{plain * rows_before}{own}{plain * 200}"
    assert cells(text.encode(encoding)) == rows_of(text)


def test_big5_has_windows_punctuation_and_hong_kong_characters():
    text = TRADITIONAL.replace("5€", "五元")
    content = text.encode("cp950") + "4,啲嘢好食\n".encode("big5hkscs")
    assert cells(content) == rows_of(f"{text}4,啲嘢好食\n")


def test_colour_codes_do_not_make_a_file_binary():
    assert cells(b"name\n\x1b[32mAnn\x1b[0m\nBob\n")[1] == ["\x1b[32mAnn\x1b[0m"]


def test_replacement_characters_that_were_saved_as_such_are_utf8():
    text = "name\n" + "Jos\ufffd\n" * 5
    assert cells(text.encode()) == cells(text.encode(), encoding="utf-8") == rows_of(text)


def test_half_a_surrogate_pair_is_spelt_out_in_a_workbook():
    out, _, _ = label("a.jsonl", b'{"name": "Ann\\ud83d"}', ".xlsx")
    assert openpyxl.load_workbook(io.BytesIO(out)).active["A2"].value == "Ann\\ud83d"


@pytest.mark.parametrize("name", ["base64", "rot13", "idna", "utf\0"])
def test_a_codec_that_is_no_encoding_is_refused(name):
    with pytest.raises(FileError, match="no encoding called"):
        cells(b"name\nAnn\n", encoding=name)


@pytest.mark.slow
async def test_chat_shows_a_line_in_each_reading_and_names_a_damaged_row(world):
    user = world.user()
    (question,) = await user.upload("a.csv", GBK_WITH_EURO + "4,很好".encode("gbk")[:-1] + b"\n")
    assert "gbk: id,评论" in question.text
    assert "cp1252: id,ÆÀÂÛ" in question.text
    await user.press(question, "gbk")
    assert "Row 5 is damaged" in question.text
    rows = labelled_rows(user.seen[-1].file[1])
    assert any("只要5€" in row["评论"] for row in rows)
    assert (rows[-1]["评论"], rows[-1]["task"]) == ("很\ufffd", "sentiment")


@pytest.mark.slow
def test_every_command_that_reads_a_file_names_a_damaged_row(caicai, home):
    (home / "a.csv").write_bytes("text,label\n很好吃,positive\n太差".encode()[:-1] + b",negative\n")
    done = caicai("label", "a.csv", "--task", "sentiment")
    assert "太\ufffd,negative" in done.stdout
    assert "Row 3 is damaged" in done.stderr
    assert "a.csv: Row 3 is damaged" in caicai("evaluate", "a.csv", "--task", "sentiment").stderr
    assert "Row 3" in caicai("corrections", "import", "a.csv", status=1).stderr
