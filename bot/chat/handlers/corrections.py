"""`/corrections` and `/undo`: seeing a chat's corrections, and taking them back."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.handlers import terms
from bot.chat.turn import Turn
from bot.learning import history, removal
from bot.locales import Translator, words
from bot.messages.paging import SIZE, Page
from bot.messages.quoting import lines, quote
from bot.messages.replies import RefusalError, Reply, button
from classifier import TASKS
from classifier.glossary import Meaning
from storage import Correction, Scope, Term


async def page(turn: Turn, wanted: int = 0) -> None:
    """Show a page, newest first. A vote that its user has replaced is not listed."""
    _ = turn.translate
    chat_id = turn.chat.id
    async with turn.services.store.read() as tx:
        total = await tx.corrections.count_standing(chat_id=chat_id)
        shown = Page.of(total, wanted)
        votes = await tx.corrections.newest(SIZE, shown.start, chat_id=chat_id)
        suspended = await tx.corrections.count(chat_id=chat_id, suspended_in_chat=True)
        has_terms = bool(await tx.terms.in_chat(chat_id))
    if not votes:
        await (terms.page(turn) if has_terms else turn.show(_("This chat has no corrections.")))
        return
    head = _(
        "<b>Corrections: {total}</b> (page {page} of {pages})",
        total=total,
        page=shown.number + 1,
        pages=shown.pages,
    )
    numbered = list(enumerate(votes, shown.start + 1))
    rows = [
        Markup("{}. {}{}").format(at, _describe(_, vote), " ⏸" if vote.suspended_in_chat else "")
        for at, vote in numbered
    ]
    bins = [button(f"🗑 {at}", "drop", vote.id, shown.number) for at, vote in numbered]
    buttons = [*shown.buttons(_, bins, "page"), [button(_("Delete all"), "drop_all", 0)]]
    if has_terms:
        buttons.append([button(_("Terms in {chat}", chat=_("this chat")), "terms", 0, 0)])
    if suspended:
        buttons.append(
            [button(_("Release the ⏸ suspended rows ({count})", count=suspended), "resume")]
        )
    await turn.show(Reply(lines([head, *rows]), buttons))


async def drop(turn: Turn, correction_id: int, number: int) -> None:
    """Delete one correction, with those that it replaced: else one of them would count again."""
    async with turn.services.store.write() as tx:
        for vote in await tx.corrections.find(id=correction_id, chat_id=turn.chat.id):
            await removal.delete(tx, await tx.corrections.history(vote))
    await page(turn, number)


async def drop_all(turn: Turn, up_to: int) -> None:
    """Ask first; then delete the corrections that there were when it asked."""
    _ = turn.translate
    if not up_to:
        async with turn.services.store.read() as tx:
            newest = await tx.corrections.newest(1, chat_id=turn.chat.id)
        if newest:
            choices = [
                button(_("Delete all"), "drop_all", newest[0].id),
                button(_("Cancel"), "page", 0),
            ]
            question = _(
                "Delete all of this chat's corrections, with all that I learned from them?"
            )
            await turn.show(Reply(question, [choices]))
            return
    async with turn.services.store.write() as tx:
        votes = await tx.corrections.find(chat_id=turn.chat.id)
        await removal.delete(tx, [vote for vote in votes if vote.id <= up_to])
    await page(turn)


async def resume(turn: Turn) -> None:
    """Put the rows that the gate suspended in use."""
    async with turn.services.store.write() as tx:
        for task in TASKS:
            await history.release(tx, Scope(turn.chat.id, task))
    await page(turn)


async def undo(turn: Turn) -> None:
    """Take back the user's last correction, terms or labelled file in this chat."""
    _ = turn.translate
    user_id = turn.user_id
    async with turn.services.store.write() as tx:
        await turn.once(tx)
        undone = await removal.undo(tx, turn.chat.id, user_id)
    if not undone:
        raise RefusalError(_("You have no correction to take back here."))
    row = _lesson(_, undone)
    await turn.say(_("Taken back, with all that I learned from it: {row}", row=row))


def _lesson(_: Translator, rows: Sequence[Correction | Term]) -> Markup:
    """The first row of a lesson, and how many others it had."""
    first = rows[0]
    if isinstance(first, Correction):
        line, rest = _describe(_, first), len(rows) - 1
    else:  # A term has a row in each chat that got it.
        line = words.meaning(_, Meaning(first.text, first.label))
        rest = len({row.text for row in rows}) - 1
    return line + Markup(" ") + _("… and {count} more", count=rest) if rest else line


def _describe(_: Translator, vote: Correction) -> Markup:
    """A correction on one line."""
    text = quote(vote.text, 60) if vote.text else _("(text not kept)")
    return Markup("{} → {}").format(text, words.word(_, vote.verdict))
