"""A versioned JSON file format: the check of its header, and decoding with clear errors."""

from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from game.model.errors import BadInputError, TooNewError, too_new

T = TypeVar("T")


class _Header(Struct, frozen=True):
    """The fields that every version of a format begins with."""

    format: Any = None
    version: Any = None


class JsonFormat(NamedTuple):
    """A format's tag and newest version, and what a player calls one of its files."""

    tag: str
    version: int
    noun: str

    def decode(self, text: str, kind: type[T], source: object) -> T:
        """Decodes a whole file, or raises BadInputError naming `source`."""
        if not text.strip():
            raise BadInputError(source, "is empty")
        self._check_header(text, source)
        return self.decode_part(text, kind, source)

    def decode_part(self, json: str | Raw, kind: type[T], source: object, place: str = "") -> T:
        """Decodes the part of a file at `place`, and refuses it by the path of its fault."""
        try:
            return msgspec.json.decode(json, type=kind)
        except msgspec.DecodeError as error:
            cause, _, path = str(error).partition(" - at `$")
            path = (place + path.removesuffix("`")).removeprefix(".")
            raise self.damaged(source, cause[:200].replace("`", ""), path) from None
        except RecursionError:
            raise self.damaged(source, "it is nested too deeply", place) from None

    def damaged(self, source: object, cause: str, place: str = "") -> BadInputError:
        return BadInputError(source, f"this {self.noun} is damaged ({cause})", place)

    def _check_header(self, text: str, source: object) -> None:
        try:
            header = self.decode_part(text, _Header, source)
        except BadInputError:
            if self.tag in text[:200]:
                raise
            header = _Header()
        if header.format != self.tag:
            raise BadInputError(source, f"is not a Huntfield {self.noun}")
        if type(header.version) is not int or header.version < 1:
            raise self.damaged(source, "it needs a whole number from 1", "version")
        if header.version > self.version:
            raise TooNewError(source, too_new(header.version, self.version))
