"""The beat of each kind of event. Importing a module here registers its beats with `beat_of`."""

from game.render.playback.script import combat, foes, hunt, movement, time
from game.render.playback.script.beat import Beat, beat_of

__all__ = ["Beat", "beat_of", "combat", "foes", "hunt", "movement", "time"]
