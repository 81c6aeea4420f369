"""The base class of Objectives: their set-up, their ending and their Renown (B11-B13)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from game.geometry import gap
from game.model.commands import EndHunt, MarkerOrder
from game.model.events import CounterSet, ObjectiveChosen
from game.model.model_state import FOES, Model
from game.model.profiles import Profile
from game.model.setup import RANDOM_OBJECTIVE, Scenario, objective_rule
from game.model.table_state import Crew, Marker, ScoreItem, Table
from game.model.terms import CrewId, Outcome, Role, Skill, Step
from game.rules.engine.dice import Dice
from game.rules.engine.hooks import Harm, Hook
from game.rules.engine.procedure import Procedure
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.foes.decision_trees import TreeRule
from game.rules.objectives.markers import REACH, GuardMarkersStep
from game.rules.objectives.orders import DropMarkerProcedure, EndObjectiveProcedure
from game.rules.objectives.renown import Award
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import check_for, ticks_for
from game.rules.queries.standings import goal_of
from game.rules.queries.stats import pool, speed
from game.rules.scenarios.adversary_hunt import (
    AdversaryHunt,
    adversary_dead,
    adversary_name,
    open_exits,
    scatter_foes,
)
from game.rules.scenarios.deployment import DeployCrew
from game.rules.scenarios.goal import (
    AdversaryFate,
    Job,
    LeaveJob,
    MoveJob,
    ObjectiveFate,
    ObjectiveStatus,
    Progress,
)

_EMPTY_AT_START = "locations empty at the start"
_TICKS_TO_RECOVER = 3
_NEARLY_DEAD = 0.3
"""With this share of its Wounds left, an Adversary is worth staying to kill."""


def crew_of(table: Table) -> CrewId:
    """The one crew that the players share."""
    return table.initiative[0]


def pack_of(table: Table) -> list[Model]:
    return table.pack(crew_of(table))


def characters(table: Table) -> list[Model]:
    """The Pack's Characters who are on the table, or yet to deploy."""
    waiting = not table.clock.round
    return [each for each in pack_of(table) if each.is_character and (each.on_table or waiting)]


def best_at(table: Table, skill: Skill) -> list[Model]:
    """The Pack's `characters`, those with most dice in a Skill first."""
    return sorted(characters(table), key=lambda model: -pool(table, model, skill))


def adversaries(table: Table) -> list[Model]:
    """The Adversary's Models, wherever they are."""
    return [each for each in table.members(FOES) if each.role is Role.ADVERSARY]


def exit_name(table: Table) -> str:
    """What a player is told to run to. On a map that marks no Exits, every edge is one."""
    return "an Exit" if table.terrain.exits else "any table edge"


def emptied_locations(table: Table) -> int:
    return max((len(each.emptied) for each in adversaries(table)), default=0)


def counter(table: Table, name: str) -> int:
    return table.counter(crew_of(table), name)


def marker_job(
    table: Table,
    model: Model,
    among: Sequence[Model],
    markers: Sequence[Marker],
    order: type[MarkerOrder],
    purpose: str,
) -> MoveJob | None:
    """Pairs some Models with markers, the quickest first, and returns the job of one of them.

    `purpose` has `{}` for the marker's name.
    """

    jobs = [
        (each, MoveJob(m.circle, purpose.format(m.name), REACH, order(each.id, m.name)), m.name)
        for each in among
        for m in markers
    ]
    taken: set[str] = set()
    for each, job, name in sorted(jobs, key=lambda entry: ticks_to_do(table, *entry[:2])):
        if not taken & {each.id, name}:
            if each.id == model.id:
                return job
            taken |= {each.id, name}
    return None


def ticks_to_do(table: Table, model: Model, job: MoveJob) -> float:
    """Estimates a job's Ticks: one for each Move, and those of its order until that is passed."""
    moves = max(gap(model.base, job.place) - job.within, 0) / max(speed(table, model), 1)
    ticks = moves + _TICKS_TO_RECOVER * len(model.conditions)
    if job.order:
        check = check_for(table, job.order)
        ticks += ticks_for(table, job.order) / (max(pass_chance(check), 0.01) if check else 1)
    return ticks


