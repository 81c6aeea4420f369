"""Log lines for Special Gear, Rituals, and what they leave behind."""

from game.model import events
from game.model.commands import Target
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, ModelId
from game.records import effect_descriptions
from game.records.log_text.log_line import LogLine, LogTone, good_for, line_for

SILENT = ()


@line_for.register
def _gear_used(event: events.GearUsed, table: Table) -> LogLine:
    model = table.models[event.model]
    supply = model.gear[event.slot]
    verb = {Action.ATTACK: "throws", Action.SET_TRAP: "sets"}.get(supply.gear.use.action, "uses")
    last = "last " if supply.ammo == 1 < supply.gear.ammo else ""
    text = f"{model.name} {verb} the {last}{supply.gear.name}{_on(table, model, event.on)}."
    return LogLine(text, LogTone.PLAIN, "A13", _models_involved(model, event.on))


@line_for.register
def _ritual_begun(event: events.RitualBegun, table: Table) -> LogLine:
    model = table.models[event.model]
    text = f"{model.name} begins {event.name}{_on(table, model, event.on)}."
    return LogLine(text, LogTone.PLAIN, "A14", _models_involved(model, event.on))


@line_for.register
def _ritual_cast(event: events.RitualCast, table: Table) -> LogLine:
    model, text = table.models[event.model], f"{event.name} takes hold!"
    return LogLine(text, good_for(model), "A14", _models_involved(model, event.on))


@line_for.register
def _marked(event: events.Marked, table: Table) -> LogLine:
    text = f"{table.models[event.model].name}: {event.mark.name}."
    does = effect_descriptions.describe(event.mark)
    return LogLine(f"{text} {does}", LogTone.PLAIN, event.mark.rule, (event.model,))


@line_for.register
def _mark_faded(event: events.MarkFaded, table: Table) -> LogLine:
    text = f"{event.mark.name} no longer counts against {table.models[event.model].name}."
    return LogLine(text, LogTone.QUIET, event.mark.rule, (event.model,))


@line_for.register
def _weapon_coated(event: events.WeaponCoated, table: Table) -> LogLine:
    model = table.models[event.model]
    weapon = model.items[event.slot].weapon.name
    text = f"{model.name}’s {weapon} now has Crit: {event.crit.label}."
    return LogLine(text, good_for(model), "K4", (model.id,))


@line_for.register
def _area_entered(event: events.AreaEntered, table: Table) -> LogLine:
    model, area = table.models[event.model], event.area
    does = "steps through" if area.leads_to else "springs" if area.trap else "is caught in"
    return LogLine(f"{model.name} {does} the {area.name}.", LogTone.PLAIN, "T8", (model.id,))


def _on(table: Table, user: Model, on: Target) -> str:
    if on.weapon is not None:
        return f" on the {user.items[on.weapon].weapon.name}"
    return f" on {table.models[on.model].name}" if on.model and on.model != user.id else ""


def _models_involved(user: Model, on: Target) -> tuple[ModelId, ...]:
    return tuple(dict.fromkeys((user.id, on.model or user.id)))
