"""Plays the match-ups that the game is balanced by, and prints their tables in Markdown."""
