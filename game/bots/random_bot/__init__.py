"""The `random` bot. It may give any legal command, and leans towards those that lead somewhere."""

from random import Random

from game.bots.movement import stay
from game.bots.random_bot.deployment import set_up
from game.bots.random_bot.orders import any_move, any_order, wander
from game.model.commands import (
    ChooseFirst,
    Command,
    FireCrits,
    HoldFire,
    ShiftLocations,
    TakeShot,
)
from game.model.decisions import (
    Decision,
    PickCrits,
    PickEdge,
    PickFirst,
    PickHerdSite,
    PickOnward,
    PickPath,
    PickShift,
    PickShot,
    PlaceCrew,
    TakeTurn,
)
from game.model.table import Table
from game.rules.preview.lines_of_fire import shot_at_mover


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    match decision:
        case TakeTurn(models=models):
            return any_order(table, table.models[rng.choice(models)], rng)
        case PickHerdSite() | PickEdge() | PlaceCrew():
            return set_up(table, decision, rng)
        case PickFirst():
            return ChooseFirst(rng.random() < 0.5)
        case PickCrits(abilities=abilities, count=count):
            fired = rng.randint(0, min(count, len(abilities)))
            return FireCrits(tuple(rng.sample(abilities, fired)))
        case PickShift(most=most):
            return ShiftLocations(rng.randint(-most, most))
        case PickShot():
            return _snap_shot(table, decision, rng) if rng.random() < 0.8 else HoldFire()
        case PickOnward(model=id, inches=inches):
            model = table.models[id]
            return wander(table, model, inches, rng) if rng.random() < 0.8 else stay(model)
        case PickPath(model=id, inches=inches):
            return any_move(table, table.models[id], inches, rng)
    raise NotImplementedError(decision)


def _snap_shot(table: Table, decision: PickShot, rng: Random) -> TakeShot:
    """Shoots at any open point, or at the best if the very end of a stretch proves to be shut."""
    opening = rng.choice(decision.openings)
    inches = rng.uniform(*rng.choice(opening.spans))
    mover, shooter = table.models[opening.mover], table.models[decision.shooter]
    is_open = shot_at_mover(table, mover, opening.path, inches, shooter)
    return TakeShot(mover.id, inches if is_open else opening.best)
