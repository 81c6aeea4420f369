from random import Random

from game.host.drafts.starter import starter
from game.rules.verdicts import flaws
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.flagging import Flags
from tests.marks import rule


@rule("T6")
def test_the_flags_keep_up_with_any_run_of_edits():
    bench, flags, dice = Bench(starter()), Flags(), Random(1)
    counts = set()
    for _ in range(80):
        table = bench.table
        bench.pick(dice.choice([*table.models, *range(len(table.terrain.pieces))]))
        x, y = dice.choice(table.standing).at
        bench.put((x + dice.uniform(-3, 3), y + dice.uniform(-3, 3)))
        if dice.random() < 0.2:
            bench.undo()

        assert flags.on(bench.table) == dict(flaws(bench.table))
        counts.add(len(flags.on(bench.table)))
    assert {0, 1, 2} <= counts
