"""Shooting while moving (M5, M6)."""

from collections.abc import Iterator, Mapping

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Attack, DeclareMove, Move, Order
from game.model.events import FreeMoveSpent, PostureLapsed, PostureTaken
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Posture, Skill
from game.rules.engine.hooks import Hook, Option
from game.rules.engine.procedure import Offer, Procedure, Refusal, TargetKind
from game.rules.engine.tasks import Consequence, Play
from game.rules.queries.attack_plan import AttackPlan, plan_of, usable_means
from game.rules.queries.offers import cannot_act, forbidden_refusal, turn_of


def _shoots(bearer: Model, check: Check) -> bool:
    return check.roller == bearer.id and check.is_attack and check.skill is Skill.SHOOTING


class DeclareMoveProcedure(Procedure[DeclareMove]):
    """Shoot, then Move (M6)."""

    order = DeclareMove
    title = "Shoot, then Move"
    rule = "M6"
    summary = (
        "Says that it will move after its shot, which then has Disadvantage. "
        "A shot without the penalty gives up the free Move."
    )

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if turn_of(table, model).moved:
            return Refusal("has moved", f"{model.name} has no free Move left to keep.")
        if Posture.ON_THE_MOVE in model.postures:
            return Refusal("declared", f"{model.name} has said so already.")
        weapons = any(item.readied and item.weapon.strike.shooting for item in model.items)
        if not (weapons or model.gear or model.profile.rituals):
            return Refusal("cannot shoot", f"{model.name} has nothing Readied to shoot with.")
        refusal = cannot_act(table, model, Action.ATTACK)
        return refusal or forbidden_refusal(table, model, Action.MOVE)

    def choices(self, table: Table, model: Model) -> Iterator[DeclareMove]:
        yield DeclareMove(model.id)

    def carry_out(self, play: Play, model: Model, order: DeclareMove) -> None:
        play.do(PostureTaken(model.id, Posture.ON_THE_MOVE))


class OnTheMove(Hook, name=Posture.ON_THE_MOVE):
    """M6: the bearer has said that it will move after its shot."""

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterator[Consequence]:
        yield PostureLapsed(bearer.id, Posture.ON_THE_MOVE)


class MovingFire(Option, name="moving-fire"):
    """The option that allows a shot in the middle of a Move (M5)."""

    title = "Shooting on the Move"
    rule = "M5"
    summary = "A Model may shoot at any point of its free Move, but moving gives Disadvantage."
    procedures = (DeclareMoveProcedure(),)

    def extra_offers(
        self, table: Table, model: Model, offered: Mapping[type[Order], Offer]
    ) -> Iterator[Offer]:
        unarmed = Refusal("cannot shoot", f"{model.name} has no loaded Shooting weapon Readied.")
        armed = any(each.strike.shooting for each in usable_means(model))
        yield offered[DeclareMove]._replace(
            order=Move,
            title="Shoot on the move",
            summary="Shoots from any point along its free Move, with Disadvantage.",
            target=TargetKind.PATH_AND_SHOT,
            ticks=offered[Attack].ticks,
            refusal=offered[DeclareMove].refusal or (None if armed else unarmed),
            choices=(),
        )

    def permits_errand(self, table: Table, order: Order) -> bool:
        plan = plan_of(table, order) if isinstance(order, Attack) else None
        return isinstance(plan, AttackPlan) and plan.means.strike.shooting

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        moves = turn_of(table, bearer).went or Posture.ON_THE_MOVE in bearer.postures
        if moves and _shoots(bearer, check):
            yield Modifier(ModifierEffect.DISADVANTAGE, "Moving", "M6")

    def on_attacking(self, table: Table, bearer: Model, check: Check) -> Iterator[Consequence]:
        turn = table.turn
        unspent = turn and turn.model == bearer.id and not turn.moved
        if unspent and _shoots(bearer, check) and Posture.ON_THE_MOVE not in bearer.postures:
            yield FreeMoveSpent(bearer.id, went=False)
