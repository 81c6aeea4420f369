"""What can happen. Events are past tense, state results, and alone change the table."""

from game.model.events.base import DiceDrawn, Event
from game.model.events.combat import (
    AmmoSpent,
    Attacked,
    Checked,
    ConditionCleared,
    ConditionGained,
    ConditionShrugged,
    CritFired,
    Died,
    PostureLapsed,
    PostureTaken,
    Reloaded,
    Switched,
    Wounded,
)
from game.model.events.foes import (
    ActionCardTurned,
    LocationCardsTurned,
    LocationEmptied,
    LocationsStruck,
    PatienceLost,
    StepTaken,
)
from game.model.events.hunt import (
    Banked,
    Dropped,
    FightStarted,
    Harvested,
    HerdLeft,
    HerdMoved,
    HerdRolled,
    Loaded,
    Scavenged,
    SilentKill,
    Suppressed,
    TokensLeft,
    Urge,
)
from game.model.events.movement import AreaPlaced, DangerMet, Moved, Retreated
from game.model.events.setting_up import (
    CampMarked,
    Deployed,
    EdgeChosen,
    FoeEntered,
    HerdPlaced,
    InitiativeRolled,
)
from game.model.events.time import (
    ActionTaken,
    EndAgreed,
    FreeMoveSpent,
    GameEnded,
    OrderSettled,
    RoundBegan,
    RoundEnded,
    Scored,
    TickBegan,
    TicksPaid,
    TurnBegan,
    TurnEnded,
)
from game.model.table import Table
from game.model.unions import union_of

ANY_EVENT = union_of(Event)


def apply(table: Table, event: Event) -> Table:
    """The table after an event. Folding this over a game's events rebuilds any moment of it."""
    return event.apply(table)


__all__ = [
    "ANY_EVENT",
    "ActionCardTurned",
    "ActionTaken",
    "AmmoSpent",
    "AreaPlaced",
    "Attacked",
    "Banked",
    "CampMarked",
    "Checked",
    "ConditionCleared",
    "ConditionGained",
    "ConditionShrugged",
    "CritFired",
    "DangerMet",
    "Deployed",
    "DiceDrawn",
    "Died",
    "Dropped",
    "EdgeChosen",
    "EndAgreed",
    "Event",
    "FightStarted",
    "FoeEntered",
    "FreeMoveSpent",
    "GameEnded",
    "Harvested",
    "HerdLeft",
    "HerdMoved",
    "HerdPlaced",
    "HerdRolled",
    "InitiativeRolled",
    "Loaded",
    "LocationCardsTurned",
    "LocationEmptied",
    "LocationsStruck",
    "Moved",
    "OrderSettled",
    "PatienceLost",
    "PostureLapsed",
    "PostureTaken",
    "Reloaded",
    "Retreated",
    "RoundBegan",
    "RoundEnded",
    "Scavenged",
    "Scored",
    "SilentKill",
    "StepTaken",
    "Suppressed",
    "Switched",
    "TickBegan",
    "TicksPaid",
    "TokensLeft",
    "TurnBegan",
    "TurnEnded",
    "Urge",
    "Wounded",
    "apply",
]
