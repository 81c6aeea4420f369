"""The planner's advice, in words."""

from game.bots.planner import Advice, Motive
from game.geometry import length
from game.model import commands
from game.model.commands import Command, Move, Order
from game.model.decisions import Decision, PickShot
from game.model.events import Banked
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.records.phrases import count, inches, listed, signed
from game.render.charts import percent
from game.rules.actions.attacking import plan_of
from game.rules.actions.procedure import procedure_for
from game.rules.combat.plan import Plan
from game.rules.foresight import power_for
from game.rules.scenarios.carcasses import drop

_SAFE = "a carcass scores in full only in camp or on a pack animal"
_DEEDS: dict[type[Command], str] = {
    commands.StampHerd: "place the herd on the mark",
    commands.ScatterHerd: "let the dice place the herd",
    commands.MarkCamp: "camp on the mark",
    commands.ArrangeCrew: "arrange the crew",
    commands.Ready: "begin",
    commands.HoldFire: "hold fire",
}
_MAXIMS: dict[type[Command], str] = {
    commands.StampHerd: "the herd is within reach there, and far from running off the table",
    commands.ScatterHerd: "no site is better than another",
    commands.ArrangeCrew: "they start together, as far forward as they may",
    commands.Deploy: "that is as near the work as it may start",
    commands.MarkCamp: "that is the nearest that it may be to the game",
    commands.Ready: "the crew is in place",
    commands.ChooseFirst: "a Foe that falls first never strikes",
    commands.FireCrits: "that costs the target most",
    commands.ShiftLocations: "Wounds tell only when they empty a Hit Location",
    commands.TakeShot: "that is the best shot of its whole move",
    commands.HoldFire: "no shot here is worth what it would cost",
    commands.Recover: "it costs more to leave than to clear",
    commands.Reload: "that readies the next shot",
    commands.Switch: "that is the best that it carries for the work ahead",
    commands.Defend: "a blow is coming that it cannot get away from",
    commands.Parry: "the next blow may be turned, and answered for nothing",
    commands.Focus: "the next Attack gains more than the Ticks cost",
    commands.SpotWeakness: "the whole crew strikes the better for it this Round",
    commands.Aid: "it spares a Friend the Ticks of Recovering",
    commands.Hide: "Foes cannot pick on whoever is Hidden",
    commands.Drop: _SAFE,
}
_MAXIM = "that pays best for its Ticks"
_REASONS = {
    Motive.DELIVER: _SAFE,
    Motive.ESCORT: "it will be at hand where the loads are coming from",
    Motive.SHELTER: "the next blows will cost the crew less",
    Motive.WAIT: "nothing that it could do now would gain more",
    Motive.FINISH: "there is more to lose than to gain by staying",
}


def counsel(table: Table, decision: Decision, advice: Advice) -> str:
    """As in "Sol: move 3” and shoot Deer 17: 84% to hit, 31% to bring it down."."""
    deeds, there = [], table
    for command in advice.commands:
        deeds.append(_deed(there, command))
        if isinstance(command, Move):
            there = there.with_model(command.model, at=command.path[-1])
    first, what = advice.commands[0], listed(deeds)
    who = first.model if isinstance(first, Order) else None
    who = decision.shooter if isinstance(decision, PickShot) else who
    lead = f"{table.models[who].name}: {what}" if who else what[0].upper() + what[1:]
    return f"{lead}: {_reason(table, advice)}."


def grounds(advice: Advice) -> str:
    """How far the advice is to be trusted."""
    if advice.gain is not None and round(advice.gain) > 0:
        return f"Worth about {round(advice.gain)} RU more than ending the Turn now."
    return "" if advice.searched else "A rule of thumb."


def _reason(table: Table, advice: Advice) -> str:
    chance = "" if advice.chance is None else percent(advice.chance)
    match advice.motive:
        case Motive.STRIKE:
            kills = advice.kill_chance or 0
            fatal = f", {percent(kills)} to bring it down" if kills >= 0.005 else ""
            load = table.models[advice.whom].load if advice.whom else 0
            spills = f" and spill its {count(load, 'carcass')}" if fatal and load else ""
            return f"{chance} to hit{fatal}{spills}"
        case Motive.GATHER:
            return f"{chance} to pick it up" if chance else "the stance pays for it"
        case Motive.STALK if advice.whom:
            return f"that lines up {table.models[advice.whom].name} next"
        case Motive.FETCH:
            carcass = any(each.at == advice.where for each in table.carcasses)
            prize = "Harvest the marked carcass" if carcass else "Scavenge the marked body"
            return f"that is on the way to {prize}"
        case Motive.GAME_NEAR:
            walk = inches(advice.inches or 0, 0)
            return f"the walk to the game is shortest from there, about {walk}"
    why = _REASONS.get(advice.motive) or _MAXIMS.get(type(advice.commands[-1]), _MAXIM)
    return f"{chance} to pass, and {why}" if chance else why


def _deed(table: Table, command: Command) -> str:
    match command:
        case Order():
            return _order(table, table.models[command.model], command)
        case commands.ChooseEdge(edge):
            return f"come in from the {edge}"
        case commands.Deploy(model):
            return f"deploy {table.models[model].name} on the mark"
        case commands.ChooseFirst(crews):
            return "go first" if crews else "let the Foes go first"
        case commands.FireCrits(abilities):
            return f"fire {listed(each.label for each in abilities) or 'no Ability'}"
        case commands.ShiftLocations(by):
            return f"shift the cards by {signed(by)}" if by else "leave the cards as they are"
        case commands.TakeShot(mover, along):
            return f"shoot {table.models[mover].name}, {inches(along)} into its move"
    return _DEEDS[type(command)]


def _order(table: Table, model: Model, order: Order) -> str:
    match order:
        case Move(_, path, errands):
            aside = "".join(f", {_deed(table, each.order)} on the way" for each in errands)
            return f"move {inches(length(path))}{aside}" if len(path) > 1 else "stay here"
        case commands.Attack(_, target):
            plan = plan_of(table, order)
            shoots = not isinstance(plan, Plan) or plan.means.strike.shooting
            return f"{'shoot' if shoots else 'strike'} {table.models[target].name}"
        case commands.Drop(_, number):
            banked = isinstance(drop(table, model, number), Banked)
            mules = (e.name for e in table.members(model.side) if e.role is Role.PACK_ANIMAL)
            load = count(number, "carcass")
            return f"bank {load}" if banked else f"load {load} onto {next(mules, 'the ground')}"
        case commands.EndTurn():
            return "end the Turn"
        case commands.Switch(_, slots, gear):
            held = [model.items[each].weapon.name for each in slots]
            held += [model.gear[each].gear.name for each in gear]
            return f"Switch to {listed(held) or 'bare hands'}"
        case commands.Recover(_, condition):
            return f"Recover from {condition.label}"
        case commands.UseGear() | commands.CastRitual():
            verb = "use" if isinstance(order, commands.UseGear) else "cast"
            on = f" on {table.models[order.on.model].name}" if order.on.model else ""
            return f"{verb} {power_for(table, order).name}{on}"
    whom = target_of(order)
    title = procedure_for(table, order).title
    return f"{title} ({table.models[whom].name})" if whom else title


def target_of(command: Command) -> str | None:
    """The Model that a command is aimed at."""
    match command:
        case commands.Attack(target=id) | commands.Charge(target=id) | commands.Aid(friend=id):
            return id
        case commands.SpotWeakness(target=id) | commands.Parry(against=id) | commands.TakeShot(id):
            return id
        case commands.UseGear(on=on) | commands.CastRitual(on=on):
            return on.model
    return None
