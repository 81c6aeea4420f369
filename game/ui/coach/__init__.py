"""The First Hunt's coach. It keeps no script: what it says follows from the table and events."""

from game.ui.coach.screen import CoachScreen

__all__ = ["CoachScreen"]
