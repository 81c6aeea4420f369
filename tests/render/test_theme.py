from itertools import pairwise

import pytest

from game.render import theme


def luminance(colour):
    red, green, blue = ((channel / 255) ** 2.2 for channel in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_six_crews_differ_in_greyscale_and_by_emblem():
    greys = sorted(theme.luminance(livery.colour) for livery in theme.LIVERIES)

    assert min(lighter - darker for darker, lighter in pairwise(greys)) > 25
    assert len({livery.emblem for livery in theme.LIVERIES}) == 6


@pytest.mark.parametrize(
    "ink",
    [theme.INK, theme.INK_DIM, theme.GOLD, theme.DANGER, theme.GOOD, theme.FOE, theme.HERD]
    + [livery.ink for livery in theme.LIVERIES],
)
def test_lettering_stands_out_from_a_panel(ink):
    assert (luminance(ink) + 0.05) / (luminance(theme.PANEL) + 0.05) >= 4.5
