"""The table rule that offers the core orders (A1-A14, A16)."""

from game.rules.actions.attack import AttackProcedure
from game.rules.actions.defend_focus_hide_parry import (
    DefendProcedure,
    FocusProcedure,
    HideProcedure,
    ParryProcedure,
)
from game.rules.actions.gear_and_rituals import CastRitualProcedure, UseGearProcedure
from game.rules.actions.move import CoverGroundProcedure, MoveProcedure
from game.rules.actions.procedure import EndTurnProcedure
from game.rules.actions.recover_aid_spot import (
    AidProcedure,
    RecoverProcedure,
    SpotWeaknessProcedure,
)
from game.rules.actions.reload_switch import ReloadProcedure, SwitchProcedure
from game.rules.engine.hooks import TableRule


class CoreActions(TableRule, name="actions"):
    """The table rule that offers the core orders."""

    procedures = (
        MoveProcedure(),
        DefendProcedure(),
        AttackProcedure(),
        CoverGroundProcedure(),
        FocusProcedure(),
        HideProcedure(),
        ParryProcedure(),
        SpotWeaknessProcedure(),
        ReloadProcedure(),
        SwitchProcedure(),
        RecoverProcedure(),
        AidProcedure(),
        UseGearProcedure(),
        CastRitualProcedure(),
        EndTurnProcedure(),
    )
