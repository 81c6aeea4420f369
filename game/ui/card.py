"""A Model's card."""

from collections.abc import Iterator

from pygame import Rect

from game.model.models import Item, Model
from game.model.table import Table
from game.model.terms import Skill, Stat, Tier
from game.records.phrases import count
from game.render import charts, theme
from game.render.miniatures import condition_token
from game.render.stage import portrait
from game.rules.stats import defence, pool, stat
from game.ui import phrases
from game.ui.sheet import Sheet, Tip, columns
from game.ui.tips import tip

HEIGHT = 168

Figure = tuple[str, str, Tip | None]


def draw_card(sheet: Sheet, rect: Rect, table: Table, model: Model) -> None:
    sheet.panel(rect)
    room = rect.inflate(-24, -16)
    _heading(sheet, room, table, model)
    figures = list(_figures(table, model))
    row = Rect(room.x, room.y + 53, room.width, 38)
    for cell, (value, name, told) in zip(columns(row, len(figures), 2), figures, strict=True):
        sheet.write(value, cell.midtop, 18, bold=True, anchor="midtop")
        sheet.write(name, cell.midbottom, 12, theme.INK_DIM, anchor="midbottom")
        sheet.spot(cell, tip=told)
    kit = Rect(room.x, room.y + 96, room.width, 36)
    (_locations if model.profile.locations else _kit)(sheet, kit, model)
    _states(sheet, Rect(room.x, room.bottom - 18, room.width, 20), model)


def _heading(sheet: Sheet, room: Rect, table: Table, model: Model) -> None:
    sheet.picture(portrait(table, model, sheet.px(46)), (room.x + 21, room.y + 24))
    left, width = room.x + 52, room.width - 52
    kind = f"Herd {model.herd}" if model.herd else model.profile.name
    kind = model.role.label if model.name.startswith(kind) else kind
    colour = phrases.side_colour(table, model.side)
    used = sheet.write(kind, (room.right, room.y + 7), 13, colour, anchor="topright", width=110)
    sheet.write(model.name, (left, room.y), 21, title=True, width=width - used.width - 6)
    bar = Rect(left, room.y + 33, width - 56, 10)
    charts.wounds_bar(sheet.surface, sheet.pixels(bar), model.wounds_left, model.full_wounds)
    left_of_full = f"{model.wounds_left}/{model.full_wounds}"
    sheet.write(left_of_full, (room.right, bar.centery), 14, bold=True, anchor="midright")
    sheet.spot(Rect(left, bar.y - 4, width, 18), tip=tip(Stat.WND))


def _figures(table: Table, model: Model) -> Iterator[Figure]:
    yield f"{stat(table, model, Stat.SPD)}”", "Speed", tip(Stat.SPD)
    if model.is_crew:
        for skill in (Skill.MELEE, Skill.SHOOTING, Skill.HUNT):
            yield str(pool(table, model, skill)), skill.label, tip(skill)
        both = (defence(table, model, skill) for skill in (Skill.MELEE, Skill.SHOOTING))
        yield " / ".join(map(str, both)), "Defence", tip(Stat.DEF)
        return
    for each in (Stat.ATK, Stat.DEF, *((Stat.RNG, Stat.TER) if model.is_foe else ())):
        yield f"{stat(table, model, each)}{'”' if each is Stat.RNG else ''}", each.label, tip(each)


def _kit(sheet: Sheet, room: Rect, model: Model) -> None:
    if model.is_crew:
        readied = " · ".join(_item(item) for item in model.items if item.readied) or "Unarmed"
        stowed = ", ".join(item.weapon.name for item in model.items if not item.readied)
        first, second = readied, stowed and f"Stowed: {stowed}"
    else:
        crits = {crit.label: None for each in model.profile.strikes for crit in each.crits}
        first = " · ".join(strike.name for strike in model.profile.strikes)
        first += f" · Crit: {', '.join(crits)}" if crits else ""
        second = f"{model.profile.tree.label} tree" if model.is_foe else "Runs when the Round ends"
    sheet.write(first, room.topleft, 14, width=room.width)
    sheet.write(second, (room.x, room.y + 18), 13, theme.INK_DIM, width=room.width)


def _item(item: Item) -> str:
    strike = item.weapon.strike
    if item.weapon.armour:
        return f"{strike.name} (Armour +{item.weapon.armour})"
    span = f"{strike.min_rng:g}–{strike.rng:g}" if strike.min_rng else f"{strike.rng:g}"
    notes = [f"Power {strike.pow:+}"] if strike.pow else []
    if item.ammo is not None:
        notes += ["loaded" if item.loaded else "not loaded", count(item.ammo, "shot")]
    return f"{strike.name} {span}”" + "".join(f", {note}" for note in notes)


def _locations(sheet: Sheet, room: Rect, model: Model) -> None:
    locations = model.profile.locations
    for cell, each, lost in zip(
        columns(room, len(locations)), locations, model.damage, strict=True
    ):
        ink = theme.DANGER if lost >= each.wounds else theme.INK_DIM
        sheet.write(each.name, cell.midtop, 12, ink, anchor="midtop", width=cell.width)
        bar = sheet.pixels(Rect(cell.x + 4, cell.y + 20, cell.width - 8, 8))
        charts.wounds_bar(sheet.surface, bar, each.wounds - lost, each.wounds)
        cards = f"{each.lowest}–{each.highest}" if each.highest > each.lowest else each.lowest
        costs = [f"{which.label} {change:+}" for which, change in each.stats.items()]
        costs += ["its Attacks have Disadvantage"] if each.hampers else []
        told = f"Hit on a card of {cards}. Once emptied: {', '.join(costs) or 'no effect'}."
        sheet.spot(cell, tip=Tip(each.name, told, "F5"))


def _states(sheet: Sheet, room: Rect, model: Model) -> None:
    """Its tier, load, postures and Conditions. With too many to name, the tokens alone."""
    hurt = model.tier is not Tier.UNHURT
    words = [(f"{model.tier.label} wound" if hurt else "Unhurt", tip(model.tier))]
    if model.load:
        words.append((count(model.load, "carcass"), tip("carcass")))
    words += [(posture.label, tip(posture)) for posture in model.postures]
    x = room.x
    for n, (word, told) in enumerate(words):
        ink = theme.GOLD if n else theme.DANGER if hurt else theme.INK_DIM
        used = sheet.write(word, (x, room.centery), 13, ink, anchor="midleft")
        sheet.spot(used, tip=told)
        x = used.right + 10
    named = sum(sheet.width_of(each.label, 13) + 30 for each in model.conditions) < room.right - x
    for condition in model.conditions:
        token = condition_token(condition.number, sheet.px(18), wide=False)
        sheet.picture(token, (x + 9, room.centery))
        name = condition.label if named else ""
        used = sheet.write(name, (x + 21, room.centery), 13, anchor="midleft")
        sheet.spot(Rect(x, room.y, used.right - x, room.height), tip=tip(condition))
        x = used.right + (9 if named else 0)
