"""Keep your best weapon in your hands, and keep it loaded."""

from game.bots.greedy.reckoning import swing_ticks
from game.model.commands import Order, Reload, Switch
from game.model.models import Model
from game.model.table import Table
from game.rules.actions.offers import choices
from game.rules.combat.plan import UNARMED, Means, wounds_dealt
from game.rules.stats import of_the_model, pool


@of_the_model
def best_weapon(table: Table, model: Model) -> Means:
    """Of all that it carries and has Ammo for. Between equals, the longer and the one in hand."""
    return _best_of(table, model, [n for n, item in enumerate(model.items) if item.ammo != 0])


def mainstay(table: Table, model: Model) -> Means:
    """The best that needs no Ammo. Each spare Tick comes to this in the end."""
    return _best_of(table, model, [n for n, item in enumerate(model.items) if item.ammo is None])


def _best_of(table: Table, model: Model, slots: list[int]) -> Means:
    def merit(slot: int) -> tuple[float, float, bool]:
        item = model.items[slot]
        strike = item.weapon.strike
        usual = wounds_dealt(strike, (pool(table, model, strike.skill) + 1) // 2)
        return usual / (swing_ticks(strike) + item.weapon.reload_ticks), strike.rng, item.readied

    if not slots:
        return UNARMED
    slot = max(slots, key=merit) if len(slots) > 1 else slots[0]
    return Means(model.items[slot].weapon.strike, model.items[slot].weapon.id, slot)


def make_ready(table: Table, model: Model) -> Order | None:
    """The Switch or Reload that its best weapon needs, if it may do that now."""
    slot = best_weapon(table, model).slot
    if slot is None:
        return None
    if not model.items[slot].readied:
        sets = choices(table, model, Switch)
        return next(
            (each for each in sets if isinstance(each, Switch) and slot in each.slots), None
        )
    reload = Reload(model.id, slot)
    return reload if reload in choices(table, model, Reload) else None
