"""The palette by role, the six crew liveries and the two typefaces.

Ask for a colour by what it means (`GOLD` is what the player can act on), and use `mix` for a
lighter or darker one. `LIVERIES[n]` dresses the nth crew. Font sizes are pixels to the em, and
no window or `pygame.init()` is needed first.
"""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame
from msgspec import Struct

from game.model.terms import Condition

Colour = tuple[int, int, int]

Pixel = tuple[float, float]
"""A place on a surface; it may fall between pixels."""

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

# Backgrounds, darkest first.
PLATE: Colour = (20, 17, 15)
BACKDROP: Colour = (29, 25, 22)
PANEL: Colour = (44, 39, 34)
PANEL_RAISED: Colour = (61, 54, 46)
BORDER: Colour = (86, 75, 62)

# Text.
INK: Colour = (240, 231, 213)
INK_DIM: Colour = (176, 165, 147)
INK_DISABLED: Colour = (128, 118, 104)
INK_DARK: Colour = (33, 25, 17)

# Meanings. Each can be read as text on PANEL.
GOLD: Colour = (238, 183, 72)
DANGER: Colour = (244, 122, 98)
GOOD: Colour = (146, 205, 122)
FOE: Colour = (238, 92, 70)
HERD: Colour = (222, 200, 158)
ALERT: Colour = (255, 158, 56)
SCENT: Colour = (226, 140, 232)
DREAD: Colour = (206, 164, 246)
ARCANE: Colour = (140, 216, 255)

WOUNDS: Colour = (204, 80, 66)
CONDITION_COLOURS: dict[Condition, Colour] = {
    Condition.BLEEDING: (190, 38, 42),
    Condition.BURNING: (250, 148, 44),
    Condition.DEFENCELESS: (176, 182, 190),
    Condition.FREEZING: (168, 226, 250),
    Condition.HIDDEN: (48, 84, 104),
    Condition.KNOCKED_DOWN: (132, 88, 50),
    Condition.POISONED: (142, 206, 62),
    Condition.STUNNED: (252, 228, 104),
    Condition.TERRIFIED: (128, 62, 172),
}


class Livery(Struct, frozen=True):
    """A crew's colour and emblem. The emblem names a picture in `assets/art/emblems`."""

    name: str
    colour: Colour
    emblem: str

    @property
    def ink(self) -> Colour:
        """The colour, lightened if need be so that it can be read on a panel or a plate."""
        return self.colour if luminance(self.colour) > 145 else mix(self.colour, WHITE, 0.4)


# Their greys are evenly stepped, and none is the Foes' red or the grass's green.
LIVERIES = (
    Livery("Blue", (84, 170, 242), "star"),
    Livery("Yellow", (250, 216, 84), "sun"),
    Livery("Violet", (112, 62, 196), "moon"),
    Livery("White", (238, 240, 244), "tower"),
    Livery("Rose", (222, 68, 138), "cross"),
    Livery("Teal", (98, 224, 200), "leaf"),
)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Blends `colour` with a `share`, from 0 to 1, of `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def luminance(colour: Colour) -> float:
    """How light a colour looks, from 0 to 255."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def ink_on(ground: Colour) -> Colour:
    """The text colour that reads best on `ground`."""
    return INK_DARK if luminance(ground) > 135 else INK


def font(size: int, bold: bool = False) -> pygame.Font:
    """Atkinson Hyperlegible, for everything but titles. It is shared: do not restyle it."""
    file = f"files/AtkinsonHyperlegible-{'Bold' if bold else 'Regular'}.ttf"
    return packaged_font("fontpkg_atkinson_hyperlegible", file, size)


def title_font(size: int) -> pygame.Font:
    """Cinzel, for titles and names. It is shared: do not restyle it."""
    return packaged_font("fontpkg_cinzel", "files/Cinzel[wght].ttf", size)


@lru_cache(maxsize=96)
def packaged_font(package: str, file: str, size: int) -> pygame.Font:
    """A font file that an installed package carries, opened without importing the package."""
    if not packaged_font.cache_info().currsize:
        pygame.font.init()
        # A font does not outlive pygame.quit().
        pygame.register_quit(packaged_font.cache_clear)
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return pygame.Font(Path(spec.origin).parent / file, max(1, size))
