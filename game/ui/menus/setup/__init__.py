"""The set-up screen for a new game, and its panels and pickers."""
