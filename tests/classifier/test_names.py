import numpy as np
import pytest

import classifier
from classifier.names.lists import split_names
from classifier.names.reader import Names
from classifier.weights import Weights
from tests import samples


def guess(name, **options):
    return classifier.shipped("gender").guess(name, **options)


@pytest.mark.parametrize(
    ("written", "given"),
    {
        "王芳": "芳",
        "芳芳": "芳芳",
        "芳": "芳",
        "秀英": "秀英",
        "王秀英": "秀英",
        "欧阳娜娜": "娜娜",
        "歐陽娜娜": "娜娜",
        "欧阳修": "修",
        "张王美丽": "美丽",
        "王 芳": "芳",
        "王\u3000秀 英": "秀英",
        "王𬱖": "𬱖",
        "小芳": "小芳",
        "阿强": "强",
        "王芳老师": "芳",
        "1. 王芳😀": "芳",
        "玛丽·居里": "玛丽",
        "王芳 (Fang Wang)": "芳",
        "Alice 王": "alice",
        "Wang Xiuying": "xiuying",
        "Xiuying Wang": "xiuying",
        "Xiu-Ying Wang": "xiuying",
        "WANG XIU YING": "xiuying",
        "wangxiuying": "xiuying",
        "Wáng Xiùyīng": "xiuying",
        "wang2 xiu4ying1": "xiuying",
        "Ouyang Xiuying": "xiuying",
        "Wang Dan-Yang": "danyang",
        "Yangchen Haotong": "haotong",
        "Chih-Hao Chen": "zhihao",
        "Smith, John": "john",
        "Smith John": "john",
        "Dan Brown": "dan",
        "Linda Wang": "linda",
        "J. Robert Smith": "robert",
        "Dr. Grace Smith, PhD": "grace",
        "ANAÏS": "anais",
        "Kim Min-jun": "minjun",
    }.items(),
)
def test_the_given_name_is_found(written, given):
    assert "".join(Names([written]).tokens()[0]) == given


@pytest.mark.parametrize(
    ("label", "names"),
    {
        "female": (
            "王芳|芳芳|歐陽娜娜|胜男|亚男|小芳|玛丽·居里|Wang Xiuying|anais|Wang Juan|Sasha Ivanova"
        ),
        "male": "李志强|陳冠宇|阿强|迈克尔·杰克逊|Zhiqiang Li|JOHN SMITH|Juan Valle|Dan Brown",
        "unknown": "王|欧阳|小王|老李|王老师|Wang|Smith|J. Smith|J. K.|Dr Li|X. Wang",
    }.items(),
)
def test_names_read_right(label, names):
    assert {name: guess(name).label for name in names.split("|")} == dict.fromkeys(
        names.split("|"), label
    )


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("王先生", "male"),
        ("王芳先生", "male"),
        ("李志强 女士", "female"),
        ("Ms Li", "female"),
        ("Mr. Kelly", "male"),
    ],
)
def test_a_title_wins(name, label):
    assert (guess(name).label, guess(name).sure) == (label, True)


def test_script_case_and_accents_make_no_difference_but_order_does():
    assert guess("張麗華") == guess("张丽华")
    assert guess("anais") == guess("Anaïs") == guess("ANAI\u0308S")
    assert guess("王胜男").probability != guess("王男胜").probability
    assert not guess("安安").sure


def test_the_caller_can_say_whether_there_is_a_surname():
    assert guess("王", given_names=True).label != "unknown"
    assert Names(["文静"], classifier.Hints(given_names=False)).tokens() == [["静"]]
    assert Names(["林芳"], classifier.Hints(given_names=True)).tokens() == [["林", "芳"]]


def test_a_column_is_weighed_as_a_whole():
    full = samples.WOMEN + samples.MEN
    given = [name[1:] for name in full]
    assert [classifier.are_given_names(column) for column in (full, given, full + given)] == [
        False,
        True,
        None,
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["王 芳"],
        ["Smith, John"],
        ["欧阳 娜娜"],
        ["王芳 女士"],
        ["John Smith, Jr."],
        ["Grace Kelly"],
    ],
)
def test_one_name_is_not_a_list(names):
    assert split_names(names[0]) == names


@pytest.mark.parametrize("separator", ["、", "，", ", ", "\n", "; ", " and "])
def test_a_list_is_split(separator):
    for names in ["王芳", "李志强", "张伟"], ["Mary", "John", "Li Na"]:
        assert split_names(separator.join(names)) == names
    assert split_names("1. 王芳 李 明\n2) 张伟 Grace Kelly") == [
        "王芳",
        "李 明",
        "张伟 Grace Kelly",
    ]


def test_a_columns_share_is_not_pulled_towards_a_half():
    random, male = np.random.default_rng(0), np.arange(4_000) < 400
    scores = random.normal(np.where(male, 1, -1), 2**0.5)  # Calibrated at even odds.
    share = Weights.of(scores, np.zeros(male.size, int)).share(np.arange(male.size))
    assert np.mean(1 / (1 + np.exp(-scores))) > 0.3
    assert 0.8 < share.low < 0.9 < share.high
