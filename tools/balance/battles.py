"""The Adversaries, and the Guardian's tactics."""

from collections.abc import Iterator

from game.host import library, setups
from game.host.setups import Choices
from game.model.table import Table
from game.model.terms import Outcome, Tactic
from game.rules.scenarios.guardian import leaders
from tools.balance.cells import heading, mean, row, share, wins
from tools.balance.trials import Trials


def adversaries(trials: Trials) -> Iterator[str]:
    """Each against the default Pack, and against the Pack that its rating names."""
    usual = library.scenario("adversary").pack.name
    yield heading("Adversary", "Rated", f"{usual} win", "Suggested Pack", "It wins")
    for id, foe in setups.adversaries().items():
        assert foe.rating, f"{foe.name} has no rating"
        suggested = library.library().packs[foe.rating.pack].name
        plain = best = trials.alone(Choices(scenario="adversary", adversary=id))
        if suggested != usual:
            packs = (foe.rating.pack,)
            best = trials.alone(Choices(scenario="adversary", adversary=id, packs=packs))
        yield row(foe.name, foe.rating.threat.label, wins(plain), suggested, wins(best))


def guardian(trials: Trials) -> Iterator[str]:
    yield heading("Tactic", "Wins", "Leaders killed")
    for tactic in Tactic:
        fights = trials.measured(Choices(scenario="guardian", tactic=tactic), _toll)
        won, fallen = zip(*fights, strict=True)
        yield row(tactic.label, share(won), mean(fallen, ".2f"))


def _toll(table: Table) -> tuple[bool, int]:
    """A batch's own count of the dead would take the Dozen for a leader."""
    fallen = sum(not each.alive for crew in table.crews for each in leaders(table, crew))
    return table.outcome is Outcome.VICTORY, fallen
