"""The in-game rulebook reader."""
