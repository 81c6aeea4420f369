"""Scenes and proof cards as files: those that the player saves, and those kept for them."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from os.path import lexists
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.files import is_network_path, read_bytes, write_whole
from game.host.data_folder import home
from game.host.drafts.cast import question
from game.host.drafts.pieces import with_pieces
from game.host.drafts.starter import starter
from game.host.scenes import open_scene, scene_json
from game.model.errors import BadInputError
from game.model.maps import MapArt
from game.model.scenes import Scene

_MOST_RECENT = 6
_STAMP = "%Y-%m-%d-%H%M%S-%f"


class _Looks(Struct, frozen=True):
    """What a scene's file leaves out, since it is in pictures that only this machine has."""

    art: MapArt
    painted: tuple[bool, ...]


def save(scene: Scene, path: Path) -> None:
    _write(path, scene_json(scene))


def keep(scene: Scene) -> str | None:
    """Keeps a scene until the player deletes it. Returns a warning for the player if it cannot."""
    try:
        path = home() / "scenes" / f"{datetime.now():{_STAMP}}.json"
        save(scene, path)
        if scene.art.stamps:
            painted = tuple(piece.painted for piece in scene.table.terrain.pieces)
            _write(path.with_suffix(".art"), msgspec.json.encode(_Looks(scene.art, painted)))
    except BadInputError as error:
        return f"The scene was not kept. {error}"
    return None


def recent() -> dict[str, Path]:
    """The latest scenes that were left after being changed, by when that was, newest first."""
    return {f"{when.day} {when:%B, %H:%M:%S}": path for when, path in _kept()[:_MOST_RECENT]}


def last() -> Scene:
    """The latest that is sound, or else the starter."""
    for _, path in _kept():
        with suppress(BadInputError):
            return reopened(path)
    return starter()


def reopened(path: Path) -> Scene:
    """Any file that `open_scene` takes. One that was kept gets its own map's art back."""
    scene = open_scene(path)
    with suppress(BadInputError, ValueError, msgspec.DecodeError):
        looks = msgspec.json.decode(read_bytes(path.with_suffix(".art")), type=_Looks)
        if path.parent != home() / "scenes" and any(
            is_network_path(stamp.image) for stamp in looks.art.stamps
        ):
            return scene
        pairs = zip(scene.table.terrain.pieces, looks.painted, strict=True)
        painted = with_pieces(scene, [replace(piece, painted=on) for piece, on in pairs])
        return replace(painted, art=looks.art)
    return scene


def keep_card(png: bytes, scene: Scene) -> Path:
    """Saves a proof card under the names of its two Models, and never over another."""
    asked, models = question(scene), scene.table.models
    names = f"{models[asked.viewer].name} {models[asked.target].name}" if asked else ""
    stem = "-".join([f"{datetime.now():%Y-%m-%d}", *re.findall(r"\w+", names.lower()[:60])])
    paths = (home() / "proofs" / f"{stem}{f'-{n}' * (n > 1)}.png" for n in count(1))
    path = next(path for path in paths if not lexists(path))
    _write(path, png)
    return path


def _kept() -> list[tuple[datetime, Path]]:
    """Any other file in the folder is the player's own, and is left alone."""
    found = []
    for path in (home() / "scenes").glob("*.json"):
        with suppress(ValueError):
            found.append((datetime.strptime(path.stem, _STAMP), path))
    return sorted(found, reverse=True)


def _write(path: Path, data: bytes) -> None:
    try:
        write_whole(data, path)
    except OSError as error:
        raise BadInputError(path, f"cannot be written ({error.strerror})") from error
