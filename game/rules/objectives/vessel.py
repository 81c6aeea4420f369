"""The Vessel: a Hostile Model that never acts, and must be killed (B1)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.model.events import GoalNoted, ModelPlaced
from game.model.model_state import FOES, Model, Whereabouts
from game.model.profiles import Profile
from game.model.table_state import Table
from game.model.terms import Action, Condition, Role, Stat
from game.rules.combat.wounds import GainCondition
from game.rules.engine.hooks import Harm
from game.rules.engine.tasks import Consequence, Play
from game.rules.foes.spawning import spawn_band, spawn_minion
from game.rules.movement.forced import scatter
from game.rules.objectives.base import Objective, adversaries
from game.rules.objectives.markers import reachable_spot
from game.rules.objectives.renown import Award, penalty
from game.rules.scenarios.goal import AttackJob

VESSEL = Profile(
    id="vessel", name="Vessel", role=Role.MINION, stats={Stat.DEF: 6, Stat.TER: 5, Stat.WND: 10}
)


class TheVessel(Objective):
    """The Objective of killing the Vessel."""

    id = "vessel"
    picture = "figures/vessel"
    title = "The Vessel"
    rule = "B1"
    summary = "Destroy the Vessel at the centre. When it breaks, the Adversary is Knocked Down."
    stakes = "d10 + 2 Renown, or −d5 for a failure."
    success = "The Vessel was destroyed"
    failure = "The Vessel still stands"

    def place_foes(self, play: Play) -> None:
        at, adversary = reachable_spot(play.table, play.table.middle), play.table.scenario.adversary
        vessel = Model.fresh(VESSEL.id, "The Vessel", FOES, VESSEL)
        vessel = replace(vessel, at=at, whereabouts=Whereabouts.TABLE, inert=True)
        play.do(ModelPlaced(vessel, "The Vessel stands at the centre.", self.rule))
        if adversary:
            spawn_band(play, adversary, scatter(play, at))
        for minion in (*(adversary.brings if adversary else ()), *play.table.minions):
            spawn_minion(play, minion, at)

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        return "lifeless" if bearer.inert else None

    def after_death(self, table: Table, bearer: Model, harm: Harm) -> Iterator[Consequence]:
        if bearer.id == VESSEL.id:
            yield GoalNoted("The Vessel is destroyed!", self.rule, good=True)
            yield from (GainCondition(m.id, Condition.KNOCKED_DOWN) for m in adversaries(table))

    def badge(self, table: Table, model: Model) -> str | None:
        return "quarry" if model.id == VESSEL.id else None

    def is_met(self, table: Table) -> bool:
        return VESSEL.id in table.models and not table.models[VESSEL.id].alive

    def steps(self, table: Table) -> tuple[int, int]:
        vessel = table.models.get(VESSEL.id)
        return vessel.lost if vessel else 0, VESSEL.stats[Stat.WND]

    def next_step(self, table: Table) -> str:
        return "Attack the Vessel until it breaks"

    def awards(self, table: Table) -> Iterator[Award]:
        met = self.is_met(table)
        yield Award("The Vessel destroyed", 10, 2) if met else penalty("The Vessel left standing")

    def objective_job(self, table: Table, model: Model) -> AttackJob | None:
        vessel = table.models.get(VESSEL.id)
        return AttackJob(vessel, "destroying the Vessel meets the Objective") if vessel else None
