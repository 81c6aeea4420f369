"""The colours of stone, roofs and bare ground in each scenery set."""

from typing import NamedTuple

from game.model.maps import ScenerySet
from game.render.terrain.lighting import Ramp
from game.render.theme import Colour


class Palette(NamedTuple):
    """One scenery set's colours."""

    rock: Ramp
    masonry: Ramp
    roof: Ramp
    gravel: Ramp
    scree: Ramp
    shore: Ramp
    bank: Ramp
    """A hill's side."""
    summit: Colour
    """The tint of a hill's top."""
    deck: Ramp
    earth: Ramp
    coating: Colour
    """What lies on stone and roofs in patches: moss, dust or snow."""
    coating_threshold: float
    """The level of noise, in deviations, above which the coating shows."""
    coating_opacity: float


PALETTES = {
    ScenerySet.TEMPERATE: Palette(
        rock=((38, 42, 48), (72, 76, 80), (112, 113, 110), (154, 151, 140), (200, 194, 176)),
        masonry=((40, 39, 38), (88, 85, 78), (134, 128, 114), (170, 162, 142), (210, 202, 180)),
        roof=((40, 32, 32), (76, 56, 48), (116, 86, 66), (160, 126, 92)),
        gravel=((70, 70, 54), (102, 97, 78), (130, 122, 100)),
        scree=((44, 42, 42), (72, 66, 60), (102, 92, 78)),
        shore=((74, 72, 50), (124, 114, 82), (150, 138, 102)),
        bank=((24, 34, 28), (52, 62, 40), (98, 104, 60), (156, 156, 92), (204, 198, 132)),
        summit=(198, 200, 120),
        deck=((52, 44, 36), (120, 104, 80), (164, 146, 112), (198, 182, 146)),
        earth=((36, 28, 22), (72, 54, 38), (116, 90, 60), (164, 134, 92)),
        coating=(88, 102, 58),
        coating_threshold=0.9,
        coating_opacity=0.62,
    ),
    ScenerySet.SAND: Palette(
        rock=((58, 34, 32), (104, 60, 46), (148, 92, 62), (184, 128, 86), (218, 174, 124)),
        masonry=((62, 44, 34), (122, 94, 66), (172, 142, 102), (206, 180, 136), (232, 212, 172)),
        roof=((70, 44, 34), (128, 82, 56), (176, 126, 84), (214, 172, 122)),
        gravel=((122, 90, 62), (142, 110, 78), (166, 136, 98)),
        scree=((66, 42, 36), (110, 74, 54), (146, 106, 74)),
        shore=((96, 82, 56), (138, 118, 82), (176, 156, 114)),
        bank=((72, 46, 38), (116, 78, 54), (168, 126, 84), (216, 182, 130), (244, 222, 174)),
        summit=(252, 232, 184),
        deck=((78, 54, 40), (168, 134, 98), (212, 184, 142), (236, 216, 178)),
        earth=((62, 40, 32), (104, 68, 48), (150, 108, 72), (204, 166, 116)),
        coating=(206, 178, 130),
        coating_threshold=0.8,
        coating_opacity=0.45,
    ),
    ScenerySet.SNOW: Palette(
        rock=((30, 36, 48), (58, 66, 80), (92, 100, 114), (140, 148, 162), (214, 222, 232)),
        masonry=((34, 38, 46), (72, 78, 88), (116, 122, 130), (160, 166, 174), (216, 222, 230)),
        roof=((56, 64, 88), (112, 126, 154), (186, 198, 216), (236, 240, 246)),
        gravel=((118, 130, 152), (146, 158, 176), (186, 196, 210)),
        scree=((48, 56, 70), (96, 108, 126), (160, 172, 190)),
        shore=((150, 166, 190), (200, 210, 224), (228, 234, 240)),
        bank=((62, 78, 112), (108, 126, 160), (166, 182, 208), (228, 234, 244), (255, 255, 255)),
        summit=(255, 255, 255),
        deck=((44, 40, 42), (98, 88, 82), (138, 126, 114), (176, 166, 154)),
        earth=((40, 46, 62), (76, 86, 108), (134, 148, 174), (206, 216, 230)),
        coating=(226, 232, 240),
        coating_threshold=0.15,
        coating_opacity=0.85,
    ),
}
