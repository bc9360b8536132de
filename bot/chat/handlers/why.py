"""`/why`."""

from bot.answers.messages import Message
from bot.chat import answering, asking, cards
from bot.chat.explanations import explanation_lines
from bot.chat.handlers.guess import subject
from bot.chat.turn import Turn
from bot.locales import words
from bot.messages.quoting import quote
from bot.messages.replies import RefusalError
from classifier import TASKS, UNKNOWN
from storage import Answer


async def why(turn: Turn) -> None:
    """Show what moved an answer: the one replied to, the latest, or that for a given text."""
    _ = turn.translate
    text = subject(turn)[0]
    if not text and isinstance(answer := await answering.quoted_answer(turn), Answer):
        message = Message(answer.text, answer.task, (answer.text,))
        corrections = await asking.corrections(turn, [answer.text])
    else:
        message, corrections = await answering.understand(turn, text, None)
    if message.task not in TASKS or len(message.items) > 1:
        raise RefusalError(_("Send /why with one name or review, or as a reply to my answer."))
    text = message.text
    explained, _version = await asking.explain(turn, message.task, text, corrections)
    result = explained.result
    if result.prediction.verdict == UNKNOWN:
        body = [_(words.OF_TASK[message.task].no_evidence, text=quote(text))]
    else:
        body = explanation_lines(_, result.task, explained.explanation, explained.terms)
    if result.correction:
        alone = words.prediction(_, result.prediction)
        body.insert(0, _("The model alone says {verdict}.", verdict=alone))
    await turn.say(cards.framed(_, result, body))
