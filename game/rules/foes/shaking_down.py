"""The ruling by which an Adversary shakes down a Model that it cannot climb up to (E3)."""

from game.geometry import FREE_STEP, Piece, at_most
from game.model.events import ShakenDown
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Role
from game.rules.actions.procedure import ActionOver, pay_ticks
from game.rules.engine.tasks import Play
from game.rules.movement.falling import falls_if_thrown
from game.rules.movement.forced import PlaceBeside
from game.rules.queries.attack_plan import ATTACK_TICKS
from game.rules.queries.offers import cannot_act
from game.rules.queries.paths import mover

SHAKING_RANGE = 1.0


def solid_to_shake(table: Table, foe: Model, target: Model) -> Piece | None:
    """The solid under a target, if an Adversary is at its foot and has no route to contact."""
    rise = table.elevation(target) - table.elevation(foe)
    if foe.role is not Role.ADVERSARY or at_most(rise, FREE_STEP):
        return None
    beside = table.ground.pieces_near(foe.base, SHAKING_RANGE)
    under = (each for each in table.ground.pieces_at(target.at) if each.is_solid)
    solid = next(
        (each for each in under if each in beside and each.top > table.elevation(foe)), None
    )
    if solid is None or cannot_act(table, foe, Action.ATTACK):
        return None
    return None if mover(table, foe).contact(foe.at, target.base) else solid


def shake_down(play: Play, foe: Model, target: Model, solid: Piece) -> None:
    """Takes the Action: the target is Placed in contact with the Adversary, and falls."""
    pay_ticks(play, foe.id, Action.ATTACK, ATTACK_TICKS)
    play.do(ShakenDown(target.id, foe.id, solid.name), PlaceBeside(target.id, foe.base))
    play.do(*falls_if_thrown(play.table, target), ActionOver(foe.id, Action.ATTACK))
