"""The server must be strict, or the other tests prove little."""

import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest

from bot.telegram.transport import make_bot
from tests.botapi.server import TOKEN, Telegram


@pytest.fixture
async def client():
    async with Telegram().running() as server, make_bot(TOKEN, server.url, None) as bot:
        yield bot


@pytest.mark.parametrize(
    "text", [" ", "x" * 4097, "<b>open", "a < b", "a & b", "<b><i>x</b></i>", "&nbsp;"]
)
async def test_it_refuses_bad_text(client, text):
    with pytest.raises(BadRequest):
        await client.send_message(1, text, parse_mode="HTML")


async def test_it_refuses_long_button_data_and_an_unchanged_edit(client):
    with pytest.raises(BadRequest, match="(?i)button_data"):
        await client.send_message(
            1,
            "x",
            reply_markup=InlineKeyboardMarkup(
                [[InlineKeyboardButton("b", callback_data="字" * 22)]]
            ),
        )
    sent = await client.send_message(1, "<b>" + "&lt;" * 4096 + "</b>", parse_mode="HTML")
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_text("<" * 4096)
