import pytest

from classifier import ClassifierError, Hints, country_named


@pytest.mark.parametrize(
    ("code", "texts"),
    {
        "IT": "IT|it|ITA|Italy| italy |Italian|意大利|義大利|意大利人",
        "US": "US|U.S.|USA|the United States|American|美国|美國",
        "GB": "GB|UK|England|British|英國",
        "KR": "Korea|South Korea|韩国|南韓",
        "CI": "Côte d’Ivoire|Cote d'Ivoire|Ivory Coast",
        "TT": "Trinidad and Tobago|Trinidad & Tobago",
        "NA": "NA|Namibia",
        None: "|?|Atlantis|Europe|EU|world|001|王芳|N/A|unknown|人",
    }.items(),
)
def test_a_country_is_read_however_it_is_written(code, texts):
    assert {text: country_named(text) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), code
    )


def test_a_hint_takes_a_code_alone():
    with pytest.raises(ClassifierError, match="'Italy' is not a two-letter"):
        Hints(country="Italy")
