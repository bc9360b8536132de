"""The adapter between Telegram, through python-telegram-bot, and the conversation."""
