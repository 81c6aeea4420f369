"""The play screen."""

from game.ui.play.screen import PlayScreen

__all__ = ["PlayScreen"]
