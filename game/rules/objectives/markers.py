"""An Objective's markers: placing them, carrying them, and the Foes that guard them (B11)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from game.geometry import Circle, Point, at_least, at_most, gap
from game.model.effects import FURTHEST_SCATTER
from game.model.events import MarkerCarried, MarkerPlaced, StepTaken
from game.model.model_state import Model, Whereabouts
from game.model.table_state import Marker, Table
from game.rules.engine.tasks import Play
from game.rules.foes.decision_trees import (
    GROUP_RANGE,
    FoeBehaviour,
    FollowUp,
    RepositionStep,
    move_foe,
)
from game.rules.movement.forced import scatter
from game.rules.movement.placement import nearest_legal_spot
from game.rules.queries.climbing import next_move
from game.rules.queries.offers import cannot_move
from game.rules.queries.paths import mover

REACH = 1.0
"""The inches within which a Model can act on a marker."""
WIDE_SCATTER = 10
_TRIES = 100


def reachable_spot(table: Table, point: Point) -> Point:
    """The nearest spot to a point at which the Pack's widest Character could stand."""
    characters = (each for each in table.models.values() if each.is_character)
    widest = replace(max(characters, key=lambda m: m.radius), whereabouts=Whereabouts.RESERVE)
    return nearest_legal_spot(replace(table, models={}), widest, point) or point


def scattered_circle(
    play: Play, across: float, die: int = FURTHEST_SCATTER, apart: float = 0
) -> Circle:
    """Scatters a marker from the centre, again until it is so far `apart` from the others."""
    others = [each.circle for each in play.table.ground_markers] if apart else []
    tried = []
    for _ in range(_TRIES):
        at = reachable_spot(play.table, scatter(play, play.table.middle, die))
        tried.append(Circle(at, across / 2))
        if all(at_least(gap(tried[-1], each), apart) for each in others):
            return tried[-1]
    return max(tried, key=lambda circle: min(gap(circle, each) for each in others))


def placed(marker: Marker, text: str, rule: str) -> MarkerPlaced:
    """The event that leaves a marker on the ground, as it is given."""
    name, circle = marker.name, marker.circle
    return MarkerPlaced(name, circle, text, rule, marker.look, marker.state, marker.danger)


def carried(marker: Marker, bearer: Model, text: str, rule: str) -> MarkerCarried:
    """The event that has a Model carry a marker, as it is given."""
    name, circle = marker.name, marker.circle
    return MarkerCarried(name, circle, bearer.id, text, rule, marker.look, marker.state)


def moved_to(marker: Marker, at: Point) -> Marker:
    return replace(marker, circle=Circle(at, marker.circle.radius))


def of_look(markers: Iterable[Marker], look: str) -> list[Marker]:
    return [each for each in markers if each.look == look]


def in_reach(model: Model, markers: Iterable[Marker], inches: float = REACH) -> list[Marker]:
    return [each for each in markers if at_most(gap(model.base, each.circle), inches)]


def nearest_marker(model: Model, markers: Iterable[Marker]) -> Marker | None:
    return min(markers, key=lambda each: round(gap(model.base, each.circle), 6), default=None)


def is_in_play(table: Table, marker: Marker) -> bool:
    """Whether a marker has not left the table with its bearer."""
    return marker.bearer is None or table.models[marker.bearer].whereabouts is not Whereabouts.GONE


def sentence(text: str) -> str:
    """Text that may begin with a marker's name, as a sentence."""
    return f"{text[0].upper()}{text[1:]}."


class GuardMarkersStep(RepositionStep):
    """Reposition, which takes a Foe to the nearest marker while any is on the ground."""

    def targets(self, table: Table, foe: Model, mind: FoeBehaviour) -> Sequence[Model]:
        """Returns the Foe itself for a yes that concerns a marker."""
        if not (markers := table.ground_markers):
            return super().targets(table, foe, mind)
        return () if in_reach(foe, markers, GROUP_RANGE) or cannot_move(table, foe) else (foe,)

    def take(self, play: Play, foe: Model, mind: FoeBehaviour, target: Model) -> None:
        if not (marker := nearest_marker(foe, play.table.ground_markers)):
            super().take(play, foe, mind, target)
            return
        pace = mind.pace(play.table, foe)
        moving = mover(play.table, foe).leaping(pace)
        route = moving.approach(foe.at, marker.circle, 0)
        path = (route or moving.nearest_to(foe.at, marker.circle)).path
        path = next_move(play.table, foe, moving, path, pace)
        play.do(StepTaken(foe.id, mind.tree, self.step, None, route is None, marker.name))
        move_foe(play, foe, mind, path)
        play.do(FollowUp(foe.id, mind))
