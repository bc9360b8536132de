import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import classifier
from classifier import ClassifierError, Hints
from classifier.keytable import key_of
from classifier.names import features
from classifier.names.lists import split_names
from classifier.names.reader import Names
from classifier.names.spans import Spans, span_key
from classifier.names.spellings import alphabetic
from classifier.names.version1.keys import latin_keys
from tests import written_names
from training.corpora import Corpora

RELEASE = Path(__file__).parent.parent / "fixtures/release-0.1.0"
PIECES = [
    *"Dr. Mrs PhD MJ J. van Li Wang Xiu ying Mary Smith Ivanova".split(),
    *"Nguyen Thi Kim test Group et al".split(),
    *"王 芳 老师 先生 山田 さくら 김 지영 Анна محمد देवी นาง 玛丽 用户".split(),
    *"   ,,-()\"·'\0",
]
written = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


def guess(name, **hints):
    return classifier.shipped("gender").guess(name, Hints(**hints))


@pytest.mark.parametrize("source", written_names.cases().source.unique())
def test_hard_cases(source):
    cases = written_names.cases().query("source == @source")
    assert np.mean(classifier.shipped("gender").predict(cases.text).labels == cases.label) >= 0.95


@pytest.mark.parametrize(
    ("bare", "forms"),
    {
        "Colin Abbot": "Colin A. Abbot|Colin E Abbot|A. Colin Abbot|Lt. Col. Colin Abbot"
        "|Abbot, Colin"
        '|Colin Abbot, MA|Colin Abbot, Jr., Ph.D.|Colin "Ann" Abbot|Abbot (Mary), Dr. Colin A.'
        "|ABBOT Colin|Colin Abbot, Head Nurse|Colin Abbot et al.",
        "何淑珍": "何淑珍副院长|何淑珍 博士|记者何淑珍|何淑珍（建国）|何淑珍 (Tony)|何淑珍等",
        "中村美咲": "中村 美咲|中村美咲さん|中村美咲 様",
    }.items(),
)
def test_what_surrounds_a_name_is_no_evidence(bare, forms):
    assert {form: guess(form) for form in forms.split("|")} == dict.fromkeys(
        forms.split("|"), guess(bare)
    )


@pytest.mark.parametrize(
    "text",
    "Hale RJ|Hale, R|Hale R.|Hale, RJ|Thomas RJ|R. J.|Thistlewood|de Jong|周董"
    "|The Tundra Consortium|et al.|某某课题组|anonymous user|匿名网友|n.a.".split("|"),
)
def test_nothing_to_go_by(text):
    assert guess(text).verdict == "unknown"


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("Abbot, Mrs. Colin", "female"),
        ("Herr Prof. Maria Abt", "male"),
        ("นายสุดา ใจดี", "male"),
        ("Ms. 李志强", "female"),
        ("Mr 王", "male"),
    ],
)
def test_a_title_that_states_a_gender_is_the_reason(text, side):
    explanation = classifier.shipped("gender").explain(text)
    assert (explanation.stated, explanation.prediction.verdict) == (True, side)


def test_a_degree_is_no_title():
    assert {guess(text).label for text in ("Colin Abbot, MS", "COLIN ABBOT, MS")} == {"male"}


@pytest.mark.parametrize(
    ("text", "name"),
    {
        "小野寺健太": "健太",
        "林健太郎": "健太郎",
        "まつもとゆうこ": "ゆうこ",
        "남궁민수": "민수",
        "Орлова Вера Павловна": "вера",
        "Đỗ Thị Kim Oanh": "kimoanh",
        "Takács Ilona": "ilona",
        "查尔斯狄更斯": "查尔斯",
        "田中华": "中华",
    }.items(),
)
def test_the_given_name_is_found_in_any_order(text, name):
    assert "".join(Names([text]).tokens()[0]) == name


def test_the_country_settles_a_name():
    assert [guess("Andrea", country=code).verdict for code in ("IT", "DE")] == ["male", "female"]
    assert guess("Mary", country="AQ") == guess("Mary")
    assert [guess(name).label for name in ("Andrea Pellegrini", "Andrea Krause")] == [
        "male",
        "female",
    ]


def test_each_name_may_have_its_own_country():
    model, codes = classifier.shipped("gender"), ["US", "FR", None, "US"]
    found = model.predict(["Jean", "Jean", "Simone", "王芳"], Hints(country="IT", countries=codes))
    assert found.labels.tolist() == ["female", "male", "male", "female"]
    with pytest.raises(ClassifierError, match="1 texts but 4 countries"):
        model.predict(["Jean"], Hints(countries=codes))


def test_countries_are_listed_only_where_they_disagree():
    model = classifier.shipped("gender")
    assert {("GB", "female"), ("IT", "male")} <= set(
        classifier.country_differences(model, "Nicola")
    )
    for text in "Mary", "Alex", "Mrs Nicola Hart", "王芳", "":
        assert classifier.country_differences(model, text) == []


