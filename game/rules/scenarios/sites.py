"""Sites: who holds each, what they pay, and which Models a bot sends to them (B14)."""

from collections.abc import Iterator

from game.geometry import at_most, gap
from game.model.events import CounterSet, MarkerPlaced
from game.model.model_state import Model
from game.model.setup import Site
from game.model.table_state import ScoreItem, Table
from game.model.terms import CrewId, Tier
from game.rules.engine.tasks import Consequence
from game.rules.scenarios.goal import MoveJob

_CARCASSES_A_ROUND = 0.3
"""About what a hunter brings home. A site that pays less is not worth one."""


def crews_in(table: Table, site: Site) -> list[CrewId]:
    """The crews that have a Character with any part of its base in a site."""
    inside = (m for m in table.standing if m.is_character and at_most(gap(m.base, site.circle), 0))
    return list(dict.fromkeys(model.side for model in inside))


def pay_sites(table: Table) -> Iterator[Consequence]:
    """Yields a Round's payments. A site's marker takes its holder as its state."""
    for site in table.scenario.sites:
        crews = crews_in(table, site)
        holder = crews[0] if len(crews) == 1 else ""
        text = f"Nobody is paid for {site.name}: it is contested." if len(crews) > 1 else ""
        yield MarkerPlaced(site.name, site.circle, text, "B14", "site", holder)
        if holder:
            text = f"{site.name} is held by {table.crews[holder].name}: +{site.ru} RU."
            rounds = table.counter(holder, site.name) + 1
            yield CounterSet(holder, site.name, rounds, text[0].upper() + text[1:], "B14")


def site_score(table: Table, crew: CrewId) -> Iterator[ScoreItem]:
    for site in table.scenario.sites:
        rounds = table.counter(crew, site.name)
        yield ScoreItem(f"Rounds holding {site.name}", rounds, rounds * site.ru)


def site_job(table: Table, model: Model) -> MoveJob | None:
    """Gives the best sites each to the nearest free Character, and leaves half the crew to hunt."""
    least = _CARCASSES_A_ROUND * table.scenario.prices.secured
    if not (sites := [each for each in table.scenario.sites if each.ru >= least]):
        return None
    crew = [each for each in table.standing if each.side == model.side and each.is_character]
    free = [each for each in crew if not each.load and each.tier is not Tier.CRITICAL]
    for site in sorted(sites, key=lambda each: -each.ru)[: min((len(crew) + 1) // 2, len(free))]:
        free.remove(holder := min(free, key=lambda each: max(gap(each.base, site.circle), 0)))
        if holder.id == model.id:
            purpose = f"{site.name} pays {site.ru} RU a Round to the only crew in it"
            return MoveJob(site.circle, purpose)
    return None
