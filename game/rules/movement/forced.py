"""Forced movement: pushes, scatter and flight (T7, N9)."""

from collections.abc import Iterator
from math import cos, inf, pi, sin, sqrt

from game.geometry import Circle, Point, PushOutcome, ahead, at_most, bearing
from game.model.effects import FURTHEST_SCATTER
from game.model.events import TookFlight
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Gait, ModelId
from game.rules.engine.hooks import Hook, forbidden, hooks_of
from game.rules.engine.tasks import Play, Task
from game.rules.movement.falling import Fall
from game.rules.movement.placement import first_legal_spot
from game.rules.movement.travel import PlaceModel, Travel
from game.rules.queries.paths import mover, mover_among, placer
from game.rules.queries.stats import speed


def scatter(play: Play, origin: Point, die: int = FURTHEST_SCATTER) -> Point:
    """T7: d5 inches, or another die's, in a random direction, but not off the table."""
    inches = play.dice.d(die)
    x, y = ahead(origin, play.dice.heading(), inches)
    return min(max(x, 0), play.table.terrain.width), min(max(y, 0), play.table.terrain.height)


def spots_round(circle: Circle, model: Model, heading: float) -> Iterator[Point]:
    """Where a Model would touch a circle, starting on one side of it and working round."""
    for step in range(73):
        turn = (step + 1) // 2 * (-1) ** step * pi / 36
        yield ahead(circle.centre, heading + turn, circle.radius + model.radius)


class PlaceBeside(Task, frozen=True, tag="place_beside"):
    """T7: Places a Model in contact with a base, on the side it comes from if there is room."""

    model: ModelId
    base: Circle

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        spots = list(spots_round(self.base, model, bearing(self.base.centre, model.at)))
        if play.table.terrain.has_heights:  # E6: a spot on another level may not be in contact.
            height = play.table.ground.elevation
            spots.sort(key=lambda at: abs(height(Circle(at, model.radius)) - height(self.base)))
        spot = first_legal_spot(play.table, model, placer(play.table, model), spots)
        play.do(PlaceModel(model.id, spot or spots[0]))


class PushModel(Task, frozen=True, tag="shove"):
    """T7: a push. Those in the way go the same way, and when one can go no further, nor can any."""

    model: ModelId
    source: Point
    inches: float

    def run(self, play: Play) -> None:
        table, model = play.table, play.table.models[self.model]
        if not model.on_table:
            return
        heading = bearing(self.source, model.at)
        chain = _chain(table, model, heading, self.inches)
        inches = min(
            slack + mover_among(table, each, ()).push(each.at, heading, self.inches - slack).inches
            for each, slack in chain
        )
        for each, slack in reversed(chain):
            if not at_most(inches, slack):
                push = PushOutcome(inches - slack)
                if table.terrain.has_heights:
                    push = mover_among(table, each, ()).push(each.at, heading, push.inches)
                path = each.at, ahead(each.at, heading, push.inches)
                play.do(Travel({each.id: path}, Gait.PUSH))
                play.do(*(Fall(each.id, e.piece.top, e.piece.top + e.rise) for e in push.falls))


def _chain(table: Table, first: Model, heading: float, inches: float) -> list[tuple[Model, float]]:
    """Each Model that a push reaches, nearest first, with how far it goes before it does."""

    def along(model: Model) -> float:
        return model.at[0] * cos(heading) + model.at[1] * sin(heading)

    def across(model: Model) -> float:
        return model.at[1] * cos(heading) - model.at[0] * sin(heading)

    def room(behind: Model, before: Model) -> float:
        reach, aside = behind.radius + before.radius, abs(across(before) - across(behind))
        if at_most(reach, aside):
            return inf
        return max(0, along(before) - along(behind) - sqrt(reach**2 - aside**2))

    chain = [(first, 0.0)]
    for other in sorted((m for m in table.standing if along(m) > along(first)), key=along):
        slack = min(slack + room(each, other) for each, slack in chain)
        if slack < inches:
            chain.append((other, slack))
    return chain


class TakeFlight(Task, frozen=True, tag="take_flight"):
    """N9: moves a Model its full SPD from the source, free. An animal waits for its herd (H12)."""

    model: ModelId
    source: ModelId

    def run(self, play: Play) -> None:
        table, model = play.table, play.table.models[self.model]
        if not model.on_table or model.is_animal or forbidden(table, model, Action.MOVE):
            return
        play.do(TookFlight(model.id))
        for hook in hooks_of(table, model, Hook.before_flight):
            play.do(*hook.before_flight(play.table, model))
        threat = table.models[self.source].base
        path = mover(table, model).away(model.at, [threat], speed(table, model))
        play.do(Travel({model.id: path}, Gait.FLIGHT))
