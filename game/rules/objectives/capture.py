"""The Capture: the Adversary must be netted and taken alive (B3).

Each Net that the Objective knows of is a marker, and while it is carried it is also one Ammo of
its bearer's Net.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from game.geometry import Circle
from game.model.checks import Check
from game.model.commands import PickUpMarker
from game.model.events import Attacked, CounterSet, GoalNoted, WeaponsChanged
from game.model.model_state import Item, Model
from game.model.setup import HANDS
from game.model.table_state import Marker, Table
from game.model.terms import Role, Skill
from game.rules.checks import attempt
from game.rules.engine.procedure import Refusal
from game.rules.engine.tasks import Consequence, Play
from game.rules.objectives import base
from game.rules.objectives.base import Objective, counter, crew_of
from game.rules.objectives.markers import carried, placed, reachable_spot
from game.rules.objectives.orders import USUAL_DT, DropMarkerProcedure, PickUpProcedure
from game.rules.objectives.renown import Award, penalty
from game.rules.queries.odds import pass_chance
from game.rules.queries.sides import nearest
from game.rules.scenarios.adversary_hunt import adversary_dead, adversary_name
from game.rules.scenarios.goal import AdversaryFate, AttackJob, Job, KeepAwayJob

NET = "net"
NETTED_BY, CAPTURED = "netted by", "captured"
"""Counters. The first is the place in the Pack, from 1, of whoever has hit it in this Round."""
_MOST_WEAPONS = 3
_WORTH_A_THROW = 1
"""The emptied Hit Locations at which a bot throws."""
_SAFE_DISTANCE = 7.0
_SPARE = 5
"""The Wounds at which a bot stops attacking the Adversary, for fear of killing it."""


def nets_held(model: Model) -> int:
    return sum(item.ammo or 0 for item in model.items if item.weapon.id == NET)


def capture_check(table: Table, roller: Model) -> Check:
    """The Check at the Round's end. It is the net's, so nothing about the roller modifies it."""
    return Check(roller.id, Skill.HUNT, base.emptied_locations(table), USUAL_DT)


def _give_nets(table: Table, model: Model, nets: int) -> WeaponsChanged:
    """Adds Ammo to a Model's Net. One that has none takes it, for its last weapon if need be."""
    items, text = list(model.items), ""
    for slot, item in enumerate(items):
        if item.weapon.id == NET and (item.ammo or 0) < (item.weapon.ammo or 0):
            items[slot] = replace(item, ammo=(item.ammo or 0) + nets)
            return WeaponsChanged(model.id, tuple(items))
    if len(items) >= _MOST_WEAPONS:
        spare = max(range(len(items)), key=lambda slot: (not items[slot].readied, slot))
        text = f"{model.name} gives up the {items.pop(spare).weapon.name} to carry the Net."
    net = table.scenario.objective_weapons[NET]
    used = sum(each.weapon.hands for each in items if each.readied)
    used += sum(each.gear.hands for each in model.gear if each.readied)
    return WeaponsChanged(
        model.id, (*items, Item(net, used + net.hands <= HANDS, nets)), text, "B3"
    )


def _new_net(table: Table, model: Model) -> Marker:
    return Marker(f"net {len(table.markers) + 1}", Circle(model.at, 0.5), NET)


class RecoverNet(PickUpProcedure):
    """Recovers a Net that was thrown or dropped."""

    rule = "B3"
    look = NET
    noun = "a net"
    summary = "Recovers a net from within 1”. It is one more Ammo for the Net."

    def lack(self, table: Table, model: Model) -> Refusal | None:
        nets = [item for item in model.items if item.weapon.id == NET]
        if nets and all(item.ammo == item.weapon.ammo for item in nets):
            return Refusal("has its nets", f"{model.name} can carry no more nets.")
        return None

    def succeed(self, play: Play, model: Model, marker: Marker) -> None:
        super().succeed(play, model, marker)
        play.do(_give_nets(play.table, model, 1))


class DropNet(DropMarkerProcedure):
    """Drops a net, which takes one from the Net's Ammo."""

    def drop(self, table: Table, model: Model, markers: list[Marker]) -> Iterator[Consequence]:
        yield from super().drop(table, model, markers)
        items, left = list(model.items), len(markers)
        for slot, item in enumerate(items):
            if item.weapon.id == NET and (taken := min(left, item.ammo or 0)):
                items[slot], left = replace(item, ammo=(item.ammo or 0) - taken), left - taken
        if markers:
            yield WeaponsChanged(model.id, tuple(items))


