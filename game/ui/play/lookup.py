"""Which rule explains what the pointer is on."""

from collections.abc import Iterator
from math import dist

from game.model.table import Remains, Table
from game.render.stage import Stage
from game.rules.scenarios.carcasses import CAMP_REACH
from game.ui import facts
from game.ui.sheet import Tip
from game.ui.tips import link, tip
from game.ui.viewer import Pointer


def rule_at(table: Table, stage: Stage, pointer: Pointer) -> str | None:
    return next((each.rule for each in _tips(table, stage, pointer) if each and each.rule), None)


def _tips(table: Table, stage: Stage, pointer: Pointer) -> Iterator[Tip | None]:
    """From the top down."""
    at = pointer.at
    if pointer.model:
        yield tip(pointer.model.role)
    if sign := stage.sign_at(stage.camera.to_screen(at)):
        yield from facts.of_sign(table.models[sign.model], sign.name)
    if pointer.token:
        yield tip("carcass") if pointer.token.kind is Remains.CARCASS else link("H19")
    if any(each.camp and dist(at, each.camp) <= CAMP_REACH for each in table.crews.values()):
        yield tip("camp")
    if any(dist(at, each.circle.centre) <= each.circle.radius for each in table.areas):
        yield tip("area")
    for piece in table.ground.pieces_at(at):
        yield from map(tip, piece.kinds)
