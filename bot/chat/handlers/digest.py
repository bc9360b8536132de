"""`/digest`: now, or at an hour of the admin's choosing."""

import time
from dataclasses import replace
from typing import Final

from babel.dates import get_day_names
from markupsafe import Markup

from bot.chat.handlers.watch import how_to_reach, not_watching, own_groups, require_admin
from bot.chat.turn import Turn
from bot.locales import Translator
from bot.messages.outlet import Address
from bot.messages.quoting import lines, quote
from bot.messages.replies import Button, RefusalError, Reply, button, in_rows
from bot.watch.digest import send_digest
from bot.watch.schedule import Schedule, ScheduleError, ZoneError, local, offset_zone
from storage import WatchedGroup

_OFFSETS: Final = range(-11, 13)  # Hours from UTC. Any other zone can be typed.
_EVERY_DAY: Final = 7  # In a button's data, after the days of the week.
_MOST_NAMED: Final = 10  # Groups, in the confirmation of a schedule.


async def digest(turn: Turn) -> None:
    """Send digests in private. With words after it, set the schedule."""
    services, groups = turn.services, await _groups(turn)
    if turn.event.text:
        return await _set_typed(turn, groups)
    turn.detach()
    for group in groups:
        if not await send_digest(
            services.store,
            turn.outlet,
            services.pools.charts,
            group.id,
            turn.user_id,
            turn.translate_privately,
        ):
            raise RefusalError(how_to_reach(turn))
    return None


async def _groups(turn: Turn) -> list[WatchedGroup]:
    """The group that the command was sent in, or all that the user watches."""
    _ = turn.translate
    if turn.event.private:
        if groups := await own_groups(turn):
            return groups
        raise not_watching(_)
    await require_admin(turn)
    async with turn.services.store.read() as tx:
        group = await tx.watches.group(turn.event.chat_id)
    if not group:
        raise RefusalError(_("I am not watching this group. An admin can start that with /watch."))
    if turn.event.user_id is None:
        raise RefusalError(_("A digest is private. Send /digest in your own chat with me."))
    return [group]


async def _current(turn: Turn, groups: list[WatchedGroup]) -> Schedule:
    """The user's schedule for the first of these groups."""
    _ = turn.translate
    async with turn.services.store.read() as tx:
        watchers = await tx.watches.watchers(chat_id=groups[0].id, user_id=turn.user_id)
    if not watchers:
        raise RefusalError(_("Regular digests are for those who watch. Send /watch here first."))
    return Schedule.of(watchers[0], turn.translate_privately.language)


async def _store(turn: Turn, groups: list[WatchedGroup], schedule: Schedule) -> None:
    due = schedule.next_after(time.time())
    async with turn.services.store.write() as tx:
        for group in groups:
            await tx.watches.set(group.id, turn.user_id, next_digest=due, **vars(schedule))


async def _set_typed(turn: Turn, groups: list[WatchedGroup]) -> None:
    _ = turn.translate
    try:
        schedule = (await _current(turn, groups)).changed(turn.event.text)
    except ZoneError:
        raise RefusalError(
            _("I do not know that time zone. Write it as Asia/Shanghai, or as UTC+8.")
        ) from None
    except ScheduleError:
        raise RefusalError(
            _(
                "Give a whole hour, and a time zone if you like: <code>/digest daily 21</code>,"
                " <code>/digest weekly Monday 9 Asia/Shanghai</code> or <code>/digest off</code>."
            )
        ) from None
    await _store(turn, groups, schedule)
    panel = _panel(turn.translate_privately, groups, schedule)
    if await turn.outlet.send(Address(turn.user_id), panel) is None:
        raise RefusalError(how_to_reach(turn))


def _days(_: Translator) -> list[str]:
    """The days of the week, from Monday."""
    names = get_day_names(locale=_.language.replace("-", "_"))
    return [names[day] for day in range(7)]


def _describe(_: Translator, schedule: Schedule) -> Markup:
    if schedule.hour is None:
        return _("You get a digest only when you send /digest.")
    hour = f"{schedule.hour:02}:00"
    if schedule.weekday is None:
        return _("You get a digest every day at <b>{hour}</b>.", hour=hour)
    day = _days(_)[schedule.weekday]
    return _("You get a digest every <b>{day}</b> at <b>{hour}</b>.", day=day, hour=hour)


def _panel(_: Translator, groups: list[WatchedGroup], schedule: Schedule) -> Reply:
    titles = [quote(group.title) for group in groups[:_MOST_NAMED]]
    text = [
        Markup("⏰ {}").format(_(", ").join(titles + ["…"] * (len(groups) > _MOST_NAMED))),
        _describe(_, schedule),
        _(
            "Your time zone is set to {zone}, where it is now {time}.",
            zone=schedule.zone,
            time=f"{local(time.time(), schedule.zone):%H:%M}",
        ),
    ]
    periods = [
        button(_("Daily"), "schedule", "daily", 0),
        button(_("Weekly"), "schedule", "days", 0),
        button(_("Off"), "schedule", "off", 0),
    ]
    return Reply(lines(text), [periods, [button(_("Change time zone"), "schedule", "zones", 0)]])


def _choices(step: str, labels: list[str], per_row: int) -> list[list[Button]]:
    buttons = [button(label, "schedule", step, value) for value, label in enumerate(labels)]
    return [list(row) for row in in_rows(buttons, per_row)]


async def choose(turn: Turn, step: str, value: int) -> None:
    """One step of choosing a schedule by buttons, for all the groups that the user watches."""
    _ = turn.translate
    if not (turn.event.private and (groups := await own_groups(turn))):
        raise turn.stale()
    schedule = await _current(turn, groups)
    if step == "open":
        await turn.say(_panel(_, groups, schedule))
    elif question := _question(_, step, value):
        await turn.show(question)
    elif chosen := _chosen(schedule, step, value):
        await _store(turn, groups, chosen)
        await turn.show(_panel(_, groups, chosen))
    else:
        raise turn.stale()


def _question(_: Translator, step: str, value: int) -> Reply | None:
    if step == "days":
        return Reply(_("On which day?"), _choices("weekly", _days(_), 4))
    if step == "daily" or (step == "weekly" and value < 7):
        days = _EVERY_DAY if step == "daily" else value
        hours = [button(f"{h:02}:00", "schedule", "hour", 24 * days + h) for h in range(24)]
        return Reply(_("At what hour?"), in_rows(hours, 6))
    if step == "zones":
        clocks = [f"{local(time.time(), offset_zone(60 * hours)):%H:%M}" for hours in _OFFSETS]
        question = _(
            "What time is it for you now? To follow summer time, type your zone instead:"
            " <code>/digest Europe/London</code>."
        )
        return Reply(question, _choices("zone", clocks, 6))
    return None


def _chosen(schedule: Schedule, step: str, value: int) -> Schedule | None:
    if step == "off":
        return Schedule(schedule.zone)
    if step == "zone" and value < len(_OFFSETS):
        return replace(schedule, zone=offset_zone(60 * _OFFSETS[value]))
    day, hour = divmod(value, 24)
    if step == "hour" and day <= _EVERY_DAY:
        return Schedule(schedule.zone, hour, None if day == _EVERY_DAY else day)
    return None
