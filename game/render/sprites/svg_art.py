"""The SVG in `assets/art`, read as lists of parts. A drawing's name is its path: "figures/deer".

Each top-level element is a part, and later parts lie on earlier ones. `currentColor` stands for
the livery, and a part of class "flat" is paint with no thickness. Figures, weapons and tokens face
up, on a base of radius 50 about the origin; emblems and signs fill that circle in one colour.

In a group, each part has one child for each soldier, and "figures/dozen#7" is seven of them.
"""

from functools import cache
from xml.etree import ElementTree

from game.model.asset_paths import ASSETS
from game.render.surface_cache import css
from game.render.theme import Colour

_ART = ASSETS / "art"


@cache
def drawing_names() -> frozenset[str]:
    """The names of all the drawings."""
    return frozenset(f"{file.parent.name}/{file.stem}" for file in _ART.glob("*/*.svg"))


def drawing_parts(name: str, colour: Colour) -> list[str]:
    """A drawing's parts as SVG, from the lowest up, wearing `colour`."""
    return [part.replace("currentColor", css(colour)) for part in _read(name)]


def drawing_svg(name: str, colour: Colour, scale: float, x: float = 0, y: float = 0) -> str:
    """A whole drawing as one SVG element, shrunk by `scale` and centred on `x`, `y`."""
    parts = "".join(drawing_parts(name, colour))
    return f'<g transform="translate({x} {y}) scale({scale})">{parts}</g>'


@cache
def _read(name: str) -> tuple[str, ...]:
    name, _, soldiers = name.partition("#")
    root = ElementTree.parse(_ART / f"{name}.svg").getroot()
    for part in root if soldiers else ():
        # Every fifth, so that the gaps open all through the ranks.
        part[:] = [each for n, each in enumerate(part) if (5 * n + 4) % len(part) < int(soldiers)]
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # pygame's SVG reader knows no namespaces
    return tuple(ElementTree.tostring(part, "unicode") for part in root if part.tag != "title")
