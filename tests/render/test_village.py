from pygame.surfarray import array3d

from game.injectables import injected
from game.render.village import VillageLook, VillagePainter, village_picture
from game.scheduler import time_slice

SIZE = 160, 62


def test_the_last_picture_stands_until_a_changed_one_is_painted():
    painter, dark = VillagePainter(), VillageLook(hearths=0)
    first = painter.picture(VillageLook(), SIZE)

    with injected({time_slice: lambda work: 0}):
        assert painter.picture(dark, SIZE) is first
        while painter.busy:
            shown = painter.picture(dark, SIZE)

    assert shown is village_picture(dark, SIZE)
    assert (array3d(shown) != array3d(first)).any()


def test_a_picture_of_a_new_size_is_painted_at_once_and_leaves_no_row_bare():
    painter = VillagePainter()
    painter.picture(VillageLook(), SIZE)

    with injected({time_slice: lambda work: 0}):
        picture = painter.picture(VillageLook(), (150, 120))

    assert picture.size == (150, 120)
    assert array3d(picture).any(axis=2).all()
