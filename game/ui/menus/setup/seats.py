"""The seats of the set-up screen: who plays, under what name and colour, and with what."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.bots import ABOUT, BOTS
from game.content.io.schema import LONGEST_NAME
from game.host.setup.presets import SetupPreset
from game.host.setups import default_crew_name
from game.model.setup import Setup
from game.model.terms import Stance
from game.render import sprites, theme
from game.rules.queries.standings import goal_of
from game.ui.menus.setup.pickers import PackPicker
from game.ui.menus.setup.stances import stance_tip
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext, columns
from game.ui.widgets.text_field import TextField

PITCH = 44
_ROW = 38
_COLOUR = "Click for the next colour and emblem."
_WHO = Tip(
    "Who plays",
    "\n".join(
        ["Click to give the seat to the next bot, or back to a person."]
        + [f"{name.title()}. {line}" for name, line in ABOUT.items()]
    ),
)


class SeatsPanel:
    """The rows of seats, labelled "Seat 1: name" and so on. It passes each edit to `change`."""

    def __init__(self, app: ScreenHost, change: Callable[[SetupPreset], None]) -> None:
        self._app, self._change = app, change
        seats = range(1, len(theme.LIVERIES) + 1)
        self._names = [TextField(f"Seat {seat}: name", "", LONGEST_NAME) for seat in seats]
        self._packs: list[str] = []
        self.latest = 0
        """The seat whose Pack or stance was last chosen."""

    def show(self, plan: SetupPreset, setup: Setup) -> None:
        self._plan, self._setup, self._goal = plan, setup, goal_of(setup.scenario)
        self.latest = min(self.latest, len(setup.crews) - 1)
        self._packs = [pack.name for pack in plan.packs()]
        for field, seat in zip(self._names, plan.seats, strict=False):
            field.text = seat.name or default_crew_name(seat.livery)

    @property
    def plan(self) -> SetupPreset:
        """The plan that it shows, with the names as they have been typed."""
        plan = self._plan
        for number, (field, seat) in enumerate(zip(self._names, plan.seats, strict=False)):
            name = "" if field.text == default_crew_name(seat.livery) else field.text
            plan = plan.with_seat(number, name=name)
        return plan

    def draw(self, ui: UiContext, part: Rect) -> int:
        """Draws the rows, and returns their bottom."""
        row = part.move_to(height=_ROW)
        for number in range(len(self._setup.crews)):
            self._draw_crew(ui, row, number)
            row = row.move(0, PITCH)
        if self._own_packs:
            for number, place in enumerate(columns(row, len(self._packs))):
                self._draw_pack(ui, place, number, f"Player {number + 1}: ")
            row = row.move(0, PITCH)
        return row.top

    @property
    def _own_packs(self) -> bool:
        """Whether several players bring a Pack each to one crew (S1)."""
        return len(self._packs) > len(self._setup.crews)

    def _draw_crew(self, ui: UiContext, row: Rect, number: int) -> None:
        seat, region_label = self._plan.seats[number], f"Seat {number + 1}"
        livery, badge = theme.LIVERIES[seat.livery], row.move_to(width=46)
        why = Tip(f"{livery.name}, with the {livery.emblem}", _COLOUR)
        recolour = partial(self._recolour, number)
        ui.button(badge, "", recolour, tip=why, region_label=f"{region_label}: colour")
        ui.picture(sprites.emblem(livery, ui.px(30)), badge.center)
        who = row.move_to(width=120).move_to(right=row.right)
        player = f"{seat.bot.title()} bot" if seat.bot else "Person"
        reseat = partial(self._next_controller, number)
        ui.button(who, player, reseat, tip=_WHO, size=14, region_label=f"{region_label}: player")
        room = Rect(badge.right + 6, row.y, who.left - badge.right - 12, row.height)
        if self._goal.has_stances:
            room.width -= 270
            self._draw_stances(ui, Rect(room.right + 6, row.y, 264, row.height), number)
        name, *pack = columns(room, 1 if self._own_packs else 2)
        self._names[number].draw(ui, name)
        if pack:
            self._draw_pack(ui, pack[0], number)

    def _draw_pack(self, ui: UiContext, place: Rect, number: int, prefix: str = "") -> None:
        name, browse = self._packs[number], partial(self._browse, number)
        why = Tip(name, "The Models that it brings. Click to choose another Pack.")
        region_label = f"Seat {number + 1}: Pack"
        ui.button(place, prefix + name, browse, tip=why, size=14, region_label=region_label)

    def _draw_stances(self, ui: UiContext, part: Rect, number: int) -> None:
        for place, stance in zip(columns(part, len(Stance), 3), Stance, strict=True):
            chosen = stance is self._plan.seats[number].stance
            style = ButtonStyle.CHOSEN if chosen else ButtonStyle.PLAIN
            choose, tip = self.stance_callback(number, stance), stance_tip(self._setup, stance)
            name = f"Seat {number + 1}: {stance.label}"
            ui.button(place, stance.label, choose, tip=tip, style=style, size=14, region_label=name)

    def stance_callback(self, number: int, stance: Stance) -> Callback:
        return partial(self._set, number, stance=stance)

    def _set(self, number: int, **changes: object) -> None:
        self.latest = number
        self._change(self.plan.with_seat(number, **changes))

    def _recolour(self, number: int) -> None:
        livery = (self._plan.seats[number].livery + 1) % len(theme.LIVERIES)
        self._change(self.plan.with_livery(number, livery))

    def _next_controller(self, number: int) -> None:
        players = [None, *BOTS]
        following = players.index(self._plan.seats[number].bot) + 1
        self._change(self.plan.with_seat(number, bot=players[following % len(players)]))

    def _browse(self, number: int) -> None:
        picker = PackPicker(self._app, self.plan, number, lambda id: self._set(number, pack=id))
        self._app.push(picker)
