"""What the referee may change, and why a ruling is refused (J1)."""

from collections.abc import Iterator
from itertools import chain, count
from math import isfinite
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Point, at_most
from game.model import commands
from game.model.model_state import FOES, HERDS, Model, Whereabouts
from game.model.profiles import PLAIN_TOKEN, Profile
from game.model.table_state import Table
from game.model.terms import CrewId, Role
from game.rules.queries.herds import COHESION_RANGE
from game.rules.queries.paths import mover_among, placer, spot_objection
from game.rules.queries.sides import nearest, within
from game.rules.queries.standings import goal_of

MOST_RU = 1000
"""The most that the referee can have given a crew in all, or taken from it."""
MOST_MODELS, MOST_IN_CREW, MOST_CARCASSES = 200, 8, 100
"""The referee adds none to a game, a crew or a table that has had, or has, so many."""
_OFF_THE_TABLE = "That is off the table."
_NO_CREW = "There is no such crew."


class AmmoSlot(NamedTuple):
    """A weapon or Special Gear that has Ammo."""

    slot: int
    is_gear: bool
    id: str
    name: str
    left: int
    full: int


def ammo_slots(model: Model) -> Iterator[AmmoSlot]:
    for slot, item in enumerate(model.items):
        if item.ammo is not None and (full := item.weapon.ammo):
            yield AmmoSlot(slot, False, item.weapon.id, item.weapon.name, item.ammo, full)
    for slot, each in enumerate(model.gear):
        yield AmmoSlot(slot, True, each.gear.id, each.gear.name, each.ammo, each.gear.ammo)


def ammo_slot(model: Model, ruling: commands.SetAmmo) -> AmmoSlot | None:
    wanted = ruling.slot, ruling.is_gear
    return next((each for each in ammo_slots(model) if (each.slot, each.is_gear) == wanted), None)


def addable_profiles(table: Table) -> dict[str, Profile]:
    """The scenario's animals and Minions, by id."""
    scenario = table.scenario
    brought = scenario.adversary.brings if scenario.adversary else ()
    minions = chain(table.minions, brought, scenario.objective_minions.values())
    profiles = chain(*scenario.herds_in_play, minions)
    return {each.id: each for each in profiles if not each.parts}


def has_carcasses(table: Table) -> bool:
    return "carcasses" in table.scenario.rules


def scores_ru(table: Table) -> bool:
    return not goal_of(table.scenario).co_operative


def newcomer(table: Table, ruling: commands.AddModel | commands.CopyModel) -> Model:
    """The Model that a ruling would add. It is due at once, and an animal joins a herd near it."""
    if isinstance(ruling, commands.CopyModel):
        original = table.models[ruling.model]
        profile, side, player = original.profile, original.side, original.player
    else:
        profile, player = addable_profiles(table)[ruling.profile], 1
        side = HERDS if profile.role is Role.ANIMAL else FOES
    alike = sum(side == HERDS or each.profile.id == profile.id for each in table.members(side))
    names = {each.name for each in table.models.values()}
    name = next(each for n in count(alike + 1) if (each := f"{profile.name} {n}") not in names)
    id = next(each for n in count(1) if (each := f"added-{n}") not in table.models)
    model = replace(
        Model.fresh(id, name, side, profile),
        whereabouts=Whereabouts.TABLE,
        at=ruling.at,
        due=max(table.clock.now, 1),
        player=player,
    )
    return _in_a_herd(table, model) if model.is_animal else model


def _in_a_herd(table: Table, animal: Model) -> Model:
    mate = nearest(table, animal, [each for each in table.standing if each.herd])
    if mate and within(table, COHESION_RANGE, animal, [mate]):
        return replace(
            animal, herd=mate.herd, alert_since=mate.alert_since, attacked_by=mate.attacked_by
        )
    return replace(animal, herd=1 + max((m.herd or 0 for m in table.models.values()), default=0))


def ruling_objection(table: Table, ruling: commands.Ruling) -> str | None:
    """Returns why a ruling is refused: play must be able to go on from the table."""
    match ruling:
        case commands.ModelRuling(id) if id not in table.models or not table.models[id].on_table:
            return "That Model is not on the table."
        case commands.ModelRuling(id):
            return _model_objection(table, table.models[id], ruling)
        case commands.AddModel(profile) if profile not in addable_profiles(table):
            return "This scenario has no such animal or Minion."
        case commands.AddModel():
            return _newcomer_objection(table, ruling)
        case commands.AddCarcass(at):
            return _carcass_objection(table, at)
        case commands.RemoveCarcass(token) if all(each.id != token for each in table.carcasses):
            return "There is no such carcass."
        case commands.ChangeRu(crew, ru):
            return _ru_objection(table, crew, ru)
        case commands.SetAggressor(crew, rival):
            return _aggressor_objection(table, crew, rival)
    return None


