"""The Wild Hunt: where its Foes enter, and how they Prowl (H23, H24)."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from game.geometry import Point
from game.geometry.connectivity import main_region
from game.model.model_state import Model
from game.model.profiles import Profile
from game.model.table_state import Table
from game.model.terms import Role, Step
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.foes.aggro import noticed
from game.rules.foes.decision_trees import ApproachStep, FoeBehaviour, TreeRule
from game.rules.foes.spawning import new_foe, spawn_foe
from game.rules.movement.placement import best_fit, edge_spots, gaps, main_spots, whole_table
from game.rules.queries.paths import placer
from game.rules.queries.sides import hostiles, in_contact, nearest


class ProwlStep(ApproachStep):
    """H24: with no target near, goes for a noise (V4), a carcass-bearer, or else anybody."""

    step = Step.PROWL

    def targets(self, table: Table, foe: Model, mind: FoeBehaviour) -> Sequence[Model]:
        if noticed(table, foe):
            return ()
        prey = self.approachable(table, foe, hostiles(table, foe))
        heard = [each for each in prey if each.id == table.heard]
        quarry = nearest(table, foe, heard or [each for each in prey if each.load] or prey)
        return [quarry] if quarry and not in_contact(table, foe, quarry) else []


class WildHunt(TreeRule, name="wild-hunt"):
    """The table rule that brings Foes into a Herd Hunt."""

    replaces = {Step.REPOSITION: ProwlStep()}  # noqa: RUF012 - a ClassVar of the base class

    def set_up(self, table: Table) -> Iterator[Task]:
        return iter(()) if table.scenario.places else map(SpawnWildFoe, table.minions)

    def at_round_start(self, table: Table) -> Iterator[Consequence]:
        if (places := table.scenario.places) and table.clock.round == places.minion_round:
            yield from map(SpawnWildFoe, table.minions, chain(places.minions, repeat(None)))
        if table.scenario.adversary and table.clock.round == table.scenario.adversary_round:
            yield SpawnWildFoe(table.scenario.adversary)


class SpawnWildFoe(Task, frozen=True, tag="enter"):
    """H23: spawns a Foe far from every crew; an Adversary at an edge, if one is open to it."""

    profile: Profile
    at: Point | None = None
    """Its place, if the scenario gives it one."""

    def run(self, play: Play) -> None:
        spawn_foe(play, self.profile, self.at or self._farthest(play.table))

    def _farthest(self, table: Table) -> Point:
        foe, whole = new_foe(table, self.profile), whole_table(table.terrain)
        choices = [main_spots(table.terrain, whole, foe.radius)]
        if foe.role is Role.ADVERSARY:
            edge = edge_spots(whole, foe.radius)
            choices.insert(0, edge[main_region(table.terrain, foe.radius).mask(edge)])
        crews = [model.base for model in table.standing if model.is_crew]
        for spots in choices:
            if at := best_fit(placer(table, foe), spots, -gaps(spots, foe.radius, crews)):
                return at
        return table.middle
