"""`python -m bot` is the `caicai` command."""

from bot.cli.app import main

main()
