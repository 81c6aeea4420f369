"""Events played out in time, against a lagging copy of the table. Nothing here knows a pixel.

`script` turns each event into a beat, made of `cues`; `player` keeps time and applies the events;
`motions` are the cues that move a figure, and `noises` says what is heard. `game.render.stage`
draws whatever is playing.
"""

from game.render.playback.player import Playback
from game.render.playback.rolls import ShownRoll

__all__ = ["Playback", "ShownRoll"]
