from random import Random

from game.host.scene_editor.default_scene import starter_scene
from game.rules.verdicts import illegal_positions
from game.ui.sandbox.overlays import IllegalPositionMarkers
from game.ui.sandbox.scene_editor import SceneEditor
from tests.marks import rule


@rule("T6")
def test_the_flags_keep_up_with_any_run_of_edits():
    editor, flags, dice = SceneEditor(starter_scene()), IllegalPositionMarkers(), Random(1)
    counts = set()
    for _ in range(80):
        table = editor.table
        editor.select(dice.choice([*table.models, *range(len(table.terrain.pieces))]))
        x, y = dice.choice(table.standing).at
        editor.move_to((x + dice.uniform(-3, 3), y + dice.uniform(-3, 3)))
        if dice.random() < 0.2:
            editor.undo()

        assert flags.reasons(editor.table) == dict(illegal_positions(editor.table))
        counts.add(len(flags.reasons(editor.table)))
    assert {0, 1, 2} <= counts
