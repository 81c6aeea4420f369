"""Reads and writes save files."""

import os
from pathlib import Path
from secrets import token_hex

from game.content.files import read_text
from game.content.limits import check_terrain
from game.model.errors import BadInputError
from game.records import saves
from game.records.saves import Save


def read_save(path: Path) -> Save:
    """Enough to replay a game, or BadInputError. `Match.load` also needs its snapshot."""
    save = saves.decode(read_text(path), path)
    check_terrain(save.setup.terrain, path)
    return save


def write_save(save: Save, path: Path) -> None:
    """Whatever interrupts this, `path` holds either what it held or the whole new save."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{token_hex(4)}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(saves.encode(save))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_save(path: Path) -> bool:
    """Whether a name is meant as a save, sound or not, and not as a scenario, which is TOML."""
    if path.suffix.lower() == ".json":
        return True
    try:
        return read_text(path).lstrip().startswith("{")
    except BadInputError:
        return False
