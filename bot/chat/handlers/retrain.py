"""`/retrain`, and word of what a retrain did."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.services import Services
from bot.chat.turn import Turn
from bot.learning.retrainer import BusyError, Outcome
from bot.locales import Translator, language_of, words
from bot.messages.outlet import Address, Outlet
from bot.messages.quoting import lines
from bot.messages.replies import RefusalError, Reply
from storage import SHARED


async def retrain(turn: Turn) -> None:
    """Retrain now, and report."""
    _ = turn.translate
    turn.detach()
    await turn.acknowledge()
    try:
        outcomes = await turn.services.retrainer.run()
    except BusyError:
        raise RefusalError(_("Another process is retraining. Try again in a moment.")) from None
    await turn.say(_report(_, outcomes))
    await announce(turn.services, turn.outlet, outcomes, told=turn.chat.id)


def _report(_: Translator, outcomes: Sequence[Outcome]) -> Markup:
    if not outcomes:
        return _("Nothing to retrain: 0 rows have changed since the last time.")
    parts = [_("<b>Retrained.</b>")]
    for outcome in outcomes:
        if outcome.scope.chat_id != SHARED or outcome.failed:
            continue
        figures = _(
            "{task}, shared layer: rows used {rows}, answers changed {changed}, probe score"
            " {before} → {after}.",
            task=_(words.OF_TASK[outcome.scope.task].plural),
            rows=outcome.rows,
            changed=outcome.changed,
            before=f"{outcome.before.probe:.1f}",
            after=f"{outcome.after.probe:.1f}",
        )
        parts.append(_held_back(_, outcome) or figures)
    if chats := [o for o in outcomes if o.scope.chat_id != SHARED and not o.failed]:
        passed = [outcome for outcome in chats if not outcome.loss]
        parts.append(
            _(
                "Chat layers: refitted {count}, rows used {rows}, answers changed {changed}, held"
                " back {held}.",
                count=len(passed),
                rows=sum(outcome.rows for outcome in passed),
                changed=sum(outcome.changed for outcome in passed),
                held=len(chats) - len(passed),
            )
        )
    if failed := sum(outcome.failed for outcome in outcomes):
        parts.append(
            _("Layers that failed and stay as they were: {count}. The log says why.", count=failed)
        )
    return lines(parts)


def _held_back(_: Translator, outcome: Outcome) -> Markup | None:
    if not (loss := outcome.loss):
        return None
    return _(
        "{task}: I held a retrain back, since my accuracy on {texts} would fall from {before}% to"
        " {after}%. New rows suspended: {rows}. An admin can release or remove them with"
        " {command}.",
        task=_(words.OF_TASK[outcome.scope.task].plural),
        texts=_("the operator's labelled file") if loss.on_check_file else _("the probe texts"),
        before=f"{loss.before:.1f}",
        after=f"{loss.after:.1f}",
        rows=outcome.suspended,
        command="/models" if outcome.scope.chat_id == SHARED else "/corrections",
    )


async def announce(
    services: Services, outlet: Outlet, outcomes: Sequence[Outcome], told: int | None = None
) -> None:
    """Tell the bot's admins, or the chat, of each candidate that the gate held back."""
    for outcome in (outcome for outcome in outcomes if outcome.loss):
        shared = outcome.scope.chat_id == SHARED
        chat_ids = services.admin_ids - {told} if shared else {outcome.scope.chat_id}
        async with services.store.read() as tx:
            chats, people = await tx.chats.get(chat_ids), await tx.people.get(chat_ids)
        for chat in chats.values():
            language = chat.language or people[chat.id].language or chat.last_language
            if text := _held_back(Translator(language_of(language)), outcome):
                await outlet.send(Address(chat.id), Reply(text))
