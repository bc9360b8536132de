"""The message that answers one text: verdict, certainty, reason and buttons."""

from collections.abc import Sequence
from itertools import islice
from typing import Final

from markupsafe import Markup

from bot.answers.items import as_read
from bot.answers.verdicts import Explained, Result
from bot.locales import Translator, words
from bot.messages.quoting import lines, quote
from bot.messages.replies import Button, Reply, button
from classifier import GENDER, TASKS, UNKNOWN, Explanation
from storage import Answer

_REASONS: Final = 3  # More make the line wrap on a phone.
_WORTH_NAMING: Final = 0.2  # Of the strongest part.
_PER_ROW: Final = 3  # Buttons whose labels still fit a phone's width.


def verdict(_: Translator, result: Result) -> Markup:
    """A verdict in words: the chat's own, or the model's with how sure it is."""
    if not result.correction:
        return words.prediction(_, result.prediction)
    label = words.word(_, result.verdict)
    if result.correction.agreed:
        return _("<b>{label}</b> (confirmed here)", label=label)
    return _("<b>{label}</b> (corrected here)", label=label)


def framed(_: Translator, result: Result, body: list[Markup]) -> Markup:
    """Lines between the headline, which holds the verdict, and the task's caveat."""
    own = words.OF_TASK[result.task.name]
    headline = _(own.headline, icon=words.icon(result.verdict), verdict=verdict(_, result))
    caveat = Markup("<i>{}</i>").format(_(own.caveat)) if own.caveat else None
    return lines([headline, *body, caveat])


def card(_: Translator, answer: Answer, explained: Explained, says_what: bool) -> Reply:
    """The message for an answer. With `says_what`, it quotes the text that was read."""
    read, hints = as_read(answer.task, answer.text)
    body = [_reason(_, answer, explained)]
    if hints.country:
        country = words.country(_, hints.country)
        body.insert(0, _("I read: {text}, in {country}", text=quote(read), country=country))
    elif says_what and not (explained.result.correction or answer.verdict == UNKNOWN):
        body.insert(0, _("I read: {text}", text=quote(read, 80)))
    if explained.countries:
        body.append(_by_country(_, explained.countries))
    text = framed(_, explained.result, body)
    return Reply(text, [*_votes(_, answer), read_as(_, answer.id, answer.task)])


def _by_country(_: Translator, sides: Sequence[tuple[str, str]]) -> Markup:
    """Icons stand for the sides, so that a card names only its own in words."""
    each = [
        f"{words.icon(side)} "
        + _(", ").join(words.country(_, c) for c, own in sides if own == side)
        for side in GENDER.labels
    ]
    return _("It depends on the country: {sides}. Tell me which.", sides=Markup(" · ").join(each))


def hint(_: Translator, answer: Answer) -> Reply:
    """The message for a text that has no task."""
    text = _("That looks like neither a name nor a review. Try 王芳, Grace Kelly or 味道不错.")
    return Reply(text, [read_as(_, answer.id, answer.task)])


def _reason(_: Translator, answer: Answer, explained: Explained) -> Markup:
    text = quote(answer.text)
    if correction := explained.result.correction:
        if correction.agreed:
            return _("{text} was confirmed in this chat.", text=text)
        return _("{text} was corrected in this chat.", text=text)
    if answer.verdict == UNKNOWN:
        return _(words.OF_TASK[answer.task].no_evidence, text=text)
    if explained.terms:
        terms = _(", ").join(words.meaning(_, own) for own in explained.terms[:_REASONS])
        return _("Taught in this chat: {terms}", terms=terms)
    if explained.clauses:
        shown = (words.icon(c.label) + Markup(" ") + quote(c.text, 60) for c in explained.clauses)
        return Markup(" · ").join(shown)
    if explained.explanation.stated:
        return _("The title in {text} says so.", text=text)
    return _strongest_parts(_, explained.explanation)


def _strongest_parts(_: Translator, explanation: Explanation) -> Markup:
    side = 1 if explanation.score > 0 else -1
    parts = [part for part in explanation.parts if part.weight * side > 0]
    if explanation.second_opinion * side > sum(part.weight for part in parts) * side:
        return _("Mostly from the meaning of the whole text.")
    # Punctuation carries weight too, but names no reason.
    parts = list(islice((part for part in parts if part.wordlike), _REASONS))
    if not parts:
        return _("No one part of it stands out.")
    named = [quote(p.text, 24) for p in parts if p.weight / parts[0].weight >= _WORTH_NAMING]
    return _("Mostly because of {parts}.", parts=_(", ").join(named))


def _votes(_: Translator, answer: Answer) -> list[list[Button]]:
    """✅ for the verdict that is shown, and a button for each other verdict that can be taught."""

    def others(verdicts: tuple[str, ...]) -> list[Button]:
        return [
            button(f"{words.icon(other)} {words.word(_, other)}", "vote", answer.id, other)
            for other in verdicts
            if other != answer.verdict
        ]

    task = TASKS[answer.task]
    sides, middles = others(task.labels), others(task.middles)
    if answer.verdict != UNKNOWN:
        sides.insert(0, button(_("✅ Right"), "vote", answer.id, answer.verdict))
    return [sides + middles] if len(sides + middles) <= _PER_ROW else [sides, middles]


def read_as(_: Translator, record_id: int, task: str) -> list[Button]:
    """Buttons for the tasks that a text was not read as."""
    return [
        button(f"{words.icon(other)} {_(own.read_as)}", "vote", record_id, other)
        for other, own in words.OF_TASK.items()
        if other != task
    ]
