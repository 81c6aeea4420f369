"""An Adversary's Hit Locations (F5)."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Command, ShiftLocations
from game.model.decisions import PickShift
from game.model.errors import IllegalCommandError
from game.model.events import LocationCardsTurned, LocationEmptied, LocationsStruck
from game.model.model_state import Model
from game.model.profiles import HitLocation
from game.model.table_state import Table
from game.model.terms import LOCATION_PILE, Card, ModelId, Stat
from game.rules.combat.apply_effects import ApplyEffect
from game.rules.combat.attack_roll import RollAttack, sweep_targets
from game.rules.combat.wounds import KillModel
from game.rules.engine.hooks import Harm, TableRule
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.foes.card_piles import turn_cards
from game.rules.queries.adversaries import part_wounds_left, struck_locations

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


def _apply_emptied_location(play: Play, adversary: Model, location: HitLocation) -> None:
    id = adversary.id
    play.do(*(ApplyEffect(effect, location.name, id, (id,)) for effect in location.effects))
    if burst := location.burst:
        for target in sweep_targets(play.table, adversary, burst):
            play.do(RollAttack(id, target.id, burst, unbidden=True))
