"""Reads and writes save files."""

from pathlib import Path

from msgspec.structs import replace

from game.content.bulk import check_json_size
from game.content.files import read_text, write_whole
from game.content.limits import MAX_SAVED_VALUES
from game.host import map_locations
from game.host.soundness import check_record
from game.model.errors import BadInputError
from game.records import saves
from game.records.saves import Save


def read_save(path: Path) -> Save:
    """Enough to replay a game, or BadInputError. `Match.load` also needs its snapshot."""
    return parse_save(read_text(path), path)


def parse_save(text: str, source: object) -> Save:
    check_json_size(text, source, values=MAX_SAVED_VALUES)
    save = saves.decode(text, source, check_record)
    return replace(save, setup=map_locations.with_folder(save.setup))


def encode_save(save: Save) -> bytes:
    """A save's file, which holds no folder's name. The map's folder is recorded apart."""
    map_locations.remember(save.setup)
    return saves.encode(replace(save, setup=map_locations.without_folder(save.setup)))


def write_save(save: Save, path: Path) -> None:
    """Whatever interrupts this, `path` holds either what it held or the whole new save."""
    write_whole(encode_save(save), path)


def is_save(path: Path) -> bool:
    """Whether a name is meant as a save, sound or not, and not as a scenario, which is TOML."""
    if path.suffix.lower() == ".json":
        return True
    try:
        return read_text(path).lstrip().startswith("{")
    except BadInputError:
        return False
