"""Watched groups: reading their talk without keeping it, alerts, and digests."""
