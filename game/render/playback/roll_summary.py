"""The dice of an Attack or a Check, with the words that go with them."""

from msgspec import Struct

from game.model.checks import DiceRoll, Roll
from game.model.events import Attacked, Checked, MarkerAttacked
from game.model.table_state import Table
from game.records.text_format import count


class RollSummary(Struct, frozen=True):
    """A roll's dice, with its title and verdict."""

    title: str
    throw: DiceRoll
    roll: Roll
    verdict: str


def attack_roll(event: Attacked, table: Table) -> RollSummary:
    attacker, target = table.models[event.attacker], table.models[event.target]
    # A Foe's Shooting Attack may be a thrown rock.
    shoots = event.shooting and attacker.is_crew
    verb = "menaces" if event.terror else "shoots" if shoots else "attacks"
    title = f"{attacker.name} {verb} {target.name}"
    verdict = "Parried" if event.cancelled else _verdict(event.throw, "Miss")
    return RollSummary(title, event.throw, event.roll, verdict)


def check_roll(event: Checked, table: Table) -> RollSummary:
    title = f"{table.models[event.check.roller].name} rolls to {event.purpose}"
    return RollSummary(title, event.throw, event.check.roll, _verdict(event.throw, "Failed"))


def marker_attack_roll(event: MarkerAttacked, table: Table) -> RollSummary:
    title = f"{event.name} strikes {table.models[event.target].name}"
    return RollSummary(title, event.throw, event.roll, _verdict(event.throw, "Miss"))


def _verdict(throw: DiceRoll, failure: str) -> str:
    if throw.passed:
        return count(throw.successes, "Success")
    return f"{failure}: too badly hurt" if throw.successes else failure
