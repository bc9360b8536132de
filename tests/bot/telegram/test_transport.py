"""Certificates and proxies."""

import datetime
import ipaddress
import socket
import ssl
from urllib.parse import urlsplit

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from telegram.error import NetworkError, TimedOut

from bot.errors import FatalError
from bot.settings import load_settings
from bot.telegram import transport
from bot.telegram.transport import make_bot, proxy_for
from tests.botapi.server import TOKEN
from tests.relays import relay
from tests.world import free_port


def write_certificate(path):
    """A self-signed certificate for the loopback address, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=loopback"), datetime.timedelta(days=1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)
    return str(path)


@pytest.fixture
async def https(telegram, home):
    """The loopback server's port behind TLS, and the certificate that it shows."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate := write_certificate(home / "loopback.pem"))
    transport._trust.cache_clear()
    async with relay(urlsplit(telegram.url).port, ssl=context) as port:
        yield port, certificate
    transport._trust.cache_clear()


async def username(api_url, proxy=None):
    bot = make_bot(TOKEN, api_url, proxy)
    try:
        await bot.initialize()
        return bot.username
    finally:
        await bot.request.shutdown()


@pytest.mark.parametrize("through_socks", [False, True])
@pytest.mark.parametrize("source", ["certifi", "system"])
async def test_both_certifi_and_the_system_are_trusted(https, monkeypatch, source, through_socks):
    port, certificate = https
    if source == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: certificate)
    else:
        monkeypatch.setenv("SSL_CERT_FILE", certificate)
    async with relay(port, socks=True) as proxy_port:
        proxy = f"socks5h://127.0.0.1:{proxy_port}" if through_socks else None
        assert await username(f"https://127.0.0.1:{port}", proxy) == "caicai_bot"


async def test_a_certificate_that_neither_knows_is_refused(https):
    with pytest.raises(NetworkError, match="Certificate"):
        await username(f"https://127.0.0.1:{https[0]}")


async def test_a_proxy_without_a_scheme_is_an_http_proxy(telegram):
    async with relay(urlsplit(telegram.url).port) as port:
        nowhere = f"http://127.0.0.1:{free_port()}"
        assert await username(nowhere, f"127.0.0.1:{port}") == "caicai_bot"


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("127.0.0.1:3128", "http://127.0.0.1:3128"),
        ("localhost:3128", "http://localhost:3128"),
        ("me:secret@[::1]:3128", "http://me:secret@[::1]:3128"),
        ("HTTP://localhost", "http://localhost"),
        ("socks://127.0.0.1:1080/", "socks5://127.0.0.1:1080"),
    ],
)
def test_a_proxy_may_be_written_as_for_curl(monkeypatch, given, meant):
    monkeypatch.setenv("https_proxy", given)
    monkeypatch.setenv("CAICAI_PROXY", given)
    assert proxy_for("https://api.telegram.org", None) == meant
    assert proxy_for("https://api.telegram.org", load_settings().proxy.get_secret_value()) == meant


@pytest.mark.parametrize(
    "given", ["ftp://me:hunter2@localhost:21", "socks5://me:hunter2@localhost", "me:hunter2", ":80"]
)
def test_a_bad_proxy_variable_is_named_but_not_shown(monkeypatch, given):
    monkeypatch.setenv("https_proxy", given)
    with pytest.raises(FatalError, match="HTTPS_PROXY is not valid") as raised:
        proxy_for("https://api.telegram.org", None)
    assert "hunter2" not in str(raised.value)


async def test_a_socks_proxy_that_is_down_or_silent_is_a_network_error(telegram, monkeypatch):
    with pytest.raises(NetworkError, match="^ProxyConnectionError"):
        await username(telegram.url, f"socks5://127.0.0.1:{free_port()}")
    monkeypatch.setattr(transport, "_CONNECT_TIMEOUT", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(TimedOut):
        await username(telegram.url, f"socks5://127.0.0.1:{silent.getsockname()[1]}")
