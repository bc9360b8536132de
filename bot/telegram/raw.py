"""Bot API calls whose results stay JSON, so that no unexpected field can make them fail."""

import warnings
from typing import Any

from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken

# The library would rather have us use its own methods, which parse the result.
warnings.filterwarnings("ignore", r"Please use 'Bot\.\w+' instead of 'Bot\.do_api_request")


async def call_raw(bot: Bot, method: str, wait: float = 0, **parameters: object) -> Any:
    """Call a method, which may take `wait` seconds longer than most."""
    seconds = wait + (bot.request.read_timeout or 0)
    try:
        return await bot.do_api_request(method, parameters, read_timeout=seconds)
    except EndPointNotFound:  # Its reading of a 401 here.
        raise InvalidToken from None
