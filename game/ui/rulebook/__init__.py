"""The in-game rulebook reader."""

from game.ui.rulebook.screen import RulebookScreen

__all__ = ["RulebookScreen"]
