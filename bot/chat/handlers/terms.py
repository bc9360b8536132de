"""`/teach` alone: seeing a chat's terms, and deleting them.

A button's `number` is 0 for its own chat, else the id of a watched group without the minus.
"""

from typing import Final

from markupsafe import Markup

from bot.chat.handlers import watch
from bot.chat.turn import Turn
from bot.learning import removal
from bot.learning.terms import standing
from bot.locales import Translator, words
from bot.messages.paging import Page
from bot.messages.quoting import lines, quote, shorten
from bot.messages.replies import Reply, button
from classifier.glossary import Meaning, key_of
from storage import WatchedGroup

_MOST_GROUPS: Final = 20  # Telegram takes 100 buttons, and a group gets two.


def usage(_: Translator) -> Markup:
    """How to teach a term."""
    return _(
        "To teach me a word of your trade, add positive, negative or neutral to it:"
        " <code>/teach pill negative</code>. For many, write one a line, or send a labelled file"
        " with /teach as its caption."
    )


async def own_groups(turn: Turn) -> list[WatchedGroup]:
    """In a private chat, the groups that its user watches and is still an admin of."""
    return (await watch.own_groups(turn))[:_MOST_GROUPS] if turn.event.private else []


async def administered(turn: Turn, number: int) -> WatchedGroup:
    """The one of those that a button means."""
    if group := next((own for own in await own_groups(turn) if own.id == -number), None):
        return group
    raise turn.stale()


async def _chat(turn: Turn, number: int) -> tuple[int, Markup]:
    """The id of the chat that a button means, and its name."""
    _ = turn.translate
    if not number:
        return turn.chat.id, _("this chat")
    group = await administered(turn, number)
    return group.id, quote(group.title)


async def page(turn: Turn, number: int = 0, wanted: int = 0) -> None:
    """Show a page of a chat's terms, newest first."""
    _ = turn.translate
    chat_id, name = await _chat(turn, number)
    async with turn.services.store.read() as tx:
        terms = standing(await tx.terms.in_chat(chat_id))
    shown = Page.of(len(terms), wanted)
    numbered = list(enumerate(terms[shown.start : shown.stop], shown.start + 1))
    rows = [
        Markup("{}. {}").format(at, words.meaning(_, Meaning(term.text, term.label)))
        for at, term in numbered
    ]
    head = _("<b>Terms in {chat}: {total}</b>", chat=name, total=len(terms))
    bins = [button(f"🗑 {at}", "unteach", number, term.id, shown.number) for at, term in numbered]
    buttons = shown.buttons(_, bins, "terms", number)
    if len(terms) > 1:
        buttons.append([button(_("Delete all"), "unteach_all", number, 0)])
    places = {0: _("this chat")} | {-g.id: shorten(g.title, 24) for g in await own_groups(turn)}
    buttons += [
        [button(_("Terms in {chat}", chat=title), "terms", other, 0)]
        for other, title in places.items()
        if other != number
    ]
    await turn.show(Reply(lines([head, *rows, "", usage(_)]), buttons))


async def drop(turn: Turn, number: int, term_id: int, wanted: int) -> None:
    """Delete a term, with the entries that it replaced."""
    chat_id, _name = await _chat(turn, number)
    async with turn.services.store.write() as tx:
        terms = await tx.terms.find(chat_id=chat_id)
        keys = [key_of(term.text) for term in terms if term.id == term_id]
        await removal.delete_terms(tx, [term for term in terms if key_of(term.text) in keys])
    await page(turn, number, wanted)


async def drop_all(turn: Turn, number: int, up_to: int) -> None:
    """Ask first; then delete the terms that there were when it asked."""
    _ = turn.translate
    chat_id, name = await _chat(turn, number)
    async with turn.services.store.write() as tx:
        terms = await tx.terms.find(chat_id=chat_id)
        await removal.delete_terms(tx, [term for term in terms if term.id <= up_to])
    if up_to or not terms:
        await page(turn, number)
        return
    choices = [
        button(_("Delete all"), "unteach_all", number, terms[-1].id),
        button(_("Cancel"), "terms", number, 0),
    ]
    await turn.show(Reply(_("Delete all the terms in {chat}?", chat=name), [choices]))
