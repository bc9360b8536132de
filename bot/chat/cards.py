"""The message that answers one text: label, certainty, reason and buttons."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Final, TypeVar

from markupsafe import Markup

from bot.chat import wording
from bot.chat.replies import Button, Reply, button, lines, quote
from bot.chat.turn import Turn
from bot.learning.teaching import decisions
from bot.learning.votes import Decision
from bot.locales import Translator
from classifier import NONE, TASKS, UNKNOWN, Clause, Explanation, Model, Prediction, contrast
from storage import Answer, now

NAME_LIST: Final = "names"
FILE_QUESTION: Final = "file"
"""Stored in place of a task, for the other messages whose buttons need a row."""
_REASONS: Final = 3
_WORTH_NAMING: Final = 0.2  # Of the strongest part.
_EXPLAINED_IN_PLACE: Final = 600  # Characters; jieba needs milliseconds for more.

T = TypeVar("T")
Decisions = dict[tuple[str, str], Decision]


@dataclass(frozen=True)
class Finding:
    """What a model makes of a text, and why: its contrasting clauses, else its parts."""

    guess: Prediction
    grounds: list[Clause] | Explanation

    @classmethod
    def of(cls, model: Model, text: str) -> "Finding":
        """Ask the model."""
        if clauses := contrast(model, text):
            return cls(model.guess(text), clauses)
        explanation = model.explain(text)
        return cls(explanation.prediction, explanation)


async def decided(turn: Turn, texts: list[str]) -> Decisions:
    """What the chat has decided about these texts."""
    if not turn.chat.stored:
        return {}
    async with turn.services.store.read() as tx:
        return await decisions(tx, turn.chat.id, texts)


def correction(decision: Decision | None, guess: Prediction) -> str | None:
    """The label that replaces a guess. Confirming the model's own answer replaces nothing."""
    return (
        decision.label
        if decision and (decision.corrects or decision.label != guess.label)
        else None
    )


async def consult(
    turn: Turn, task: str, text: str, question: Callable[[Model, str], T]
) -> tuple[T, str]:
    """Ask the chat's model about a text, and name the model's version."""
    stack = await turn.stack(task)
    slow = len(text) > _EXPLAINED_IN_PLACE
    return await stack.ask(lambda model: question(model, text), slow=slow), stack.version


def blank(turn: Turn, text: str, author_id: int | None) -> Answer:
    """An answer that has no task and no message yet."""
    event = turn.event
    return Answer(
        event.id, event.chat_id, 0, event.user_id, author_id, NONE, text, UNKNOWN, "", now()
    )


async def card(turn: Turn, answer: Answer, decision: Decision | None) -> tuple[Answer, Reply]:
    """Answer for `answer.task`. Returns the answer with its label, and its message."""
    _ = turn.translate
    if answer.task == NONE:
        hint = _("That looks like neither a name nor a review. Try 王芳, Grace Kelly or 味道不错.")
        return answer, Reply(hint, [read_as(_, answer)])
    finding, version = await consult(turn, answer.task, answer.text, Finding.of)
    corrected = correction(decision, finding.guess)
    answer = replace(answer, label=corrected or finding.guess.label, model_version=version)
    if corrected:
        reason = _("{text} was corrected in this chat.", text=quote(answer.text))
    else:
        reason = _reason(_, answer, finding)
    text = framed(_, answer.task, finding.guess, corrected, [reason])
    return answer, Reply(text, [_votes(_, answer), read_as(_, answer)])


def framed(
    _: Translator, task: str, guess: Prediction, corrected: str | None, body: list[Markup]
) -> Markup:
    """Lines between the headline, which holds the label, and the task's caveat."""
    words = wording.WORDS[task]
    shown = corrected or (
        guess.label if guess.sure or guess.label == UNKNOWN else TASKS[task].middles[-1]
    )
    headline = _(
        words.headline, icon=wording.icon(shown), verdict=wording.verdict(_, task, guess, corrected)
    )
    caveat = Markup("<i>{}</i>").format(_(words.caveat)) if words.caveat else None
    return lines([headline, *body, caveat])


def _reason(_: Translator, answer: Answer, finding: Finding) -> Markup:
    explanation = finding.grounds
    if answer.label == UNKNOWN:
        return _(wording.WORDS[answer.task].no_evidence, text=quote(answer.text))
    if isinstance(explanation, list):
        shown = (wording.icon(c.label) + Markup(" ") + quote(c.text, 60) for c in explanation)
        return Markup(" · ").join(shown)
    if explanation.stated:
        return _("The title in {text} says so.", text=quote(answer.text))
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


def _votes(_: Translator, answer: Answer) -> list[Button]:
    right = (
        [] if answer.label == UNKNOWN else [button(_("✅ Right"), "vote", answer.id, answer.label)]
    )
    return right + [
        button(f"{wording.icon(label)} {wording.word(_, label)}", "vote", answer.id, label)
        for label in TASKS[answer.task].targets
        if label != answer.label
    ]


def read_as(_: Translator, answer: Answer) -> list[Button]:
    """Buttons for the tasks that the text was not read as."""
    return [
        button(f"{wording.icon(task)} {_(words.read_as)}", "vote", answer.id, task)
        for task, words in wording.WORDS.items()
        if task != answer.task
    ]


async def send(turn: Turn, answer: Answer, reply: Reply) -> None:
    """Send an answer, and keep it for its buttons."""
    if (message_id := await turn.say(reply)) is not None:
        turn.answers.append(replace(answer, message_id=message_id))
        turn.answered = answer.task != NONE


async def pressed_answer(turn: Turn, answer_id: str) -> Answer:
    """The answer whose button was pressed. Its row, chat and message must all agree."""
    async with turn.services.store.read() as tx:
        answer = await tx.answers.in_message(turn.chat.id, turn.event.message_id)
    if not answer or str(answer.id) != answer_id:
        raise turn.stale()
    return answer


async def quoted_answer(turn: Turn) -> Answer | None:
    """The answer that a command replies to; without a reply, a private chat's latest."""
    quoted = turn.event.quoted
    if not (quoted.ours if quoted else turn.event.private):
        return None
    async with turn.services.store.read() as tx:
        answer = await tx.answers.in_message(turn.chat.id, quoted.message_id if quoted else None)
    return answer if answer and answer.task != FILE_QUESTION else None
