from pathlib import Path

from game.content.scenes import scene_from
from game.geometry import Kind, Line, Piece
from game.host.drafts.starter import starter
from game.rules.verdicts import flaws, judge
from game.ui.sandbox.bench import Bench


def test_an_answer_that_can_wait_never_names_a_model_that_has_gone():
    bench = Bench(starter())
    first, second, *_ = bench.table.standing
    bench.pick(first.id)
    bench.put(second.at)
    assert first.id in dict(bench.ask(flaws, can_wait=True))

    bench.hurried = True
    bench.delete()

    assert first.id not in dict(bench.ask(flaws, can_wait=True))


def test_a_gap_drawn_between_walls_is_answered_as_closed_and_the_walls_stay_as_drawn():
    models = [{"id": id, "side": id, "at": [x, 5]} for id, x in (("a", 2), ("b", 8))]
    bench = Bench(scene_from({"table": [10, 10], "models": models}, "gap.json", Path()))
    walls = Line(((5, 0), (5, 5))), Line(((5, 5.01), (5, 10)))
    for wall in walls:
        bench.add(Piece("Wall", (Kind.BLOCKING,), wall))

    assert not bench.ask(judge, "a", "b", None).visible
    assert tuple(piece.shape for piece in bench.table.terrain.pieces) == walls
