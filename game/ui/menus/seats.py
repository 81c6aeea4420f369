"""The seats of the set-up screen: who plays, under what name and colour, and with what."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.bots import ABOUT, BOTS
from game.content.forms import LONGEST_NAME
from game.host.entrants import usual_name
from game.host.latitude import Latitude
from game.host.plans import Plan
from game.model.setup import Setup
from game.model.terms import Stance
from game.render import miniatures, theme
from game.ui.app import App
from game.ui.field import Field
from game.ui.menus.pickers import PackPicker
from game.ui.menus.stances import stance_tip
from game.ui.sheet import Deed, Look, Sheet, Tip, columns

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


class Seats:
    """Its spots are called "Seat 1: name" and so on. It gives each new plan to `change`."""

    def __init__(self, app: App, change: Callable[[Plan], None]) -> None:
        self._app, self._change = app, change
        seats = range(1, len(theme.LIVERIES) + 1)
        self._names = [Field(f"Seat {seat}: name", "", LONGEST_NAME) for seat in seats]
        self._packs: list[str] = []
        self.latest = 0
        """The seat whose Pack or stance was last chosen."""

    def show(self, plan: Plan, setup: Setup) -> None:
        self._plan, self._setup, self._latitude = plan, setup, Latitude.of(setup.scenario)
        self.latest = min(self.latest, len(setup.crews) - 1)
        self._packs = [pack.name for pack in plan.packs()]
        for field, seat in zip(self._names, plan.seats, strict=False):
            field.text = seat.name or usual_name(seat.livery)

    @property
    def plan(self) -> Plan:
        """The plan that it shows, with the names as they have been typed."""
        plan = self._plan
        for number, (field, seat) in enumerate(zip(self._names, plan.seats, strict=False)):
            name = "" if field.text == usual_name(seat.livery) else field.text
            plan = plan.with_seat(number, name=name)
        return plan

    def update(self, seconds: float) -> None:
        for field in self._names:
            field.update(seconds)

    def draw(self, sheet: Sheet, part: Rect) -> int:
        """Returns how far down it came."""
        row = part.move_to(height=_ROW)
        for number in range(len(self._setup.crews)):
            self._draw_crew(sheet, row, number)
            row = row.move(0, PITCH)
        if self._own_packs:
            for number, place in enumerate(columns(row, len(self._packs))):
                self._draw_pack(sheet, place, number, f"Player {number + 1}: ")
            row = row.move(0, PITCH)
        return row.top

    @property
    def _own_packs(self) -> bool:
        """S1: several players bring a Pack each to one crew."""
        return len(self._packs) > len(self._setup.crews)

    def _draw_crew(self, sheet: Sheet, row: Rect, number: int) -> None:
        seat, called = self._plan.seats[number], f"Seat {number + 1}"
        livery, badge = theme.LIVERIES[seat.livery], row.move_to(width=46)
        why = Tip(f"{livery.name}, with the {livery.emblem}", _COLOUR)
        sheet.button(
            badge, "", partial(self._recolour, number), tip=why, called=f"{called}: colour"
        )
        sheet.picture(miniatures.emblem(livery, sheet.px(30)), badge.center)
        who = row.move_to(width=120).move_to(right=row.right)
        player = f"{seat.bot.title()} bot" if seat.bot else "Person"
        reseat = partial(self._reseat, number)
        sheet.button(who, player, reseat, tip=_WHO, size=14, called=f"{called}: player")
        room = Rect(badge.right + 6, row.y, who.left - badge.right - 12, row.height)
        if not self._latitude.co_operative:
            room.width -= 270
            self._draw_stances(sheet, Rect(room.right + 6, row.y, 264, row.height), number)
        name, *pack = columns(room, 1 if self._own_packs else 2)
        self._names[number].draw(sheet, name)
        if pack:
            self._draw_pack(sheet, pack[0], number)

    def _draw_pack(self, sheet: Sheet, place: Rect, number: int, prefix: str = "") -> None:
        name, browse = self._packs[number], partial(self._browse, number)
        why = Tip(name, "The Models that it brings. Click to choose another Pack.")
        called = f"Seat {number + 1}: Pack"
        sheet.button(place, prefix + name, browse, tip=why, size=14, called=called)

    def _draw_stances(self, sheet: Sheet, part: Rect, number: int) -> None:
        for place, stance in zip(columns(part, len(Stance), 3), Stance, strict=True):
            sheet.button(
                place,
                stance.label,
                self.choosing(number, stance),
                tip=stance_tip(self._setup, stance),
                look=Look.CHOSEN if stance is self._plan.seats[number].stance else Look.PLAIN,
                size=14,
                called=f"Seat {number + 1}: {stance.label}",
            )

    def choosing(self, number: int, stance: Stance) -> Deed:
        return partial(self._set, number, stance=stance)

    def _set(self, number: int, **changes: object) -> None:
        self.latest = number
        self._change(self.plan.with_seat(number, **changes))

    def _recolour(self, number: int) -> None:
        livery = (self._plan.seats[number].livery + 1) % len(theme.LIVERIES)
        self._change(self.plan.wearing(number, livery))

    def _reseat(self, number: int) -> None:
        players = [None, *BOTS]
        following = players.index(self._plan.seats[number].bot) + 1
        self._change(self.plan.with_seat(number, bot=players[following % len(players)]))

    def _browse(self, number: int) -> None:
        picker = PackPicker(self._app, self.plan, number, lambda id: self._set(number, pack=id))
        self._app.push(picker)
