"""The bot's languages. English stands in the source; the others are folders of gettext files."""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from markupsafe import Markup

LANGUAGES: Final = {"zh-Hans": "简体中文", "zh-Hant": "繁體中文", "en": "English"}
_TRADITIONAL: Final = frozenset({"hant", "tw", "hk", "mo"})


def language_of(tag: str | None) -> str:
    """The nearest language to a tag such as `zh-hant`, `zh_TW.UTF-8` or `de`."""
    main, *parts = (tag or "").lower().replace("_", "-").replace(".", "-").split("-")
    if main == "yue" or (main == "zh" and "hans" not in parts and _TRADITIONAL & set(parts)):
        return "zh-Hant"
    return "zh-Hans" if main == "zh" else "en"


def translatable(message: str) -> str:
    """Mark a message for the catalogues where it is written; it is translated where it is shown."""
    return message


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po  # Slow to import, and English needs none.

    files = sorted((Path(__file__).parent / language).glob("*.po"))
    messages = (message for file in files for message in read_po(io.BytesIO(file.read_bytes())))
    return {str(message.id): str(message.string) for message in messages if message.id}


@dataclass(frozen=True)
class Translator:
    """Turns an English message into HTML in one language, escaping the values put into it."""

    language: str

    def __call__(self, message: str, /, **values: object) -> Markup:
        """Translate, and fill in `{name}` fields."""
        template = Markup(_catalogue(self.language).get(message) or message)  # noqa: S704 - ours
        return template.format(**values) if values else template
