"""Crew against crew: starting a fight, bodies and Scavenging (H19-H21)."""

from collections.abc import Iterator

from game.model.commands import Scavenge
from game.model.events import FightStarted, Scavenged, TokensLeft
from game.model.model_state import Model
from game.model.table_state import Remains, Table, Token
from game.model.terms import Action
from game.rules.actions.procedure import ActionProcedure, characters_only
from game.rules.engine.hooks import Harm, TableRule
from game.rules.engine.procedure import Refusal
from game.rules.engine.tasks import Consequence, Play
from game.rules.queries.carcasses import SCAVENGE_TICKS, can_be_scavenged, touches_token
from game.rules.queries.crews import starts_fight
from game.rules.queries.standings import ending


class ScavengeProcedure(ActionProcedure[Scavenge]):
    """Scavenge (H19)."""

    order = Scavenge
    action = Action.SCAVENGE
    rule = "H19"
    summary = "Strips a rival’s body that it touches. Only the Offensive stance gains by it."
    base_ticks = SCAVENGE_TICKS

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if refusal := characters_only(model, self.action):
            return refusal
        if not any(self.choices(table, model)):
            return Refusal("no body", f"{model.name} must touch a rival’s unsearched body.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[Scavenge]:
        for token in table.tokens:
            if can_be_scavenged(table, model, token) and touches_token(table, model, token):
                yield Scavenge(model.id, token.id)

    def objection(self, table: Table, model: Model, order: Scavenge) -> str | None:
        if order in self.choices(table, model):
            return None
        body = next((token for token in table.tokens if token.id == order.token), None)
        if not (body and body.of) or table.models[body.of].side == model.side:
            return "That is not a rival’s body."
        return "That body is searched already." if body.scavenged else "That body is out of reach."

    def perform(self, play: Play, model: Model, order: Scavenge) -> None:
        play.do(Scavenged(model.id, order.token))


class Bodies(TableRule, name="bodies"):
    """The table rule that leaves a body where a Character dies."""

    def after_death(self, table: Table, bearer: Model, harm: Harm) -> Iterator[Consequence]:
        if not bearer.is_character:
            return
        body = Token(table.tokens_made, Remains.BODY, bearer.at, bearer.id)
        yield TokensLeft((body,))
        killer = table.models.get(harm.by or "")
        if killer and killer.is_crew and killer.side != bearer.side and ending(table):
            yield Scavenged(killer.id, body.id)  # H21: there is no later Turn to do it in.


class Rivals(TableRule, name="rivals"):
    """The table rule that records fights between crews, and offers Scavenge."""

    procedures = (ScavengeProcedure(),)

    def when_targeted(self, table: Table, bearer: Model, by: Model) -> Iterator[Consequence]:
        if starts_fight(table, by, bearer):
            yield FightStarted(by.side, bearer.side)
