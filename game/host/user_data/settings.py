"""The player's settings, stored in `settings.json` in the data folder."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from game.host.user_data.json_store import JsonStore

VERSION = 1

_Pixels = Annotated[int, Meta(ge=1, le=16384)]


class Settings(Struct, forbid_unknown_fields=True):
    """The player's display, sound and play preferences."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    ui_scale: Annotated[float, Meta(ge=0.5, le=3)] = 1.0
    """On top of the scale that suits the window."""
    speed: Annotated[float, Meta(ge=0.1, le=100)] = 1.0
    reduced_motion: bool = False
    grid: bool = False
    follow: bool = True
    """The camera goes to whatever happens out of view."""
    end_spent_turns: bool = True
    """A Turn with its Move and Action spent ends by itself, unless a Drop or Retreat counts."""
    attack_from_here: bool = True
    herd_forecast: bool = True
    foe_intent: bool = True
    """The three kinds of Foresight."""
    sound: bool = True
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.6
    fullscreen: bool = False
    window: tuple[_Pixels, _Pixels] | None = None
    """The size that the player last gave the window."""
    outlines: bool = True
    """Terrain that a map's own art shows is outlined."""
    always_first: bool | None = None
    """R3: a lone player's lasting answer to whether the crew goes first. With None, it is asked."""
    always_fire: bool = False
    """K4: a lone player fires every Crit Ability, when all of them can be fired."""
    centimetres: bool = False
    """Lengths are shown and typed in centimetres."""


_FILE = JsonStore("settings", Settings, "settings", VERSION)


def load_settings(warn: Callable[[str], None]) -> Settings:
    """The player's settings. If they are damaged, `warn` is told and the usual ones apply."""
    outcome = "The usual settings apply, and the file is kept."
    return _FILE.load(lambda error: warn(f"{error}. {outcome}"))


def save_settings(settings: Settings) -> str | None:
    """Saves the settings, or returns a warning. A damaged file is renamed, not overwritten."""
    return _FILE.save(settings)
