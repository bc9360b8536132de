import io
import warnings

import pytest

import classifier
from bot.locales import Translator
from bot.reports.charts.canvas import canvas
from bot.reports.charts.summary import draw
from bot.reports.text import summary_text
from bot.reports.topics import topics
from bot.reports.trend import Trend
from tests import samples
from tests.labelling import label
from tests.sheets import as_csv


def summary_of(rows):
    return label("a.csv", as_csv(rows))[2]()


def test_topics_pair_an_aspect_with_its_opinion():
    reviews = [
        "东西不错，就是物流太慢",
        "物流很慢",
        "物流真的慢",
        "东西很好，包装精美",
        "包装很精美",
        "东西不错",
    ]
    complaints, praise = topics(classifier.shipped("sentiment"), reviews)
    assert (complaints[0].phrase, complaints[0].reviews) == ("物流 慢", 3)
    assert "物流" in complaints[0].sample
    assert "包装 精美" in [topic.phrase for topic in praise]
    assert not any("东西" in topic.phrase for topic in praise + complaints)
    english = [
        "the staff were rude",
        "very rude staff",
        "the room was not clean",
        "room not clean at all",
    ]
    assert {t.phrase for t in topics(classifier.shipped("sentiment"), english)[0]} == {
        "staff rude",
        "room not clean",
    }


def test_reviews_give_shares_a_trend_and_the_stars_that_disagree():
    summary = summary_of(
        [
            ["日期", "星级", "评论"],
            ["2024年1月5日", 5, "非常好吃"],
            ["2024/1/5", 5, "太难吃了"],
            [],
            ["2024-01-06 10:00", 3, "还行吧"],
            ["2024-01-06", 1, "!!!"],
        ]
    )
    between = classifier.shipped("sentiment").guess("还行吧").verdict
    assert between in ("neutral", "unsure")
    assert summary.counts["sentiment"] == {"positive": 1, "negative": 1, between: 1, "unknown": 1}
    assert [(period.name, period.positive) for period in summary.trend] == [
        ("2024-01-05", 0.5),
        ("2024-01-06", 0),
    ]
    assert "Row 3, 5★: <code>太难吃了</code>" in summary_text(Translator("en"), summary)
    assert summary.disagreeing == 1


@pytest.mark.parametrize(
    ("dates", "names"),
    [
        (["13/02/2024", "01/03/2024"], ["2024-02-13", "2024-03-01"]),
        (["02/13/2024", "03/01/2024"], ["2024-02-13", "2024-03-01"]),
        (
            ["Feb 13, 2024", "1 March 2024", "20240302", "1709424000"],
            ["2024-02-13", "2024-03-01", "2024-03-02", "2024-03-03"],
        ),
        (["01/02/2024", "03/04/2024"], []),
    ],
)
def test_dates_are_read_by_the_column_and_never_guessed(dates, names):
    (trend := Trend()).add(dates, [True] * len(dates))
    assert [period.name for period in trend.periods()] == names
    assert trend.ambiguous == (not names)


def test_names_give_a_share_with_an_interval_and_the_unknowns():
    summary = summary_of(
        [["姓名"], *([name] for name in samples.WOMEN * 30 + samples.MEN * 10 + ["王"])]
    )
    assert summary.male_share.low < 0.25 < summary.male_share.high
    assert "left out of the shares: 1" in summary_text(Translator("en"), summary)
    assert draw(Translator("zh-Hant"), summary).startswith(b"\x89PNG")


def test_the_charts_own_font_has_both_chinese_scripts():
    with canvas(1) as figure:
        warnings.simplefilter("error")
        label = figure.text(0, 0, "物流慢 評論 $x^$")
        figure.savefig(io.BytesIO())
        assert label.get_fontname() == "Noto Sans SC"
