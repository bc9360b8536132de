import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import bot
from bot.locales import LANGUAGES

SOURCE = Path(bot.__file__).parent


def messages():
    nodes = (
        node for path in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    )
    calls = (
        n
        for n in nodes
        if isinstance(n, ast.Call) and getattr(n.func, "id", "") in ("_", "translatable")
    )
    return {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}


def skeleton(text):
    return sorted(re.findall(r"\{\w+\}|</?\w+>|(?<![<\w])/[a-z]+", text, re.ASCII))


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_a_catalogue_has_every_message_with_its_fields_tags_and_commands(language):
    catalogue = {}
    for path in (SOURCE / "locales" / language).glob("*.po"):
        with path.open("rb") as file:
            own = {message.id: message.string for message in read_po(file) if message.id}
        assert not own.keys() & catalogue.keys()
        catalogue |= own
    assert set(catalogue) == messages()
    for english, translated in catalogue.items():
        assert translated
        assert skeleton(translated) == skeleton(english)
