"""The Prisoner: a captive who must be freed by Aid, and then Flee (B10)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Rescue
from game.model.events import CounterSet, GoalNoted, ModelActivated, ModelPlaced
from game.model.model_state import Model, Whereabouts
from game.model.profiles import Profile
from game.model.table_state import Table
from game.model.terms import Action, Role, Stat
from game.rules.actions.procedure import ActionProcedure
from game.rules.actions.recover_aid_spot import AidProcedure
from game.rules.checks import attempt
from game.rules.engine.hooks import Harm
from game.rules.engine.procedure import OrderPlace, Refusal
from game.rules.engine.tasks import Consequence, Play
from game.rules.movement.forced import scatter
from game.rules.movement.placement import nearest_legal_spot
from game.rules.objectives.base import (
    Objective,
    adversaries,
    counter,
    crew_of,
    exit_name,
    pack_of,
    ticks_to_do,
)
from game.rules.objectives.renown import Award, penalty
from game.rules.queries.sides import friends, within
from game.rules.scenarios.goal import Job, LeaveJob, MoveJob

_ATTRIBUTES = dict.fromkeys((Stat.PROW, Stat.SHRP, Stat.WIT, Stat.RES), 2)
PRISONER = Profile(
    id="prisoner",
    name="Prisoner",
    role=Role.CIVILIAN,
    stats={Stat.SPD: 3, Stat.WND: 10, **_ATTRIBUTES},
)
AIDED = "prisoner aided"
_ALLOWED = (Action.MOVE, Action.COVER_GROUND, Action.RECOVER, Action.AID, Action.FLEE, Action.PASS)


def prisoner_in(table: Table) -> Model | None:
    return table.models.get(PRISONER.id)


def is_freed(table: Table) -> bool:
    prisoner = prisoner_in(table)
    return prisoner is not None and not prisoner.inert


class AidPrisoner(ActionProcedure[Rescue]):
    """The Aid that frees the Prisoner, or later helps it to Flee."""

    order = Rescue
    action = Action.AID
    rule = "B10"
    rng = AidProcedure.rng
    summary = f"Frees the Prisoner from within {rng}”. Later, gives its next Turn’s Flee Advantage."
    base_ticks = AidProcedure.base_ticks

    def __init__(self) -> None:
        self.title = "Aid Prisoner"

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if not any(self.choices(table, model)):
            return Refusal("out of range", f"The Prisoner must be a Friend within {self.rng}”.")
        return (
            Refusal("is Aided", "The Prisoner is Aided already.") if counter(table, AIDED) else None
        )

    def choices(self, table: Table, model: Model) -> Iterator[Rescue]:
        near = within(table, self.rng, model, friends(table, model))
        return (Rescue(model.id, each.id) for each in near if each.id == PRISONER.id)

    def places(self, table: Table, model: Model) -> Iterator[OrderPlace]:
        if (bound := prisoner_in(table)) and bound.inert and bound.on_table:
            yield OrderPlace("the Prisoner", bound.base, self.rng, Rescue(model.id, bound.id))

    def check(self, table: Table, model: Model) -> Check:
        return AidProcedure().check(table, model)

    def perform(self, play: Play, model: Model, order: Rescue) -> None:
        if not attempt(play, self.check(play.table, model), "give aid"):
            return
        if is_freed(play.table):
            text = "The Prisoner will have Advantage to Flee on its next Turn."
            play.do(CounterSet(model.side, AIDED, 1, text, self.rule))
        else:
            text = f"{model.name} frees the Prisoner, who can act from the next Tick."
            play.do(ModelActivated(order.friend, play.table.clock.now + 1, text, self.rule))


class ThePrisoner(Objective):
    """The Objective of getting the Prisoner away."""

    id = "prisoner"
    picture = "markers/shackles"
    title = "The Prisoner"
    rule = "B10"
    summary = "Free the Prisoner by Aid, and see it safely to an Exit. It must Flee before you do."
    stakes = "2 Renown for freeing it, and d10 if it Flees, or −d5 if it does not."
    success = "The Prisoner got away"
    failure = "The Prisoner did not get away"
    orders = (AidPrisoner(),)

    def place_foes(self, play: Play) -> None:
        super().place_foes(play)
        origin = next((each.at for each in adversaries(play.table)), play.table.middle)
        model = Model.fresh(PRISONER.id, "The Prisoner", crew_of(play.table), PRISONER)
        if at := nearest_legal_spot(play.table, model, scatter(play, origin)):
            bound = replace(model, at=at, whereabouts=Whereabouts.TABLE, inert=True)
            play.do(ModelPlaced(bound, "The Prisoner lies bound near the Adversary.", self.rule))

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        if bearer.id != PRISONER.id:
            return None
        return "bound" if bearer.inert else None if action in _ALLOWED else "no fighter"

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.action is Action.FLEE and bearer.id == PRISONER.id and counter(table, AIDED):
            yield Modifier(ModifierEffect.ADVANTAGE, "Aided", self.rule)

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterator[Consequence]:
        if bearer.id == PRISONER.id and counter(table, AIDED):
            yield CounterSet(bearer.side, AIDED, 0)

    def after_death(self, table: Table, bearer: Model, harm: Harm) -> Iterator[Consequence]:
        if bearer.id == PRISONER.id:
            yield GoalNoted("With the Prisoner dead, the Objective fails.", self.rule, good=False)

    def badge(self, table: Table, model: Model) -> str | None:
        return ("shackles" if model.inert else "escape") if model.id == PRISONER.id else None

    def is_met(self, table: Table) -> bool:
        prisoner = prisoner_in(table)
        return prisoner is not None and prisoner.whereabouts is Whereabouts.GONE

    def is_lost(self, table: Table) -> bool:
        prisoner = prisoner_in(table)
        return not prisoner.alive if prisoner else bool(table.clock.round)

    def steps(self, table: Table) -> tuple[int, int]:
        return is_freed(table) + self.is_met(table), 2

    def next_step(self, table: Table) -> str:
        if is_freed(table):
            return f"Take the Prisoner to {exit_name(table)}, and have it Flee before the Pack"
        return f"Aid the Prisoner from within {AidPrisoner.rng}”, to free it"

    def awards(self, table: Table) -> Iterator[Award]:
        yield Award("The Prisoner freed", plus=2, count=int(is_freed(table)))
        yield Award("The Prisoner away", 10) if self.is_met(table) else penalty("The Prisoner lost")

    def objective_job(self, table: Table, model: Model) -> Job | None:
        prisoner = prisoner_in(table)
        if model.id == PRISONER.id:
            return LeaveJob("the Objective is met when the Prisoner Flees")
        if not prisoner or is_freed(table):
            return None

        def rescue(rescuer: Model) -> MoveJob:
            order = Rescue(rescuer.id, PRISONER.id)
            return MoveJob(prisoner.base, "an Aid frees the Prisoner", AidPrisoner.rng, order)

        pack = (each for each in pack_of(table) if each.on_table)
        quickest = min(pack, key=lambda each: ticks_to_do(table, each, rescue(each)), default=model)
        return rescue(model) if quickest.id == model.id else None