@pytest.mark.parametrize(
    "names",
    [
        ["Ann Roe, MBA, CPA"],
        ["Roe, Dr. Ann"],
        ["van der Meer, Ann"],
        ["Pérez Gómez, Ana"],
        ["Roe, A. B."],
        ["山本 一郎"],
        ["N/A"],
        ["Roe, Ann", "Hale, Robert"],
        ["Ann Roe, PhD", "Robert Hale, Jr."],
        ["Roe AB", "Hale RJ"],
        ["Ann Roe", "Ed Hale", "Li Na"],
    ],
)
def test_a_comma_parts_people_and_not_a_name(names):
    assert split_names(", ".join(names)) == names


@pytest.mark.parametrize(
    ("task", "texts"),
    {
        "gender": "松本美穂|こばやしけんた|최유진|Павел Орлов|خالد يوسف|सुनीता वर्मा|สุดา แก้วมณี"
        "|Capt. Ann Roe, MBA|ROSSINI Paola|何淑珍院长",
        "none": "金针菇|电饭煲|Spaghetti|South Dakota|这个辣不辣|哪个套餐最划算"
        "|Can I pay cash|我转给你了",
        "sentiment": "垃圾|有点贵|怎么这么难吃|Garbage|Five Stars|Очень удобный диван",
    }.items(),
)
def test_routing(task, texts):
    found = {text: classifier.read_message(text).task for text in texts.split("|")}
    assert found == dict.fromkeys(found, task)


@given(
    st.lists(written, max_size=8),
    st.sampled_from([None, True, False]),
    st.sampled_from([None, "JP"]),
)
def test_a_name_is_read_the_same_in_any_batch(batch, given_names, country):
    model, hints = classifier.shipped("gender"), Hints(given_names, country)
    alone = [model.explain(text, hints).score for text in batch]
    assert model.predict(batch, hints).scores == pytest.approx(alone, abs=1e-4)


@given(st.lists(st.text("abcxyzя桜", min_size=1, max_size=40), min_size=1, max_size=5))
def test_keys_in_bulk_equal_those_of_one_word(words):
    assert Spans.of(words).keys().tolist() == [span_key(word) for word in words]
    if plain := [word for word in words if re.fullmatch("[a-z]{1,32}", word)]:
        assert span_key(plain[0]) == key_of(plain[0])
        keys = features.spelling_keys(Spans.of(plain))
        assert np.array_equal(keys, latin_keys([(word,) for word in plain])[: len(keys)])


def test_the_index_of_spellings_is_exact():
    words = [a + b + c for a in ("an", "mar", "zq") for b in "aeinorty" for c in "adeilnsy"]
    entries = alphabetic().find(Spans.of(words * 10)).tolist()
    assert entries == [alphabetic().entry(word) for word in words] * 10
    assert 0 < entries.count(0) < len(entries)


def test_a_model_of_the_first_release_reads_names_as_it_did():
    scores = {
        "Анна": -2.3379,
        "佐藤直美": -0.5249,
        "Nguyen Thi Hoa": -1.9549,
        "Paul A. Smith": 2.422,
        "Lee Min-jun": 0.4871,
        "Captain Mary Smith": -1.0133,
    }
    model = classifier.load(RELEASE / "names.model")
    for own in model, classifier.from_bytes(model.to_bytes()):
        assert own.task == classifier.GENDER
        assert own.predict(scores).scores == pytest.approx(list(scores.values()), abs=1e-3)


def test_a_layer_of_the_first_release_moves_its_names_as_far():
    model, names = classifier.shipped("gender"), ["王青云", "Li Qingyun", "Zorbin Smith"]
    taught = model.with_layer((RELEASE / "names.layer").read_bytes()).predict(names)
    moved = taught.scores - model.predict(names).scores
    assert moved == pytest.approx([-2.715, -2.805, -9.966], abs=0.01)


@pytest.mark.parametrize(
    ("name", "floor"),
    {
        "ja_kanji": 0.94, "ja_kana": 0.95, "ko": 0.86, "cyrillic": 0.98, "ar": 0.83, "th": 0.85,
        "hi": 0.85, "athletes": 0.952, "legislators": 0.933,
    }.items(),
)  # fmt: skip
def test_the_worlds_names(corpora, name, floor):
    rows = Corpora(corpora).table(f"names/dev_world/{name}")
    hints = Hints(countries=[code or None for code in rows.country])
    right = rows.gender == classifier.shipped("gender").predict(rows.name, hints).labels
    assert right.groupby(rows.gender).mean().mean() >= floor
    assert np.mean(np.array(classifier.route(rows.name[:400])) == "gender") >= 0.9
