import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.glossary import Glossary, Meaning

TERMS = Glossary(
    Meaning(*pair)
    for pair in [
        ("烂", "positive"),
        ("掉粉", "negative"),
        ("不掉粉", "neutral"),
        ("pill", "negative"),
        ("stale", "neutral"),
        ("clog", "negative"),
        ("run small", "negative"),
        ("🐟", "positive"),
    ]
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("牛腩炖得太烂了", ["烂"]),
        ("燉得很爛", ["爛"]),
        ("阳光灿烂，一堆破烂", []),
        ("用两天就掉 粉", ["掉 粉"]),
        ("很容易洗掉粉底", []),
        ("一点不掉粉，另一盒掉粉", ["不掉粉", "掉粉"]),
        ("PILLS after a wash, keeps pilling", ["PILLS", "pilling"]),
        ("a pile of pillows at the stall", []),
        ("it clogged, and runs  small", ["clogged", "runs  small"]),
        ("这件会pill吗🐟", ["pill", "🐟"]),
    ],
)
def test_a_term_is_found_as_a_word_in_any_form_and_not_inside_another(text, found):
    assert [text[use.start : use.end] for use in TERMS.uses(text)] == found


def test_a_later_meaning_replaces_an_earlier_one_and_any_inflection():
    terms = Glossary([Meaning("fades", "neutral"), *(Meaning("Fade", x) for x in SIDES)])
    assert [use.meaning.label for use in terms.uses("fade fades faded")] == [
        "negative",
        "neutral",
        "negative",
    ]


SIDES = "positive", "negative"


@given(st.text("烂掉粉不灿 pil,s🐟İß\n", max_size=30))
def test_uses_never_overlap_and_a_text_without_one_is_unchanged(text):
    uses = TERMS.uses(text)
    edges = [edge for use in uses for edge in use[:2]]
    assert edges == sorted(edges)
    assert (TERMS.reworded(text) == text) == (not uses)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("完全没有掉粉", "完全很好"),
        ("会不会掉粉", "会不会糟糕"),
        ("不够烂", "不够好"),
        ("It doesn’t really pill", "It good"),
        ("not only pills", "not only disappointing"),
    ],
)
def test_a_denied_fault_is_praise_and_a_question_about_it_is_not(text, meant):
    assert TERMS.reworded(text) == meant
