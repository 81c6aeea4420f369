"""The beat of each kind of event. Importing a module here registers its beats with `beat_of`."""

from game.render.playback.script import blows, combat, foes, gear, hunt, movement, options, time
from game.render.playback.script.beat import Beat, beat_of

__all__ = [
    "Beat",
    "beat_of",
    "blows",
    "combat",
    "foes",
    "gear",
    "hunt",
    "movement",
    "options",
    "time",
]
