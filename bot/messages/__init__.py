"""What the bot sends, and the port that it is sent through."""
