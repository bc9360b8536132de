"""python-telegram-bot's HTTP layer on aiohttp, which is far quicker than its httpx one."""

import ssl
from functools import cache
from typing import Any, Final
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.errors import FatalError
from bot.settings import proxy_url

_CONNECTIONS: Final = 256
_CONNECT_TIMEOUT: Final = 10.0
_READ_TIMEOUT: Final = 15.0
_UPLOAD_TIMEOUT: Final = 300.0


def proxy_for(api_url: str, setting: str | None) -> str | None:
    """The proxy from the settings, else from the usual environment variables."""
    url = urlsplit(api_url)
    if setting:
        return proxy_url(setting)
    if proxy_bypass(url.netloc) or url.hostname in ("127.0.0.1", "localhost", "::1"):
        return None
    proxies = getproxies()
    kind = url.scheme if url.scheme in proxies else "all"
    try:
        return proxy_url(proxies[kind]) if kind in proxies else None
    except ValueError as error:
        raise FatalError(f"{kind.upper()}_PROXY is not valid: {error}") from None


@cache
def _trust() -> ssl.SSLContext:
    """The system's certificates, which hold a company's own, and certifi's, for where it has none.

    A Python from python.org on a Mac, for one, sees no certificates of the system's.
    """
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    context.set_alpn_protocols(["http/1.1"])
    return context


class Transport(BaseRequest):
    """One pool, and one proxy, for polling, calls and downloads."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        """The default, to which the library adds a long poll's time."""
        return _READ_TIMEOUT

    async def initialize(self) -> None:
        """Open the pool."""
        if self._session is None:
            if self._proxy and self._proxy.startswith("socks"):
                connector = ProxyConnector.from_url(self._proxy, limit=_CONNECTIONS, ssl=_trust())
                self._session = aiohttp.ClientSession(connector=connector)
            else:
                pool = aiohttp.TCPConnector(limit=_CONNECTIONS, ssl=_trust())
                self._session = aiohttp.ClientSession(connector=pool, proxy=self._proxy)

    async def shutdown(self) -> None:
        """Close the pool."""
        if self._session:
            await self._session.close()
            self._session = None

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Of a sent message only the id is read, and the rest is slow to turn into objects."""
        parsed = BaseRequest.parse_json_payload(payload)
        if isinstance(sent := parsed.get("result"), dict) and "message_id" in sent:
            kept = ("message_id", "date", "chat")  # A copy has only the first.
            parsed["result"] = {name: sent[name] for name in kept if name in sent}
        return parsed

    async def do_request(  # type: ignore[override]
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        **_timeouts: object,
    ) -> tuple[int, bytes]:
        """Send one request. Its errors do not quote the URL, which holds the token."""
        if self._session is None:
            raise NetworkError("the connection pool is closed")
        seconds = read_timeout if isinstance(read_timeout, int | float) else _READ_TIMEOUT
        body: dict[str, Any] = {}
        if request_data and request_data.contains_files:
            form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
            for field, (name, content, kind) in request_data.multipart_data.items():
                form.add_field(field, content, filename=name, content_type=kind)
            body, seconds = {"data": form}, _UPLOAD_TIMEOUT
        elif request_data:
            body = {"json": request_data.parameters}
        timeout = aiohttp.ClientTimeout(
            total=_UPLOAD_TIMEOUT, sock_connect=_CONNECT_TIMEOUT, sock_read=seconds
        )
        try:
            async with self._session.request(method, url, timeout=timeout, **body) as response:
                return response.status, await response.read()
        except (TimeoutError, ProxyTimeoutError):
            raise TimedOut from None
        except (aiohttp.ClientError, ProxyError, ProxyConnectionError, OSError) as error:
            raise NetworkError(type(error).__name__) from None


def make_bot(token: str, api_url: str, proxy: str | None) -> Bot:
    """A bot that talks to one server root, for files too."""
    root = api_url.rstrip("/")
    transport = Transport(proxy_for(root, proxy))
    return Bot(
        token, f"{root}/bot", f"{root}/file/bot", request=transport, get_updates_request=transport
    )
