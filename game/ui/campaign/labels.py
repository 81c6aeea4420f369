"""Words and small widgets that several of the campaign's screens share."""

from collections.abc import Iterable

from pygame import Rect

from game.campaign import threats
from game.campaign.state import Campaign, CampaignOutcome, Hunter, HunterStatus
from game.model.terms import Role, Tier
from game.records.text_format import count
from game.render import strokes, text, theme
from game.render.theme import Colour, Pixel
from game.ui.widgets.context import UiContext

_WOUNDS = {Tier.SERIOUS: "Seriously wounded", Tier.CRITICAL: "Critically wounded"}


def food_text(weeks: int) -> str:
    return f"Food for {count(weeks, 'week')}" if weeks else "Too little food this week"


def food_ink(weeks: int) -> Colour:
    return theme.DANGER if not weeks else theme.ALERT if weeks == 1 else theme.GOOD


def stores_text(campaign: Campaign) -> str:
    food = food_text(threats.food_forecast(campaign)).lower()
    return f"Stores {campaign.stores} RU: {food}"


def campaign_progress(campaign: Campaign) -> str:
    """How a campaign stands, as in "Week 4 · 2 Hearths · out hunting"."""
    hearths = count(campaign.hearths, "Hearth")
    if campaign.outcome is CampaignOutcome.LOST:
        return f"Lost in week {campaign.week}"
    if campaign.outcome:
        return f"Won in week {campaign.week}, with {hearths} lit"
    return f"Week {campaign.week} · {hearths}{' · out hunting' if campaign.hunt else ''}"


def difficulty_text(campaign: Campaign) -> str:
    """A campaign's difficulty, as in "Hard winter, iron"."""
    return f"{campaign.difficulty.name} winter{', iron' if campaign.iron else ''}"


def kind_of(campaign: Campaign, hunter: Hunter) -> str:
    """What a hunter is, as in "Stalker", and in a shared campaign whose."""
    kind = campaign.content.recruits[hunter.profile].unarmoured.name
    kind = Role.CAZADOR.label if hunter.role is Role.CAZADOR else kind
    return f"{kind}, player {hunter.player}" if campaign.players > 1 else kind


def condition_of(campaign: Campaign, hunter: Hunter) -> tuple[str, Colour]:
    """The line under a hunter's name, and its colour: any wound or end, or else what it is."""
    if hunter.status is not HunterStatus.ACTIVE:
        end = "Died" if hunter.status is HunterStatus.DEAD else "Left"
        return f"{end} in week {hunter.history[-1].week}", theme.INK_DIM
    if hunter.wound in _WOUNDS:
        return _WOUNDS[hunter.wound], theme.DANGER
    return kind_of(campaign, hunter), theme.INK_DIM


def draw_plate(
    ui: UiContext,
    top: Pixel,
    lines: Iterable[tuple[str, Colour]],
    widest: int = 200,
    lit: bool = False,
) -> Rect:
    """Draws a name and lines of detail on a dark plate that hangs from `top`. Returns the plate."""
    lines = list(lines)
    sizes = [(14, True), *[(12, False)] * (len(lines) - 1)]
    widths = (ui.width_of(words, *size) for (words, _), size in zip(lines, sizes, strict=True))
    plate = Rect(0, 0, min(max(widths) + 16, widest), 9 + 15 * len(lines))
    plate = plate.move_to(midtop=top).clamp(ui.rect)
    border = theme.GOLD if lit else None
    strokes.panel(
        ui.surface, ui.pixels(plate), theme.PLATE, radius=ui.px(6), border=border, alpha=225
    )
    for number, ((words, ink), (size, bold)) in enumerate(zip(lines, sizes, strict=True)):
        at = plate.centerx, plate.y + 12 + 16 * number
        ui.write(words, at, size, ink, bold=bold, anchor="center", width=plate.width - 8)
    return plate


def draw_title(ui: UiContext, words: str, room: Rect, size: int, ink: Colour) -> int:
    """Draws a title, smaller by up to a third if it is too wide. Returns its line's bottom."""
    wide = text.measure(words, ui.px(size), title=True)[0] / ui.scale
    fitting = max(min(size, int(size * room.width / (wide * 1.04 + 1))), size * 2 // 3)
    line = room.move_to(height=round(size * 1.35))
    ui.write(words, line.midleft, fitting, ink, title=True, anchor="midleft", width=room.width)
    return line.bottom


def draw_fact(ui: UiContext, room: Rect, name: str, words: str, ink: Colour, size: int) -> int:
    """Draws a paragraph with its name in the margin. Returns its bottom."""
    margin = round(size * 5.3)
    ui.write(name, room.topleft, size, theme.INK_DIM)
    box = Rect(room.x + margin, room.y, room.width - margin, room.height)
    return ui.paragraph(words, box, size, ink).bottom + size // 3
