from game.geometry import part_of, spans_both, spans_either, spans_without

SEEN, IN_RANGE = [(0, 2), (4, 7), (9, 9)], [(1, 4), (6, 10)]


def test_spans_that_only_meet_share_a_point():
    assert spans_both(SEEN, IN_RANGE) == [(1, 2), (4, 4), (6, 7), (9, 9)]


def test_spans_that_meet_are_joined():
    assert spans_either(SEEN, IN_RANGE) == [(0, 10)]


def test_taking_spans_away_leaves_no_stray_points():
    assert spans_without(SEEN, IN_RANGE) == [(0, 1), (4, 6)]
    assert spans_without(SEEN, SEEN) == []
    assert spans_without(SEEN, []) == SEEN


def test_part_of_a_path_keeps_its_bends():
    path = (0, 0), (4, 0), (4, 4)
    assert part_of(path, 1, 6) == ((1, 0), (4, 0), (4, 2))
    assert part_of(path, 0, 99) == path
    assert part_of(path, 5, 5) == ((4, 1),)
