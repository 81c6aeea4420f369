from game.host.drafts.starter import starter
from game.rules.verdicts import flaws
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
