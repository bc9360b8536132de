"""How each task and verdict is put into words."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Final

from babel import Locale
from markupsafe import Markup

from bot.locales import Translator, translatable
from classifier import GENDER, MIXED, NEUTRAL, SENTIMENT, UNISEX, UNKNOWN, UNSURE, Prediction
from classifier.glossary import Meaning

_LABELS: Final = {
    "female": ("♀", translatable("female")),
    "male": ("♂", translatable("male")),
    "positive": ("👍", translatable("positive")),
    "negative": ("👎", translatable("negative")),
    UNISEX: ("⚖️", translatable("unisex")),
    NEUTRAL: ("😐", translatable("neutral")),
    MIXED: ("⚖️", translatable("mixed")),
    UNSURE: ("🤔", translatable("unsure")),
    UNKNOWN: ("❔", translatable("unknown")),
    GENDER.name: ("🪪", translatable("a name")),
    SENTIMENT.name: ("💬", translatable("a review")),
}


@dataclass(frozen=True)
class TaskWords:
    """A task's untranslated messages."""

    command: str
    plural: str
    headline: str
    no_evidence: str
    usage: str
    read_as: str
    list_head: str
    list_foot: str
    which_item: str
    too_many: str
    caveat: str | None = None


OF_TASK: Final = {
    GENDER.name: TaskWords(
        "name",
        translatable("Names"),
        translatable("{icon} This name reads as {verdict}"),
        translatable(
            "I found no given name that I know in {text}. A surname or initials are not enough."
        ),
        translatable("Send /name with a name, or as a reply to a message."),
        translatable("Read it as a name"),
        translatable("How these {count} names read:"),
        translatable(
            "<i>Guesses about the names, not about people. Tap one to see why, or to correct"
            " it.</i>"
        ),
        translatable("Which one? Tap it first, or give its number: “2 is female”."),
        translatable("That is over {most} names. Send them as a file, one to a line."),
        translatable("A guess about the name, not about anyone who bears it."),
    ),
    SENTIMENT.name: TaskWords(
        "review",
        translatable("Reviews"),
        translatable("{icon} This review reads as {verdict}"),
        translatable(
            "I found no words that I know in {text}, or it only says that there is no review."
        ),
        translatable("Send /review with a text, or as a reply to a message."),
        translatable("Read it as a review"),
        translatable("How these {count} reviews read:"),
        translatable("<i>Tap a number to see why, or to correct it.</i>"),
        translatable("Which one? Tap it first, or give its number: “2 is negative”."),
        translatable("That is over {most} reviews. Send them as a file, one to a line."),
    ),
}


def icon(label: str) -> str:
    """A label's symbol."""
    return _LABELS[label][0]


def word(_: Translator, label: str) -> Markup:
    """A label's name."""
    return _(_LABELS[label][1])


def meaning(_: Translator, taught: Meaning) -> Markup:
    """A term with its side."""
    return Markup("<code>{}</code> → {}").format(taught.term, word(_, taught.label))


def country(_: Translator, code: str) -> str:
    """A country's name."""
    return str(Locale.parse(_.language, sep="-").territories.get(code, code))


def percent(probability: float) -> str:
    """A probability, which is never shown as certain."""
    return f"{min(round(100 * probability), 99)}%"


def prediction(_: Translator, found: Prediction) -> Markup:
    """A model's verdict. Where that is no side but leaves room for one, it gives the lean too."""
    if found.probability is None or found.verdict == NEUTRAL:
        return Markup("<b>{}</b>").format(word(_, found.verdict))
    label, chance = word(_, found.label), percent(found.probability)
    if found.sure:
        return _("<b>{label}</b> ({chance})", label=label, chance=chance)
    if found.verdict == UNSURE:
        return _("<b>perhaps {label}</b> ({chance}, unsure)", label=label, chance=chance)
    return _(
        "<b>{neither}, leaning {label}</b> ({chance})",
        neither=word(_, found.verdict),
        label=label,
        chance=chance,
    )


def date(at: int) -> str:
    """A stored time, in UTC."""
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC")
