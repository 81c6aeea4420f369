"""The balance report's sections on battles with an Adversary or the Guardian."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from game.bots import BOTS, Bot
from game.host import setups
from game.host.match import Match
from game.host.setup import content_library
from game.host.setups import Choices, resolve
from game.model.events import TurnBegan
from game.model.setup import Setup
from game.model.terms import Outcome, Role, Tactic
from game.rules.queries.crews import leaders
from tools.balance import attack_from_a_roof, hit_and_step_away
from tools.balance.markdown_tables import heading, mean, percentage, row
from tools.balance.runner import BatchRunner

PACKS = Path(__file__).parent / "packs"


class BattleResult(NamedTuple):
    """How one battle ended."""

    won: bool
    unhurt: bool
    """No Cazador lost a Wound."""
    leaders_killed: int
    adversary_turns: int


def adversaries(runner: BatchRunner) -> Iterator[str]:
    """Plays the Adversary Hunt's own Pack against each Adversary, by both bots."""
    return _adversaries(runner, ())


def adversaries_with_tells(runner: BatchRunner) -> Iterator[str]:
    return _adversaries(runner, ("tells",))


def _adversaries(runner: BatchRunner, options: tuple[str, ...]) -> Iterator[str]:
    pack = content_library.scenario("adversary").pack.name
    yield heading(f"{pack} against", "Rated", "`greedy` wins", "`planner` wins")
    totals: dict[str, list[bool]] = {"greedy": [], "planner": []}
    for id, foe in setups.adversaries().items():
        choices = Choices(scenario="adversary", adversary=id, options=options)
        wins = {bot: [each.won for each in battles(runner, choices, BOTS[bot])] for bot in totals}
        for bot, won in wins.items():
            totals[bot] += won
        rated = foe.rating.threat.label if foe.rating else ""
        yield row(foe.name, rated, *map(percentage, wins.values()))
    yield row("All", "", *map(percentage, totals.values()))


def guardian(runner: BatchRunner) -> Iterator[str]:
    yield heading("Tactic", "Wins", "Leaders killed", "The Guardian’s Turns, median")
    for tactic in Tactic:
        fights = battles(runner, Choices(scenario="guardian", tactic=tactic), BOTS["greedy"])
        wins = percentage([each.won for each in fights])
        fallen = mean([each.leaders_killed for each in fights], ".2f")
        yield row(tactic.label, wins, fallen, f"{median(f.adversary_turns for f in fights):g}")


def hit_and_step(runner: BatchRunner) -> Iterator[str]:
    """Plays a fast Cazador with a Whip, who strikes and steps out of reach."""
    yield heading("Against", "Wins", "Wins unhurt", "With tells: wins", "Wins unhurt")
    hydra = Choices(scenario="guardian", packs=(str(PACKS / "whip.toml"),))
    yield row("Hydra", *_win_rates(runner, hydra), "It has no cards", "")
    for id, foe in setups.adversaries().items():
        pack = str(PACKS / "whip-and-companion.toml")
        plain = Choices(scenario="adversary", adversary=id, packs=(pack,))
        with_tells = replace(plain, options=("tells",))
        yield row(foe.name, *_win_rates(runner, plain), *_win_rates(runner, with_tells))


def from_a_roof(runner: BatchRunner) -> Iterator[str]:
    """Plays a Cazador who starts on a roof, and attacks from it."""
    roofs = attack_from_a_roof.ROOFS
    yield heading("Against", *(e for roof in roofs for e in (f"{roof.name}: wins", "Wins unhurt")))
    hunts = [Choices(scenario="adversary", adversary=id) for id in setups.adversaries()]
    for choices in Choices(scenario="guardian"), *hunts:
        rates: list[str] = []
        foe = resolve(choices).scenario.adversary
        assert foe
        for roof in roofs:
            pack = PACKS / f"{roof.weapon}{'-and-companion' * bool(choices.adversary)}.toml"
            setup = resolve(replace(choices, packs=(str(pack),)))
            setup = replace(setup, terrain=attack_from_a_roof.table_with(roof, foe))
            play = partial(play_battle, setup, attack_from_a_roof.decide)
            rates += _percentages(runner.map_seeds(choices.scenario, play))
        yield row(foe.name, *rates)


def _win_rates(runner: BatchRunner, choices: Choices) -> tuple[str, str]:
    return _percentages(battles(runner, choices, hit_and_step_away.decide))


def _percentages(fights: list[BattleResult]) -> tuple[str, str]:
    return percentage([f.won for f in fights]), percentage([f.won and f.unhurt for f in fights])


def battles(runner: BatchRunner, choices: Choices, bot: Bot) -> list[BattleResult]:
    """Returns the result of a bot's battle on each seed."""
    return runner.map_seeds(choices.scenario, partial(play_battle, resolve(choices), bot))


def play_battle(setup: Setup, bot: Bot, seed: int) -> BattleResult:
    match, rng = Match.new(replace(setup, seed=seed), [None]), Random(seed)
    while decision := match.decision:
        match.submit(bot(match.table, decision, rng))
    table = match.table
    turns = (table.models[each.model] for each in match.events if isinstance(each, TurnBegan))
    return BattleResult(
        table.outcome is Outcome.VICTORY,
        not any(each.bloodied for each in table.models.values() if each.role is Role.CAZADOR),
        sum(not each.alive for crew in table.crews for each in leaders(table, crew)),
        sum(each.role is Role.ADVERSARY for each in turns),
    )
