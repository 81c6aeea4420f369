"""A meddling referee."""

from random import Random

from game.model.commands import MoveModel, Ruling, SetCondition, SetWounds, SkipTurn
from game.model.table import Table
from game.model.terms import Condition
from game.rules.referee import ruling_objection


def any_ruling(table: Table, rng: Random) -> Ruling | None:
    """On any Model that is on the table; None if the one that it thought of is not allowed."""
    model, condition = rng.choice(table.standing), rng.choice(list(Condition))
    spot = rng.uniform(0, table.terrain.width), rng.uniform(0, table.terrain.height)
    rulings = (
        MoveModel(model.id, rng.choice([spot, *(area.circle.centre for area in table.areas)])),
        SetWounds(model.id, rng.randint(0, model.full_wounds)),
        SetCondition(model.id, condition, on=condition not in model.conditions),
        SkipTurn(model.id),
    )
    ruling = rng.choice(rulings)
    return None if ruling_objection(table, ruling) else ruling
