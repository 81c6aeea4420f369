"""A small JSON file in the data folder, which stores one value between runs."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from game.content.io.files import move_file, write_atomically
from game.content.io.json_parser import read_json
from game.content.io.source_location import abridged
from game.host.user_data.data_folder import data_folder_path
from game.model.errors import BadInputError, TooNewError, too_new

Stored = TypeVar("Stored", bound=Struct)


class JsonStore(Generic[Stored]):
    """Stores one Struct, which has a `version` and a default for every field, as JSON.

    A damaged file is set aside before it is replaced. One from a later version is left alone.
    """

    def __init__(self, stem: str, form: type[Stored], noun: str, version: int) -> None:
        self._stem, self._form, self._noun, self._version = stem, form, noun, version

    def load(self, on_damage: Callable[[BadInputError], object] = lambda error: None) -> Stored:
        """Loads the value, or its defaults if the file is missing, damaged or too new."""
        try:
            return self._read()
        except BadInputError as error:
            on_damage(error)
            return self._form()

    def save(self, value: Stored) -> str | None:
        """Saves the value. Returns a warning for the player if it cannot."""
        path = self._path
        try:
            self._set_aside_if_damaged()
            write_atomically(msgspec.json.format(msgspec.json.encode(value)) + b"\n", path)
        except TooNewError as error:
            return f"The {self._noun} could not be saved: {path} {error.cause}."
        except OSError as error:
            return f"The {self._noun} could not be saved in {path}: {error.strerror}."
        return None

    @property
    def _path(self) -> Path:
        return data_folder_path() / f"{self._stem}.json"

    def _read(self) -> Stored:
        path = self._path
        try:
            data = read_json(path) if path.exists() else {}
            version = data.get("version") if isinstance(data, dict) else None
            if isinstance(version, int | float) and version > self._version:
                raise TooNewError(path, too_new(abridged(str(version)), self._version))
            return msgspec.convert(data, self._form)
        except OSError as error:
            raise BadInputError(path, f"cannot be read ({error.strerror})") from None
        except msgspec.ValidationError as error:
            cause, _, place = str(error).replace("`", "").partition(" - at $.")
            raise BadInputError(path, cause[0].lower() + cause[1:], place) from None

    def _set_aside_if_damaged(self) -> None:
        try:
            self._read()
        except TooNewError:
            raise
        except BadInputError:
            names = (self._path.with_stem(f"{self._stem}-damaged-{number}") for number in count(1))
            move_file(self._path, next(name for name in names if not name.exists()))
