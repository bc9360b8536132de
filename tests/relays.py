"""A server that passes bytes on to a loopback port: enough for a proxy, or to put TLS in front."""

import asyncio
from contextlib import asynccontextmanager


async def _pipe(reader, writer):
    try:
        while data := await reader.read(1 << 16):
            writer.write(data)
    finally:
        writer.close()


@asynccontextmanager
async def relay(port, *, socks=False, ssl=None):
    """Yields its own port."""

    async def carry(reader, writer):
        if socks:
            await reader.read(99)
            writer.write(b"\x05\x00")
            await reader.read(99)
            writer.write(b"\x05\x00\x00\x01" + bytes(6))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            _pipe(reader, far_writer), _pipe(far_reader, writer), return_exceptions=True
        )

    server = await asyncio.start_server(carry, "127.0.0.1", 0, ssl=ssl)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
