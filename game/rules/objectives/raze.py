"""The Razing: a barrel of powder must be set in the lair, and explode (B7)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.geometry import Circle, Path, at_most, gap
from game.model.checks import Check
from game.model.commands import PickUpMarker, ReadyMarker, UseMarker
from game.model.events import CounterSet, GoalNoted, MarkerRemoved, Switched
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Marker, Table
from game.model.terms import Action, Skill
from game.rules.actions.gear_and_rituals import UseGearProcedure
from game.rules.actions.procedure import ActionProcedure
from game.rules.actions.reload_switch import SwitchProcedure
from game.rules.combat.wounds import roll_hazard_attack
from game.rules.engine.hooks import PathWarning
from game.rules.engine.procedure import OrderPlace, Refusal
from game.rules.engine.tasks import Consequence, Play
from game.rules.objectives import base, markers
from game.rules.objectives.base import Objective, counter, crew_of
from game.rules.objectives.markers import carried, in_reach, of_look, placed, sentence
from game.rules.objectives.orders import (
    READIED,
    DropMarkerProcedure,
    MarkerProcedure,
    PickUpProcedure,
)
from game.rules.objectives.renown import Award, penalty
from game.rules.queries.odds import apply_modifiers, pass_chance
from game.rules.queries.stats import defence, speed
from game.rules.scenarios.goal import Job, KeepAwayJob, MoveJob

LAIR, BARREL = "the lair", "barrel"
SET, LIT, RAZED = "set", "lit", "razed"
"""States: a barrel is `set` in one Round, and `lit` in the next, at whose end it explodes."""
WITNESSED, FRIEND_HURT = "razed", "friend hurt"
MOST_BEARERS = 3
BLAST = AttackProfile(name="the blast", shooting=True, rng=5, pool=5)
_CLEAR = 0.5
"""How far beyond the blast a bot stands."""


def barrel_of(table: Table, model: Model) -> Marker | None:
    return next(iter(table.carried_by(model.id)), None)


def set_barrels(table: Table) -> list[Marker]:
    return [each for each in table.ground_markers if each.danger]


def loose_barrels(table: Table) -> list[Marker]:
    return [each for each in of_look(table.ground_markers, BARREL) if not each.danger]


def caught_by(table: Table, barrel: Marker) -> list[Model]:
    return [each for each in table.standing if in_reach(each, [barrel], barrel.danger)]


def blast_check(table: Table, target: Model) -> Check:
    """The blast's Attack on one Model. It needs no sight, and there is no Cover from it."""
    dt = defence(table, target, BLAST.skill)
    return apply_modifiers(table, Check("", BLAST.skill, BLAST.pool or 0, dt, target.id))


