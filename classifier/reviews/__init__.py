"""How reviews are read."""
