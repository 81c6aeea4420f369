"""Saves scenes and proof cards as files, and reopens recent scenes."""

import os
import re
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.io.files import is_network_path, read_bytes, wrap_os_errors, write_atomically
from game.host.scene_editor.default_scene import starter_scene
from game.host.scene_editor.edits import sight_question, with_pieces
from game.host.scenes import open_scene, scene_json
from game.host.user_data.data_folder import data_folder_path
from game.injectables import now
from game.model.errors import BadInputError
from game.model.maps import MapArt
from game.model.scene_questions import Scene

VERSION = 1
_MOST_RECENT = 6
_TIME_FORMAT = "%Y-%m-%d-%H%M%S-%f"


class StoredArt(Struct, frozen=True):
    """A scene's art, stored apart since its images are only on this machine."""

    art: MapArt
    painted: tuple[bool, ...]
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION


def save(scene: Scene, path: Path) -> None:
    """Saves a scene to be shared. Its art names this machine's folders, so is kept apart."""
    json = scene_json(scene)
    _write(path, json)
    if scene.art.stamps:
        for art_path in _art_paths(path, json):
            _write_art(scene, art_path)


def _art_paths(path: Path, json: bytes) -> list[Path]:
    """Where a saved scene's art is: by its path and contents, and in case it moves, by those."""
    keys = os.fsencode(path.resolve()) + json, json
    return [data_folder_path() / "scene-art" / f"{sha256(key).hexdigest()}.art" for key in keys]


def _write_art(scene: Scene, path: Path) -> None:
    painted = tuple(piece.painted for piece in scene.table.terrain.pieces)
    _write(path, msgspec.json.encode(StoredArt(scene.art, painted)))


def autosave_scene(scene: Scene) -> str | None:
    """Keeps a scene until the player deletes it. Returns a warning for the player if it cannot."""
    try:
        path = data_folder_path() / "scenes" / f"{now():{_TIME_FORMAT}}.json"
        _write(path, scene_json(scene))
        if scene.art.stamps:
            _write_art(scene, path.with_suffix(".art"))
    except BadInputError as error:
        return f"The scene was not kept. {error}"
    return None


def recent() -> dict[str, Path]:
    """The latest scenes that were left after being changed, by when that was, newest first."""
    return {f"{when.day} {when:%B, %H:%M:%S}": path for when, path in _autosaved()[:_MOST_RECENT]}


def latest_scene() -> Scene:
    """Returns the latest autosaved scene that opens, or else the default scene."""
    for _, path in _autosaved():
        with suppress(BadInputError):
            return open_with_art(path)
    return starter_scene()


def open_with_art(source: Path | str) -> Scene:
    """Opens any file that `open_scene` takes. A scene saved here gets its art back."""
    scene, path = open_scene(source), Path(source)
    with suppress(BadInputError, ValueError, msgspec.DecodeError):
        places = [path.with_suffix(".art"), *_art_paths(path, read_bytes(path))]
        place = next(filter(lexists, places), places[0])
        stored = msgspec.json.decode(read_bytes(place), type=StoredArt)
        on_network = any(is_network_path(each.image) for each in stored.art.stamps)
        if on_network and path.parent != data_folder_path() / "scenes":
            return scene
        pairs = zip(scene.table.terrain.pieces, stored.painted, strict=True)
        painted = with_pieces(scene, [replace(piece, painted=on) for piece, on in pairs])
        return replace(painted, art=stored.art)
    return scene


def save_proof_card(png: bytes, scene: Scene) -> Path:
    """Saves a proof card under the names of its two Models, and never over another."""
    asked, models = sight_question(scene), scene.table.models
    names = f"{models[asked.viewer].name} {models[asked.target].name}" if asked else ""
    stem = "-".join([f"{now():%Y-%m-%d}", *re.findall(r"\w+", names.lower()[:60])])
    paths = (data_folder_path() / "proofs" / f"{stem}{f'-{n}' * (n > 1)}.png" for n in count(1))
    path = next(path for path in paths if not lexists(path))
    _write(path, png)
    return path


def _autosaved() -> list[tuple[datetime, Path]]:
    """Lists the autosaved scenes, newest first. Other files in the folder are left alone."""
    found = []
    for path in (data_folder_path() / "scenes").glob("*.json"):
        with suppress(ValueError):
            found.append((datetime.strptime(path.stem, _TIME_FORMAT), path))
    return sorted(found, reverse=True)


def _write(path: Path, data: bytes) -> None:
    with wrap_os_errors(path, "cannot be written"):
        write_atomically(data, path)
