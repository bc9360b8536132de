"""The bot's HTTP servers: the webhook, and `/healthz` with `/metrics`."""

import asyncio
import hmac
import json
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Final, NoReturn

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from telegram import Bot, WebhookInfo
from telegram.error import BadRequest

from bot.errors import FatalError
from bot.telegram.intake import Intake
from bot.telegram.metrics import Metrics
from bot.telegram.retry import retry_call
from bot.telegram.translate import ALLOWED_UPDATES
from storage import Store, UnavailableError

MAX_BODY: Final = 1 << 20
STALE_AFTER: Final = {"telegram": 90.0, "database": 30.0}
HEARTBEAT: Final = 10.0
FAILING_FOR: Final = 20.0
"""Seconds after a failed write. Over `HEARTBEAT` and SQLite's wait for a lock, so it is steady."""
_CHECK_WEBHOOK_EVERY: Final = 30.0
log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(app: web.Application, host: str, port: int) -> AsyncIterator[None]:
    """Serve an application. Raises `OSError` if the port cannot be had."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()


def health_app(metrics: Metrics, store: Store) -> web.Application:
    """`/healthz` answers 503 while writes fail, or Telegram or the database stays silent."""

    async def health(_request: web.Request) -> web.Response:
        ages = {peer: time.time() - at for peer, at in metrics.last_contact.items()}
        report = {peer: "ok" if age < STALE_AFTER[peer] else "stale" for peer, age in ages.items()}
        if time.time() - store.last_failed_write < FAILING_FOR:
            report["database"] = "failing"
        return web.json_response(report, status=200 if set(report.values()) == {"ok"} else 503)

    async def scrape(_request: web.Request) -> web.Response:
        return web.Response(
            body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", scrape)])
    return app


async def write_heartbeats(store: Store) -> NoReturn:
    """Keep changing one row, so that even an idle bot finds out when writes fail."""
    while True:
        await asyncio.sleep(HEARTBEAT)
        try:
            async with store.write(exclusive=False) as tx:
                await tx.facts.set("heartbeat", str(time.time()))
        except UnavailableError as error:
            log.warning("Nothing can be saved, since %s", error)


def webhook_app(intake: Intake, secret: str) -> web.Application:
    """Takes updates on any path, since a reverse proxy may rewrite it; the secret is the guard."""

    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode("utf-8", "replace"), secret.encode()):
            raise web.HTTPForbidden
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        # Any real update gets its 200, or Telegram would hold its chat up, sending it again.
        if not isinstance(update, dict) or "update_id" not in update:
            raise web.HTTPBadRequest
        try:
            await intake.accept([update])
        except UnavailableError as error:
            log.warning("Telegram will send an update again, since %s", error)
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    app = web.Application(client_max_size=MAX_BODY)
    app.add_routes([web.post("/{path:.*}", receive)])
    return app


def delivery_fault(info: WebhookInfo) -> str | None:
    """Why updates are waiting at Telegram, if its deliveries have just been failing."""
    failed = info.last_error_date and time.time() - info.last_error_date.timestamp()
    recent = info.pending_update_count and failed and failed < 2 * _CHECK_WEBHOOK_EVERY
    return info.last_error_message if recent else None


async def keep_webhook(bot: Bot, url: str, secret: str, metrics: Metrics) -> NoReturn:
    """Register the webhook, then keep checking it, which also finds out a revoked token."""
    try:
        await retry_call(
            partial(bot.set_webhook, url, allowed_updates=ALLOWED_UPDATES, secret_token=secret)
        )
    except BadRequest as error:
        raise FatalError(f"Telegram does not accept CAICAI_WEBHOOK_URL: {error.message}") from None
    while True:
        info = await retry_call(bot.get_webhook_info)
        if info.url != url:
            raise FatalError(
                "another program has changed or removed this bot's webhook: stop it first"
            )
        if fault := delivery_fault(info):
            log.warning("Telegram cannot deliver to the webhook: %s", fault)
        else:
            metrics.reached("telegram")
        await asyncio.sleep(_CHECK_WEBHOOK_EVERY)
