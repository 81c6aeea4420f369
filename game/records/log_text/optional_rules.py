"""Log lines for the optional rules, the Guardian and the referee."""

from typing import assert_never

from game.model import commands, events
from game.model.model_state import Model
from game.model.table_state import Table
from game.records.log_text.log_line import LogLine, LogTone, bad_for, line_for
from game.records.text_format import count

SILENT = (
    events.AmbushLaid,
    events.AmbushesLifted,
    events.Assessed,
    events.AmmoSet,
    events.ModelAdded,
    events.ModelRemoved,
    events.CarcassRemoved,
    events.RuChanged,
    events.FightsCleared,
)
"""A Snap Shot is told when it is taken, an assessment by the Wounds that follow it, and a
referee's change by its ruling."""


@line_for.register
def _charged(event: events.Charged, table: Table) -> LogLine:
    text = f"{table.models[event.model].name} Charges at {table.models[event.target].name}!"
    return LogLine(text, LogTone.PLAIN, "M1", (event.model, event.target))


@line_for.register
def _snap_shot_taken(event: events.SnapShotTaken, table: Table) -> LogLine:
    shooter, mover = table.models[event.model], table.models[event.target]
    text = f"{shooter.name} takes a Snap Shot at {mover.name}, and gives up the next free Move."
    return LogLine(text, LogTone.PLAIN, "M7", (shooter.id, mover.id))


@line_for.register
def _wounds_held(event: events.WoundsHeld, table: Table) -> LogLine | None:
    """The line for held Wounds that are mortal or have no Attack. An Attack logs any others."""
    before, after = table.models[event.model], event.apply(table).models[event.model]
    if after.doomed and not before.doomed:
        text = f"{after.name} is mortally wounded, but stands until the Tick ends."
        return LogLine(text, bad_for(after), "W7", (after.id,))
    if event.held.by:
        return None
    wounds = count(event.held.wounds, "Wound")
    text = f"{after.name} will lose {wounds} when the Tick ends: {event.held.cause}."
    return LogLine(text, LogTone.QUIET, "W7", (after.id,))


@line_for.register
def _condition_held(event: events.ConditionHeld, table: Table) -> LogLine:
    text = f"{table.models[event.model].name} will be {event.condition.label} when the Tick ends."
    return LogLine(text, LogTone.QUIET, "W7", (event.model,))


@line_for.register
def _withdrawal_sounded(event: events.WithdrawalSounded, table: Table) -> LogLine:
    crew = table.crews[event.crew]
    text = f"{crew.name} must withdraw, having bled enough for the {crew.tactic.label} tactic! "
    return LogLine(text + "The crew may not Attack, and Flees with Advantage.", LogTone.BAD, "W5")


@line_for.register
def _artifact_won(event: events.ArtifactWon, table: Table) -> LogLine:
    text = f"The {event.artifact.name} goes to {table.crews[event.crew].name}!"
    return LogLine(text, LogTone.GOOD, "W6")


@line_for.register
def _rewound(event: events.Rewound, table: Table) -> LogLine:
    name = table.models[event.model].name
    text = f"The game is rewound from Round {event.from_round}, to the start of {name}’s Turn."
    return LogLine(text, LogTone.PLAIN, "", (event.model,))


@line_for.register
def _seat_changed(event: events.SeatChanged, table: Table) -> LogLine:
    was, now = (f"the {bot} bot" if bot else "a person" for bot in (event.was, event.now))
    text = f"{table.crews[event.crew].name} changes hands, from {was} to {now}."
    return LogLine(text, LogTone.PLAIN)


@line_for.register
def _refereed(event: events.Refereed, table: Table) -> LogLine:
    about: tuple[str, ...] = ()
    crews = table.crews
    match event.ruling:
        case commands.AddModel():
            does = f"adds {event.name}"
        case commands.AddCarcass():
            does = "adds a carcass"
        case commands.RemoveCarcass():
            does = "removes a carcass"
        case commands.ChangeRu(crew, ru):
            name = crews[crew].name
            does = f"gives {ru} RU to {name}" if ru > 0 else f"takes {-ru} RU from {name}"
        case commands.SetAggressor(crew, rival):
            status = f"an Aggressor against {crews[rival].name}" if rival else "not an Aggressor"
            does = f"rules that {crews[crew].name} is {status}"
        case ruling:
            does = _model_ruling(ruling, table.models[ruling.model], event.name)
            about = (ruling.model,)
    return LogLine(f"The referee {does}.", LogTone.PLAIN, "J1", about)


def _model_ruling(ruling: commands.AnyModelRuling, model: Model, name: str) -> str:
    match ruling:
        case commands.MoveModel():
            return f"moves {model.name}"
        case commands.SetWounds(_, left):
            return f"leaves {model.name} with {left} of {count(model.full_wounds, 'Wound')}"
        case commands.SetCondition(_, condition, on):
            return f"rules that {model.name} is {'' if on else 'not '}{condition.label}"
        case commands.SkipTurn():
            return f"skips {model.name}’s Turn"
        case commands.SetAmmo(_, _, left):
            return f"leaves {model.name} with {left} Ammo for the {name}"
        case commands.RemoveModel():
            return f"removes {model.name}"
        case commands.CopyModel():
            return f"adds {name}"
        case unknown:
            assert_never(unknown)