class Objective(AdversaryHunt, TreeRule):
    """An Adversary Hunt with an Objective. A subclass is registered under its `id`."""

    id: ClassVar[str]
    title: ClassVar[str]
    rule: ClassVar[str]
    picture: ClassVar[str] = "markers/die"
    """The drawing in `assets/art` that stands for it."""
    summary: ClassVar[str]
    """What it asks, for a player who is choosing one."""
    stakes: ClassVar[str]
    """The Renown that it gives and costs."""
    success: ClassVar[str]
    failure: ClassVar[str]
    """These two say how it ended, with no full stop."""
    orders: ClassVar[tuple[Procedure[Any], ...]] = ()
    """The orders that it adds."""
    minions: ClassVar[tuple[str, ...]] = ()
    weapons: ClassVar[tuple[str, ...]] = ()
    """The ids of the content that it needs, which the host puts in the scenario."""
    pays_for_kill: ClassVar[bool] = True

    reward = "Renown"
    logs_result = True
    replaces = {Step.REPOSITION: GuardMarkersStep()}  # noqa: RUF012 - a ClassVar of the base class

    def __init_subclass__(cls) -> None:
        cls.procedures = (*AdversaryHunt.procedures, *cls.orders, EndObjectiveProcedure())
        super().__init_subclass__(objective_rule(cls.id))

    # What each Objective says for itself

    def place_markers(self, play: Play) -> None:
        """B11: places the markers, and hands out what the Pack is given to carry."""

    def added_minions(self, scenario: Scenario) -> list[Profile]:
        """The Minions that it adds to the scenario's and the Adversary's own."""
        return []

    def place_foes(self, play: Play) -> None:
        scatter_foes(play)

    def place_pack(self, play: Play) -> None:
        open_exits(play)
        play.do(DeployCrew(crew_of(play.table), camps=False))

    def end_round(self, play: Play) -> None:
        """Does the Objective's part of the end phase (R4)."""

    def is_met(self, table: Table) -> bool:
        """Whether the Objective would be met if the Hunt ended now."""
        raise NotImplementedError

    def is_lost(self, table: Table) -> bool:
        """Whether it can no longer be met."""
        return False

    def is_settled(self, table: Table) -> bool:
        """B12: whether it gives no reason to play on after the Adversary's death."""
        return self.is_met(table) or self.is_lost(table)

    def adversary_fate(self, table: Table) -> AdversaryFate:
        return AdversaryFate.KILLED if adversary_dead(table) else AdversaryFate.ALIVE

    def steps(self, table: Table) -> tuple[int, int]:
        """Returns how many steps are done, and how many there are."""
        return int(self.is_met(table)), 1

    def next_step(self, table: Table) -> str:
        """Says what to do now, while the Objective is not settled."""
        raise NotImplementedError

    def odds(self, table: Table) -> dict[str, float]:
        """The chances of its coming rolls that are not part of any order."""
        return {}

    def awards(self, table: Table) -> Iterable[Award]:
        """Yields its own Renown, once the Hunt is over."""
        raise NotImplementedError

    def objective_job(self, table: Table, model: Model) -> Job | None:
        """Returns a Model's part in an Objective that is not settled. With none, it fights."""
        return None

    def bearers(self, table: Table) -> list[Model]:
        """The Models on the table who must live, for an Objective that is met to stay so."""
        return []

    # What they all do alike

    def set_up(self, table: Table) -> Iterator[Task]:
        yield SetUpObjective()

    def at_round_start(self, table: Table) -> Iterator[Consequence]:
        if table.clock.round == 1 and (empty := emptied_locations(table)):
            yield CounterSet(crew_of(table), _EMPTY_AT_START, empty)

    def end_phase(self, table: Table) -> Iterator[Consequence]:
        yield ObjectiveEndPhase()

    def after_death(self, table: Table, bearer: Model, harm: Harm) -> Iterator[Consequence]:
        for procedure in self.orders:
            if isinstance(procedure, DropMarkerProcedure):
                yield from procedure.drop(table, bearer, table.carried_by(bearer.id))

    def ending(self, table: Table, round_over: bool) -> Outcome | None:
        """B12: returns the verdict, if the Hunt is over."""
        pack, fate = pack_of(table), self.adversary_fate(table)
        present, slain = any(each.on_table for each in pack), fate is AdversaryFate.KILLED
        out_of_time = round_over and table.clock.round >= table.scenario.rounds
        done = fate is AdversaryFate.CAPTURED or (round_over and slain and self.is_settled(table))
        if present and not (done or out_of_time or table.end_agreed):
            return None
        if self.is_met(table) and any(each.alive for each in pack):
            return Outcome.VICTORY
        return Outcome.DRAW if slain or present else Outcome.DEFEAT

    def roll_score(self, table: Table, dice: Dice) -> tuple[ScoreItem, ...]:
        """B13: rolls the Renown."""
        emptied = max(emptied_locations(table) - counter(table, _EMPTY_AT_START), 0)
        kills = int(self.pays_for_kill and adversary_dead(table))
        awards = (
            Award("Hit Locations emptied", 5, count=emptied),
            Award("The Adversary killed", 5, count=kills),
            *self.awards(table),
        )
        return tuple(each.roll(dice) for each in awards if each.count)

    def tally(self, table: Table, crew: Crew) -> Iterable[ScoreItem]:
        return crew.score or ()

    def objective_status(self, table: Table) -> ObjectiveStatus:
        fate, score = self._fate(table), table.crews[crew_of(table)].score
        done, needed = self.steps(table)
        return ObjectiveStatus(
            id=self.id,
            title=self.title,
            picture=self.picture,
            rule=self.rule,
            summary=self.summary,
            stakes=self.stakes,
            fate=fate,
            adversary=self.adversary_fate(table),
            next_step=self._advice(table, fate),
            done=done,
            needed=needed,
            odds={} if table.outcome else self.odds(table),
            renown=None if score is None else sum(each.ru for each in score),
        )

    def progress(self, table: Table, crew: Crew) -> Progress:
        fate = self._fate(table)
        shown = "{} of {}".format(*self.steps(table)) if fate is ObjectiveFate.OPEN else fate.label
        return Progress(
            self._advice(table, fate), self.title, shown, failed=fate is ObjectiveFate.FAILED
        )

    def result(self, table: Table, outcome: Outcome) -> tuple[str, str]:
        """B12: gives the Objective's fate and the Adversary's apart."""
        pack, foe, fate = pack_of(table), adversary_name(table), self.adversary_fate(table)
        living = sum(each.alive for each in pack)
        survivors = f"{living} of {len(pack)} came through" if living else "nobody came through"
        quarry = f"{foe} still standing" if fate is AdversaryFate.ALIVE else f"{foe} {fate}"
        objective = self.success if self.is_met(table) else self.failure
        hunt = f"The Hunt ended in Round {table.clock.round} with {quarry}, and {survivors}."
        return outcome.label, f"{objective}. {hunt}"

    def job(self, table: Table, model: Model) -> Job | None:
        settled, slain = self.is_settled(table), adversary_dead(table)
        bearers = [each.id for each in self.bearers(table)] if self.is_met(table) else []
        if model.id in bearers and not slain:
            return LeaveJob("what it carries is safe once it Flees")
        if not settled and (job := self.objective_job(table, model)):
            return job
        if slain and settled:
            return MoveJob(model.base, "nothing is left to gain", order=EndHunt(model.id))
        if not (slain or bearers) and self.is_met(table) and not self._is_nearly_dead(table):
            return LeaveJob("the Objective is met, so getting away is a victory")
        return super().job(table, model)

    def _is_nearly_dead(self, table: Table) -> bool:
        return all(m.wounds_left <= _NEARLY_DEAD * m.full_wounds for m in adversaries(table))

    def _fate(self, table: Table) -> ObjectiveFate:
        if self.is_met(table):
            return ObjectiveFate.MET
        return ObjectiveFate.FAILED if table.outcome or self.is_lost(table) else ObjectiveFate.OPEN

    def _advice(self, table: Table, fate: ObjectiveFate) -> str:
        met = fate is ObjectiveFate.MET
        if table.outcome:
            return self.success if met else self.failure
        if not table.clock.round and not table.standing:
            return self.summary.removesuffix(".")
        if not self.is_settled(table):
            return self.next_step(table)
        if self.adversary_fate(table) is not AdversaryFate.ALIVE:
            return "The Hunt ends with this Round"
        if met and (bearers := self.bearers(table)):
            return f"Keep {bearers[0].name} alive: Flee, or kill {adversary_name(table)}"
        if met:
            return f"Flee to win, or kill {adversary_name(table)} for more Renown"
        return f"Kill {adversary_name(table)} for a draw, or Flee"


