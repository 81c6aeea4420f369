"""Events of dice, Wounds, Conditions and weapons."""

from msgspec.structs import replace

from game.model.checks import Check, DiceRoll, Modifier, Roll
from game.model.events.base import Event
from game.model.model_state import Whereabouts
from game.model.table_state import Table
from game.model.terms import Condition, ModelId, Posture


class Checked(Event, frozen=True, tag="check"):
    """A Check other than an Attack was rolled."""

    purpose: str
    """Completes "rolls to ...": `harvest`, `keep their footing`."""
    check: Check
    throw: DiceRoll


class Attacked(Event, frozen=True, tag="attack"):
    """An Attack was rolled."""

    attacker: ModelId
    target: ModelId
    weapon: str
    shooting: bool
    terror: bool
    dice: tuple[int, ...]
    difficulty: tuple[int, ...]
    dt: int | None
    roll: Roll
    modifiers: tuple[Modifier, ...]
    needed: int
    successes: int
    pow: int
    wounds: int
    """Dealt, before any cap."""
    extra_die: int | None = None
    cancelled: bool = False
    """It would have hit, but for a Parry."""

    @property
    def throw(self) -> DiceRoll:
        return DiceRoll(self.dice, self.difficulty, self.needed, self.extra_die)

    @property
    def hit(self) -> bool:
        return self.throw.passed and not self.cancelled

    def apply(self, table: Table) -> Table:
        return table.with_model(self.attacker, impatient=False)


class CritFired(Event, frozen=True, tag="crit_fired"):
    model: ModelId
    ability: Condition
    mark: str

    def apply(self, table: Table) -> Table:
        return replace(table, spent=(*table.spent, self.mark))


class Wounded(Event, frozen=True, tag="wounded"):
    model: ModelId
    wounds: int
    """Lost: never more than it had."""
    cause: str
    by: ModelId | None

    def apply(self, table: Table) -> Table:
        lost = table.models[self.model].lost + self.wounds
        return table.with_band(self.model, lost=lost, bloodied=True)


class Healed(Event, frozen=True, tag="healed"):
    model: ModelId
    wounds: int
    """Regained, which may be none."""
    cause: str
    locations: tuple[int, ...] = ()
    """For each Wound of an Adversary, the place of the Hit Location that regained it."""

    def apply(self, table: Table) -> Table:
        model = table.models[self.model]
        damage = tuple(lost - self.locations.count(n) for n, lost in enumerate(model.damage))
        return table.with_band(self.model, lost=model.lost - self.wounds, damage=damage)


class Died(Event, frozen=True, tag="died"):
    model: ModelId
    by: ModelId | None

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, whereabouts=Whereabouts.DEAD)


class ConditionGained(Event, frozen=True, tag="condition_gained"):
    model: ModelId
    condition: Condition
    source: ModelId | None

    def apply(self, table: Table) -> Table:
        conditions = table.models[self.model].conditions | {self.condition: self.source}
        return table.with_model(self.model, conditions=conditions)


class ConditionShrugged(Event, frozen=True, tag="condition_shrugged"):
    """A Model was immune to a Condition."""

    model: ModelId
    condition: Condition


class ConditionCleared(Event, frozen=True, tag="condition_cleared"):
    model: ModelId
    condition: Condition

    def apply(self, table: Table) -> Table:
        had = table.models[self.model].conditions
        kept = {each: source for each, source in had.items() if each is not self.condition}
        return table.with_model(self.model, conditions=kept)


class PostureTaken(Event, frozen=True, tag="posture_taken"):
    model: ModelId
    posture: Posture
    against: ModelId | None = None
    """Whom it Parries."""

    def apply(self, table: Table) -> Table:
        model = table.models[self.model]
        postures = tuple(dict.fromkeys((*model.postures, self.posture)))
        return table.with_model(model.id, postures=postures, parries=self.against or model.parries)


class PostureLapsed(Event, frozen=True, tag="posture_lapsed"):
    model: ModelId
    posture: Posture

    def apply(self, table: Table) -> Table:
        model = table.models[self.model]
        postures = tuple(each for each in model.postures if each is not self.posture)
        parries = model.parries if Posture.PARRYING in postures else None
        return table.with_model(model.id, postures=postures, parries=parries)


class AmmoSpent(Event, frozen=True, tag="ammo_spent"):
    model: ModelId
    slot: int
    left: int

    def apply(self, table: Table) -> Table:
        return table.with_item(self.model, self.slot, ammo=self.left, loaded=False)


class Reloaded(Event, frozen=True, tag="reloaded"):
    model: ModelId
    slot: int

    def apply(self, table: Table) -> Table:
        return table.with_item(self.model, self.slot, loaded=True)


class Switched(Event, frozen=True, tag="switched"):
    model: ModelId
    slots: tuple[int, ...]
    gear: tuple[int, ...] = ()

    def apply(self, table: Table) -> Table:
        model = table.models[self.model]
        items = (replace(each, readied=n in self.slots) for n, each in enumerate(model.items))
        gear = (replace(each, readied=n in self.gear) for n, each in enumerate(model.gear))
        return table.with_model(model.id, items=tuple(items), gear=tuple(gear))
