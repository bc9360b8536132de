"""How each task and label is put into words."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Final

from markupsafe import Markup

from bot.locales import Translator, later
from classifier import GENDER, SENTIMENT, TASKS, UNKNOWN, Prediction

_LABELS: Final = {
    "female": ("♀", later("female")),
    "male": ("♂", later("male")),
    "unisex": ("⚖️", later("unisex")),
    "positive": ("👍", later("positive")),
    "negative": ("👎", later("negative")),
    "mixed": ("⚖️", later("mixed")),
    "neutral": ("😐", later("neutral")),
    UNKNOWN: ("❔", later("unknown")),
    GENDER.name: ("🪪", later("a name")),
    SENTIMENT.name: ("💬", later("a review")),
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
    caveat: str | None = None


WORDS: Final = {
    GENDER.name: TaskWords(
        "name",
        later("Names"),
        later("{icon} This name reads as {verdict}"),
        later("I found no given name that I know in {text}. A surname or initials are not enough."),
        later("Send /name with a name, or as a reply to a message."),
        later("Read it as a name"),
        later("A guess about the name, not about anyone who bears it."),
    ),
    SENTIMENT.name: TaskWords(
        "review",
        later("Reviews"),
        later("{icon} This review reads as {verdict}"),
        later("I found no words that I know in {text}."),
        later("Send /review with a text, or as a reply to a message."),
        later("Read it as a review"),
    ),
}


def icon(label: str) -> str:
    """A label's symbol."""
    return _LABELS[label][0]


def word(_: Translator, label: str) -> Markup:
    """A label's name."""
    return _(_LABELS[label][1])


def percent(probability: float) -> str:
    """A probability, which is never shown as certain."""
    return f"{min(round(100 * probability), 99)}%"


def verdict(_: Translator, task: str, guess: Prediction, corrected: str | None = None) -> Markup:
    """The label and how sure it is."""
    if corrected:
        return _("<b>{label}</b> (corrected here)", label=word(_, corrected))
    label = word(_, guess.label)
    if guess.probability is None:
        return Markup("<b>{}</b>").format(label)
    chance = percent(guess.probability)
    if guess.sure:
        return _("<b>{label}</b> ({chance})", label=label, chance=chance)
    neither = word(_, TASKS[task].middles[-1])
    return _(
        "<b>{neither}, leaning {label}</b> ({chance})", neither=neither, label=label, chance=chance
    )


def date(at: int) -> str:
    """A stored time, in UTC."""
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC")