class RandomObjective(Objective):
    """The goal of a game whose Objective is still to be rolled for (B11)."""

    id = RANDOM_OBJECTIVE
    title = "A random Objective"
    rule = "B11"
    summary = "A d10 picks one of the ten as the Hunt begins."
    stakes = "As the Objective says."
    success = failure = "No Objective was rolled"

    def is_met(self, table: Table) -> bool:
        return False

    def next_step(self, table: Table) -> str:
        return "Roll for the Objective"

    def awards(self, table: Table) -> Iterable[Award]:
        return ()


def objectives_by_id() -> dict[str, Objective]:
    """The Objectives that a player can choose, in the order of their rules."""
    found = (hook for hook in Hook.named.values() if isinstance(hook, Objective))
    ordered = sorted(found, key=lambda each: (len(each.rule), each.rule))
    return {each.id: each for each in ordered if each.id != RANDOM_OBJECTIVE}


class SetUpObjective(Task, frozen=True, tag="set_up_objective"):
    """B11: rolls for the Objective if need be, and places its markers, the Foes and the Pack."""

    def run(self, play: Play) -> None:
        known, rolled = list(objectives_by_id().values()), ""
        objective = goal_of(play.table.scenario)
        if isinstance(objective, RandomObjective):
            die = play.dice.d(len(known))
            objective, rolled = known[die - 1], f", on a roll of {die}"
        if isinstance(objective, Objective):
            text = f"Objective{rolled}: {objective.title}. {objective.summary}"
            play.do(ObjectiveChosen(objective.id, text, objective.rule))
            objective.place_markers(play)
            objective.place_foes(play)
            objective.place_pack(play)


class ObjectiveEndPhase(Task, frozen=True, tag="objective_end_phase"):
    """Runs the Objective's part of the end phase (R4)."""

    def run(self, play: Play) -> None:
        if isinstance(objective := goal_of(play.table.scenario), Objective):
            objective.end_round(play)
