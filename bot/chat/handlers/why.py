"""`/why`."""

from bot.chat import cards, wording
from bot.chat.explaining import explanation_lines
from bot.chat.handlers.guessing import read, subject
from bot.chat.replies import RefusalError, quote
from bot.chat.turn import Turn
from classifier import TASKS, UNKNOWN, Model


async def why(turn: Turn) -> None:
    """Show what moved an answer: the one replied to, the latest, or that for a given text."""
    _ = turn.translate
    text, task = subject(turn)[0], None
    if not text and (answer := await cards.quoted_answer(turn)):
        text, task = answer.text, answer.task if answer.task in TASKS else None
    message, decided = await read(turn, text, task)
    if message.task not in TASKS or len(message.items) > 1:
        raise RefusalError(_("Send /why with one name or review, or as a reply to my answer."))
    task = message.task
    explanation, _version = await cards.consult(turn, task, text, Model.explain)
    guess = explanation.prediction
    if guess.label == UNKNOWN:
        body = [_(wording.WORDS[task].no_evidence, text=quote(text))]
    else:
        body = explanation_lines(_, TASKS[task], explanation)
    if corrected := cards.correction(decided.get((task, text)), guess):
        body.insert(
            0, _("The model alone says {verdict}.", verdict=wording.verdict(_, task, guess))
        )
    await turn.say(cards.framed(_, task, guess, corrected, body))
