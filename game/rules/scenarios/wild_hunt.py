"""The Foes of a Wild Hunt: where they come from, and their nose for meat (H23, H24)."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from game.geometry import Point, touching
from game.geometry.connectivity import main_region
from game.model.models import Model
from game.model.profiles import Profile
from game.model.table import Table
from game.model.terms import Role, Step
from game.rules.foes.aggro import noticed
from game.rules.foes.entering import bring_on, recruit
from game.rules.foes.steps import Approach, Mind
from game.rules.frames import Consequence, Frame, Play
from game.rules.hooks import TableRule
from game.rules.movement.paths import placer
from game.rules.movement.spots import best_fit, gaps, main_spots, rim, whole_table
from game.rules.sides import hostiles, nearest


class Prowl(Approach):
    """H24: with no target near, it goes for a carcass-bearer, or else anybody, Hidden or not."""

    step = Step.PROWL

    def targets(self, table: Table, foe: Model, mind: Mind) -> Sequence[Model]:
        if noticed(table, foe):
            return ()
        prey = self.approachable(table, foe, hostiles(table, foe))
        quarry = nearest(foe, [each for each in prey if each.load] or prey)
        return [quarry] if quarry and not touching(foe.base, quarry.base) else []


class WildHunt(TableRule, name="wild-hunt"):
    replaces = {Step.REPOSITION: Prowl()}  # noqa: RUF012 - a ClassVar of the base class

    def set_up(self, table: Table) -> Iterator[Frame]:
        return iter(()) if table.scenario.places else map(Enter, table.minions)

    def at_round_start(self, table: Table) -> Iterator[Consequence]:
        if (places := table.scenario.places) and table.clock.round == places.minion_round:
            yield from map(Enter, table.minions, chain(places.minions, repeat(None)))
        if table.scenario.adversary and table.clock.round == table.scenario.adversary_round:
            yield Enter(table.scenario.adversary)


class Enter(Frame, frozen=True, tag="enter"):
    """H23: as far from every crew as it can; an Adversary at an edge, if one is open to it."""

    profile: Profile
    at: Point | None = None
    """Its place, if the scenario gives it one."""

    def run(self, play: Play) -> None:
        bring_on(play, self.profile, self.at or self._farthest(play.table))

    def _farthest(self, table: Table) -> Point:
        foe, whole = recruit(table, self.profile), whole_table(table.terrain)
        choices = [main_spots(table.terrain, whole, foe.radius)]
        if foe.role is Role.ADVERSARY:
            edge = rim(whole, foe.radius)
            choices.insert(0, edge[main_region(table.terrain, foe.radius).mask(edge)])
        crews = [model.base for model in table.standing if model.is_crew]
        for spots in choices:
            if at := best_fit(placer(table, foe), spots, -gaps(spots, foe.radius, crews)):
                return at
        return table.middle