class TheCapture(Objective):
    """The Objective of capturing the Adversary."""

    id = "capture"
    picture = "markers/net"
    title = "The Capture"
    rule = "B3"
    summary = "Take the Adversary alive: empty some Hit Locations, then hit it with the Net."
    stakes = "d10 + 5 Renown, or −d5 if it is killed or stays free."
    success = "The capture was made"
    failure = "The capture failed"
    orders = (RecoverNet(), DropNet())
    weapons = (NET,)
    pays_for_kill = False

    def place_markers(self, play: Play) -> None:
        """Lends the Net to the best shot who has none."""
        borrower = min(base.best_at(play.table, Skill.SHOOTING), key=nets_held)
        nets = play.table.scenario.objective_weapons[NET].ammo or 1
        play.do(GoalNoted(f"{borrower.name} borrows a Net.", self.rule, good=True))
        play.do(_give_nets(play.table, borrower, nets))
        for _ in range(nets):
            play.do(carried(_new_net(play.table, borrower), borrower, "", self.rule))

    def when_attacked(self, table: Table, bearer: Model, attack: Attacked) -> Iterator[Consequence]:
        """Leaves a thrown net where its target stands, and notes a hit on the Adversary."""
        thrower = table.models[attack.attacker]
        if attack.weapon != table.scenario.objective_weapons[NET].name or not thrower.is_crew:
            return
        net = next(iter(table.carried_by(thrower.id)), _new_net(table, thrower))
        lying = replace(net, circle=Circle(reachable_spot(table, bearer.at), net.circle.radius))
        yield placed(lying, "", self.rule)
        if attack.hit and bearer.role is Role.ADVERSARY:
            place = [each.id for each in base.pack_of(table)].index(thrower.id) + 1
            yield CounterSet(crew_of(table), NETTED_BY, place)
            text = f"{bearer.name} is netted! The roll to capture comes at the Round’s end."
            yield GoalNoted(text, self.rule, good=True)

    def end_round(self, play: Play) -> None:
        table = play.table
        if not (thrower := self._thrower(table)):
            return
        play.do(CounterSet(crew_of(table), NETTED_BY, 0))
        if adversary_dead(table):
            return
        if attempt(play, capture_check(table, thrower), f"capture {adversary_name(table)}"):
            play.do(CounterSet(crew_of(table), CAPTURED, 1))
            play.do(GoalNoted("The net holds. The Adversary is captured!", self.rule, good=True))
        else:
            play.do(GoalNoted("The net does not hold. It takes a new hit.", self.rule, good=False))

    def badge(self, table: Table, model: Model) -> str | None:
        return NET if model.role is Role.ADVERSARY and self._thrower(table) else None

    def is_met(self, table: Table) -> bool:
        return bool(counter(table, CAPTURED))

    def is_lost(self, table: Table) -> bool:
        if not table.clock.round or self.is_met(table):
            return False
        nets = (table.ground_markers or nets_held(each) for each in base.characters(table))
        return adversary_dead(table) or not (self._thrower(table) or any(nets))

    def adversary_fate(self, table: Table) -> AdversaryFate:
        return AdversaryFate.CAPTURED if self.is_met(table) else super().adversary_fate(table)

    def steps(self, table: Table) -> tuple[int, int]:
        weakened, netted = base.emptied_locations(table) > 0, bool(self._thrower(table))
        return 3 if self.is_met(table) else weakened * (1 + netted), 3

    def next_step(self, table: Table) -> str:
        foe, bearers = adversary_name(table), [m for m in base.characters(table) if nets_held(m)]
        if not base.emptied_locations(table):
            return f"Empty a Hit Location of {foe}: each is a die for the capture"
        if self._thrower(table):
            return f"Keep {foe} alive until the Round ends"
        if bearers:
            return f"Have {bearers[0].name} hit {foe} with the Net, and do not kill it"
        return "Pick up a net, and throw it again"

    def odds(self, table: Table) -> dict[str, float]:
        when = "at this Round’s end" if self._thrower(table) else "after a hit with the Net"
        return {f"Capture {when}": pass_chance(capture_check(table, base.pack_of(table)[0]))}

    def awards(self, table: Table) -> Iterator[Award]:
        met = self.is_met(table)
        yield Award("The Adversary captured", 10, 5) if met else penalty("No capture")

    def objective_job(self, table: Table, model: Model) -> Job | None:
        quarry = nearest(table, model, [each for each in base.adversaries(table) if each.on_table])
        if quarry is None:
            return None
        netted, crew = self._thrower(table), base.characters(table)
        if nets_held(model) and not netted and base.emptied_locations(table) >= _WORTH_A_THROW:
            return AttackJob(quarry, "a hit with the Net brings a roll to capture it", NET)
        if not any(map(nets_held, crew)):
            purpose = "{} can be thrown again"
            if job := base.marker_job(
                table, model, crew, table.ground_markers, PickUpMarker, purpose
            ):
                return job
        if quarry.wounds_left <= _SPARE and base.emptied_locations(table):
            purpose = "one more blow might kill it, and fail the capture"
            return KeepAwayJob(quarry.base, purpose, _SAFE_DISTANCE, Role.ADVERSARY)
        return None

    def _thrower(self, table: Table) -> Model | None:
        """Whoever has hit the Adversary with a Net in this Round."""
        pack, place = base.pack_of(table), counter(table, NETTED_BY)
        return pack[place - 1] if 0 < place <= len(pack) else None
