import asyncio
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.telegram import web
from bot.telegram.transport import proxy_for
from tests.botapi import updates
from tests.databases import postgresql
from tests.relays import relay
from tests.samples import SIXTH, SLANG
from tests.world import ADMIN, free_port

HOOK = "https://bot.example/hook"


@asynccontextmanager
async def replicas(world, count=1, **settings):
    ports = [free_port() for _ in range(count)]
    for port in ports:
        await world.start(webhook_url=HOOK, webhook_port=port, **settings)
    urls = [f"http://127.0.0.1:{port}/hook" for port in ports]
    delivering = asyncio.create_task(world.telegram.deliver(urls, 4))
    yield urls
    delivering.cancel()


async def fetch(method, url, **options):
    async with (
        aiohttp.ClientSession() as session,
        session.request(method, url, **options) as response,
    ):
        return response.status, await response.text()


async def test_a_webhook_needs_its_secret_and_a_small_valid_body(idle_world):
    telegram = idle_world.telegram
    async with replicas(idle_world) as (url,):
        assert "female" in (await idle_world.user().ask("王芳")).headline
        secret = {"X-Telegram-Bot-Api-Secret-Token": telegram.webhook["secret_token"]}
        assert len(telegram.webhook["secret_token"]) >= 32
        forged = {"update_id": 1, "message": updates.message(telegram, ADMIN, ADMIN, "/retrain")}
        for headers in {}, {"X-Telegram-Bot-Api-Secret-Token": "guess"}:
            assert (await fetch("POST", url, json=forged, headers=headers))[0] == 403
        for body in b"{", b"[]", b"{}", b"null":
            assert (await fetch("POST", url, data=body, headers=secret))[0] == 400
        assert (await fetch("POST", url, json=" " * web.MAX_BODY, headers=secret))[0] == 413
    assert not idle_world.user(ADMIN).seen


@postgresql
async def test_two_replicas_share_the_inbox_the_corrections_and_the_versions(idle_world):
    async with replicas(idle_world, 2):
        admin = await idle_world.user(ADMIN).agree()
        for text in SLANG:
            await admin.teach(text, "positive")
        assert "rows used 5" in (await admin.ask("/retrain")).text
        users = [idle_world.user(user_id) for user_id in range(100, 120)]
        for user in users:
            for text in "/name #0", SIXTH, "/name #2":
                user.post(text)
        await idle_world.settle()
        for first, second, third in (user.seen for user in users):
            assert "#0" in first.text
            assert "reads as positive" in second.headline
            assert "#2" in third.text


async def test_health_follows_the_last_contacts_and_metrics_count(idle_world, monkeypatch):
    root = f"http://127.0.0.1:{(port := free_port())}"
    await idle_world.start(health_port=port)
    await idle_world.user().ask("王芳")
    assert await fetch("GET", f"{root}/healthz") == (200, '{"telegram": "ok", "database": "ok"}')
    assert (
        'caicai_updates_total{outcome="handled"} 1.0' in (await fetch("GET", f"{root}/metrics"))[1]
    )
    monkeypatch.setitem(web.STALE_AFTER, "telegram", 0)
    assert await fetch("GET", f"{root}/healthz") == (503, '{"telegram": "stale", "database": "ok"}')


@pytest.mark.parametrize("scheme", ["http", "socks5"])
@pytest.mark.slow
async def test_a_proxy_carries_polling_calls_and_downloads(idle_world, scheme):
    async with relay(urlsplit(idle_world.telegram.url).port, socks=scheme == "socks5") as port:
        # Nothing listens at this address, so only the proxy leads to the server.
        nowhere = f"http://127.0.0.1:{free_port()}"
        await idle_world.start(proxy=f"{scheme}://127.0.0.1:{port}", TELEGRAM_API_URL=nowhere)
        replies = await idle_world.user().upload("names.txt", "王芳\n李志强\n".encode())
        assert replies[-1].file[0] == "names-labelled.xlsx"
        await idle_world.stop()


def test_the_usual_proxy_variables_are_obeyed(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", "inside.example")
    assert proxy_for("https://api.telegram.org", None) == "http://127.0.0.1:3128"
    assert proxy_for("https://inside.example", None) is None
    assert proxy_for("https://inside.example", "socks5://127.0.0.1:1") == "socks5://127.0.0.1:1"
