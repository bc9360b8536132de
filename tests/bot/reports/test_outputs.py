import io
import json
import warnings
from html.parser import HTMLParser

import openpyxl
import pytest

from bot.locales import Translator
from bot.messages.quoting import lines
from bot.reports.charts.canvas import canvas
from bot.reports.outputs.page import page_of
from bot.reports.outputs.text import text_of
from bot.reports.outputs.workbook import workbook_of
from tests import samples
from tests.labelling import EN, label, report_on
from tests.sheets import as_csv

HOSTILE = [
    "=1+1",
    "<script>alert(1)</script>",
    '"><img src=x>',
    "<r>x</r>",
    "$\\frac{$ {0}",
    "\x1b[2J",
]


@pytest.fixture
def hostile():
    """The texts stand in every place that a user can fill: heading, group and review."""
    rows = [[odd, 5, f"{odd} 物流太慢了，我要退款 {odd}"] for odd in HOSTILE * 6]
    heading = "<i>=店"
    rows = [[f"N{number}", *row] for number, row in enumerate(rows)]
    return report_on([["id", heading, "评分", "评论"], *rows], by=heading)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.add((tag, dict(attributes).get("src", "")[:10]))

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text_in_the_page_and_a_topic_opens_its_reviews(hostile):
    html = page_of(EN, hostile)
    page = Page(html)
    assert not {"script", "r", "i"} & {tag for tag, _ in page.tags}
    assert {source for tag, source in page.tags if tag == "img"} == {"data:image"}
    assert all(odd in page.text for odd in HOSTILE[:5])
    assert "物流太慢了" in html.split("<summary>delivery: ")[1].split("</details>")[0]


def test_users_text_stays_text_in_the_workbook_the_message_and_the_json(hostile):
    book = openpyxl.load_workbook(io.BytesIO(workbook_of(EN, hostile)))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert "f" not in {cell.data_type for cell in cells}
    assert set(HOSTILE[:5]) <= {cell.value for cell in cells}
    assert {tag for tag, _ in Page(lines(hostile.message(EN))).tags} == {"b", "code"}
    assert "\x1b" not in text_of(EN, hostile)
    groups = json.loads(json.dumps(hostile.data(), allow_nan=False))["groups"]
    assert {group["name"] for group in groups} == set(HOSTILE)


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
@pytest.mark.parametrize("texts", [["None", "!!!"], ["王芳", "很好吃"], ["明天几点开会"]])
def test_every_output_can_be_made_of_little_or_of_both_tasks(language, texts, monkeypatch):
    monkeypatch.setattr("bot.reports.charts.stack.draw", lambda panels: None)
    task = "sentiment" if "None" in texts else "mixed"
    _, report = Translator(language), report_on([["text"], *zip(texts)], task=task)
    assert text_of(_, report).split("\n")[0] in Page(page_of(_, report)).text
    assert openpyxl.load_workbook(io.BytesIO(workbook_of(_, report))).active["A1"].value
    keys = {"rows", "columns", "left_out", "shares", "complaints", "praise", "groups", "periods"}
    assert keys <= report.data().keys()
    assert ("names" in report.data()) == ("王芳" in texts)


def test_the_charts_own_font_has_both_chinese_scripts():
    with canvas(1) as figure:
        warnings.simplefilter("error")
        label = figure.text(0, 0, "物流慢 評論 $x^$")
        figure.savefig(io.BytesIO())
        assert label.get_fontname() == "Noto Sans SC"


@pytest.mark.slow
def test_the_command_writes_every_kind_of_report_for_several_files(caicai, home):
    rows = [
        [f"2024-0{1 + at % 3}-15", "AB"[at % 2], text]
        for at, (text, _) in enumerate(samples.labelled_reviews())
    ]
    for name, own in ("a.csv", rows[:40]), ("b.csv", rows[30:]):
        (home / name).write_bytes(as_csv([["date", "shop", "review"], *own]))
    reports = [f"--report=r.{suffix}" for suffix in ("json", "html", "xlsx", "png")]
    caicai(
        "label", "a.csv", "b.csv", "-o", "o.xlsx", *reports, "--since", "2024-02", "--by", "shop"
    )
    data = json.loads((home / "r.json").read_text())
    assert (data["rows"], data["not_counted"]) == (40, {"overlap": 10, "before_since": 20})
    assert {path.suffix for path in home.glob("r.*")} == {".json", ".html", ".xlsx", ".png", ".txt"}
    book = openpyxl.load_workbook(home / "o.xlsx")
    assert (book.worksheets[0].max_row, book.active.title) == (71, "Findings")
    assert "Labelled 70 rows of column review" in caicai("label", "o.xlsx").stderr


@pytest.mark.slow
def test_topics_need_no_report_and_load_no_pandas(caicai):
    done = caicai(
        "label", "-", "--topics", stdin=f"评论\n{samples.BLAME[0]}\n", PYTHONPROFILEIMPORTTIME="1"
    )
    assert done.stdout.splitlines()[1].endswith("negative,delivery,")
    assert "pandas" not in done.stderr
    (record,) = json.loads(caicai("guess", samples.BLAME[0], "--topics", "--json").stdout)
    assert (record["complaints"], record["praise"]) == ("delivery", "")
    assert "add --report" in caicai("label", "-", "--by", "shop", status=1).stderr


def test_without_a_report_no_column_is_added_beyond_the_five():
    out = label("a.csv", as_csv([["评论"], ["很好吃"]]))[0]
    assert out.decode().splitlines()[0].endswith("sure,verdict")
