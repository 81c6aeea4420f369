"""H19: a stance as a card to pick, with what it gains and loses."""

from pygame import Rect

from game.model.setup import StancePrices
from game.model.terms import Stance
from game.records.phrases import signed
from game.render import strokes, theme
from game.ui.sheet import Deed, Sheet


def draw_stance(
    sheet: Sheet, card: Rect, stance: Stance, prices: StancePrices, chosen: bool, choose: Deed
) -> None:
    ground = theme.mix(theme.PANEL, theme.GOLD, 0.12) if chosen else theme.PANEL
    if sheet.hovers(card):
        ground = theme.mix(ground, theme.WHITE, 0.06)
    sheet.panel(card, ground, theme.GOLD if chosen else None)
    sheet.spot(card, stance.label, choose)
    dot = sheet.px(card.x + 24), sheet.px(card.y + 23)
    strokes.ring(
        sheet.surface, dot, sheet.px(8), theme.GOLD if chosen else theme.INK_DIM, sheet.px(2)
    )
    if chosen:
        strokes.disc(sheet.surface, dot, sheet.px(4), theme.GOLD)
    sheet.write(stance.label, (card.x + 44, card.y + 23), 17, bold=True, anchor="midleft")
    top = card.y + 44
    for ru, reason in _terms(prices):
        ink = theme.GOOD if ru > 0 else theme.DANGER
        sheet.write(signed(ru), (card.x + 40, top), 14, ink, bold=True, anchor="topright")
        top = sheet.paragraph(reason, Rect(card.x + 48, top, card.width - 56, 0), 14).bottom + 3
    if warning := _alone(prices):
        sheet.write(
            warning, (card.x + 14, card.bottom - 10), 13, theme.INK_DIM, anchor="bottomleft"
        )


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
