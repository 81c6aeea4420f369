"""A player's own tables in the data folder: straightened photos, and maps saved from scenes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from os.path import lexists
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PIL import Image

from game.content.io.files import wrap_os_errors, write_atomically
from game.content.io.schema import one_line
from game.content.maps import load_map
from game.content.photos import table_jpeg
from game.content.tiled.writer import write_map
from game.content.universal_vtt import UVTT_SUFFIXES
from game.geometry import Point
from game.host.scene_editor.edits import close_wall_gaps
from game.host.scenes import blank_scene
from game.host.user_data.data_folder import data_folder_path
from game.model.errors import BadInputError
from game.model.maps import PHOTO_PREFIX, Map, MapArt, MapLabel, PlacedImage
from game.model.scene_questions import Scene

_UNSAVED_NAME = "Your table"


def photo_scene(photo: Image.Image, corners: Sequence[Point], inches: tuple[float, float]) -> Scene:
    """An empty table of that size, on the part of a photo that lies within the corners."""
    scene, jpeg = blank_scene(*inches), table_jpeg(photo, corners, inches)
    path = data_folder_path() / "photos" / f"{PHOTO_PREFIX}{_digest(jpeg)}.jpg"
    with wrap_os_errors(path, "cannot be written"):
        write_atomically(jpeg, path)
    image = PlacedImage(str(path), None, scene.table.middle, inches)
    return replace(scene, art=MapArt((image,)))


def saved_maps() -> list[Path]:
    """The Tiled and Universal VTT files in the player's maps folder, in alphabetical order."""
    files = (data_folder_path() / "maps").glob("[!.]*")
    return sorted(each for each in files if each.suffix.lower() in (".tmx", *UVTT_SUFFIXES))


def save_as_map(scene: Scene, name: str) -> Path:
    """Saves a scene's table in the maps folder. A name that is taken gets a number."""
    name = " ".join(one_line(name).split())
    if not (words := re.findall(r"\w+", name.lower())):
        raise BadInputError("The map’s name", "needs a letter or a digit")
    for number in count(1):
        suffix = f" {number}" * (number > 1)
        # With "-map", no name is one that Windows reserves, or a shipped map's.
        stem = "-".join([*words, *suffix.split()])[-50:]
        if not lexists(path := data_folder_path() / "maps" / f"{stem}-map.tmx"):
            break
    write_map(_map_of(scene, name + suffix), path)
    return path


def map_for_play(scene: Scene) -> Path:
    """Writes a scene's table as a map that is in no list, where a game and its save can find it.

    A Universal VTT map that has not been edited is played from its own file.
    """
    for source in (each.image for each in scene.art.stamps if each.data):
        with suppress(BadInputError):  # The file has gone, but the scene holds its picture.
            original = load_map(source)
            if (original.terrain, original.art) == (scene.table.terrain, scene.art):
                return Path(source)
    map = _map_of(scene, _UNSAVED_NAME)
    path = data_folder_path() / "tables" / f"table-{_digest(msgspec.json.encode(map))}.tmx"
    write_map(map, path)
    return path


def _map_of(scene: Scene, name: str) -> Map:
    return Map(MapLabel(name, "", ""), close_wall_gaps(scene.table).terrain, scene.art)


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]
