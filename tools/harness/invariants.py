"""The invariants that must hold whenever a table waits for a player.

Terrain is measured with shapely, so that a fault in `game.geometry` cannot hide itself.
"""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np
import shapely

from game.geometry import Circle, Kind, Line, Piece, Shape, Terrain
from game.model.commands import AddCarcass, Command, RemoveCarcass
from game.model.model_state import Model
from game.model.profiles import Gear, Weapon
from game.model.setup import HANDS
from game.model.stalking import CHARACTER_LOAD, PACK_ANIMAL_LOAD
from game.model.table_state import Table
from game.model.terms import ModelId, Role
from game.rules.engine.hooks import table_rules
from game.rules.engine.tasks import Task
from game.rules.foes.decision_trees import SyncBandClock
from game.rules.foes.hit_locations import StrikeLocations
from game.rules.movement.travel import Travel
from game.rules.queries.adversaries import part_wounds_left

_TOLERANCE = 0.001 + 1e-6
"""T2, and a little for rounding."""


class InvariantError(Exception):
    """An invariant does not hold."""


def require(truth: bool, otherwise: str) -> None:
    if not truth:
        raise InvariantError(otherwise)


class Invariants:
    """Checks one game's tables, skipping Models that are unchanged since they last passed."""

    def __init__(self, terrain: Terrain) -> None:
        self._solids = [piece for piece in terrain.pieces if Kind.IMPASSABLE in piece.kinds]
        self._cores = np.array([_core(piece.shape) for piece in self._solids], dtype=object)
        self._margins = np.array([_margin(piece.shape) for piece in self._solids])
        self._checked: dict[ModelId, Model] = {}
        self._ruled_carcasses = 0

    def note(self, command: Command) -> None:
        """Counts the carcasses that the referee adds and removes (J1)."""
        self._ruled_carcasses += isinstance(command, AddCarcass)
        self._ruled_carcasses -= isinstance(command, RemoveCarcass)

    def violations(self, table: Table, stack: Sequence[Task] = ()) -> Iterator[str]:
        """Yields each violation. The stack says what is only half done."""
        passing = {id for task in stack if isinstance(task, Travel) for id in task.paths}
        assigning_wounds = any(isinstance(task, StrikeLocations) for task in stack)
        for model in table.models.values():
            if self._checked.get(model.id) is not model:
                found = [*_equipment(model), *_held_harm(table, model), *_overload(table, model)]
                found += () if assigning_wounds else _wounds(table, model)
                found += self._misplaced(table, model, passing) if model.on_table else ()
                yield from found
                if not (found or assigning_wounds or model.held_wounds or model.id in passing):
                    self._checked[model.id] = model
        yield from _ambushes(table, passing)
        yield from _markers(table)
        yield from _herd_states(table)
        yield from () if any(isinstance(each, SyncBandClock) for each in stack) else _clocks(table)
        yield from () if assigning_wounds else _lost_carcasses(table, self._ruled_carcasses)

    def _misplaced(self, table: Table, model: Model, passing: set[ModelId]) -> Iterator[str]:
        (x, y), room = model.at, model.radius - _TOLERANCE
        if min(x, y, table.terrain.width - x, table.terrain.height - y) < room:
            yield f"{model.id} is off the table, at {model.at}"
        apart = shapely.distance(self._cores, shapely.Point(model.at))
        overlapped = [self._solids[n] for n in np.flatnonzero(apart < self._margins + room)]
        under = [self._solids[n] for n in np.flatnonzero(apart <= self._margins + _TOLERANCE)]
        for piece in overlapped:
            if piece.height is None:
                yield f"{model.id} is inside {piece.name}, at {model.at}"
        if model.id not in passing and not _has_footing(overlapped, under):
            yield f"{model.id} has no footing at {model.at}"
        for other in table.standing:
            overlaps = other is not model and dist(model.at, other.at) < room + other.radius
            if overlaps and not (_passes(model, other, passing) or _passes(other, model, passing)):
                yield f"{model.id} at {model.at} overlaps {other.id} at {other.at}"


def _has_footing(overlapped: Sequence[Piece], under: Sequence[Piece]) -> bool:
    """E2, E4: whether a base's centre is over the tallest solid it overlaps, and not in a gap."""
    top = max((each.height for each in overlapped if each.height is not None), default=None)
    tops = [each.height for each in under if not isinstance(each.shape, Line)]
    return top is None or (top > 0 and top in tops)


def _core(shape: Shape) -> shapely.Geometry:
    """Returns the geometry that, grown by `_margin`, is the shape. This keeps circles exact."""
    if isinstance(shape, Circle):
        return shapely.Point(shape.centre)
    if isinstance(shape, Line):
        return shapely.LineString(shape.points)
    return shapely.Polygon(shape.points, shape.holes)


def _margin(shape: Shape) -> float:
    return shape.radius if isinstance(shape, Circle) else 0


def _passes(mover: Model, other: Model, passing: set[ModelId]) -> bool:
    """Whether a paused mover may overlap: a Friend, or if an animal, a crew Model (T6, H13)."""
    return mover.id in passing and (mover.side == other.side or (mover.is_animal and other.is_crew))


