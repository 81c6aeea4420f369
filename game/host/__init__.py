"""Runs a game for its players: set-up, seats, saving, and batches with no window."""
