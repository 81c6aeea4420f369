"""A game's table as the screen shows it, with whatever a `Playback` is playing on it.

`stage` orders the layers. `figures` draws the Models, and `areas` and `litter` what lies on the
ground; of the cues, `flourishes` and `wonders` draw those among the Models and `notices` places
those that are there to be read, whose pictures are `placards`.
"""

from game.render.stage.figures import every_heading, initial, portrait, sign_of
from game.render.stage.stage import Stage

__all__ = ["Stage", "every_heading", "initial", "portrait", "sign_of"]
