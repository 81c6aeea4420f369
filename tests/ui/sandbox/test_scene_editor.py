from pathlib import Path

from game.content.scenes.reader import scene_from
from game.geometry import Kind, Line, Piece
from game.host.scene_editor.default_scene import starter_scene
from game.rules.verdicts import illegal_positions, judge
from game.ui.sandbox.scene_editor import SceneEditor


def test_an_answer_that_can_wait_never_names_a_model_that_has_gone():
    editor = SceneEditor(starter_scene())
    first, second, *_ = editor.table.standing
    editor.select(first.id)
    editor.move_to(second.at)
    assert first.id in dict(editor.query(illegal_positions, stale_ok=True))

    editor.allow_stale = True
    editor.delete()

    assert first.id not in dict(editor.query(illegal_positions, stale_ok=True))


def test_a_gap_drawn_between_walls_is_answered_as_closed_and_the_walls_stay_as_drawn():
    models = [{"id": id, "side": id, "at": [x, 5]} for id, x in (("a", 2), ("b", 8))]
    editor = SceneEditor(scene_from({"table": [10, 10], "models": models}, "gap.json", Path()))
    walls = Line(((5, 0), (5, 5))), Line(((5, 5.01), (5, 10)))
    for wall in walls:
        editor.add(Piece("Wall", (Kind.BLOCKING,), wall))

    assert not editor.query(judge, "a", "b", None).visible
    assert tuple(piece.shape for piece in editor.table.terrain.pieces) == walls
