"""Countries, by the words that people use for them."""

import re
from functools import cache
from typing import Final

from classifier.characters import fold

# What CLDR, the source of the official names, leaves out: short forms and adjectives.
_USUAL: Final = """
AE uae|emirates|emirati|阿联酋; AL albanian; AM armenian; AR argentine|argentinian; AT austrian;
AU australian|aussie|澳洲; BA bosnia|bosnian|波黑; BD bangladeshi|孟加拉; BE belgian; BG bulgarian;
BR brazilian|brasil; BY belarusian; CA canadian; CD drc|dr congo|democratic republic of congo;
CG congo|republic of congo; CH swiss; CI ivory coast; CL chilean; CO colombian; CU cuban;
CN chinese|prc|pr china|peoples r china|peoples republic of china|mainland china|中国大陆|大陆|内地;
CV cabo verde; CZ czech|czech republic; DE german|deutschland; DK danish; DZ algerian; EE estonian;
EG egyptian; ES spanish; ET ethiopian; FI finnish; FR french; GE georgian; GH ghanaian; GR greek;
GB uk|britain|great britain|british|england|english|scotland|scottish|wales|welsh|northern ireland
|英格兰|苏格兰|威尔士; HK hong kong|香港|中国香港; HR croatian; HU hungarian; ID indonesian|印尼;
IE irish; IL israeli; IN indian; IQ iraqi; IR iranian|persian|islamic republic of iran;
IS icelandic; IT italian|italia; JP japanese; KE kenyan; KP dprk|北韩|北朝鲜; KZ kazakh;
KR korea|korean|south korean|republic of korea|korea republic of|南韩; LT lithuanian; LV latvian;
MA moroccan; MK macedonia|macedonian; MM myanmar|burma|burmese; MN mongolian; MX mexican;
MO macao|macau|澳门|中国澳门; MY malaysian|大马; NG nigerian; NL dutch|holland; NO norwegian;
NP nepali; NZ nz|new zealander; PE peruvian; PH filipino|philippine; PK pakistani; PL polish;
PS palestine|palestinian|巴勒斯坦; PT portuguese; RO romanian; RS serbian; SA saudi|沙特;
RU russian|russian federation|俄国; SE swedish; SG singaporean; SI slovenian|slovene; SK slovak;
SY syrian; SZ swaziland; TH thai; TL east timor; TN tunisian; TR turkey|turkish; UA ukrainian;
TW taiwanese|中国台湾; US usa|america|american|united states of america; VE venezuelan;
VN vietnamese; ZA south african
"""
_NOT_COUNTRIES: Final = frozenset({"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"})
_FILLER: Final = re.compile(r"\b(?:the|and)\b|[^\w/]")  # The slash keeps N/A from Namibia.


def _spelling(name: str) -> str:
    return _FILLER.sub("", fold(name).replace("saint ", "st "))


@cache
def _codes() -> dict[str, str]:
    """ISO codes by folded spelling."""
    from babel import Locale  # Slow to import, and most runs name no country.
    from babel.core import get_global

    codes = {
        _spelling(name): code
        for locale in ("zh_Hant_HK", "zh_Hant", "zh_Hans", "en")
        for code, name in Locale.parse(locale).territories.items()
        if code.isalpha() and code not in _NOT_COUNTRIES
    }
    known = set(codes.values())
    for alias, (code, *others) in get_global("territory_aliases").items():
        if len(alias) == 3 and alias.isalpha() and code in known and not others:
            codes[alias.lower()] = code
    for entry in _USUAL.split(";"):
        code, names = entry.split(maxsplit=1)
        codes |= dict.fromkeys(map(_spelling, names.split("|")), code)
    return codes | {code.lower(): code for code in known}


def country_named(text: str) -> str | None:
    """The ISO 3166 two-letter code of a country, or None if the text names none.

    It reads two- and three-letter codes, and names in English or Chinese, in any case.

    >>> [country_named(text) for text in ("it", "Italian", "義大利", "U.S.A.", "Atlantis")]
    ['IT', 'IT', 'IT', 'US', None]
    """
    spelling = _spelling(text) or text.strip().lower()  # "AND" is Andorra.
    return _codes().get(spelling) or _codes().get(spelling.removesuffix("人"))
