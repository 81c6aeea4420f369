"""How a frame's time is shared between drawing and computations."""

import pytest

from game import scheduler
from game.injectables import monotonic


@pytest.fixture
def left_after(inject):
    """The milliseconds for computations, in a frame that took so many to draw."""
    now, shared = [0.0], scheduler.FrameBudget()
    inject({monotonic: lambda: now[0]})

    def frame(drawing, apart=1 / 60):
        shared.start_frame(apart)
        shared.start_drawing()
        now[0] += drawing / 1000
        return shared.left * 1000 if shared.finish_drawing() else 0

    return frame


def test_computations_have_what_the_drawing_leaves(left_after):
    assert left_after(1) - left_after(3) == pytest.approx(2)


def test_heavy_frames_put_computations_off_but_not_for_ever(left_after):
    left_after(1)
    assert [left_after(9) > 0 for _ in range(4)] == [False, True, False, True]


def test_a_slow_machine_has_longer_frames_and_still_has_time_for_computations(left_after):
    left_after(6)
    assert 5 < left_after(6) < 1000 / 60 - 6


def test_a_window_that_has_fallen_behind_gives_computations_a_share_of_the_time(left_after):
    assert left_after(30, apart=0.06) == pytest.approx(15)
