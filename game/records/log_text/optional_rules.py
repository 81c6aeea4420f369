"""Log lines for the optional rules, the Guardian and the referee."""

from typing import assert_never

from game.model import commands, events
from game.model.table import Table
from game.records.log_text.log_line import LogLine, LogTone, bad_for, line_for
from game.records.text_format import count

SILENT = (events.AmbushLaid, events.AmbushesLifted, events.Assessed)
"""A Snap Shot is told when it is taken, and an assessment by the Wounds that follow it."""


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
    model = table.models[event.ruling.model]
    match event.ruling:
        case commands.MoveModel():
            does = f"moves {model.name}"
        case commands.SetWounds(_, left):
            does = f"leaves {model.name} with {left} of {count(model.full_wounds, 'Wound')}"
        case commands.SetCondition(_, condition, on):
            does = f"rules that {model.name} is {'' if on else 'not '}{condition.label}"
        case commands.SkipTurn():
            does = f"skips {model.name}’s Turn"
        case unknown:
            assert_never(unknown)
    return LogLine(f"The referee {does}.", LogTone.PLAIN, "J1", (model.id,))
