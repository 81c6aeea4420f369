"""The replay viewer: `reel` knows a game's moments, `projector` plays them, `screen` shows them."""

from game.ui.replay.screen import ReplayScreen

__all__ = ["ReplayScreen"]
