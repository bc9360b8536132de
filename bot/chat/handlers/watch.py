"""`/watch` and `/unwatch`, and the changes to the bot's place in a group."""

import time
from typing import Final

from markupsafe import Markup

from bot.chat.turn import Turn
from bot.locales import Translator, language_of
from bot.messages.outlet import Address, LeftGroupError
from bot.messages.quoting import lines, quote, shorten
from bot.messages.replies import RefusalError, Reply, button
from bot.watch import membership
from bot.watch.delivery import note_reach
from bot.watch.digest import how_to_see, schedule_button
from bot.watch.reading import has_encoder
from classifier import SENTIMENT, fold
from storage import DAY, WatchedGroup
from storage.remarks import LIFETIME

_MOST_BUTTONS: Final = 50  # Telegram takes about 100 on one message.


async def require_admin(turn: Turn) -> None:
    """Refuse all but those who are the group's admins at this moment."""
    _, event = turn.translate, turn.event
    try:
        if event.anonymous_admin or (
            event.user_id and await turn.outlet.is_admin_now(event.chat_id, event.user_id)
        ):
            return
    except LeftGroupError:
        pass
    refusal = _("Only this group's admins can do that.")
    way = _("If you are an anonymous one, make me an admin, or turn “Remain anonymous” off.")
    raise RefusalError(lines([refusal, way if turn.pressed else None]))


def how_to_reach(turn: Turn) -> Markup:
    """What an admin must do before the bot can write to them."""
    _ = turn.translate
    return _(
        "⚠️ I cannot write to you in private yet. Open {link} and press Start, or unblock me.",
        link=turn.outlet.own_link,
    )


def not_watching(_: Translator) -> RefusalError:
    """The refusal for an admin's private request, when they watch no group."""
    return RefusalError(
        _("You watch no group yet. Add me to one of which you are an admin, and send /watch there.")
    )


async def own_groups(turn: Turn) -> list[WatchedGroup]:
    """The groups that the user watches, and is still an admin of."""
    store, user_id = turn.services.store, turn.user_id
    async with store.read() as tx:
        groups = await tx.watches.groups_of(user_id)
    return [g for g in groups if await membership.may_be_told(store, turn.outlet, g, user_id)]


async def watch(turn: Turn) -> None:
    """Start alerting the admin who asks. In private, list the groups that they watch."""
    _, event = turn.translate, turn.event
    if event.private:
        return await _list(turn)
    await require_admin(turn)
    if event.user_id is None:
        offer = _("Alerts are private, so I need to know which admin you are.")
        await turn.say(Reply(offer, [[button(_("🔔 Alert me"), "watch")]]))
        return None
    user_id, language = event.user_id, language_of(event.language)
    async with turn.write() as tx:
        group = await tx.watches.start(event.chat_id, event.title, user_id, language, time.time())
    blind = not await turn.outlet.sees_all(group.id)
    reached = await _welcome(turn, group, blind)
    fixes = [how_to_see(_)] if blind else []
    fixes += [] if reached else [how_to_reach(turn)]
    if group.notice_id is None:
        await _announce(turn, group, fixes)
    elif fixes:
        await turn.say(lines(fixes))
    return None


async def _announce(turn: Turn, group: WatchedGroup, fixes: list[Markup]) -> None:
    """Tell the members. A group that cannot be told is not watched."""
    _ = turn.translate
    notice = _(
        "👀 I am watching this group for complaints, and will stay quiet here.\n"
        "• The admins who sent /watch are told of each one in private, with the message.\n"
        "• I never store what you write to each other, or train on it. Of a complaint or praise I"
        " keep the message's and its sender's ids, the verdict and the topic, for {days} days."
        " Other talk I only count.\n"
        "• /forget deletes what I keep of you. An admin can end this with /unwatch.",
        days=LIFETIME // DAY,
    )
    message_id = await turn.say(Markup("\n\n").join([notice, *fixes]))
    async with turn.services.store.write() as tx:
        if message_id:
            await tx.watches.set_notice(group.id, message_id)
        ended = [] if message_id else await tx.watches.stop(chat_id=group.id)
    if ended:
        _ = turn.translate_privately
        failure = _(
            "⚠️ I cannot write in {group} to tell its members, so I am not watching it after all."
            " Let me send messages there, and send /watch again.",
            group=quote(group.title),
        )
        await turn.outlet.send(Address(turn.user_id), Reply(failure))


