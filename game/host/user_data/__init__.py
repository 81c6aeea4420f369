"""The player's data folder, and the settings and records stored in it."""
