"""`/models` and `/rollback`: the shared layer's versions."""

from typing import Final

from markupsafe import Markup

from bot.chat.turn import Turn
from bot.learning import history, teaching
from bot.locales import Translator, translatable, words
from bot.messages.quoting import lines
from bot.messages.replies import Button, RefusalError, Reply, button
from classifier import TASKS
from storage import SHARED, Scope, State, Transaction, Version

_STATES: Final[dict[str, str]] = {
    State.ACTIVE: translatable("in use"),
    State.RETIRED: translatable("earlier"),
    State.REFUSED: translatable("held back"),
}


async def models(turn: Turn) -> None:
    """List the versions, with buttons to return to one and to deal with suspended rows."""
    _ = turn.translate
    parts: list[Markup] = []
    buttons: list[list[Button]] = []
    async with turn.services.store.read() as tx:
        for task, own in words.OF_TASK.items():
            scope, base, plural = (
                Scope(SHARED, task),
                turn.services.layers.bases[task],
                _(own.plural),
            )
            versions = await tx.versions.listed(scope)
            parts.append(
                _(
                    "<b>{task}</b>: base {name} ({engine})",
                    task=plural,
                    name=base.name,
                    engine=base.model.engine,
                )
            )
            parts += [_line(_, version) for version in versions]
            back = [
                button(f"↩ v{v.id}", "back", task, v.id)
                for v in versions
                if v.state == State.RETIRED
            ]
            if any(version.state == State.ACTIVE for version in versions):
                back.append(button(_("↩ {task}: base alone", task=plural), "back", task, 0))
            buttons += [back[at : at + 4] for at in range(0, len(back), 4)]
            if count := await tx.corrections.size(scope, suspended=True):
                buttons.append(
                    [
                        button(
                            _("{task}: release {count}", task=plural, count=count),
                            "release",
                            task,
                            1,
                        ),
                        button(
                            _("{task}: reject {count}", task=plural, count=count),
                            "release",
                            task,
                            0,
                        ),
                    ]
                )
                parts.append(
                    _("Suspended rows: {count}. Releasing them overrules the gate.", count=count)
                )
    await turn.show(Reply(lines(parts), buttons))


def _line(_: Translator, version: Version) -> Markup:
    scores = [
        f"{score:.1f}" for score in (version.probe_score, version.check_score) if score is not None
    ]
    return _(
        "v{id} · {state} · rows {rows} · score {scores} · {date}",
        id=version.id,
        state=_(_STATES[version.state]),
        rows=version.size,
        scores=" / ".join(scores) or "–",
        date=words.date(version.at),
    )


async def _usable(tx: Transaction) -> list[Version]:
    listed = [v for task in TASKS for v in await tx.versions.listed(Scope(SHARED, task))]
    return sorted((v for v in listed if v.state != State.REFUSED), key=lambda version: -version.id)


async def rollback(turn: Turn) -> None:
    """Return to the version given, or to the one before the newest in use."""
    _ = turn.translate
    typed = turn.event.text.strip().lower().removeprefix("v")
    async with turn.services.store.read() as tx:
        versions = await _usable(tx)
    if typed:
        wanted = [(v.task, v.id) for v in versions if str(v.id) == typed]
    else:
        wanted = [
            (now.task, next((v.id for v in versions if v.task == now.task and v.id < now.id), 0))
            for now in versions
            if now.state == State.ACTIVE
        ]
    if not wanted:
        raise RefusalError(_("There is no such version to return to. /models lists them."))
    await back(turn, *wanted[0])


async def back(turn: Turn, task: str, version_id: int) -> None:
    """Return to a version; 0 is the base model alone."""
    _ = turn.translate
    async with turn.services.store.write() as tx:
        known = [v.id for v in await _usable(tx) if v.task == task]
        if task not in TASKS or version_id not in (0, *known):
            raise turn.stale()
        await turn.once(tx)
        count = await history.roll_back(tx, Scope(SHARED, task), version_id or None)
    await turn.show(
        _(
            "{task}: back to {version}. Newer rows suspended: {count}. They stay out until you"
            " release them in /models.",
            task=_(words.OF_TASK[task].plural),
            version=f"v{version_id}" if version_id else _("the base model"),
            count=count,
        )
    )


async def release(turn: Turn, task: str, accept: int) -> None:
    """Put a task's suspended rows in use, or take them out of the shared layer."""
    if task not in TASKS:
        raise turn.stale()
    async with turn.services.store.write() as tx:
        await (
            history.release(tx, Scope(SHARED, task))
            if accept
            else teaching.reject_suspended(tx, task)
        )
    await models(turn)
