"""Saved games: files, validation, autosaves, named saves, recovery and crash reports."""
