"""Stored campaigns: their file format, their folder, and the session that the screens play."""
