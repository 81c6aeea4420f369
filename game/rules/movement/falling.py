"""Falling (E8), and the warning of a place from which a Foe could push a Model off."""

from collections.abc import Iterator
from math import floor

from game.geometry import FREE_STEP, TOLERANCE, Circle, Path, ahead, at_most, bearing, gap
from game.model import effects
from game.model.checks import Check
from game.model.events import Fell
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import ModelId
from game.rules.combat.wounds import roll_hazard_attack
from game.rules.engine.hooks import PathWarning, TableRule
from game.rules.engine.tasks import Play, Task
from game.rules.queries.adversaries import NOTICE_RANGE, card_in_play, next_action_cards
from game.rules.queries.odds import apply_modifiers
from game.rules.queries.paths import mover_among
from game.rules.queries.sides import hostiles
from game.rules.queries.stats import defence

FALL = AttackProfile(name="the fall")


def _fall_check(table: Table, model: Model, inches: float) -> Check:
    """E8: the Melee Attack of a fall, with a die for each whole inch."""
    dice, dt = floor(inches + TOLERANCE), defence(table, model, FALL.skill)
    return apply_modifiers(table, Check("", FALL.skill, dice, dt, model.id))


class Fall(Task, frozen=True, tag="fall"):
    """E8: rolls the Attack of a fall, if a Model that was pushed or thrown has dropped so far."""

    model: ModelId
    top: float
    """Its elevation before the drop."""
    bottom: float = 0
    """The foot of the drop. It has fallen less if it is now higher than this."""

    def run(self, play: Play) -> None:
        table, model = play.table, play.table.models[self.model]
        inches = self.top - max(self.bottom, table.elevation(model))
        if not model.on_table or at_most(inches, FREE_STEP):
            return
        play.do(Fell(model.id, inches))
        roll_hazard_attack(play, _fall_check(table, model, inches), FALL, model, "E8")


def falls_if_thrown(table: Table, model: Model) -> list[Fall]:
    """The task to queue after a Model is thrown, unless it stands too low to fall."""
    top = table.elevation(model)
    return [] if at_most(top, FREE_STEP) else [Fall(model.id, top)]


class FallWarnings(TableRule, name="falls"):
    """The table rule that warns of ending a move where a near Foe's push would be a fall."""

    def path_warnings(
        self, table: Table, bearer: Model, path: Path, route: Path
    ) -> Iterator[PathWarning]:
        base = Circle(end := path[-1], bearer.radius)
        if at_most(table.ground.elevation(base), FREE_STEP):
            return
        for foe in hostiles(table, bearer):
            if not (inches := _longest_push(table, foe)) or gap(foe.base, base) > NOTICE_RANGE:
                continue
            heading = bearing(foe.at, end)
            push = mover_among(table, bearer, ()).push(end, heading, inches)
            for drop in push.falls[:1]:
                yield PathWarning(
                    f"If pushed: falls {-drop.rise:g}”",
                    f"{foe.name} could push it off {drop.piece.name}, a fall of {-drop.rise:g}”",
                    Circle(ahead(end, heading, push.inches), bearer.radius),
                    end,
                )
                return


def _longest_push(table: Table, foe: Model) -> float:
    """The inches of the longest push that a Foe's next Turn may bring."""
    strikes = foe.profile.strikes
    if foe.profile.gambits:
        strikes = tuple(card_in_play(table, foe, card)[1] for card in next_action_cards(foe))
    results = (each for strike in strikes for each in strike.on_hit)
    return max((each.inches for each in results if isinstance(each, effects.Push)), default=0)
