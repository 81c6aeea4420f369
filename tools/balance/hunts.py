"""The balance report's sections on the Herd and Wild Hunts: pars, stances, herds and bots."""

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import fmean
from time import process_time

from msgspec.structs import replace

from game.content.maps import shipped_maps
from game.geometry import at_least
from game.host.match import Match
from game.host.setup import content_library
from game.host.setups import Choices, resolve
from game.model.events import Event, HerdLeft, HerdMoved, HerdRolled
from game.model.terms import Stance, Tactic
from tools.balance.markdown_tables import gain, heading, killed, mean, row, scores, wins
from tools.balance.runner import BatchRunner, BotSeat, with_rivals

WILD_HUNT = "wild-hunt"


def par(runner: BatchRunner) -> Iterator[str]:
    yield heading("Mean RU", *(stance.label for stance in Stance))
    for id, difficulty in content_library.scenario(WILD_HUNT).scenario.difficulties.items():
        hunts = (Choices(scenario=WILD_HUNT, difficulty=id, stances=(s,)) for s in Stance)
        yield row(difficulty.name, *(mean(scores(runner.solo(each))) for each in hunts))


def leaving(runner: BatchRunner) -> Iterator[str]:
    """Compares leaving with staying. In a Hunt, Blaze of Glory only stops `greedy` Retreating."""
    *_, (id, hardest) = content_library.scenario(WILD_HUNT).scenario.difficulties.items()
    hunt = Choices(scenario=WILD_HUNT, difficulty=id)
    retreating = runner.solo(hunt)
    staying = runner.solo(replace(hunt, tactic=Tactic.BLAZE_OF_GLORY))
    yield heading(hardest.name, "Mean RU", "Characters killed")
    for name, crews in (("Knowing when to leave", retreating), ("Always staying", staying)):
        yield row(name, mean(scores(crews)), mean(killed(crews), ".2f"))
    spared = [a - b for a, b in zip(killed(retreating), killed(staying), strict=True)]
    yield row("Difference, seed for seed", gain(retreating, staying), mean(spared, "+.2f"))


def printed_stances(runner: BatchRunner) -> Iterator[str]:
    return _stances(runner, "herd-hunt")


def house_stances(runner: BatchRunner) -> Iterator[str]:
    return _stances(runner, "house-hunt")


def _stances(runner: BatchRunner, scenario: str) -> Iterator[str]:
    results = runner.rotated(Choices(scenario=scenario), [BotSeat(stance=each) for each in Stance])
    yield heading(
        f"{content_library.scenario(scenario).scenario.name}, three crews", "Wins", "Mean RU"
    )
    for stance, crews in zip(Stance, results, strict=True):
        yield row(stance.label, wins(crews), mean(scores(crews)))


_HERD_HUNT = Choices(scenario="herd-hunt")
_TIMED_GAMES = 10
_TIME = "Planner’s time a decision: mean, worst"


def greedy_against_random(runner: BatchRunner) -> Iterator[str]:
    return _duel(runner, "greedy", "random")


def planner_against_greedy(runner: BatchRunner) -> Iterator[str]:
    yield from _duel(runner, "planner", "greedy")
    seats = BotSeat("planner"), BotSeat("greedy")
    timing = _timing(runner, with_rivals(_HERD_HUNT, seats), ("planner", "greedy"))
    yield f"\n{_TIME}: {timing}."


def planner_alone(runner: BatchRunner) -> Iterator[str]:
    yield heading("Wild Hunt, mean RU", "`planner`", "`greedy`", "Seed for seed", _TIME)
    for stance in Stance:
        hunt = Choices(scenario=WILD_HUNT, stances=(stance,))
        planner, greedy = runner.solo(hunt, "planner"), runner.solo(hunt)
        means = mean(scores(planner)), mean(scores(greedy))
        yield row(stance.label, *means, gain(planner, greedy), _timing(runner, hunt, ("planner",)))


def _duel(runner: BatchRunner, *bots: str) -> Iterator[str]:
    yield heading("Herd Hunt, two crews", "Wins", "Mean RU")
    for bot, crews in zip(bots, runner.rotated(_HERD_HUNT, list(map(BotSeat, bots))), strict=True):
        yield row(f"`{bot}`", wins(crews), mean(scores(crews)))


def _timing(runner: BatchRunner, choices: Choices, bots: tuple[str, ...]) -> str:
    """Formats the first bot's processor time per decision, over the first few seeds."""
    seconds = []
    for seed in range(runner.seed, runner.seed + min(runner.games, _TIMED_GAMES)):
        match = Match.new(resolve(replace(choices, seed=seed)), bots)
        while decision := match.decision:
            began = process_time()
            command = match.bot_command()
            if match.seat(decision.crew) == bots[0]:
                seconds.append(process_time() - began)
            match.submit(command)
    return f"{fmean(seconds) * 1000:.0f} ms, {max(seconds) * 1000:.0f} ms"


_COLUMNS = ("Runs", "Turned aside", "Under half", "Nowhere")


def short_runs(runner: BatchRunner) -> Iterator[str]:
    """Counts the herd runs that fall short in `greedy`'s Wild Hunts, on each map in turn."""
    maps = list(shipped_maps())
    counts: dict[str, Counter[str]] = {id: Counter() for id in maps[: runner.games]}
    for game in range(runner.games):
        id = maps[game % len(maps)]
        choices = Choices(scenario=WILD_HUNT, map=id, seed=runner.seed + game)
        match = Match.new(resolve(choices), ["greedy"])
        match.play_out()
        counts[id].update(count_runs(match.events))
    yield heading("Map", *_COLUMNS)
    for name, count in (*counts.items(), ("All", sum(counts.values(), Counter()))):
        shares = (f"{count[c]} ({count[c] / max(count['Runs'], 1):.1%})" for c in _COLUMNS[1:])
        yield row(name, str(count["Runs"]), *shares)


def count_runs(events: Iterable[Event]) -> Counter[str]:
    """Counts runs by column. A herd that stays makes no run, and one that leaves is not short."""
    counts: Counter[str] = Counter()
    allowance = 0
    for event in events:
        match event:
            case HerdRolled():
                allowance = event.allowance
                counts.update({"Runs": allowance > 0, "Turned aside": event.turn != 0})
            case HerdLeft():
                allowance = 0
            case HerdMoved() if not at_least(event.distance, allowance / 2):
                counts.update({"Under half": 1, "Nowhere": event.distance < 0.05})
    return counts
