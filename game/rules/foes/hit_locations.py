"""An Adversary's Hit Locations (F5)."""

from collections.abc import Iterator, Sequence

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Command, ShiftLocations
from game.model.decisions import PickShift
from game.model.errors import IllegalCommandError
from game.model.events import LocationCardsTurned, LocationEmptied, LocationsStruck
from game.model.model_state import Model
from game.model.profiles import HitLocation
from game.model.table import Table
from game.model.terms import LOCATION_PILE, Card, ModelId, Stat
from game.rules.combat.attack_roll import RollAttack, sweep_targets
from game.rules.combat.effects import ApplyEffect
from game.rules.combat.wounds import KillModel
from game.rules.engine.hooks import Harm, TableRule
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.foes.card_piles import turn_cards

MOST_SHIFT = 2


class HitLocations(TableRule, name="hit-locations"):
    """The table rule that sends an Adversary's Wounds to its Hit Locations (F5)."""

    def stat_change(self, bearer: Model, stat: Stat) -> int:
        ruins = bearer.damage and bearer.emptied
        return sum(each.stats.get(stat, 0) for each in ruins) if ruins else 0

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.is_attack:
            for location in bearer.emptied:
                if location.hampers:
                    yield Modifier(ModifierEffect.DISADVANTAGE, f"Ruined {location.name}", "F5")

    def after_wounds(self, table: Table, bearer: Model, harm: Harm) -> Iterator[Consequence]:
        if bearer.profile.locations:
            yield TurnLocationCards(bearer.id, harm)


def struck_locations(adversary: Model, cards: Sequence[Card], shift: int = 0) -> tuple[int, ...]:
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


class TurnLocationCards(Task, frozen=True, tag="turn_locations"):
    """Turns a Hit Location card for each Wound lost."""

    model: ModelId
    harm: Harm

    def run(self, play: Play) -> None:
        turned = play.table.models[self.model].location_cards
        cards = turn_cards(play.dice, LOCATION_PILE, turned, self.harm.wounds)
        play.do(LocationCardsTurned(self.model, cards))
        play.do(StrikeLocations(self.model, cards, self.harm))


class StrikeLocations(Task, frozen=True, tag="strike_locations"):
    """Takes Wounds off the cards' locations. A5: whoever aimed first shifts them all alike."""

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
        play.do(LocationsStruck(self.model, struck_locations(before, self.cards, shift), shift))
        after = play.table.models[self.model]
        for place, location in enumerate(after.profile.locations):
            if before.damage[place] < location.wounds <= after.damage[place]:
                play.do(LocationEmptied(self.model, place))
                _apply_emptied_location(play, after, location)
        for each in play.table.band(after):
            if each.part and not part_wounds_left(each):
                play.do(KillModel(each.id, self.harm))


def part_wounds_left(model: Model) -> int:
    """The Wounds left in the locations that belong to one Model of a band."""
    own = zip(model.profile.locations, model.damage, strict=True)
    return sum(location.wounds - lost for location, lost in own if location.part == model.part)


def part_full_wounds(model: Model) -> int:
    """The Wounds that the locations of one Model of a band hold when they are whole."""
    return sum(each.wounds for each in model.profile.locations if each.part == model.part)


def _apply_emptied_location(play: Play, adversary: Model, location: HitLocation) -> None:
    id = adversary.id
    play.do(*(ApplyEffect(effect, location.name, id, (id,)) for effect in location.effects))
    if burst := location.burst:
        play.do(
            *(
                RollAttack(id, each.id, burst, unbidden=True)
                for each in sweep_targets(play.table, adversary, burst)
            )
        )
