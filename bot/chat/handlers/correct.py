"""`/correct`, and a correction in plain words. Both take the same path as a button."""

from bot.answers.folding import FOLDINGS, NEWEST
from bot.answers.items import as_read
from bot.answers.phrasing.corrections import RIGHT, WRONG, Spoken, spoken_correction
from bot.chat import answering
from bot.chat.handlers import votes
from bot.chat.turn import Turn
from bot.messages.replies import RefusalError
from classifier import GENDER, NEUTRAL, TASKS, UNISEX, UNKNOWN, fold
from classifier.labels import label_named
from storage import Answer, Listing


async def correct(turn: Turn) -> None:
    """`/correct LABEL`; for a list, `/correct NUMBER LABEL`."""
    _ = turn.translate
    if not (record := await answering.quoted_answer(turn)):
        raise RefusalError(
            _("Send /correct with a label, as a reply to an answer from the last 7 days.")
        )
    typed, task = turn.event.text.strip(), TASKS.get(record.task)
    # After the command, short forms such as M, 好 and ok can only be meant as labels.
    label = RIGHT if fold(typed) in ("ok", "✅") else task and label_named(task, typed)
    await _apply(
        turn, record, Spoken(label) if label else spoken_correction(typed) or Spoken(WRONG)
    )


async def in_words(turn: Turn, said: str) -> bool:
    """Apply a message to the answer that it is about. False if it is no correction."""
    _ = turn.translate
    if not (spoken := spoken_correction(said)):
        return False
    record = await answering.quoted_answer(turn)
    if record and spoken.subject:
        if not (named := _named_in(record, spoken.subject)):
            return False  # It is about something else: "the service was mixed".
        spoken = Spoken(spoken.choice, place=named)
    if (spoken.bare or spoken.subject) and not (record and _answers_a_label(turn, record, spoken)):
        return False
    if spoken.choice == RIGHT and not _can_agree(record):
        return False
    if not record:
        raise RefusalError(_("To correct an answer, reply to it, or tap a label under it."))
    await _apply(turn, record, spoken)
    return True


def _named_in(record: Answer | Listing, subject: str) -> int | None:
    """The place, from 1, of the text that a correction names."""
    same = FOLDINGS[NEWEST]
    items = answering.items_of(record) if isinstance(record, Listing) else (record.text,)
    texts = [same(as_read(record.task, item)[0]) for item in items]
    return texts.index(same(subject)) + 1 if same(subject) in texts else None


def _answers_a_label(turn: Turn, record: Answer | Listing, spoken: Spoken) -> bool:
    """A label alone corrects a name, or an answer that it replies to. Else 差评 is a review."""
    fits = isinstance(record, Answer) and votes.may_choose(record, _meant(record, spoken.choice))
    return (
        fits
        and spoken.choice not in TASKS
        and bool(turn.event.quoted or record.task == GENDER.name)
    )


def _can_agree(record: Answer | Listing | None) -> bool:
    return isinstance(record, Answer) and record.verdict != UNKNOWN


def _meant(record: Answer | Listing, choice: str) -> str:
    """中性 and "neutral" are said of names too."""
    return UNISEX if choice == NEUTRAL and record.task == GENDER.name else choice


async def _apply(turn: Turn, record: Answer | Listing, spoken: Spoken) -> None:
    """Vote on an answer, or on the item of a list that is meant, which is opened first."""
    _ = turn.translate
    choice = _meant(record, spoken.choice)
    if isinstance(record, Listing) and spoken.place and choice not in (WRONG, *TASKS):
        items = answering.items_of(record)
        if spoken.place > len(items):
            raise RefusalError(_("That list has only {count} items.", count=len(items)))
        if not (opened := await answering.open_item(turn, record, items[spoken.place - 1])):
            return
        record = opened
    if choice == RIGHT and isinstance(record, Answer):
        choice = record.verdict
    if not votes.may_choose(record, choice):
        raise votes.which_label(_, record)
    await votes.choose(turn, record, choice)
