import pytest

from bot.answers.people import Place, Style, is_abbreviated, people_in, style_of


def cut(*column):
    people = people_in(column, style_of(column))
    return [
        [name for name, own in zip(people.names, people.rows, strict=True) if own == row]
        for row in range(len(column))
    ]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("李建军;王秀芳;", ["李建军", "王秀芳"]),
        ("李建军；王秀芳", ["李建军", "王秀芳"]),
        ("李建军、王秀芳等", ["李建军", "王秀芳"]),
        ("李建军,王秀芳", ["李建军", "王秀芳"]),
        ("李建军1,2，王秀芳2", ["李建军", "王秀芳"]),
        ("李建军 王秀芳 张国强", ["李建军", "王秀芳", "张国强"]),
        ("Hale, Robert; de la Cruz, Maria", ["Hale, Robert", "de la Cruz, Maria"]),
        ("Hale, Robert (5719); Moss, Anna (7004)", ["Hale, Robert", "Moss, Anna"]),
        ("Hale, Robert; Food and Health Group", ["Hale, Robert", "Food and Health Group"]),
        ("Hale RJ, Moss A.", ["Hale RJ", "Moss A."]),
        ("Hale R., Carter E., van der Berg A.", ["Hale R.", "Carter E.", "van der Berg A."]),
        ("Hale, R., Carter, E., & Moss, A.", ["Hale, R.", "Carter, E.", "Moss, A."]),
        ("Rob Hale, Emily Carter, and Anna Moss", ["Rob Hale", "Emily Carter", "Anna Moss"]),
        ("Hale, Robert and Moss, Anna", ["Hale, Robert", "Moss, Anna"]),
        ("Robert Hale\nAnna Moss", ["Robert Hale", "Anna Moss"]),
    ],
)
def test_a_list_is_cut_into_its_people(cell, names):
    assert cut(cell) == [names]


@pytest.mark.parametrize(
    "name",
    [
        "Hale, Robert",
        "García Márquez, Gabriel José",
        "King, Martin Luther, Jr.",
        "山田 太郎",
        "欧阳 娜娜",
        "Mary\nSmith",
        "王芳 Wang Fang",
        "Ali s/o Hassan",
        "欧阳，娜娜",
    ],
)
def test_one_name_stays_whole(name):
    assert cut(name, name) == [[name], [name]]


def test_a_group_after_a_list_with_commas():
    assert cut("Hale R, Li X.", "Stone D, Reed M; Study Group.")[1] == [
        "Stone D",
        "Reed M",
        "Study Group.",
    ]


def test_an_entity_is_no_separator():
    assert cut("Sean O&#39;Brien") == [["Sean O'Brien"]]


def test_places_in_a_list():
    cells = ["A Li; B Li; C Li", "A Li", " ; ", "A Li; B Li; et al.", "王芳;李强等"]
    assert people_in(cells, Style.SEMICOLONS).places.tolist() == [
        *(Place.FIRST, Place.MIDDLE, Place.LAST),
        Place.FIRST,
        Place.NOBODY,
        *(Place.FIRST, Place.MIDDLE) * 2,
    ]
    assert people_in(["王芳", " "], Style.WORDS).places.tolist() == [Place.FIRST, Place.NOBODY]


def test_initials_are_told_from_given_names():
    assert all(map(is_abbreviated, ["Hale, R", "HALE, RJ", "Hale R.-J.", "Hale RJ", "R. J. Hale"]))
    assert not any(map(is_abbreviated, ["Hale, Robert J.", "HALE, ANNA", "Wei Li", "王芳"]))
