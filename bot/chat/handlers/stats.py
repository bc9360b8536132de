"""`/stats`."""

from typing import Final

from markupsafe import Markup

from bot.chat.turn import Turn
from bot.learning import history
from bot.locales import Translator
from bot.messages.quoting import lines
from bot.messages.replies import Attachment, Reply
from classifier import SENTIMENT, TASKS
from storage import ALL_CHATS, DAY, SHARED, Scope, Transaction, now

_CHART_DAYS: Final = 30


async def _pending(tx: Transaction, chat_id: int) -> int:
    return sum([await history.pending(tx, Scope(chat_id, task)) for task in TASKS])


def _figures(
    _: Translator, answers: dict[int, int], votes: dict[int, tuple[int, int]]
) -> list[Markup]:
    agreed, total = (sum(day[side] for day in votes.values()) for side in (0, 1))
    return [
        _("Answers: {count}", count=sum(answers.values())),
        _(
            "Agreement: {share} (confirmed {agreed}, corrected {corrected})",
            share=f"{agreed / total:.0%}" if total else "–",
            agreed=agreed,
            corrected=total - agreed,
        ),
    ]


async def stats(turn: Turn) -> None:
    """The chat's figures; for a bot admin in private, the whole bot's too, with a chart."""
    _ = turn.translate
    services, chat_id = turn.services, turn.chat.id
    whole = turn.is_bot_admin and turn.event.private
    async with services.store.read() as tx:
        answers, votes = (
            await tx.tallies.by_day(chat_id),
            await tx.corrections.agreement(TASKS, chat_id=chat_id),
        )
        parts = [_("<b>This chat</b>"), *_figures(_, answers, votes)]
        parts.append(
            _("Rows waiting for the next retrain: {count}", count=await _pending(tx, chat_id))
        )
        if whole:
            answers, votes = (
                await tx.tallies.by_day(ALL_CHATS),
                await tx.corrections.agreement(TASKS),
            )
            parts += [Markup(), _("<b>The whole bot</b>"), *_figures(_, answers, votes)]
            parts += [
                _(
                    "Shared rows waiting for the next retrain: {count}",
                    count=await _pending(tx, SHARED),
                ),
                _("Offers waiting in /queue: {count}", count=(await tx.corrections.offers(1))[1]),
                _("Updates set aside after failing: {count}", count=(await tx.inbox.sizes())[1]),
            ]
    encoder = services.layers.bases[SENTIMENT.name].model.encoder
    if encoder and encoder.problem:
        parts.append(_("The encoder could not load, so I run without it. The log says why."))
    await turn.say(lines(parts))
    if whole and answers:
        turn.detach()
        days = range(now() // DAY - _CHART_DAYS + 1, now() // DAY + 1)
        series = [(day, answers.get(day, 0), *votes.get(day, (0, 0))) for day in days]
        draw = "bot.reports.charts.activity:draw"
        chart = await services.pools.charts.process(draw, _.language, series)
        picture = Attachment("activity.png", chart, picture=True)
        await turn.say(Reply(_("The last {days} days", days=_CHART_DAYS), attachment=picture))