class ReadyBarrel(ActionProcedure[ReadyMarker]):
    """The Switch that Readies a barrel."""

    order = ReadyMarker
    action = Action.SWITCH
    rule = "B7"
    summary = "A Switch that takes the barrel in both hands, and stows all else."
    base_ticks = SwitchProcedure.base_ticks

    def __init__(self) -> None:
        self.title = "Ready Barrel"

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if not (barrel := barrel_of(table, model)):
            return Refusal("no barrel", f"{model.name} carries no barrel.")
        if barrel.state == READIED:
            return Refusal("is Readied", f"{model.name}’s barrel is Readied already.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[ReadyMarker]:
        return (ReadyMarker(model.id, each.name) for each in table.carried_by(model.id))

    def perform(self, play: Play, model: Model, order: ReadyMarker) -> None:
        barrel = replace(play.table.markers[order.marker], state=READIED)
        text = f"{model.name} takes {barrel.name} in both hands."
        play.do(Switched(model.id, ()), carried(barrel, model, text, self.rule))


class SetBarrel(MarkerProcedure[UseMarker]):
    """The Use Gear that sets a barrel in the lair."""

    order = UseMarker
    action = Action.USE_GEAR
    label = "Set Barrel"
    rule = "B7"
    skill = Skill.HUNT
    noun = "a Readied barrel"
    purpose = "set {}"
    summary = "Sets a barrel in the lair. At the next Round’s end it blasts everyone within 5”."
    base_ticks = UseGearProcedure.base_ticks

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        lair = table.markers.get(LAIR)
        if not (barrel := barrel_of(table, model)):
            return Refusal("no barrel", f"{model.name} carries no barrel.")
        if not lair or not in_reach(model, [lair], 0):
            return Refusal("not in the lair", f"{model.name} must be in the lair.")
        if barrel.state != READIED:
            cure = ReadyMarker(model.id, barrel.name)
            return Refusal("Ready it first", "The barrel must be Readied first.", cure)
        return None

    def choices(self, table: Table, model: Model) -> Iterator[UseMarker]:
        return (UseMarker(model.id, each.name) for each in table.carried_by(model.id))

    def places(self, table: Table, model: Model) -> Iterator[OrderPlace]:
        lair, barrel = table.markers.get(LAIR), barrel_of(table, model)
        if lair and barrel and lair.state != RAZED:
            yield OrderPlace(LAIR, lair.circle, 0, UseMarker(model.id, barrel.name))

    def succeed(self, play: Play, model: Model, marker: Marker) -> None:
        barrel = replace(markers.moved_to(marker, model.at), state=SET, danger=BLAST.rng)
        when = play.table.clock.round + 1
        text = f"{model.name} sets {barrel.name}. It explodes at the end of Round {when}."
        play.do(placed(barrel, text, self.rule))


class PickUpBarrel(PickUpProcedure):
    """Picks up a barrel that was dropped."""

    rule = "B7"
    look = BARREL
    noun = "a dropped barrel"
    summary = "Picks up a dropped barrel from within 1”."

    def markers(self, table: Table, model: Model) -> list[Marker]:
        return loose_barrels(table)

    def lack(self, table: Table, model: Model) -> Refusal | None:
        laden = barrel_of(table, model)
        return Refusal("has a barrel", f"{model.name} carries a barrel already.") if laden else None


class TheRazing(Objective):
    """The Objective of blowing up the lair."""

    id = "raze"
    picture = "markers/barrel-set"
    title = "The Razing"
    rule = "B7"
    summary = "Set a barrel of powder in the lair, get clear, and stay to see it explode."
    stakes = "d10 + 2 Renown, and −d5 if the blast wounds a Friend."
    success = "The lair was razed"
    failure = "The lair was not razed"
    orders = (SetBarrel(), ReadyBarrel(), PickUpBarrel(), DropMarkerProcedure())

    def place_markers(self, play: Play) -> None:
        lair = Marker(LAIR, markers.scattered_circle(play, 3), "lair")
        play.do(placed(lair, "The lair lies near the centre.", self.rule))
        for number, model in enumerate(base.best_at(play.table, Skill.HUNT)[:MOST_BEARERS], 1):
            barrel = Marker(f"barrel {number}", Circle(play.table.middle, 0.5), BARREL)
            play.do(carried(barrel, model, f"{model.name} carries a barrel.", self.rule))

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterator[Consequence]:
        """Stows a Readied barrel when its bearer Readies anything else."""
        barrel = barrel_of(table, bearer) if action is Action.SWITCH else None
        holds_more = any(m.readied for m in bearer.items) or any(m.readied for m in bearer.gear)
        if barrel and barrel.state == READIED and holds_more:
            yield carried(replace(barrel, state=""), bearer, "", self.rule)

    def path_warnings(
        self, table: Table, bearer: Model, path: Path, route: Path
    ) -> Iterator[PathWarning]:
        for barrel in set_barrels(table):
            end = Circle(route[-1], bearer.radius)
            if barrel.state == LIT and at_most(gap(end, barrel.circle), barrel.danger):
                blast = Circle(barrel.circle.centre, barrel.circle.radius + barrel.danger)
                text = f"It would end within the blast of {barrel.name}, due at this Round’s end"
                chance = pass_chance(blast_check(table, bearer))
                yield PathWarning("In the blast", text, blast, route[-1], hit_chance=chance)

    def end_round(self, play: Play) -> None:
        for barrel in set_barrels(play.table):
            if barrel.state == LIT:
                self._explode(play, barrel)
            else:
                text = sentence(f"{barrel.name} will explode at the end of the coming Round")
                play.do(placed(replace(barrel, state=LIT), text, self.rule))

    def _explode(self, play: Play, barrel: Marker) -> None:
        table, crew = play.table, crew_of(play.table)
        play.do(MarkerRemoved(barrel.name, sentence(f"{barrel.name} explodes"), self.rule))
        if (lair := table.markers.get(LAIR)) and lair.state != RAZED:
            play.do(placed(replace(lair, state=RAZED), "", self.rule))
        if not self.is_met(table) and any(each.on_table for each in base.pack_of(table)):
            play.do(CounterSet(crew, WITNESSED, 1))
            play.do(GoalNoted("The lair is razed!", self.rule, good=True))
        for target in caught_by(table, barrel):
            wounds = roll_hazard_attack(play, blast_check(table, target), BLAST, target, self.rule)
            if wounds and target.side == crew:
                play.do(CounterSet(crew, FRIEND_HURT, 1))

    def is_met(self, table: Table) -> bool:
        return bool(counter(table, WITNESSED))

    def is_lost(self, table: Table) -> bool:
        barrels = of_look(table.markers.values(), BARREL)
        able = base.characters(table) and any(markers.is_in_play(table, each) for each in barrels)
        return bool(table.markers) and not (self.is_met(table) or able or set_barrels(table))

    def steps(self, table: Table) -> tuple[int, int]:
        return 2 if self.is_met(table) else int(bool(set_barrels(table))), 2

    def next_step(self, table: Table) -> str:
        if burning := set_barrels(table):
            when = "this" if any(each.state == LIT for each in burning) else "the next"
            return f"Get over 5” from the barrel, but do not Flee: it explodes as {when} Round ends"
        if not any(barrel_of(table, each) for each in base.characters(table)):
            return "Pick up a dropped barrel"
        return "Carry a barrel into the lair, Ready it, and set it"

    def odds(self, table: Table) -> dict[str, float]:
        caught = (model for each in set_barrels(table) for model in caught_by(table, each))
        return {f"The blast hits {m.name}": pass_chance(blast_check(table, m)) for m in caught}

    def awards(self, table: Table) -> Iterator[Award]:
        yield Award("The lair razed", 10, 2, int(self.is_met(table)))
        yield penalty("A Friend caught in the blast", int(bool(counter(table, FRIEND_HURT))))

    def objective_job(self, table: Table, model: Model) -> Job | None:
        if burning := set_barrels(table):
            return self._keep_clear(burning[0])
        lair, crew = table.markers.get(LAIR), base.characters(table)
        if not lair or not (bearers := [each for each in crew if barrel_of(table, each)]):
            purpose = "the lair cannot be razed without a barrel"
            return base.marker_job(table, model, crew, loose_barrels(table), PickUpMarker, purpose)
        ready = [m for m in bearers if any(b.state == READIED for b in table.carried_by(m.id))]
        barrel = barrel_of(table, model)
        if not barrel or not base.marker_job(table, model, ready or bearers, [lair], UseMarker, ""):
            return None
        if ready:
            purpose = "a barrel set in the lair will raze it"
            return MoveJob(lair.circle, purpose, order=UseMarker(model.id, barrel.name))
        purpose = "the barrel must be Readied, then set in the lair"
        order = ReadyMarker(model.id, barrel.name)
        return MoveJob(lair.circle, purpose, speed(table, model) - _CLEAR, order)

    def _keep_clear(self, barrel: Marker) -> Job | None:
        """Fights on until the blast is near, and then keeps out of it."""
        if barrel.state == LIT:
            purpose = "the barrel explodes at this Round’s end"
            return KeepAwayJob(barrel.circle, purpose, barrel.danger + _CLEAR)
        return None
