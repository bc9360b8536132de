"""Wires the bot together, and runs it until it is told to stop."""

import asyncio
import gc
import logging
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from telegram import Bot

from bot.chat.conversation import Conversation, move_chat
from bot.chat.services import open_services
from bot.chat.upkeep import keep_up
from bot.errors import FatalError
from bot.settings import Settings, reveal
from bot.telegram import web
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.intake import Intake
from bot.telegram.menus import set_menus
from bot.telegram.metrics import Metrics
from bot.telegram.outlet import TelegramOutlet
from bot.telegram.pacing import Pacer
from bot.telegram.polling import poll
from bot.telegram.retry import retry_call
from bot.telegram.translate import Translation
from bot.telegram.transport import make_bot
from bot.watch.courier import Courier
from storage.locks import owner_id, try_lock

log = logging.getLogger(__name__)


def bot_from(settings: Settings) -> Bot:
    """The Bot API client that the settings describe."""
    if not (token := reveal(settings.token)):
        raise FatalError(
            "TELEGRAM_BOT_TOKEN is not set: get a token from @BotFather and put it in .env"
        )
    return make_bot(token, str(settings.api_url), reveal(settings.proxy))


async def _until(
    stop: asyncio.Event, *jobs: Coroutine[Any, Any, object] | asyncio.Future[Any]
) -> None:
    """Run jobs until `stop`, until one raises, or until all return; then cancel the rest."""
    stopping = asyncio.create_task(stop.wait())
    tasks = [asyncio.ensure_future(job) for job in jobs]
    working: asyncio.Future[Any] = asyncio.gather(*tasks)
    try:
        await asyncio.wait([stopping, working], return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            working.result()
    finally:
        for task in (stopping, *tasks):
            task.cancel()
        await asyncio.gather(working, *tasks, return_exceptions=True)


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    """Run the bot. Once `stop` is set, it finishes the updates in hand and returns."""
    bot, metrics = bot_from(settings), Metrics()
    async with AsyncExitStack() as stack:
        services = await stack.enter_async_context(open_services(settings))
        store, owner = services.store, owner_id(services.store)
        if not (still_owner := await stack.enter_async_context(try_lock(store, owner))):
            raise FatalError("another caicai bot is running on this database: stop it first")
        metrics.failed_write.set_function(lambda: store.last_failed_write)
        if settings.health_port:
            try:
                health = web.serving(
                    web.health_app(metrics, store), settings.health_host, settings.health_port
                )
                await stack.enter_async_context(health)
            except OSError as error:
                log.warning("Running without /healthz (set CAICAI_HEALTH_PORT): %s", error.strerror)
        stack.push_async_callback(bot.request.shutdown)
        await _until(stop, retry_call(bot.initialize))
        if stop.is_set():
            return

        pacer, moved = Pacer(settings.rate_limit), partial(move_chat, services)
        outlet = TelegramOutlet(bot, pacer, moved)
        for_alerts = TelegramOutlet(bot, Pacer(settings.rate_limit, within=pacer), moved)
        courier = Courier(store, for_alerts, services.pools.charts, services.alerts_due)
        conversation = Conversation(services, outlet)
        dispatcher = Dispatcher(conversation, owner, still_owner, metrics)
        intake = Intake(
            conversation, outlet, Translation(bot.bot, store.cipher), dispatcher.wake, metrics
        )
        stack.push_async_callback(intake.close)
        # Or the collector would keep walking the libraries' objects, and stall the replies.
        gc.freeze()
        gc.set_threshold(20_000)
        dispatching = asyncio.create_task(dispatcher.run())
        log.info(
            "@%s is running, by %s", bot.username, "webhook" if settings.webhook_url else "polling"
        )
        try:
            await _until(
                stop,
                asyncio.shield(dispatching),
                # Derived from the key, so that it is the same on every replica and after a restart.
                _receive(settings, bot, intake, metrics, store.cipher.digest("webhook").hex()),
                set_menus(bot, settings.admin_ids),
                keep_up(conversation, settings.retrain_interval),
                courier.run(),
                web.write_heartbeats(store),
            )
        finally:
            dispatcher.stop()
            await dispatching
        log.info("Stopped")


async def _receive(
    settings: Settings, bot: Bot, intake: Intake, metrics: Metrics, own_secret: str
) -> None:
    if not settings.webhook_url:
        await poll(bot, intake, metrics)
    secret = reveal(settings.webhook_secret) or own_secret
    app = web.webhook_app(intake, secret)
    try:
        async with web.serving(app, settings.webhook_host, settings.webhook_port):
            await web.keep_webhook(bot, str(settings.webhook_url), secret, metrics)
    except OSError as error:
        raise FatalError(f"cannot listen on CAICAI_WEBHOOK_PORT: {error.strerror}") from None
