"""Plays events as animations, against a lagging copy of the table. Nothing here knows a pixel.

`event_animations` turns each event into `animations`, `event_player` keeps time and applies the
events, and `sound_effects` says what is heard. `game.render.table` draws whatever is playing.
"""

from game.render.playback.event_player import Playback
from game.render.playback.roll_summary import RollSummary

__all__ = ["Playback", "RollSummary"]
