"""Caicai: a Telegram bot that guesses the gender of names and the sentiment of reviews."""
