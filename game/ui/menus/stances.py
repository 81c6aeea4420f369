"""H19: what each stance gains and loses, as a card to pick, a line or a tip."""

from msgspec.structs import replace
from pygame import Rect

from game.model.setup import Setup, StancePrices
from game.model.table import Table
from game.model.terms import Stance
from game.records.phrases import listed, signed
from game.render import strokes, theme
from game.ui.sheet import Deed, Sheet, Tip


def draw_stance(
    sheet: Sheet, card: Rect, setup: Setup, stance: Stance, chosen: bool, choose: Deed
) -> None:
    draw_radio(sheet, card, stance.label, chosen, choose, middle=23)
    top = card.y + 44
    for ru, reason in _terms(setup.scenario.prices.of(stance)):
        ink = theme.GOOD if ru > 0 else theme.DANGER
        sheet.write(signed(ru), (card.x + 40, top), 14, ink, bold=True, anchor="topright")
        top = sheet.paragraph(reason, Rect(card.x + 48, top, card.width - 56, 0), 14).bottom + 3


def draw_radio(
    sheet: Sheet, card: Rect, name: str, chosen: bool, choose: Deed, middle: int
) -> None:
    """One of several cards to pick from, with its name `middle` points below its top."""
    ground = theme.mix(theme.PANEL, theme.GOLD, 0.12) if chosen else theme.PANEL
    if sheet.hovers(card):
        ground = theme.mix(ground, theme.WHITE, 0.06)
    sheet.panel(card, ground, theme.GOLD if chosen else None)
    sheet.spot(card, name, choose)
    dot, ink = (
        (sheet.px(card.x + 24), sheet.px(card.y + 22)),
        theme.GOLD if chosen else theme.INK_DIM,
    )
    strokes.ring(sheet.surface, dot, sheet.px(8), ink, sheet.px(2))
    if chosen:
        strokes.disc(sheet.surface, dot, sheet.px(4), theme.GOLD)
    sheet.write(name, (card.x + 44, card.y + middle), 16, bold=True, anchor="midleft")


def stance_tip(setup: Setup, stance: Stance) -> Tip:
    prices = setup.scenario.prices.of(stance)
    terms = listed(f"{signed(ru)} RU {reason}" for ru, reason in _terms(prices))
    alone = _alone(prices) if len(setup.crews) == 1 else ""
    return Tip(stance.label, f"{terms or 'It gains and loses nothing'}. {alone}".strip(), "H19")


def lone_stance(table: Table) -> str:
    """What a lone crew's stance pays it, for a player who was dealt one or has forgotten."""
    crew, *rivals = table.crews.values()
    prices = table.scenario.prices.of(crew.stance)
    terms = _terms(replace(prices, scavenged=0, fight=0))
    pays = listed(f"{signed(ru)} RU {reason}" for ru, reason in terms)
    return f"{crew.stance.label} stance: {pays}." if pays and not rivals else ""


def _terms(prices: StancePrices) -> list[tuple[int, str]]:
    terms = (
        (prices.scavenged, "for each rival scavenged"),
        (prices.silent_kill, "for each animal killed by a silent weapon"),
        (prices.untouched, "for each Character who never loses a Wound"),
        (prices.carcass, "for each carcass scored"),
        (prices.fight, "for starting a fight"),
    )
    return [(ru, reason) for ru, reason in terms if ru]


def _alone(prices: StancePrices) -> str:
    """What having no rivals does to it."""
    if max(prices.silent_kill, prices.untouched, prices.carcass) <= 0:
        return "Alone, it can gain nothing."
    return "Alone, there is no rival to fight." if prices.fight else ""
