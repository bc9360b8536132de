"""`/teach TERM LABEL`, and passing a lesson on to a group.

A button's numbers have no sign, so a group stands in them by its id without the minus.
"""

from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from bot.answers.phrasing.terms import MOST_UNITS, is_term, read_meanings
from bot.chat.handlers import terms as listing
from bot.chat.turn import Turn
from bot.learning import removal
from bot.learning.terms import PER_CHAT, TooManyTermsError, teach_terms
from bot.locales import Translator, words
from bot.messages.quoting import lines, quote, shorten
from bot.messages.replies import Button, RefusalError, Reply, button
from classifier.glossary import Meaning
from storage import Transaction, WatchedGroup, new_lesson

_MOST_SHOWN: Final = 10


async def teach(turn: Turn) -> None:
    """Teach the terms that follow the command. With none, list those of the chat."""
    _ = turn.translate
    if not turn.event.text.strip():
        await listing.page(turn)
        return
    if not (meanings := read_meanings(turn.event.text)):
        raise RefusalError(listing.usage(_))
    if long := next((own.term for own in meanings if not is_term(own.term)), None):
        raise RefusalError(
            _(
                "{text} is no term: a term has up to {most} Chinese characters or words. To teach"
                " me a whole review, send it and correct my answer.",
                text=quote(long),
                most=MOST_UNITS,
            )
        )
    await learn_terms(turn, meanings)


async def learn_terms(turn: Turn, meanings: Sequence[Meaning], note: Markup | None = None) -> None:
    """Store terms in this chat, say so, and in private offer the user's groups."""
    _, lesson = turn.translate, new_lesson()
    turn.require_unbanned()
    async with turn.write() as tx:
        await turn.once(tx)
        await _store(turn, tx, turn.chat.id, meanings, lesson)
    head = _("Learned. In this chat it counts at once, in longer texts too. /undo takes it back.")
    text = lines([head, *_described(_, meanings), note])
    await turn.say(Reply(text, _group_buttons(_, await listing.own_groups(turn), lesson)))


async def _store(
    turn: Turn, tx: Transaction, chat_id: int, meanings: Sequence[Meaning], lesson: int
) -> None:
    try:
        await teach_terms(tx, chat_id, turn.user_id, meanings, lesson)
    except TooManyTermsError:
        _ = turn.translate
        raise RefusalError(
            _("A chat holds up to {most} terms. Send /teach alone to delete some.", most=PER_CHAT)
        ) from None


def _described(_: Translator, meanings: Sequence[Meaning]) -> list[Markup]:
    shown = [words.meaning(_, own) for own in meanings[:_MOST_SHOWN]]
    rest = len(meanings) - len(shown)
    return [*shown, _("… and {count} more", count=rest)] if rest else shown


def _group_buttons(
    _: Translator, groups: Sequence[WatchedGroup], lesson: int, taught: Sequence[int] = ()
) -> list[list[Button]]:
    return [
        [
            button(_("Also in {group}", group=title), "pass_on", lesson, -group.id, 1),
            button(_("Only in {group}", group=title), "pass_on", lesson, -group.id, 0),
        ]
        for group in groups
        if group.id not in taught and (title := shorten(group.title, 16))
    ]


async def pass_on(turn: Turn, lesson: int, number: int, keep: int) -> None:
    """Teach a group one of the user's lessons, and unless `keep`, take it from this chat."""
    _ = turn.translate
    turn.require_unbanned()
    group = await listing.administered(turn, number)
    async with turn.write() as tx:
        if not (terms := await tx.terms.find(user_id=turn.user_id, lesson=lesson)):
            raise turn.stale()
        meanings = list(dict.fromkeys(Meaning(term.text, term.label) for term in terms))
        await _store(turn, tx, group.id, meanings, lesson)
        if not keep:
            await removal.delete_terms(tx, [term for term in terms if term.chat_id == turn.chat.id])
        taught = [term.chat_id for term in await tx.terms.find(user_id=turn.user_id, lesson=lesson)]
    groups = await listing.own_groups(turn)
    places = [quote(own.title) for own in groups if own.id in taught]
    head = _(
        "Learned for {places}. I said nothing in the group. /undo takes it back.",
        places=_(", ").join(places + [_("this chat")] * (turn.chat.id in taught)),
    )
    text = lines([head, *_described(_, meanings)])
    await turn.show(Reply(text, _group_buttons(_, groups, lesson, taught)))
