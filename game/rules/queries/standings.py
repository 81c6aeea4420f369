"""A scenario's goal, whether the game is over, and who is ahead."""

from functools import cache

from game.model.model_state import Model
from game.model.setup import Scenario
from game.model.table_state import ScoreItem, Table
from game.model.terms import CrewId, Outcome
from game.rules.engine.hooks import TableRule, rules_named, table_rules
from game.rules.scenarios.goal import Goal, ObjectiveStatus


def ending(table: Table, round_over: bool = False) -> Outcome | None:
    """Returns the game's outcome, or None if play goes on."""
    outcome = goal_of(table.scenario).ending(table, round_over)
    for rule in table_rules(table, TableRule.amend_ending):
        outcome = outcome and rule.amend_ending(table, outcome)
    return outcome


def tally(table: Table, crew: CrewId) -> tuple[ScoreItem, ...]:
    """A crew's score. Until the game ends, it is what the crew would score if time ran out now."""
    items = goal_of(table.scenario).tally(table, table.crews[crew])
    ruled = ScoreItem("The referee’s change", 1, table.crews[crew].referee_ru)
    return tuple(item for item in (*items, ruled) if item.ru)


def total(table: Table, crew: CrewId) -> int:
    return sum(item.ru for item in tally(table, crew))


def winners(table: Table) -> list[CrewId]:
    """H22: most RU wins, then fewest dead. Crews that are level on both share it."""

    def merit(crew: CrewId) -> tuple[int, int]:
        dead = sum(model.is_character and not model.alive for model in table.members(crew))
        return total(table, crew), -dead

    best = max(map(merit, table.crews))
    return [crew for crew in table.crews if merit(crew) == best]


def objective_status(table: Table) -> ObjectiveStatus | None:
    """Returns how the Hunt's Objective stands, or how it ended, if there is one."""
    return goal_of(table.scenario).objective_status(table)


def goal_badge(table: Table, model: Model) -> str | None:
    """Returns the look of the sign over a Model that has a part in the goal."""
    return goal_of(table.scenario).badge(table, model)


def goal_of(scenario: Scenario) -> Goal:
    return _goal_among(scenario.hooks)


@cache
def _goal_among(names: tuple[str, ...]) -> Goal:
    return next((rule for rule in rules_named(names) if isinstance(rule, Goal)), Goal())
