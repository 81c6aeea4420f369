"""What wary herds notice, and where they bolt (V2-V5). The wind is the table's `wind`."""

from collections.abc import Iterator, Sequence
from math import degrees, dist, remainder
from typing import NamedTuple

from game.geometry import Point, ahead, at_most, bearing
from game.model.events import HerdAlerted
from game.model.model_state import Model
from game.model.stalking import (
    BOLT_RANGE,
    BOLT_SPEEDS,
    NOISE_RANGE,
    SCENT_ANGLE,
    SCENT_RANGE,
    SIGHT_RANGE,
    SIGHT_RANGE_IN_COVER,
    Alarm,
)
from game.model.table_state import Table
from game.model.terms import Condition
from game.rules.engine.hooks import table_rules
from game.rules.queries.herds import (
    HerdCourse,
    herd_course,
    herd_speed,
    herds_of,
    humans,
    middle_of,
    reaches_edge,
    runs_into,
)
from game.rules.queries.line_of_sight import cover, sees
from game.rules.queries.sides import distance, within


def herds_are_wary(table: Table) -> bool:
    """Whether herds notice and bolt in this game. The other queries here assume that they do."""
    return any(rule.makes_herds_wary for rule in table_rules(table))


def carries_scent(table: Table) -> bool:
    """Whether a wind can carry scent in this game: always, except in a gale (L4)."""
    return all(rule.carries_scent for rule in table_rules(table))


def smells(table: Table, animal: Model, model: Model) -> bool:
    """V2: whether the animal is near enough to the Model, and downwind of it."""
    if table.wind is None or not at_most(distance(table, animal, model), SCENT_RANGE):
        return False
    aside = remainder(degrees(bearing(model.at, animal.at) - table.wind.heading), 360)
    return round(abs(aside), 6) <= SCENT_ANGLE


def spots(table: Table, animal: Model, model: Model) -> bool:
    """V2: whether the animal sees the Model near enough to notice it."""
    apart = distance(table, animal, model)
    if Condition.HIDDEN in model.conditions or not at_most(apart, SIGHT_RANGE):
        return False
    if not at_most(apart, SIGHT_RANGE_IN_COVER) and cover(table, animal, model):
        return False
    return sees(table, animal, model)


def notices(table: Table, animals: Sequence[Model], model: Model) -> Alarm | None:
    """V2: how a herd notices a Model, if it does. The Model may be a copy that stands elsewhere."""
    if any(smells(table, animal, model) for animal in animals):
        return Alarm.SCENT
    return Alarm.SIGHT if any(spots(table, animal, model) for animal in animals) else None


def nearest_noticed(
    table: Table, animals: Sequence[Model], inches: float = max(SIGHT_RANGE, SCENT_RANGE)
) -> tuple[Model, Alarm] | None:
    """Returns the nearest crew Model that a herd notices within so many inches, and how."""
    crews = (each for each in table.standing if each.is_crew)
    gaps = [
        (round(min(distance(table, each, animal) for animal in animals), 6), each) for each in crews
    ]
    for apart, model in sorted(gaps, key=lambda each: each[0]):
        if at_most(apart, inches) and (alarm := notices(table, animals, model)):
            return model, alarm
    return None


def alerts_by_move(table: Table, model: Model) -> Iterator[HerdAlerted]:
    """V2, V3: yields an alert for each Calm herd that notices a Model where it has stopped."""
    for herd, animals in herds_of(table).items():
        if not animals[0].is_alert and (alarm := notices(table, animals, model)):
            yield HerdAlerted(herd, model.id, alarm)


def alerts_by_noise(table: Table, attacker: Model) -> Iterator[HerdAlerted]:
    """V4: yields an alert for each Calm herd that hears a Model's loud attack."""
    for herd, animals in herds_of(table).items():
        if not animals[0].is_alert and within(table, NOISE_RANGE, attacker, animals):
            yield HerdAlerted(herd, attacker.id, Alarm.NOISE)


def alert_at_tick_end(table: Table, herd: int) -> HerdAlerted | None:
    """V2-V4: the alert of a Calm herd that was attacked in this Tick, or notices somebody now."""
    animals = table.herd(herd)
    if not animals or animals[0].is_alert:
        return None
    if attacker := animals[0].attacked_by:
        return HerdAlerted(herd, attacker, Alarm.ATTACK)
    noticed = nearest_noticed(table, animals)
    return HerdAlerted(herd, noticed[0].id, noticed[1]) if noticed else None


def began_tick_alert(table: Table, animal: Model) -> bool:
    return animal.alert_since is not None and animal.alert_since < table.clock.now


def bolts_from(table: Table, herd: int) -> Model | None:
    """V3-V5: the Model from which a herd would bolt if the Tick ended now."""
    animals = table.herd(herd)
    if animals and (attacker := animals[0].attacked_by):
        return table.models[attacker]
    if not animals or not began_tick_alert(table, animals[0]):
        return None
    noticed = nearest_noticed(table, animals, BOLT_RANGE)
    return noticed[0] if noticed else None


class Bolt(NamedTuple):
    """A herd's bolt, if no trap, portal or Snap Shot stops it on the way."""

    herd: int
    animals: Sequence[Model]
    """As they stand before it."""
    away_from: Model
    allowance: float
    course: HerdCourse
    leaves: bool
    """Whether it reaches an edge, and so leaves the game (H14)."""

    @property
    def ends(self) -> list[Point]:
        """Where each animal stops."""
        return [ahead(each.at, self.course.heading, self.course.inches) for each in self.animals]

    @property
    def end(self) -> Point:
        """Where the middle of the herd stops."""
        return ahead(middle_of(self.animals), self.course.heading, self.course.inches)

    def tramples(self, table: Table) -> list[Model]:
        """H13: the Characters that it runs into."""
        runs = [(a, end) for a, end in zip(self.animals, self.ends, strict=True) if dist(a.at, end)]
        return [
            human
            for human in humans(table)
            if any(runs_into((a.at, end), a.radius, human.base) for a, end in runs)
        ]


def bolt_of(table: Table, herd: int, threat: Model) -> Bolt | None:
    """V5: a herd's bolt from a Model, which may be a copy that stands elsewhere.

    There is none while an animal is Knocked Down (H12).
    """
    animals = table.herd(herd)
    if not animals or any(Condition.KNOCKED_DOWN in each.conditions for each in animals):
        return None
    # Those killed in this Tick still count, so that the heading does not depend on the dice.
    attacked = [each for each in table.models.values() if each.herd == herd and each.attacked_by]
    heading = bearing(threat.at, middle_of(attacked or animals))
    allowance = BOLT_SPEEDS * herd_speed(table, animals)
    course = herd_course(table, animals, heading, allowance)
    leaves = reaches_edge(table, animals, course.heading, course.inches)
    return Bolt(herd, animals, threat, allowance, course, leaves)
