"""The replay viewer."""

from game.ui.replay.screen import ReplayScreen

__all__ = ["ReplayScreen"]
