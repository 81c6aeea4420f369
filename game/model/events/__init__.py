"""The events of a game. They are in the past tense, state results, and alone change the table."""

from game.model.events.base import Claimed, DiceDrawn, Event
from game.model.events.clock import (
    ActionTaken,
    EndAgreed,
    FreeMoveSpent,
    GameEnded,
    OrderSettled,
    RoundBegan,
    RoundEnded,
    Scored,
    TickBegan,
    TickEnded,
    TicksPaid,
    TurnBegan,
    TurnEnded,
)
from game.model.events.combat import (
    AmmoSpent,
    Attacked,
    Checked,
    ConditionCleared,
    ConditionGained,
    ConditionShrugged,
    CritFired,
    Died,
    Healed,
    PostureLapsed,
    PostureTaken,
    Reloaded,
    Switched,
    Wounded,
)
from game.model.events.deployment import (
    CampMarked,
    Deployed,
    EdgeChosen,
    ExitsOpened,
    FoeEntered,
    HerdLeftOut,
    HerdPlaced,
    InitiativeRolled,
)
from game.model.events.foes import (
    ActionCardShown,
    ActionCardTurned,
    LocationCardsTurned,
    LocationEmptied,
    LocationsStruck,
    PatienceLost,
    PursuitChanged,
    StepTaken,
)
from game.model.events.gear import (
    AreaEntered,
    GearUsed,
    Marked,
    MarkFaded,
    RitualBegun,
    RitualCast,
    WeaponCoated,
)
from game.model.events.goals import (
    CounterSet,
    GoalNoted,
    MarkerAttacked,
    MarkerCarried,
    MarkerPlaced,
    MarkerRemoved,
    ModelActivated,
    ModelPlaced,
    ObjectiveChosen,
    WeaponsChanged,
)
from game.model.events.herd_hunt import (
    Banked,
    Dropped,
    FightStarted,
    Harvested,
    HerdLeft,
    HerdMoved,
    HerdRolled,
    Loaded,
    Scavenged,
    Shortfall,
    SilentKill,
    Suppressed,
    TokensLeft,
    Urge,
)
from game.model.events.movement import (
    AreaPlaced,
    DangerMet,
    Fell,
    Fled,
    Moved,
    Retreated,
    ShakenDown,
    TookFlight,
)
from game.model.events.optional_rules import (
    AmbushesLifted,
    AmbushLaid,
    ArtifactWon,
    Assessed,
    Charged,
    ConditionHeld,
    SnapShotTaken,
    WithdrawalSounded,
    WoundsHeld,
)
from game.model.events.referee import (
    AmmoSet,
    CarcassRemoved,
    FightsCleared,
    ModelAdded,
    ModelRemoved,
    Refereed,
    Rewound,
    RuChanged,
    SeatChanged,
)
from game.model.events.stalking import (
    BoltBegan,
    HerdAlerted,
    HerdAttacked,
    HerdBolted,
    HerdCalmed,
    NoiseMade,
    WindSet,
)
from game.model.struct_utils import union_of
from game.model.table_state import Table

ANY_EVENT = union_of(Event)


def apply(table: Table, event: Event) -> Table:
    """The table after an event. Folding this over a game's events rebuilds any moment of it."""
    return event.apply(table)
