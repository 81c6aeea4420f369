"""The rules. `start` and `advance` play a game; `queries` and `preview` answer questions."""

from collections.abc import Iterable
from typing import NamedTuple

from game.geometry import Terrain
from game.model.setup import (
    NO_OBJECTIVE,
    RANDOM_OBJECTIVE,
    TAKES_OBJECTIVES,
    Pack,
    Scenario,
    objective_rule,
)
from game.model.struct_utils import union_of

# A hook or a task exists once its module is imported, and nothing else imports these.
from game.rules import conditions, herds, objectives, options  # noqa: F401
from game.rules.actions import core  # noqa: F401
from game.rules.combat import apply_effects  # noqa: F401
from game.rules.engine.hooks import CORE, Hook, Option, PathWarning, TableRule, rules_named
from game.rules.engine.procedure import Offer, OrderPlace, Refusal, TargetKind
from game.rules.engine.state_machine import Game, advance, resume, start
from game.rules.engine.tasks import Task
from game.rules.foes import hit_locations, pursuit  # noqa: F401
from game.rules.movement import hazards  # noqa: F401
from game.rules.objectives.base import Objective, objectives_by_id
from game.rules.queries.standings import goal_of
from game.rules.scenarios import (  # noqa: F401
    carcasses,
    deployment,
    fights_and_scavenging,
    fixed_setup,
    guardian,
    herd_hunt,
    scars,
    suppression,
    weather,
    wild_hunt,
)
from game.rules.scenarios.goal import (
    AdversaryFate,
    AttackJob,
    Goal,
    HuntJob,
    Job,
    KeepAwayJob,
    LeaveJob,
    MoveJob,
    ObjectiveFate,
    ObjectiveStatus,
    Progress,
)
from game.rules.scenarios.map_checks import map_warnings, no_room

ANY_TASK = union_of(Task)

SCENARIO_RULES = {
    name: hook
    for name, hook in sorted(Hook.named.items())
    if isinstance(hook, TableRule) and not isinstance(hook, Objective) and name not in CORE
}
"""What a scenario's `rules` may list, by name. Their set-up steps run in the order listed."""

OPTIONS = {name: hook for name, hook in Hook.named.items() if isinstance(hook, Option)}
"""By id. A scenario that lists one among its rules always has it on."""

OBJECTIVES = objectives_by_id()
"""By id, in the order of the d10 that picks one (B11)."""

OBJECTIVE_CHOICES = (*OBJECTIVES, RANDOM_OBJECTIVE, NO_OBJECTIVE)


def scenario_problem(scenario: Scenario) -> str | None:
    """Returns what a scenario's list of rules lacks, as a clause."""
    rules = rules_named(scenario.rules)
    if sum(rule.deploys for rule in rules) != 1:
        return "it needs exactly one rule that deploys the crews, such as edge-deployment"
    if sum(isinstance(rule, Goal) for rule in rules) != 1:
        return "it needs exactly one rule that ends the game, such as herd-hunt"
    if scenario.objective and not takes_objectives(scenario):
        return f"an objective needs the rule {TAKES_OBJECTIVES}"
    return fixed_setup.places_problem(scenario)


class ObjectiveChoice(NamedTuple):
    """What a player who is choosing an Objective is told of one choice."""

    title: str
    summary: str
    stakes: str
    picture: str
    rule: str


def objective_choices() -> dict[str, ObjectiveChoice]:
    """Playing with none, rolling for one, and each Objective, by the name that chooses it."""
    plain = (
        "With none, kill the Adversary and live.",
        "No Renown is reckoned.",
        "markers/no-objective",
        "S3",
    )
    goals = Hook.named[objective_rule(RANDOM_OBJECTIVE)], *OBJECTIVES.values()
    return {NO_OBJECTIVE: ObjectiveChoice("No Objective", *plain)} | {
        each.id: ObjectiveChoice(each.title, each.summary, each.stakes, each.picture, each.rule)
        for each in goals
        if isinstance(each, Objective)
    }


def takes_objectives(scenario: Scenario) -> bool:
    return TAKES_OBJECTIVES in scenario.rules


def objective_content(id: str) -> tuple[set[str], set[str]]:
    """The ids of the Minions, and of the weapons, that a game with this Objective must hold."""
    possible = [each for each in OBJECTIVES.values() if id in (each.id, RANDOM_OBJECTIVE)]
    minions = {minion for each in possible for minion in each.minions}
    return minions, {weapon for each in possible for weapon in each.weapons}


def pack_problem(scenario: Scenario, pack: Pack) -> str | None:
    """Returns why a scenario cannot be played with a Pack, as a clause."""
    return goal_of(scenario).crew_problem(pack.members)


def excluded_members(scenario: Scenario, pack: Pack) -> dict[str, str]:
    """A Pack's members who stay out of a scenario, by name, each with the reason as a clause."""
    return {m.name: why for m in pack.members if (why := goal_of(scenario).excludes(m))}


def fixed_options(scenario: Scenario) -> tuple[str, ...]:
    """The ids of the options that are among a scenario's rules, and so always on."""
    return tuple(name for name in OPTIONS if name in scenario.rules)


def required_options(chosen: Iterable[str]) -> dict[str, str]:
    """The options that these switch on, by id, each with the id of one that requires it."""
    return {required: id for id in chosen for required in OPTIONS[id].requires}


def map_problem(scenario: Scenario, terrain: Terrain, packs: Iterable[Pack] = ()) -> str | None:
    """Why a scenario cannot be played on a map, as a clause: "it has no room for ..."."""
    for site in scenario.sites:
        if site.circle.centre[0] > terrain.width or site.circle.centre[1] > terrain.height:
            size = f"{terrain.width:g}” by {terrain.height:g}”"
            return f"it is {size}, so the site “{site.name}” is off the table"
    cramped = scenario.places and fixed_setup.places_off_map(scenario.places, terrain)
    return cramped or no_room(scenario, terrain, packs)


__all__ = [
    "ANY_TASK",
    "OBJECTIVES",
    "OBJECTIVE_CHOICES",
    "OPTIONS",
    "SCENARIO_RULES",
    "AdversaryFate",
    "AttackJob",
    "Game",
    "HuntJob",
    "Job",
    "KeepAwayJob",
    "LeaveJob",
    "MoveJob",
    "ObjectiveChoice",
    "ObjectiveFate",
    "ObjectiveStatus",
    "Offer",
    "OrderPlace",
    "PathWarning",
    "Progress",
    "Refusal",
    "TargetKind",
    "advance",
    "excluded_members",
    "fixed_options",
    "map_problem",
    "map_warnings",
    "objective_choices",
    "objective_content",
    "pack_problem",
    "required_options",
    "resume",
    "scenario_problem",
    "start",
    "takes_objectives",
]
