"""The stock python-telegram-bot echo bot: `python -m benchmarks.echo_bot CONCURRENCY`."""

import os
import sys

from telegram.ext import Application, MessageHandler, filters


async def echo(update, _context):
    await update.message.reply_text(update.message.text)


builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"])
app = (
    builder.base_url(os.environ["TELEGRAM_API_URL"] + "/bot")
    .concurrent_updates(int(sys.argv[1]))
    .build()
)
app.add_handler(MessageHandler(filters.TEXT, echo))
app.run_polling()
