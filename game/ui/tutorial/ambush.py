"""The ambush that the First Hunt teaches: who drives the herd, who waits for it, and where."""

from itertools import product
from math import dist
from typing import NamedTuple

from game.geometry import Point, ahead
from game.model.model_state import Model
from game.model.stalking import BOLT_SPEEDS, CompassPoint
from game.model.table_state import Table
from game.model.terms import ModelId
from game.rules.preview.moves import standing_at
from game.rules.queries.attack_plan import readied_means
from game.rules.queries.herds import herd_speed, herds_of, middle_of
from game.rules.queries.line_of_sight import can_hide_here
from game.rules.queries.paths import mover
from game.rules.queries.stalking import notices

_DRIVE_FROM = 8
"""The inches downwind of the herd's middle at which the driver's place is looked for."""
_SEARCH_RADIUS = 5
"""The most inches by which a hiding place may miss the ideal one."""
_NEAR_ENOUGH = 2
"""A hunter within so many inches of its hiding place may Hide where it stands."""
_CLICK_ERROR = 0.4
"""A hiding place still serves if the click misses it by so many inches."""


class AmbushPlan(NamedTuple):
    """A plan to shoot at a Calm herd from downwind, so that it bolts onto a second hunter."""

    animals: list[Model]
    driver: Model
    catcher: Model | None
    ideal_places: dict[ModelId, Point]

    def hiding_place(self, table: Table, model: Model) -> Point | None:
        """Returns the spot nearest a hunter's ideal place where it could Hide unnoticed."""
        x, y = ideal = self.ideal_places[model.id]
        steps = range(-_SEARCH_RADIUS, _SEARCH_RADIUS + 1)
        spots = [(round(x) + right, round(y) + down) for right, down in product(steps, steps)]
        moving = mover(table, model)
        for spot in sorted(spots, key=lambda each: dist(each, ideal)):
            around = (ahead(spot, point.heading, _CLICK_ERROR) for point in CompassPoint)
            if all(moving.fits(at) and self._hides(table, model, at) for at in around):
                return spot
        return None

    def is_in_place(self, table: Table, model: Model) -> bool:
        """Whether a hunter could Hide where it stands, near enough to play its part."""
        place = self.hiding_place(table, model)
        is_near = place is not None and dist(model.at, place) <= _NEAR_ENOUGH
        return is_near and self._hides(table, model, model.at)

    def _hides(self, table: Table, model: Model, at: Point) -> bool:
        table, model = standing_at(table, model, at)
        return can_hide_here(table, model) and not notices(table, self.animals, model)


def plan_ambush(table: Table) -> AmbushPlan | None:
    """Returns the ambush of the first Calm herd, if there is a wind and a hunter who shoots."""
    hunters = [each for each in table.standing if each.is_character]
    archers = [each for each in hunters if any(m.strike.shooting for m in readied_means(each))]
    calm = [animals for animals in herds_of(table).values() if not animals[0].is_alert]
    if not (table.wind and archers and calm):
        return None
    animals, driver = calm[0], archers[0]
    catcher = next((each for each in hunters if each.id != driver.id), None)
    middle, bolt = middle_of(animals), BOLT_SPEEDS * herd_speed(table, animals)
    places = {driver.id: ahead(middle, table.wind.heading, _DRIVE_FROM)}
    if catcher:
        places[catcher.id] = ahead(middle, table.wind.opposite.heading, bolt)
    return AmbushPlan(animals, driver, catcher, places)
