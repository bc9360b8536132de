"""What a chat message asks about: the text within it, that text's task, and its items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.answers.corrections import Corrections
from bot.answers.phrasing import lists
from bot.answers.phrasing.countries import take_country, with_country
from bot.answers.phrasing.name_requests import find_name
from bot.answers.phrasing.review_requests import find_review
from classifier import GENDER, SENTIMENT, routing


@dataclass(frozen=True)
class Request:
    """A text to answer, and its task if the sender said which."""

    text: str
    task: str | None = None


@dataclass(frozen=True)
class Message:
    """A text with its task, and the one or more items in it."""

    text: str
    task: str
    items: tuple[str, ...]


def find_request(text: str, task: str | None = None) -> Request:
    """Take away the words around a name or a review. `task` is the one that a command gives."""
    if task != SENTIMENT.name and (name := find_name(text)):
        return Request(name, GENDER.name)
    if found := find_review(text):
        subject, is_review = found
        return Request(subject, task or (SENTIMENT.name if is_review else None))
    return Request(text, task)


def as_corrected(typed: str, request: Request, corrections: Corrections | None) -> Request:
    """A message that the chat has voted on as a whole is answered as a whole."""
    if request.text != typed and corrections and corrections.task_of(typed):
        return Request(typed)
    return request


def read_message(request: Request, corrections: Corrections | None = None) -> Message:
    """Route a text, by the task asked for, else the one its chat taught, else the router's."""
    return read_messages([(request, corrections)])[0]


def read_messages(requests: Sequence[tuple[Request, Corrections | None]]) -> list[Message]:
    """`read_message`, for a batch from any chats."""
    settled = [
        Request(request.text, request.task or (taught.task_of(request.text) if taught else None))
        for request, taught in requests
    ]
    found = routing.read_messages(
        [("\n".join(lists.numbered(own.text)) or own.text, own.task) for own in settled]
    )
    return list(map(_message, settled, found, (taught for _request, taught in requests)))


def _message(request: Request, found: routing.Message, corrections: Corrections | None) -> Message:
    text, task = request.text, request.task
    if task and corrections and corrections.verdict_on(text, task):
        return Message(text, task, (text,))  # It was corrected as one text, so it is no list.
    if found.task == GENDER.name:
        names = tuple(_names(found.items)) if len(found.items) > 1 else (text,)
        return Message(text, found.task, names)
    reviews = lists.review_items(text)
    if len(reviews) > 1 and (task or lists.mostly_reviews(reviews)):
        return Message(text, SENTIMENT.name, tuple(reviews))
    routed = corrections.routed(text, found.task) if corrections else found.task
    return Message(text, routed, (text,))


def _names(items: tuple[str, ...]) -> Iterator[str]:
    """Each name of a list, with its own country in the one form."""
    for item in items:
        name, country = take_country(item)
        yield with_country(name, country) if name and country else item
