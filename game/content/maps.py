"""Finds a map by its name or its path."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from game.content.generator.generate import generate_map
from game.content.generator.lands import LANDS
from game.content.generator.request import RANDOM, parse_request
from game.content.io.files import NETWORK_PATH_REFUSED, is_network_path, locate
from game.content.io.names import as_id, nearest_name
from game.content.scaled_maps import scaled_map, split_scale
from game.content.tiled.reader import read_map
from game.content.universal_vtt import is_universal_vtt, read_universal_vtt
from game.model.asset_paths import MAPS
from game.model.errors import BadInputError
from game.model.maps import Map


def shipped_maps() -> dict[str, Path]:
    """The maps that come with the game, by id, in alphabetical order."""
    return {path.stem: path for path in sorted(MAPS.glob("*.tmx"))}


def load_map(name_or_path: str | Path, beside: Path | None = None) -> Map:
    """A shipped map by its id, a generated table by its name, or else a file, read afresh.

    A file is from Tiled, or is Universal VTT. Its name may end in a scale: `tomb.dd2vtt@2`.
    A relative path starts `beside` that file or in that folder, or else in the working folder.
    """
    wanted, shipped = str(name_or_path), shipped_maps()
    if request := parse_request(wanted):
        return generate_map(request)
    wanted, scale = split_scale(wanted) or (wanted, 1)
    path = shipped.get(as_id(wanted)) or locate(wanted, beside or Path())
    if path is None:
        raise BadInputError(wanted, _not_found(wanted, beside, shipped))
    if path in shipped.values() and scale == 1:
        return _load_shipped(path, path.stat().st_mtime_ns)
    source = str(path).encode(errors="replace").decode()
    if source != str(path):  # a save could not name it
        raise BadInputError(source, "its path is not UTF-8 text; rename it")
    if is_universal_vtt(source):
        return read_universal_vtt(path, scale)
    return scaled_map(read_map(path, source), scale)


def _not_found(wanted: str, beside: Path | None, shipped: Iterable[str]) -> str:
    if beside and is_network_path(wanted):
        return NETWORK_PATH_REFUSED
    if wanted.lower().startswith(RANDOM) and not Path(wanted).suffix:
        return (
            f"a generated table is named like random-moor-48x36-7; the lands are {', '.join(LANDS)}"
        )
    cause = "there is no such map file" + (f" beside {beside}" if beside else "")
    # A bare name can only have meant a shipped map; a file's name may have nothing to do with one.
    likeness = 0.6 if Path(wanted).suffix else 0
    nearest = nearest_name(Path(wanted).stem, shipped, likeness)
    return f"{cause}; the nearest shipped map is “{nearest}”" if nearest else cause


@cache
def _load_shipped(path: Path, _modified: int) -> Map:
    """Loads a shipped map once, so that its games share one Terrain and one spatial index."""
    return read_map(path, path.stem)
