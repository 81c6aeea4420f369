"""Words for the optional rules, the Guardian and the referee."""

from typing import assert_never

from game.model import commands, events
from game.model.table import Table
from game.records.phrases import count
from game.records.wording.lines import Line, Tone, bad_for, word

SILENT = (events.AmbushLaid, events.AmbushesLifted, events.Assessed)
"""A Snap Shot is told when it is taken, and an assessment by the Wounds that follow it."""


@word.register
def _charged(event: events.Charged, table: Table) -> Line:
    text = f"{table.models[event.model].name} Charges at {table.models[event.target].name}!"
    return Line(text, Tone.PLAIN, "M1", (event.model, event.target))


@word.register
def _snap_shot_taken(event: events.SnapShotTaken, table: Table) -> Line:
    shooter, mover = table.models[event.model], table.models[event.target]
    text = f"{shooter.name} takes a Snap Shot at {mover.name}, and gives up the next free Move."
    return Line(text, Tone.PLAIN, "M7", (shooter.id, mover.id))


@word.register
def _wounds_held(event: events.WoundsHeld, table: Table) -> Line | None:
    """The Attack has told of its Wounds, so this speaks of a mortal one, or one with no Attack."""
    before, after = table.models[event.model], event.apply(table).models[event.model]
    if after.doomed and not before.doomed:
        text = f"{after.name} is mortally wounded, but stands until the Tick ends."
        return Line(text, bad_for(after), "W7", (after.id,))
    if event.held.by:
        return None
    wounds = count(event.held.wounds, "Wound")
    text = f"{after.name} will lose {wounds} when the Tick ends: {event.held.cause}."
    return Line(text, Tone.QUIET, "W7", (after.id,))


@word.register
def _condition_held(event: events.ConditionHeld, table: Table) -> Line:
    text = f"{table.models[event.model].name} will be {event.condition.label} when the Tick ends."
    return Line(text, Tone.QUIET, "W7", (event.model,))


@word.register
def _withdrawal_sounded(event: events.WithdrawalSounded, table: Table) -> Line:
    crew = table.crews[event.crew]
    text = f"{crew.name} must withdraw, having bled enough for the {crew.tactic.label} tactic! "
    return Line(text + "The crew may not Attack, and Flees with Advantage.", Tone.BAD, "W5")


@word.register
def _artifact_won(event: events.ArtifactWon, table: Table) -> Line:
    text = f"The {event.artifact.name} goes to {table.crews[event.crew].name}!"
    return Line(text, Tone.GOOD, "W6")


@word.register
def _rewound(event: events.Rewound, table: Table) -> Line:
    name = table.models[event.model].name
    text = f"The game is rewound from Round {event.from_round}, to the start of {name}’s Turn."
    return Line(text, Tone.PLAIN, "", (event.model,))


@word.register
def _seat_changed(event: events.SeatChanged, table: Table) -> Line:
    was, now = (f"the {bot} bot" if bot else "a person" for bot in (event.was, event.now))
    return Line(f"{table.crews[event.crew].name} changes hands, from {was} to {now}.", Tone.PLAIN)


@word.register
def _refereed(event: events.Refereed, table: Table) -> Line:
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
    return Line(f"The referee {does}.", Tone.PLAIN, "J1", (model.id,))
