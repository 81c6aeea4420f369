"""The Wary Herds option: wind, noticing, bolting and lying in wait (V1-V7)."""

from collections.abc import Iterator

from game.geometry import Point, ahead
from game.model.checks import Check, Modifier, ModifierEffect
from game.model.events import (
    BoltBegan,
    HerdAlerted,
    HerdAttacked,
    HerdBolted,
    HerdCalmed,
    NoiseMade,
    Shortfall,
    WindSet,
)
from game.model.model_state import Model
from game.model.stalking import DISCOVERY_RANGE, HERD_CLEARANCE, Alarm, CompassPoint
from game.model.table_state import Table
from game.model.terms import Action, Gait, ModelId
from game.rules.engine.hooks import Option
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.herds import CloseUp, run_result
from game.rules.movement.travel import Travel
from game.rules.queries.herds import herds_of
from game.rules.queries.line_of_sight import can_hide_here
from game.rules.queries.sides import within
from game.rules.queries.stalking import (
    alert_at_tick_end,
    alerts_by_move,
    alerts_by_noise,
    bolt_of,
    bolts_from,
    carries_scent,
    nearest_noticed,
)

_VEERS = {1: -1, 6: 1}
"""V1: the points clockwise by which each face of a d6 turns the wind."""


class WaryHerds(Option, name="wary-herds"):
    """The option by which herds see, smell and bolt from the crews (V1-V7)."""

    title = "Wary Herds"
    rule = "V2"
    summary = "Herds see you, smell you on the wind, and bolt. Stalk them, and strike together."
    makes_herds_wary = True
    herd_clearance = HERD_CLEARANCE

    def before_set_up(self, table: Table) -> Iterator[Task]:
        if table.scenario.herds_in_play and carries_scent(table):
            yield RollWind()

    def end_phase(self, table: Table) -> Iterator[Consequence]:
        if table.wind and table.clock.round != table.scenario.rounds:
            yield VeerWind()

    def after_move(self, table: Table, bearer: Model, gait: Gait) -> Iterator[Consequence]:
        if bearer.is_crew:
            yield from alerts_by_move(table, bearer)

    def at_tick_end(self, table: Table) -> Iterator[Consequence]:
        return map(HerdReacts, herds_of(table))

    def expire(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        """V3: calms a herd that notices nobody. Its first animal asks for them all."""
        if bearer.herd and bearer.is_alert:
            animals = table.herd(bearer.herd)
            if bearer.id == animals[0].id and not nearest_noticed(table, animals):
                yield HerdCalmed(bearer.herd)

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.target == bearer.id and check.is_attack and bearer.herd and not bearer.is_alert:
            yield Modifier(ModifierEffect.ADVANTAGE, "Calm herd", "V4")
            yield Modifier(ModifierEffect.TRIPLE_WOUNDS, "Calm herd", "V4")

    def when_targeted(self, table: Table, bearer: Model, by: Model) -> Iterator[Consequence]:
        """V4: notes the attacker. Once the Tick is over it is too late to bolt, so it alerts."""
        if not (bearer.herd and by.is_crew):
            return
        if not table.clock.over:
            yield HerdAttacked(bearer.herd, by.id)
        elif not table.models[bearer.id].is_alert:
            yield HerdAlerted(bearer.herd, by.id, Alarm.ATTACK)

    def after_loud_attack(self, table: Table, attacker: Model) -> Iterator[Consequence]:
        if attacker.is_crew and any(each.herd for each in table.models.values()):
            yield SpreadNoise(attacker.id)

    def keeps_hidden(self, table: Table, model: Model, action: Action | None) -> bool:
        """V6: a Pass keeps Hidden, and so does a Round's end beside cover with no Foe near."""
        if action:
            return action is Action.PASS
        foes = (each for each in table.standing if each.is_foe)
        return can_hide_here(table, model) and not within(table, DISCOVERY_RANGE, model, foes)

    def amend_summary(self, action: Action, summary: str) -> str:
        if action is not Action.HIDE:
            return summary
        return (
            "Herds cannot see it, though they can smell it, and Foes cannot pick it. Its next "
            "Attack has Advantage. It may Move and Pass, and stays Hidden from Round to Round "
            f"beside cover, unless a Foe is within {DISCOVERY_RANGE}”."
        )


class RollWind(Task, frozen=True, tag="roll_wind"):
    """V1: rolls a d8 for the way that the wind blows, unless the scenario fixes it."""

    def run(self, play: Play) -> None:
        places = play.table.scenario.places
        fixed = places.wind if places else None
        play.do(WindSet(fixed or CompassPoint.EAST.turned(play.dice.d(len(CompassPoint)) - 1)))


class VeerWind(Task, frozen=True, tag="veer_wind"):
    """V1: rolls a d6 to turn the wind."""

    def run(self, play: Play) -> None:
        if play.table.wind and (points := _VEERS.get(play.dice.d(6))):
            play.do(WindSet(play.table.wind.turned(points)))


class SpreadNoise(Task, frozen=True, tag="spread_noise"):
    """V4: lets the herds and the Foes hear a loud attack, once it has been rolled."""

    attacker: ModelId

    def run(self, play: Play) -> None:
        attacker = play.table.models[self.attacker]
        play.do(NoiseMade(attacker.id), *alerts_by_noise(play.table, attacker))


class HerdReacts(Task, frozen=True, tag="herd_reacts"):
    """V2-V4: at a Tick's end, alerts a herd or has it bolt."""

    herd: int

    def run(self, play: Play) -> None:
        if alert := alert_at_tick_end(play.table, self.herd):
            play.do(alert)
        if threat := bolts_from(play.table, self.herd):
            play.do(*(CloseUp(each.id) for each in play.table.herd(self.herd)))
            play.do(StartBolt(self.herd, threat.id))


class StartBolt(Task, frozen=True, tag="start_bolt"):
    """V5: runs a herd straight away from a Model."""

    herd: int
    away_from: ModelId

    def run(self, play: Play) -> None:
        bolt = bolt_of(play.table, self.herd, play.table.models[self.away_from])
        if bolt is None:
            if any(each.attacked_by for each in play.table.herd(self.herd)):
                play.do(BoltBegan(self.herd, self.away_from, None))
            return
        run, origins = bolt.course, {each.id: each.at for each in bolt.animals}
        paths = {id: (at, ahead(at, run.heading, run.inches)) for id, at in origins.items()}
        play.do(
            BoltBegan(self.herd, self.away_from, run.heading, run.inches, run.avoided),
            Travel(dict(paths), Gait.RUN),
            FinishBolt(self.herd, bolt.allowance, origins, run.inches, run.shortfall, run.obstacle),
        )


class FinishBolt(Task, frozen=True, tag="finish_bolt"):
    """Reports how far a herd bolted."""

    herd: int
    allowance: float
    origins: dict[ModelId, Point]
    planned: float
    """The inches of its course. `shortfall` and `obstacle` say why that was no longer."""
    shortfall: Shortfall | None
    obstacle: str

    def run(self, play: Play) -> None:
        ran, why = run_result(play.table, self.origins, self.planned, self.shortfall, self.obstacle)
        play.do(HerdBolted(self.herd, ran, self.allowance, *why))
