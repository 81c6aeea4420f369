"""The bar over the village: its name, the weeks to spring, the Hearths and the Renown."""

from pygame import Rect

from game.campaign.state import GUARDIAN_WEEK, HEARTHS, Campaign
from game.records.text_format import count
from game.render import strokes, theme
from game.ui.campaign.labels import difficulty_text
from game.ui.campaign.village_view import VillageState
from game.ui.widgets.context import Tip, UiContext

_HEIGHT, _PITCH = 52, 27


def draw_top_bar(ui: UiContext, campaign: Campaign, state: VillageState) -> Rect:
    """Draws the bar, and returns the room at its right for buttons."""
    bar = ui.rect.move_to(height=_HEIGHT)
    strokes.panel(ui.surface, ui.pixels(bar), theme.PLATE, radius=0, alpha=170)
    middle = bar.centery
    ui.write(
        campaign.village, (20, middle), 26, theme.GOLD, title=True, anchor="midleft", width=220
    )
    hearths = Tip("Hearths", "With none lit, the campaign is lost.", "L1")
    ink = theme.DANGER if state.hearths <= 1 else theme.INK
    _draw_figure(ui, 254, f"{state.hearths} of {HEARTHS}", ink, hearths)
    renown = Tip("Renown", "Hunts earn it. Spend it on the Pack.", "L10")
    _draw_figure(ui, 334, str(state.renown), theme.INK, renown)
    _draw_weeks(ui, Rect(440, 0, 560, _HEIGHT), campaign, state)
    return Rect(0, 0, 232, 34).move_to(midright=(bar.right - 14, middle))


def _draw_figure(ui: UiContext, left: int, figure: str, ink: theme.Colour, tooltip: Tip) -> None:
    """Draws a figure over its name, which is its tooltip's title."""
    box = Rect(left, 4, 72, _HEIGHT - 8)
    ui.write(figure, box.midtop, 19, ink, bold=True, anchor="midtop")
    ui.write(tooltip.title, box.midbottom, 12, theme.INK_DIM, anchor="midbottom")
    ui.region(box, tip=tooltip)


def _draw_weeks(ui: UiContext, room: Rect, campaign: Campaign, state: VillageState) -> None:
    """Draws a mark for each week, the last being the Guardian's."""
    for week in range(1, GUARDIAN_WEEK + 1):
        at = room.x + _PITCH * week - 14, room.centery
        is_now = week == min(state.week, GUARDIAN_WEEK)
        ground = theme.FOE if week == GUARDIAN_WEEK else theme.PANEL_RAISED
        ground = theme.GOOD if state.spring else theme.GOLD if is_now else ground
        past = week < state.week and not is_now
        centre = ui.px(at[0]), ui.px(at[1])
        strokes.disc(
            ui.surface, centre, ui.px(4 if past else 12), theme.INK_DIM if past else ground
        )
        if not past:
            ui.write(str(week), at, 12, theme.ink_on(ground), bold=True, anchor="center")
    left, weeks = room.x + _PITCH * GUARDIAN_WEEK + 12, GUARDIAN_WEEK - state.week
    to_go = (
        f"{count(weeks, 'week')} to the Guardian, and spring"
        if weeks > 0
        else "The Guardian is awake"
    )
    if campaign.outcome and not campaign.news[1:]:
        to_go = "Spring has come" if state.spring else "The last Hearth is out"
    level = difficulty_text(campaign)
    ui.write(
        f"Week {state.week} · {level}", (left, room.centery), 15, bold=True, anchor="bottomleft"
    )
    ui.write(to_go, (left, room.centery + 2), 13, theme.INK_DIM)
