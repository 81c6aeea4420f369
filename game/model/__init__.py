"""Frozen values: profiles, the table, commands, decisions and events. No rule lives here."""
