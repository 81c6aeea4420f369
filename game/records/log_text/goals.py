"""Log lines for a goal's events, most of which carry their own words."""

from game.model import events
from game.model.table_state import Table
from game.records.log_text.combat import modifier_sentences
from game.records.log_text.log_line import LogLine, LogTone, line_for
from game.records.text_format import count

SILENT = ()


@line_for.register
def _objective_chosen(event: events.ObjectiveChosen, table: Table) -> LogLine:
    return LogLine(event.text, LogTone.HEADING, event.rule)


@line_for.register
def _goal_noted(event: events.GoalNoted, table: Table) -> LogLine:
    return LogLine(event.text, LogTone.GOOD if event.good else LogTone.BAD, event.rule)


@line_for.register
def _marker_or_counter(
    event: events.MarkerPlaced | events.MarkerRemoved | events.CounterSet, table: Table
) -> LogLine | None:
    return LogLine(event.text, rule=event.rule) if event.text else None


@line_for.register
def _marker_carried(event: events.MarkerCarried, table: Table) -> LogLine | None:
    return LogLine(event.text, rule=event.rule, models=(event.bearer,)) if event.text else None


@line_for.register
def _marker_attacked(event: events.MarkerAttacked, table: Table) -> LogLine:
    target = table.models[event.target]
    text = f"{event.name} misses {target.name}."
    if event.throw.passed:
        text = f"{event.name} hits {target.name}: {count(event.throw.successes, 'Success')}."
    text += modifier_sentences(event.roll, event.modifiers)
    return LogLine(text, LogTone.PLAIN, event.rule, (target.id,))


@line_for.register
def _model_placed(event: events.ModelPlaced, table: Table) -> LogLine:
    return LogLine(event.text, rule=event.rule, models=(event.newcomer.id,))


@line_for.register
def _model_changed(
    event: events.ModelActivated | events.WeaponsChanged, table: Table
) -> LogLine | None:
    return LogLine(event.text, rule=event.rule, models=(event.model,)) if event.text else None
