"""Texts that are neither a name nor a review, for training the router."""

import importlib
import pkgutil
import re

import numpy as np
from babel import Locale
from babel.core import get_global
from faker.providers import lorem
from faker.providers.address.en_US import Provider as UnitedStates

from classifier.names.scripts import spelling
from classifier.names.spellings import look_up
from training.lists import sections

_QUESTIONS = {"chinese forms": 9_000, "english forms": 3_500}
_OPENINGS = {False: [*[""] * 7, "请问", "老板，", "问一下", "你好，"], True: [*[""] * 6, "hi, "]}
_ASKS = re.compile(r"[吗哪几谁]|什么|怎[么样]|多[少久]|^(?:how|wh|do|is|are|can|any|will)")
_PLACE_LANGUAGES = "en", "zh", "zh_Hant", "ja", "ko", "ru", "ar", "hi", "th"
_UNSPACED_LOCALES = "ja_JP", "th_TH"
_PHRASES = {True: 200, False: 1_200}  # For each language, by whether its script is Latin.
_USUAL_GIVEN = 3e-5  # From this share, a word is a name first: Georgia, Sydney.


def _is_no_name(text: str) -> bool:
    return look_up(spelling(text)).given < _USUAL_GIVEN


def questions(random: np.random.Generator) -> list[str]:
    """What customers ask and tell a shop, from written forms with their slots filled at random."""
    written, things = sections("shop_talk", phrases=True), sections("things", phrases=True)
    slots = written | {"item": things["chinese nouns"], "thing": things["english nouns"]}
    found = written["lines"] * 8
    for section, count in _QUESTIONS.items():
        for form in random.choice(written[section], count):
            filling = {slot: words[random.integers(len(words))] for slot, words in slots.items()}
            text = form.format_map(filling)
            mark = "?？"[not text.isascii()] * (bool(_ASKS.search(text)) and random.random() < 0.4)
            found.append(random.choice(_OPENINGS[text.isascii()]) + text + mark)
    return found


def things() -> list[str]:
    """Brands, places and everyday nouns."""
    return [thing for own in sections("things", phrases=True).values() for thing in own]


def places() -> list[str]:
    """Countries and cities, in several languages."""
    found = {zone.split("/")[-1].replace("_", " ") for zone in get_global("zone_territories")}
    found |= set(UnitedStates.states)
    for locale in map(Locale.parse, _PLACE_LANGUAGES):
        found |= set(locale.territories.values())
        found |= {zone["city"] for zone in locale.time_zones.values() if "city" in zone}
    return sorted(filter(_is_no_name, found))


def foreign_words() -> dict[str, list[str]]:
    """Everyday words of other languages than Chinese and English, by Faker's locale."""
    found = {}
    for module in pkgutil.iter_modules(lorem.__path__):
        provider = importlib.import_module(f"{lorem.__name__}.{module.name}").Provider
        words = [word for word in getattr(provider, "word_list", ()) if _is_no_name(word)]
        if words and not module.name.startswith(("zh", "en", "la")):
            found[module.name] = words
    return found


def foreign_phrases(random: np.random.Generator) -> list[str]:
    """Runs of up to three of those words."""
    found = []
    for locale, words in foreign_words().items():
        gap = "" if locale in _UNSPACED_LOCALES else " "
        sizes = random.integers(1, 4, _PHRASES[spelling(words[-1]).isascii()])
        found += [gap.join(random.choice(words, size)) for size in sizes]
    return found
