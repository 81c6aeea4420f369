"""Turns TOML, Tiled maps and scenes into model values, or into an error that a player can fix."""
