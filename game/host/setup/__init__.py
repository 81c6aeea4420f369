"""Setting up a game: the content library, presets, the daily hunt and map reports."""
