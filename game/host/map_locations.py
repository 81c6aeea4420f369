"""Where the maps of this machine's saves are, kept in `map-locations.json`.

A save is meant for sharing, so it names its map's file but not the folder, which may hold the
user's name. The full path stays in the data folder, and is put back when the save is read.
"""

from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.files import is_network_path
from game.content.maps import load_map, shipped_maps
from game.host.disk import Stamp, stamp
from game.host.kept import Kept
from game.host.redaction import file_name
from game.model.errors import BadInputError
from game.model.setup import Setup

VERSION = 1


class MapLocations(Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    paths: tuple[str, ...] = ()
    """The latest first."""


_FILE = Kept("map-locations", MapLocations, "map’s location", VERSION)


def remember(setup: Setup) -> None:
    """Records where a set-up's map is. If it cannot, the save opens without the map's art."""
    source = setup.map.source
    if Path(source).is_absolute() and _paths_named(file_name(source))[:1] != [source]:
        others = (path for path in _FILE.load().paths if path != source)
        _FILE.save(MapLocations(paths=(source, *others)))


def without_folder(setup: Setup) -> Setup:
    """The set-up as it is stored: its map is named by its file alone."""
    return _with_source(setup, file_name(setup.map.source))


def with_folder(setup: Setup) -> Setup:
    """A stored set-up, with its map's full path if this machine has recorded one.

    An older save holds a full path of its own. That is kept, unless it is a network path.
    """
    source = setup.map.source
    name = file_name(source)
    if source != name and not is_network_path(source):
        return setup
    paths = [] if name in shipped_maps() else _paths_named(name)
    if len(paths) > 1:
        paths = [
            path for path in paths if _digest(path, stamp(Path(path))) == setup.map.digest
        ] or paths
    return _with_source(setup, paths[0] if paths else name)


def _paths_named(name: str) -> list[str]:
    return [path for path in _FILE.load().paths if file_name(path) == name]


@lru_cache(maxsize=64)
def _digest(path: str, _stamp: Stamp | None) -> str | None:
    try:
        return load_map(path).label.digest
    except BadInputError:
        return None


def _with_source(setup: Setup, source: str) -> Setup:
    return replace(setup, map=replace(setup.map, source=source))
