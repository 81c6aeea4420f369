"""A request for a generated table, and its name, such as `random-moor-48x36-7`."""

import re

from msgspec import Struct

from game.content.generator.lands import LANDS
from game.content.io.names import nearest_name
from game.model.errors import BadInputError

RANDOM = "random"
SMALLEST_SIDE, LARGEST_SIDE = 24, 72
_USUAL_SIZE = 48, 48
SEED_DIGITS = 20

_NAME = re.compile(
    rf"{RANDOM}(?:-(?P<land>[a-z]+))??(?P<snow>-deep-snow)?"
    r"(?:-(?P<size>[0-9]{1,9}x[0-9]{1,9}))?(?:-(?P<seed>-?[0-9]{1,99}))?"
)


class MapRequest(Struct, frozen=True, kw_only=True):
    """What to generate. An invalid one raises BadInputError."""

    land: str | None = None
    """With none, the seed chooses."""
    size: tuple[int, int] | None = None
    """Whole inches. With none, the scenario's, or else 48" square."""
    seed: int | None = None
    """With none, the game's, or else 0."""
    deep_snow: bool = False
    """The land lies under snow, with many Difficult drifts."""

    def __post_init__(self) -> None:
        if self.land is not None and self.land not in LANDS:
            nearest = nearest_name(self.land, LANDS, 0.6)
            hint = f"the nearest is “{nearest}”" if nearest else f"they are {', '.join(LANDS)}"
            raise BadInputError(self.land[:40] or "land", f"there is no such land; {hint}")
        if self.size and not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in self.size):
            cause = f"each side of a generated table is from {SMALLEST_SIDE}” to {LARGEST_SIDE}”"
            raise BadInputError("{}x{}".format(*self.size), cause)
        if self.seed is not None and abs(self.seed) >= 10**SEED_DIGITS:
            raise BadInputError("seed", f"must have at most {SEED_DIGITS} digits")

    @property
    def size_or_usual(self) -> tuple[int, int]:
        return self.size or _USUAL_SIZE

    @property
    def name(self) -> str:
        """The name that stands for this request wherever a map is named."""
        size = self.size and "{}x{}".format(*self.size)
        parts = RANDOM, self.land, "deep-snow" if self.deep_snow else None, size, self.seed
        return "-".join(str(part) for part in parts if part is not None)


def parse_request(name: str) -> MapRequest | None:
    """The request that a map's name stands for, or None if it is some other map's name."""
    found = _NAME.fullmatch(name.strip().lower())
    if not found or found["land"] not in (None, *LANDS):
        return None
    width, _, height = (found["size"] or "").partition("x")
    return MapRequest(
        land=found["land"],
        size=(int(width), int(height)) if width else None,
        seed=int(found["seed"]) if found["seed"] else None,
        deep_snow=bool(found["snow"]),
    )
