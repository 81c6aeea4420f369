"""An Adversary's Hit Locations (F5)."""

from collections.abc import Iterator, Sequence

from game.model.cards import LOCATION_PILE, Card
from game.model.checks import Check, Modifier, Sway
from game.model.commands import Command, ShiftLocations
from game.model.decisions import PickShift
from game.model.errors import IllegalCommandError
from game.model.events import LocationCardsTurned, LocationEmptied, LocationsStruck
from game.model.models import Model
from game.model.profiles import Location
from game.model.table import Table
from game.model.terms import ModelId, Stat
from game.rules.combat.blow import Blow
from game.rules.combat.effects import Affect
from game.rules.combat.sweeps import in_sweep
from game.rules.combat.wounds import Die
from game.rules.foes.deck import turn_cards
from game.rules.frames import Consequence, Frame, Play
from game.rules.hooks import Harm, TableRule

MOST_SHIFT = 2


class HitLocations(TableRule, name="hit-locations"):
    def stat_change(self, bearer: Model, stat: Stat) -> int:
        ruins = bearer.damage and bearer.emptied
        return sum(each.stats.get(stat, 0) for each in ruins) if ruins else 0

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.is_attack:
            for location in bearer.emptied:
                if location.hampers:
                    yield Modifier(Sway.DISADVANTAGE, f"Ruined {location.name}", "F5")

    def after_wounds(self, table: Table, bearer: Model, harm: Harm) -> Iterator[Consequence]:
        if bearer.profile.locations:
            yield TurnLocations(bearer.id, harm)


def struck(adversary: Model, cards: Sequence[Card], shift: int = 0) -> tuple[int, ...]:
    """The location that each card's Wound comes off. An empty one passes it up, and round."""
    locations, damage = adversary.profile.locations, list(adversary.damage)
    places = []
    for card in cards:
        rank = min(max(int(card.rank) + shift, 2), 10)
        named = next(place for place, each in enumerate(locations) if rank <= each.highest)
        upward = (*range(named, len(locations)), *range(named))
        place = next((each for each in upward if damage[each] < locations[each].wounds), None)
        if place is not None:
            damage[place] += 1
            places.append(place)
    return tuple(places)


class TurnLocations(Frame, frozen=True, tag="turn_locations"):
    model: ModelId
    harm: Harm

    def run(self, play: Play) -> None:
        turned = play.table.models[self.model].location_cards
        cards = turn_cards(play.dice, LOCATION_PILE, turned, self.harm.wounds)
        play.do(LocationCardsTurned(self.model, cards))
        play.do(StrikeLocations(self.model, cards, self.harm))


class StrikeLocations(Frame, frozen=True, tag="strike_locations"):
    """A5: whoever aimed sees the cards, then shifts them all by the same amount."""

    model: ModelId
    cards: tuple[Card, ...]
    harm: Harm

    def decision(self, table: Table) -> PickShift | None:
        if self.harm.aimed and self.harm.by and table.models[self.model].wounds_left:
            return PickShift(table.models[self.harm.by].side, self.model, self.cards, MOST_SHIFT)
        return None

    def run(self, play: Play) -> None:
        self._strike(play, 0)

    def answer(self, play: Play, command: Command) -> None:
        if not isinstance(command, ShiftLocations) or abs(command.by) > MOST_SHIFT:
            raise IllegalCommandError(f"Shift the Hit Locations by up to {MOST_SHIFT} either way.")
        self._strike(play, command.by)

    def _strike(self, play: Play, shift: int) -> None:
        before = play.table.models[self.model]
        play.do(LocationsStruck(self.model, struck(before, self.cards, shift), shift))
        after = play.table.models[self.model]
        for place, location in enumerate(after.profile.locations):
            if before.damage[place] < location.wounds <= after.damage[place]:
                play.do(LocationEmptied(self.model, place))
                _give_way(play, after, location)
        for each in play.table.band(after):
            if each.part and not share_left(each):
                play.do(Die(each.id, self.harm))


def share_left(model: Model) -> int:
    """The Wounds left in the locations that belong to one Model of a band."""
    own = zip(model.profile.locations, model.damage, strict=True)
    return sum(location.wounds - lost for location, lost in own if location.part == model.part)


def full_share(model: Model) -> int:
    """The Wounds that those locations hold when they are whole."""
    return sum(each.wounds for each in model.profile.locations if each.part == model.part)


def _give_way(play: Play, adversary: Model, location: Location) -> None:
    id = adversary.id
    play.do(*(Affect(effect, location.name, id, (id,)) for effect in location.effects))
    if burst := location.burst:
        play.do(
            *(
                Blow(id, each.id, burst, unbidden=True)
                for each in in_sweep(play.table, adversary, burst)
            )
        )
