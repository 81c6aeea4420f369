"""Watch where you put your feet: go round fire, poison, traps and portals."""

from collections.abc import Sequence

from game.bots.footwork import towards
from game.geometry import Circle, Path, overlapping
from game.model.commands import Move
from game.model.models import Model
from game.model.table import Table
from game.rules.actions.moving import cannot_move
from game.rules.actions.procedure import turn_of
from game.rules.gear.areas import entries


def hazards(table: Table, model: Model) -> list[Circle]:
    """Those that it has yet to enter. An Area does nothing more to whoever stays in it."""
    perilous = (area.circle for area in table.areas if area.hazard or area.leads_to)
    return [circle for circle in perilous if not overlapping(model.base, circle)]


def is_safe(table: Table, model: Model, path: Path) -> bool:
    return not entries(table, model, path)


def make_for(
    table: Table,
    model: Model,
    goal: Circle,
    inches: float,
    within: float = 0,
    dreaded: Sequence[Circle] = (),
) -> Move | None:
    """Round the hazards and any `dreaded` ground, or through them if there is no other way."""
    shun = [*hazards(table, model), *dreaded]
    careful = towards(table, model, goal, inches, within, shun)
    return careful or (towards(table, model, goal, inches, within) if shun else None)


def has_free_move(table: Table, model: Model) -> bool:
    return not turn_of(table, model).moved and not cannot_move(table, model)
