"""How often a herd's run falls short, on each shipped map."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.content.maps import shipped_maps
from game.geometry import at_least
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.events import Event, HerdLeft, HerdMoved, HerdRolled
from tools.balance.cells import heading, row
from tools.balance.trials import Trials

_COLUMNS = ("Runs", "Turned aside", "Under half", "Nowhere")


def short_runs(trials: Trials) -> Iterator[str]:
    """A table of the runs in `greedy`'s Wild Hunts. The games are dealt round the maps."""
    maps = list(shipped_maps())
    counts: dict[str, Counter[str]] = {id: Counter() for id in maps[: trials.games]}
    for game in range(trials.games):
        id = maps[game % len(maps)]
        choices = Choices(scenario="wild-hunt", map=id, seed=trials.seed + game)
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