def _wounds(table: Table, model: Model) -> Iterator[str]:
    """Checks Wounds and Hit Locations (C2, F5)."""
    left = part_wounds_left(model) if model.part else model.wounds_left
    if not 0 <= model.wounds_left <= model.full_wounds or model.alive != (left > 0):
        yield f"{model.id} has {left} Wounds, and its place is “{model.whereabouts}”"
    struck = zip(model.damage, model.profile.locations, strict=True)
    if model.damage and (
        sum(model.damage) != model.lost or not all(0 <= n <= each.wounds for n, each in struck)
    ):
        yield f"{model.id} has lost {model.lost} Wounds, and its Hit Locations {model.damage}"
    for mate in table.band(model):
        for shared in ("lost", "damage", "action_cards", "next_card", "location_cards"):
            if mate.alive and model.alive and getattr(mate, shared) != getattr(model, shared):
                yield f"{model.id} and {mate.id} are one band, and differ in “{shared}”"


def _clocks(table: Table) -> Iterator[str]:
    """Checks that a band has one clock between its Turns."""
    dues: dict[ModelId, int] = {}
    for model in table.standing:
        if model.band and dues.setdefault(model.band, model.due) != model.due:
            yield f"{model.id} is out of step with its band"


def _equipment(model: Model) -> Iterator[str]:
    """Checks Ammo, hands, Rituals and carcasses carried (C3, C7, A14, H15)."""
    carried: list[tuple[Weapon | Gear, int, bool]] = []
    carried += ((each.weapon, each.ammo or 0, each.readied) for each in model.items)
    carried += ((each.gear, each.ammo, each.readied) for each in model.gear)
    for thing, ammo, _ in carried:
        if not 0 <= ammo <= (thing.ammo or 0):
            yield f"{model.id} has {ammo} Ammo for its {thing.name}"
    if (hands := sum(thing.hands for thing, _, readied in carried if readied)) > HANDS:
        yield f"{model.id} is using {hands} hands"
    if len(set(model.cast)) < len(model.cast):
        yield f"{model.id} has cast a Ritual twice"
    if model.load < 0 or (model.load and not model.alive):
        yield f"{model.id} carries {model.load} carcasses, and its place is “{model.whereabouts}”"


def _overload(table: Table, model: Model) -> Iterator[str]:
    """Checks a load against its limit (V8)."""
    most = PACK_ANIMAL_LOAD if model.role is Role.PACK_ANIMAL else CHARACTER_LOAD
    if "heavy-loads" in (*table.scenario.rules, *table.options) and model.load > most:
        yield f"{model.id} carries {model.load} carcasses, over its limit of {most}"


def _herd_states(table: Table) -> Iterator[str]:
    """Checks that a herd's animals are all Calm or all Alert, and only if herds are wary (V3)."""
    wary = "wary-herds" in (*table.scenario.rules, *table.options)
    states: dict[int | None, tuple[int | None, ModelId | None]] = {None: (None, None)}
    for model in table.standing:
        state = model.alert_since, model.attacked_by
        if states.setdefault(model.herd if wary else None, state) != state:
            yield f"{model.id} is Alert or attacked, and out of step with its herd or the rules"
    has_scent = all(rule.carries_scent for rule in table_rules(table))
    if bool(wary and has_scent and table.scenario.herds_in_play) != bool(table.wind):
        yield "there is a wind with no wary herds to smell it, or the reverse"


def _held_harm(table: Table, model: Model) -> Iterator[str]:
    """Checks that harm is deferred only by a rule, and never past the game's end (W7)."""
    if model.held_wounds or model.held_conditions:
        deferred = any(rule.defers_harm for rule in table_rules(table))
        if table.outcome or not deferred or not model.alive:
            yield f"{model.id} has harm held over that will never be assessed"


def _ambushes(table: Table, passing: set[ModelId]) -> Iterator[str]:
    """Checks the Snap Shots that are waiting (M8)."""
    shooters = [each.shooter for each in table.ambushes]
    for each in table.ambushes:
        if each.mover not in passing:
            yield f"{each.shooter} lies in wait for {each.mover}, who is not moving"
        if shooters.count(each.shooter) > 1:
            yield f"{each.shooter} has two Snap Shots waiting"


def _markers(table: Table) -> Iterator[str]:
    """Checks that the dead carry no marker, and that the rest lie on the table (B11)."""
    for marker in table.markers.values():
        x, y = marker.circle.centre
        if marker.bearer and not table.models[marker.bearer].alive:
            yield f"{marker.bearer} is dead, and carries {marker.name}"
        if min(x, y, table.terrain.width - x, table.terrain.height - y) < 0:
            yield f"{marker.name} is off the table"


def _lost_carcasses(table: Table, ruled: int) -> Iterator[str]:
    """Checks that every carcass is accounted for (H15, H25)."""
    models = table.models.values()
    dead = [model for model in models if not model.alive]
    adversaries = (each for each in dead if each.role is Role.ADVERSARY)
    slain = {
        each.band or each.id for each in adversaries if not any(m.alive for m in table.band(each))
    }
    made = sum(each.is_animal for each in dead) + len(slain) * table.scenario.adversary_carcasses
    found = len(table.carcasses) + sum(model.load for model in models)
    found += sum(crew.banked for crew in table.crews.values())
    if found != made + ruled:
        yield f"the dead left {made + ruled} carcasses, and there are {found}"
