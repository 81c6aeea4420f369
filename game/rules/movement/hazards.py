"""Entering Dangerous ground (T3), and an Area's hazard, trap or portal (T8)."""

from collections.abc import Iterator
from math import dist

from game import geometry
from game.geometry import Circle, Kind, Path, Piece, Point
from game.model.events import AreaEntered, AreaPlaced, Claimed, DangerMet
from game.model.model_state import Model
from game.model.table_state import Area, Table
from game.model.terms import Action, Condition, Gait, ModelId, Role, Skill
from game.rules.checks import attempt
from game.rules.combat.wounds import GainCondition, ResistCondition
from game.rules.engine.hooks import (
    PathWarning,
    Stop,
    TableRule,
    declare_target,
    forbidden,
)
from game.rules.engine.tasks import Play, Task
from game.rules.movement.forced import spots_round
from game.rules.movement.placement import first_legal_spot
from game.rules.movement.travel import Travel
from game.rules.queries.odds import skill_check
from game.rules.queries.paths import area_entries, dangerous_entries, merged_areas, mover_among
from game.rules.queries.powers import caught_in


class DangerousGround(TableRule, name="dangerous-ground"):
    """The table rule that stops a move for a Check at each Dangerous piece (T3)."""

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        for inches, piece in _entries(table, bearer, path, gait):
            for task in danger_checks(table, bearer, piece):
                yield Stop(inches, task.mark, task)


def danger_checks(table: Table, model: Model, piece: Piece) -> Iterator["DangerCheck"]:
    """The Check for entering a Dangerous piece, if it calls for one: once per piece per Turn.

    F6: Areas of one kind that overlap count as one piece.
    """
    if model.role in (Role.ADVERSARY, Role.ANIMAL) or forbidden(table, model, Action.MOVE):
        return
    if area := next((each for each in table.areas if each.piece == piece), None):
        which = f"{area.name}/{table.joined_areas(area)[0].circle.centre}"
    else:
        which = str(table.terrain.pieces.index(piece))
    if (mark := f"danger/{model.id}/{which}") not in table.spent:
        yield DangerCheck(model.id, piece.name, mark)


def _entries(table: Table, model: Model, path: Path, gait: Gait) -> list[tuple[float, Piece]]:
    if gait is not Gait.PLACED:
        return dangerous_entries(table, model, path)
    before, after = (table.ground.pieces_under(Circle(path[n], model.radius)) for n in (0, -1))
    return [
        (geometry.length(path), p) for p in after if Kind.DANGEROUS in p.kinds and p not in before
    ]


class DangerCheck(Task, frozen=True, tag="keep_footing"):
    """Rolls Athletics for entering Dangerous ground. A failure is Knocked Down."""

    model: ModelId
    piece: str
    mark: str

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if not model.on_table or forbidden(play.table, model, Action.MOVE):
            return
        play.do(DangerMet(model.id, self.piece, self.mark))
        if not attempt(play, skill_check(play.table, model, Skill.ATHLETICS), "stay upright"):
            play.do(GainCondition(model.id, Condition.KNOCKED_DOWN))


_BESIDE_PORTAL = (0.05, 0.5, 1.0)


class AreaRules(TableRule, name="areas"):
    """The table rule for Areas: their shelter, and the stops for entering them (T8)."""

    def shelter(self, table: Table, bearer: Model) -> int:
        """F6: overlapping Areas of one kind do not add up."""
        if not (table.areas and bearer.is_foe):
            return 0
        around = (area for area in table.areas if geometry.overlapping(bearer.base, area.circle))
        return sum({area.name: area.shelter for area in around}.values())

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        for inches, area in area_entries(table, bearer, path, gait):
            key = f"area/{bearer.id}/{area.name}/{merged_areas(table, area)[0].circle.centre}"
            yield Stop(inches, key, EnterArea(bearer.id, area))

    def path_warnings(
        self, table: Table, bearer: Model, path: Path, route: Path
    ) -> Iterator[PathWarning]:
        for inches, area in area_entries(table, bearer, route):
            verb = "Springs" if area.trap else "The move ends in" if area.leads_to else "Enters"
            words = f"{verb} the {area.name}"
            yield PathWarning(words, words, area, geometry.point_along(route, inches))


class LayAreas(Task, frozen=True, tag="lay_areas"):
    """Places Areas. Whoever one is placed on enters it, the nearest to its centre first."""

    areas: tuple[Area, ...]
    source: ModelId
    scattered_from: Point | None = None

    def run(self, play: Play) -> None:
        play.do(*(AreaPlaced(area, self.scattered_from) for area in self.areas))
        table, source = play.table, play.table.models[self.source]
        for area in self.areas:
            under = caught_in(table, area.circle)
            for model in sorted(under, key=lambda m: round(dist(m.at, area.circle.centre), 6)):
                underfoot = table.ground.pieces_under(model.base)
                if Kind.DANGEROUS in area.kinds and area.piece in underfoot:
                    play.do(*danger_checks(table, model, area.piece))
                if area.hazard:
                    declare_target(play, model, source)
                if area.hazard or area.leads_to:
                    play.do(EnterArea(model.id, area))


class EnterArea(Task, frozen=True, tag="enter_area"):
    """Applies an Area's hazard or portal to a Model that enters it."""

    model: ModelId
    area: Area

    def run(self, play: Play) -> None:
        model, area = play.table.models[self.model], self.area
        if not model.on_table or area not in play.table.areas:
            return
        if area.hazard:
            play.do(AreaEntered(model.id, area), ResistCondition(model.id, area.hazard))
        mark = f"portal/{model.id}"
        twin = None if mark in play.table.clock.claimed else area.leads_to
        if twin and (spot := _portal_exit(play.table, model, area.circle, twin)):
            play.do(Claimed(mark), AreaEntered(model.id, area))
            play.do(Travel({model.id: (model.at, spot)}, Gait.PLACED))


def _portal_exit(table: Table, model: Model, way_in: Circle, twin: Point) -> Point | None:
    """A spot within 1" of the other portal and on neither: its far side, if there is room."""
    others = [other.base for other in table.standing if other.id != model.id]
    placing = mover_among(table, model, [*others, way_in])
    rings = (Circle(twin, way_in.radius + apart) for apart in _BESIDE_PORTAL)
    spots = (
        s for ring in rings for s in spots_round(ring, model, geometry.bearing(way_in.centre, twin))
    )
    return first_legal_spot(table, model, placing, spots)