async def _welcome(turn: Turn, group: WatchedGroup, blind: bool) -> bool:
    """Confirm a watch in private, and let any alerts that were held back go."""
    _, services = turn.translate_privately, turn.services
    parts = [
        _(
            "🔔 I am watching {group}. Its complaints will reach you here, and /digest sums them"
            " up at any time.",
            group=quote(group.title),
        ),
        how_to_see(_) if blind else None,
    ]
    if not has_encoder(services.layers.base(SENTIMENT.name).model):
        parts.append(
            _(
                "⚠️ This bot runs without its encoder. I will catch only plainly negative reviews,"
                " and miss most complaints, such as those put as a question. Whoever runs the bot"
                " can turn the encoder on."
            )
        )
    reply = Reply(lines(parts), [[schedule_button(_)]])
    reached = await turn.outlet.send(Address(turn.user_id), reply) is not None
    async with services.store.write() as tx:
        for watcher in await tx.watches.watchers(chat_id=group.id, user_id=turn.user_id):
            await note_reach(tx, watcher, reached)
        if reached:
            await tx.alerts.put_off(time.time(), user_id=turn.user_id)
    services.alerts_due.set()
    return reached


async def resume(turn: Turn) -> bool:
    """Confirm the watches of an admin who could not be written to. False if they have none."""
    if not turn.event.private:
        return False
    async with turn.services.store.read() as tx:
        watchers = await tx.watches.watchers(user_id=turn.user_id)
    if not (held := {watcher.chat_id for watcher in watchers if watcher.unreachable_since}):
        return False
    for group in await own_groups(turn):
        if group.id in held:
            await _welcome(turn, group, not await turn.outlet.sees_all(group.id))
    return True


async def _list(turn: Turn) -> None:
    _ = turn.translate
    if not (groups := await own_groups(turn)):
        raise not_watching(_)
    stops = [
        [button(_("Stop watching {group}", group=shorten(group.title, 24)), "unwatch", -group.id)]
        for group in groups[:_MOST_BUTTONS]
    ]
    text = _("Groups that you watch: {count}. To add one, send /watch there.", count=len(groups))
    await turn.say(Reply(text, stops))


async def unwatch(turn: Turn) -> None:
    """End the admin's own watch; with `all`, everyone's."""
    _, event = turn.translate, turn.event
    if event.private:
        return await _list(turn)
    await require_admin(turn)
    everyone = fold(event.text).strip() in ("all", "全部", "所有", "所有人")
    async with turn.services.store.write() as tx:
        whose = {} if everyone else {"user_id": event.user_id or 0}
        ended = await tx.watches.stop(chat_id=event.chat_id, **whose)
        goes_on = await tx.watches.group(event.chat_id)
    await turn.services.scrubber.scrub()
    if goes_on:
        own = _("You will get no more alerts from this group.") if ended else None
        others = _(
            "I am still watching for the other admins who asked. <code>/unwatch all</code> ends"
            " that too, and deletes what I kept."
        )
        await turn.say(lines([own, others]))
    elif ended:
        await turn.say(_("I have stopped watching this group, and deleted what I kept."))
    else:
        await turn.say(_("I am not watching this group. An admin can start that with /watch."))
    return None


async def unwatch_privately(turn: Turn, group_number: int) -> None:
    """End the user's own watch on a group, by its button."""
    _ = turn.translate
    async with turn.services.store.write() as tx:
        group = await tx.watches.group(-group_number)
        ended = group and await tx.watches.stop(chat_id=group.id, user_id=turn.user_id)
    if not (group and ended):
        raise turn.stale()
    await turn.services.scrubber.scrub()
    await turn.say(_("You will get no more alerts from {group}.", group=quote(group.title)))


async def removed(turn: Turn) -> None:
    """The bot is out of a group."""
    await membership.leave(turn.services.store, turn.outlet, turn.event.chat_id)
    await turn.services.scrubber.scrub()


async def demoted(turn: Turn) -> None:
    """The bot is no longer a group's admin. Warn its watchers if that leaves it blind."""
    store, outlet = turn.services.store, turn.outlet
    async with store.read() as tx:
        group = await tx.watches.group(turn.event.chat_id)
        watchers = await tx.watches.watchers(chat_id=turn.event.chat_id)
        readers = [(own.user_id, await membership.translator_of(tx, own)) for own in watchers]
    if group and not await outlet.sees_all(group.id):
        for user_id, _ in readers:
            if await membership.may_be_told(store, outlet, group, user_id):
                warning = lines([quote(group.title), how_to_see(_)])
                await outlet.send(Address(user_id), Reply(warning))
