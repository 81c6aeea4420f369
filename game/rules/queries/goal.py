"""What clients may ask of a scenario: its goal, deployment, carcasses, Exits and map."""

from game.rules.scenarios import deployment
from game.rules.scenarios.carcasses import CAMP_REACH, contact_base, drop
from game.rules.scenarios.exits import nearest_exit
from game.rules.scenarios.goal import Progress, goal_of
from game.rules.scenarios.guardian import WITHDRAWAL_THRESHOLDS
from game.rules.scenarios.map_checks import map_warnings

__all__ = [
    "CAMP_REACH",
    "WITHDRAWAL_THRESHOLDS",
    "Progress",
    "contact_base",
    "deployment",
    "drop",
    "goal_of",
    "map_warnings",
    "nearest_exit",
]
