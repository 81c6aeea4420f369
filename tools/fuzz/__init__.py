"""Feeds the game's readers damaged and oversized files: `python -m tools.fuzz --help`."""
