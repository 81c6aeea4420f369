"""The rulebook in the window."""

from game.ui.rulebook.screen import RulebookScreen

__all__ = ["RulebookScreen"]
