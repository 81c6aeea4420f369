"""What the player has set, remembered between runs in `settings.json` in the data folder."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.content.files import read_json
from game.host.storage import home
from game.model.errors import BadInputError

VERSION = 1

_Pixels = Annotated[int, Meta(ge=1, le=16384)]


class Settings(Struct, forbid_unknown_fields=True):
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
    fullscreen: bool = False
    window: tuple[_Pixels, _Pixels] | None = None
    """The size that the player last gave the window."""


def load_settings(warn: Callable[[str], None]) -> Settings:
    """The player's settings. If they are damaged, `warn` is told and the usual ones apply."""
    try:
        return _read(_file())
    except BadInputError as error:
        warn(f"{error}. The usual settings apply, and the file is kept.")
        return Settings()


def save_settings(settings: Settings) -> str | None:
    """A damaged file is renamed, never written over. Returns a warning if it cannot save."""
    path = _file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _set_aside_if_damaged(path)
        path.write_bytes(msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    except OSError as error:
        return f"The settings could not be saved in {path}: {error.strerror}."
    return None


def _file() -> Path:
    return home() / "settings.json"


def _read(path: Path) -> Settings:
    try:
        return msgspec.convert(read_json(path), Settings) if path.exists() else Settings()
    except OSError as error:
        raise BadInputError(path, f"cannot be read ({error.strerror})") from None
    except msgspec.ValidationError as error:
        cause, _, place = str(error).replace("`", "").partition(" - at $.")
        raise BadInputError(path, cause[0].lower() + cause[1:], place) from None


def _set_aside_if_damaged(path: Path) -> None:
    try:
        _read(path)
    except BadInputError:
        names = (path.with_stem(f"settings-damaged-{number}") for number in count(1))
        path.rename(next(name for name in names if not name.exists()))
