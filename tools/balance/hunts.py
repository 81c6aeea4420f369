"""The Wild Hunt's par and its lesson, and the stances of the Herd Hunts."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.host import library
from game.host.setups import Choices
from game.model.terms import Stance, Tactic
from tools.balance.cells import gain, heading, killed, mean, row, scores, wins
from tools.balance.trials import Seat, Trials

WILD_HUNT = "wild-hunt"


def par(trials: Trials) -> Iterator[str]:
    yield heading("Mean RU", *(stance.label for stance in Stance))
    for id, difficulty in library.scenario(WILD_HUNT).scenario.difficulties.items():
        hunts = (Choices(scenario=WILD_HUNT, difficulty=id, stances=(s,)) for s in Stance)
        yield row(difficulty.name, *(mean(scores(trials.alone(each))) for each in hunts))


def leaving(trials: Trials) -> Iterator[str]:
    """In a Hunt, a Blaze of Glory changes nothing in `greedy` but that it never Retreats."""
    *_, (id, hardest) = library.scenario(WILD_HUNT).scenario.difficulties.items()
    hunt = Choices(scenario=WILD_HUNT, difficulty=id)
    wise = trials.alone(hunt)
    stubborn = trials.alone(replace(hunt, tactic=Tactic.BLAZE_OF_GLORY))
    yield heading(hardest.name, "Mean RU", "Characters killed")
    for name, crews in (("Knowing when to leave", wise), ("Always staying", stubborn)):
        yield row(name, mean(scores(crews)), mean(killed(crews), ".2f"))
    spared = [a - b for a, b in zip(killed(wise), killed(stubborn), strict=True)]
    yield row("Difference, seed for seed", gain(wise, stubborn), mean(spared, "+.2f"))


def printed_stances(trials: Trials) -> Iterator[str]:
    return _stances(trials, "herd-hunt")


def house_stances(trials: Trials) -> Iterator[str]:
    return _stances(trials, "house-hunt")


def _stances(trials: Trials, scenario: str) -> Iterator[str]:
    fared = trials.rotated(Choices(scenario=scenario), [Seat(stance=each) for each in Stance])
    yield heading(f"{library.scenario(scenario).scenario.name}, three crews", "Wins", "Mean RU")
    for stance, crews in zip(Stance, fared, strict=True):
        yield row(stance.label, wins(crews), mean(scores(crews)))
