"""One element of a Tiled file, with its source location and typed access to attributes."""

import re
from pathlib import Path

from msgspec import Struct, field

from game.content.io.files import is_network_path, locate
from game.content.io.names import fold, printable
from game.model.errors import BadInputError

Colour = tuple[int, int, int, int]
"""Red, green, blue and alpha, from 0 to 255."""

ON_THE_NETWORK = "on the network, and is never opened; copy it to the map's folder and link to that"

_LARGEST_NUMBER = 2**32
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NOUNS = {"objectgroup": "layer", "imagelayer": "layer"}


class TiledNode(Struct):
    """An element of a Tiled file as the XML formats spell it, whichever format it was in."""

    tag: str
    attributes: dict[str, str]
    file: Path
    line: int | None = None
    children: list["TiledNode"] = field(default_factory=list)
    text: str = ""

    def all(self, *tags: str) -> list["TiledNode"]:
        return [child for child in self.children if child.tag in tags]

    def first(self, *tags: str) -> "TiledNode | None":
        return next((child for child in self.children if child.tag in tags), None)

    def word(self, key: str, default: str = "") -> str:
        """An attribute as one line of printable text."""
        return printable(self.attributes.get(key, "")) or default

    def number(self, key: str, default: float | None = None) -> float:
        """A finite number. With no default, it has to be there."""
        if key in self.attributes:
            return self.as_number(self.attributes[key], key)
        if default is None:
            raise self.refusal(f"has no {key}")
        return default

    def as_number(self, text: str, what: str) -> float:
        try:
            number = float(text)
        except ValueError:
            raise self.refusal(f"{what} must be a number, not “{printable(text)}”") from None
        if not abs(number) <= _LARGEST_NUMBER:
            raise self.refusal(f"{what} must be a finite number of a sensible size, not {number:g}")
        return number

    def size(self, key: str, default: float | None = None) -> float:
        size = self.number(key, default)
        if size < 0:
            raise self.refusal(f"{key} cannot be negative, but is {size:g}")
        return size

    def count(self, key: str, default: int | None = None, least: int = 0) -> int:
        count = self.number(key, default)
        if count < least or count != int(count):
            raise self.refusal(f"{key} must be a whole number of at least {least}, not {count:g}")
        return int(count)

    def flag(self, key: str, default: bool = False) -> bool:
        if key not in self.attributes:
            return default
        return self.as_flag(self.attributes[key], key)

    def as_flag(self, text: str, what: str) -> bool:
        if fold(text) not in _BOOLEANS:
            raise self.refusal(f"{what} must be true or false, not “{printable(text)}”")
        return _BOOLEANS[fold(text)]

    def colour(self, key: str) -> Colour | None:
        """Parses #RRGGBB or #AARRGGBB. Anything else is no colour, as it is to Tiled."""
        digits = self.word(key).removeprefix("#")
        if not re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", digits):
            return None
        alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
        return red, green, blue, alpha

    def linked_file(self, key: str, what: str) -> Path:
        """The file that an attribute refers to, which has to exist."""
        if is_network_path(self.attributes[key]):
            raise self.refusal(f"the {what} “{self.word(key)}” is {ON_THE_NETWORK}")
        path = locate(self.attributes[key], self.file)
        if path is None:
            raise self.refusal(f"the {what} “{self.word(key)}” is missing")
        return path

    @property
    def class_name(self) -> str:
        """The element's class. Tiled 1.9 wrote `class`, and other versions write `type`."""
        return self.word("class") or self.word("type")

    @property
    def properties(self) -> dict[str, str]:
        """Custom properties by folded name, with underscores. A list has commas."""
        found: dict[str, str] = {}
        for group in self.all("properties"):
            for entry in group.all("property"):
                items = [item.word("value") for item in entry.all("item")]
                name = re.sub(r"[ -]", "_", fold(entry.word("name")))
                found[name] = entry.attributes.get("value", ",".join(items) or entry.text).strip()
        return found

    @property
    def label(self) -> str:
        """The element as a map maker would find it in Tiled: `object 7 “Old wall”`."""
        noun, name = _NOUNS.get(self.tag, self.tag), self.word("name")
        number = "" if name and noun != "object" else self.word("id")
        return " ".join(part for part in (noun, number, name and f"“{name}”") if part)

    @property
    def place(self) -> str:
        return f"line {self.line}, {self.label}" if self.line else self.label

    def refusal(self, cause: str) -> BadInputError:
        return BadInputError(self.file, cause, self.place)


def is_true(text: str) -> bool:
    """Whether a value is true. Unlike `TiledNode.as_flag`, this refuses nothing."""
    return _BOOLEANS.get(fold(text), False)
