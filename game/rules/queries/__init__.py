"""Questions that the UI and the bots ask of the rules. None changes the game."""
