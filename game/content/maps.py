"""Finds a map by its name or its path."""

from functools import cache
from pathlib import Path

from game.content.files import fold, locate, nearest_name
from game.content.tiled import read_map
from game.model.errors import BadInputError
from game.model.maps import Map
from game.model.shipped import MAPS


def shipped_maps() -> dict[str, Path]:
    """The maps that come with the game, by id, in alphabetical order."""
    return {path.stem: path for path in sorted(MAPS.glob("*.tmx"))}


def load_map(name_or_path: str | Path, beside: Path | None = None) -> Map:
    """A shipped map by its id or title, or else a Tiled file, which is read afresh each time.

    A relative path starts `beside` that file or in that folder, or else in the working folder.
    """
    wanted = str(name_or_path)
    shipped = shipped_maps()
    as_id = "-".join(fold(wanted).replace("_", " ").split())
    if isinstance(name_or_path, str) and as_id in shipped:
        return _load_shipped(shipped[as_id])
    if path := locate(wanted, beside or Path()):
        return _load_shipped(path) if path in shipped.values() else read_map(path, str(path))
    cause = "there is no such map file"
    if nearest := nearest_name(Path(wanted).stem, shipped, likeness=0.5 if "." in wanted else 0):
        cause += f", and no shipped map has that name; the nearest is “{nearest}”"
    raise BadInputError(wanted, cause)


@cache
def _load_shipped(path: Path) -> Map:
    """Cached, so that every game on a shipped map shares one Terrain, and so one index."""
    return read_map(path, path.stem)