def _model_objection(table: Table, model: Model, ruling: commands.ModelRuling) -> str | None:
    full = model.full_wounds
    match ruling:
        case commands.MoveModel(_, at):
            if not all(map(isfinite, at)):
                return _OFF_THE_TABLE
            return spot_objection(table, model, at, placer(table, model))
        case commands.SetWounds(_, left) if not 0 <= left <= full or left == model.wounds_left:
            return f"Give {model.name} another number of Wounds, from 0 to {full}."
        case commands.SetCondition(_, condition, on) if on == (condition in model.conditions):
            return f"{model.name} is {'already' if on else 'not'} {condition.label}."
        case commands.SkipTurn() if model.is_animal:
            return "Animals take no Turns."
        case commands.SkipTurn() if model.inert:
            return f"{model.name} takes no Turns."
        case commands.SetAmmo():
            return _ammo_objection(table, model, ruling)
        case commands.RemoveModel():
            return _removal_objection(table, model)
        case commands.CopyModel():
            return copy_objection(table, model) or _newcomer_objection(table, ruling)
    return None


def _ammo_objection(table: Table, model: Model, ruling: commands.SetAmmo) -> str | None:
    if not (thing := ammo_slot(model, ruling)):
        return f"{model.name} carries no such thing with Ammo."
    if not thing.is_gear and thing.id in table.scenario.objective_weapons:
        return f"The Objective keeps count of the {thing.name}."
    if not 0 <= ruling.left <= thing.full or ruling.left == thing.left:
        return f"Give the {thing.name} another amount of Ammo, from 0 to {thing.full}."
    return None


def _goal_objection(table: Table, model: Model) -> str | None:
    """Returns why the goal needs a Model to be neither copied nor removed."""
    if model.role is Role.ADVERSARY or model.band:
        return f"The hunt depends on {model.name}. Set its Wounds instead."
    if model.inert or model.role is Role.CIVILIAN:
        return f"The Objective depends on {model.name}."
    if model.is_crew and table.scenario.objective:
        return "An Objective is judged on the Pack that set out."
    if model.role is Role.CAZADOR:
        return "A crew keeps the Cazador that it came with."
    return None


def copy_objection(table: Table, model: Model) -> str | None:
    """Returns why a Model cannot be copied, to any spot."""
    if reason := _goal_objection(table, model):
        return reason
    if model.is_crew and len(table.members(model.side)) >= MOST_IN_CREW:
        return f"The referee adds nobody to a crew that has had {MOST_IN_CREW} Models."
    return None


def _removal_objection(table: Table, model: Model) -> str | None:
    if reason := _goal_objection(table, model):
        return reason
    if model.held_wounds or model.held_conditions:
        return f"{model.name} has harm to suffer when this Tick ends."
    if table.carried_by(model.id):
        return f"{model.name} carries something that the goal needs."
    return None


def _newcomer_objection(table: Table, ruling: commands.AddModel | commands.CopyModel) -> str | None:
    if len(table.models) >= MOST_MODELS:
        return f"The referee adds nobody to a game that has had {MOST_MODELS} Models."
    if not all(map(isfinite, ruling.at)):
        return _OFF_THE_TABLE
    model = newcomer(table, ruling)
    if reason := spot_objection(table, model, model.at, placer(table, model)):
        return reason
    if model.is_animal and at_most(table.ground.edge_gap(model.base)[1], 0):
        return "No animal may touch an edge."
    return None


def _carcass_objection(table: Table, at: Point) -> str | None:
    if not has_carcasses(table):
        return "This scenario has no carcasses."
    if len(table.carcasses) >= MOST_CARCASSES:
        return f"The table has {MOST_CARCASSES} carcasses already."
    if not all(map(isfinite, at)):
        return _OFF_THE_TABLE
    carcass = Model.fresh("carcass", "A carcass", HERDS, PLAIN_TOKEN)
    return spot_objection(table, carcass, at, mover_among(table, carcass, ()))


def _ru_objection(table: Table, crew: CrewId, ru: int) -> str | None:
    if not scores_ru(table):
        return "This scenario is not played for RU."
    if crew not in table.crews:
        return _NO_CREW
    if abs(table.crews[crew].referee_ru + ru) > MOST_RU:
        return f"The referee can change a score by {MOST_RU} RU at most."
    return None if ru else "Choose how many RU to give or take away."


def _aggressor_objection(table: Table, id: CrewId, rival: CrewId | None) -> str | None:
    if not (crew := table.crews.get(id)):
        return _NO_CREW
    if rival is None:
        return None if crew.fights else f"{crew.name} is not an Aggressor."
    if rival == id or rival not in table.crews:
        return "A fight is with a rival crew."
    if rival in crew.fights:
        return f"{crew.name} has started a fight with {table.crews[rival].name} already."
    return None
