"""What the player has set, remembered between runs."""

from msgspec import Struct


class Settings(Struct):
    version: int = 1
    ui_scale: float = 1.0
    """On top of the scale that suits the window."""
    speed: float = 1.0
    reduced_motion: bool = False
    grid: bool = False
    follow: bool = True
    """The camera goes to whatever happens out of view."""
    end_spent_turns: bool = True
    """A Turn with its Move and Action spent ends by itself, unless a Drop or Retreat would count."""
