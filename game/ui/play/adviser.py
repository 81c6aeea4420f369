"""The Hint: what the planner would do in a person's place, marked on the table."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect

from game.bots.planner import Advice
from game.geometry import Circle, Edge, Path
from game.model import commands
from game.model.commands import Order
from game.model.decisions import Decision, TakeTurn
from game.model.table import Table
from game.render import theme
from game.render.latest import Latest
from game.rules.provocation import provocation
from game.ui.pen import Pen
from game.ui.play import legend
from game.ui.play.asides import Proposal, Refereeing, laden
from game.ui.play.counsel import counsel, grounds, target_of
from game.ui.play.layers import Layer
from game.ui.play.top_bar import Tool
from game.ui.sheet import Deed, Look, Sheet, Tip

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen

_TIP = Tip(
    "Hint",
    "What the planner bot would do in your place, and why. It sees no dice. "
    "A personal best from this game is then marked.",
)
_NOT_NOW = Tip("Hint", "There is a Hint whenever the game is waiting for you to decide.")
_WIDTH, _BUTTON, _INK = 720, 112, theme.ARCANE
_PLACES = "midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright"
_HEADROOM = 64
"""Left for the seat's name, and for the signs to Foes that are out of view."""


class _Hint(NamedTuple):
    words: str
    grounds: str
    accept: Deed
    advice: Advice | None = None


class Adviser(Layer):
    """The Hint's layer. It gives no order until the person accepts one."""

    def __init__(self, screen: "PlayScreen") -> None:
        self._screen, self._director = screen, screen.director
        self._asked: tuple[Decision, Decision] | None = None
        """What the person was being asked when they wanted a Hint, and what the planner is."""
        self._hint: _Hint | None = None
        self._place: Latest[Rect] = Latest()

    @property
    def tools(self) -> Sequence[Tool]:
        deed, tip = (self._toggle, _TIP) if self._question else (None, _NOT_NOW)
        return [Tool("Hint", deed, pygame.K_F3, self._asked is not None, tip)]

    @property
    def hint(self) -> str:
        thinker = self._director.stand_ins.thinking
        return f"The planner is thinking for {thinker}…" if thinker else ""

    def cancel(self) -> bool:
        shown, self._asked, self._hint = self._asked is not None, None, None
        return shown

    def update(self, seconds: float) -> None:
        asking, question = self._director.asking, self._question
        if not self._asked or self._asked[0] is not asking or not question:
            self._asked = self._hint = None
            return
        if question != self._asked[1]:  # The person has picked another Model.
            self._asked, self._hint = (asking, question), None
        self._hint = self._hint or self._think(asking, question)
        self._director.match.hinted |= self._hint is not None

    def draw_over(self, pen: Pen) -> None:
        if not self._hint or not (advice := self._hint.advice):
            return
        table = self._director.match.table
        for path in _paths(table, advice):
            pen.path(path, _INK, 3, dashed=True)
        marks = list(_marks(table, advice))
        for mark in marks:
            pen.halo(mark, _INK, 3, dashed=True)
        if marks:
            pen.label("Hint", marks[-1], _INK, key="hint")

    def draw_panels(self, sheet: Sheet, view: Rect) -> Sequence[Rect]:
        if not self._asked:
            return ()
        hint, width = self._hint, min(_WIDTH, view.width - 24)
        words, room = hint.words if hint else "The planner is thinking…", width - _BUTTON - 36
        tall = sheet.height_of(words, room) + (20 if hint and hint.grounds else 0)
        card = self._out_of_the_way(sheet, Rect(0, 0, width, max(tall, 32) + 20), view)
        sheet.panel(card, border=_INK)
        sheet.spot(card)
        text = Rect(card.x + 12, card.centery - tall // 2, room, tall)
        sheet.paragraph(words, text.move_to(height=0), 15, theme.INK if hint else theme.INK_DIM)
        if hint:
            sheet.write(hint.grounds, text.bottomleft, 13, theme.INK_DIM, anchor="bottomleft")
            box = Rect(0, 0, _BUTTON, 32).move_to(midright=(card.right - 12, card.centery))
            deed = None if self._screen.usher.latch.shut else hint.accept
            sheet.button(box, "Do it", deed, key=pygame.K_F4, look=Look.PRIMARY)
        return [card]

    @property
    def _question(self) -> Decision | None:
        """For the planner. A Turn is that of the Model that the person has picked."""
        asking, prompt = self._director.asking, self._screen.prompt
        if isinstance(asking, Proposal):
            return self._director.match.decision
        if isinstance(asking, TakeTurn) and prompt and prompt.subject:
            picked = prompt.subject.id
            return TakeTurn(asking.crew, (picked,)) if picked in asking.models else asking
        return None if isinstance(asking, Refereeing) else asking

    def _toggle(self) -> None:
        asking, question = self._director.asking, self._question
        self._asked = (asking, question) if asking and question and not self._asked else None
        self._hint = None

    def _think(self, asking: Decision, question: Decision) -> _Hint | None:
        table = self._director.match.table
        if isinstance(asking, Proposal) and asking.crew != question.crew:
            if laden(table, asking.crew):
                return _Hint(f"{asking.no}: you have a load to bring home.", "", asking.decline)
            return _Hint(f"{asking.yes}: you have nothing left to bring home.", "", asking.accept)
        if not (advice := self._director.stand_ins.thinker.advice(table, question)):
            return None
        words = counsel(table, question, advice)
        if not isinstance(asking, Proposal):
            first, *rest = advice.commands
            orders = (each for each in rest if isinstance(each, Order))
            return _Hint(
                words, grounds(advice), partial(self._director.submit, first, *orders), advice
            )
        if provocation(table, question, advice.commands):
            return _Hint(f"{asking.yes}: a fight pays here.", words, asking.accept, advice)
        return _Hint(
            f"{asking.no}: there is better work than a fight.", words, asking.decline, advice
        )

    def _out_of_the_way(self, sheet: Sheet, card: Rect, view: Rect) -> Rect:
        """At the foot of the view, unless it would hide less at the head or in a corner."""
        table, camera = self._director.match.table, self._screen.stage.camera
        advice = self._hint.advice if self._hint else None
        crew = self._asked[0].crew if self._asked else None
        room = Rect(view.x + 12, view.y + _HEADROOM, view.w - 24, view.h - _HEADROOM - legend.ROOM)

        def hidden(box: Rect) -> list[int]:
            covers = sheet.pixels(box.inflate(40, 40)).collidepoint
            spoken_of = [each.centre for each in _marks(table, advice)] if advice else []
            own = [each.at for each in table.standing if each.side == crew]
            others = [each.at for each in table.standing if each.side != crew]
            return [sum(map(covers, map(camera.to_screen, at))) for at in (spoken_of, own, others)]

        places = (card.move_to(**{at: getattr(room, at)}) for at in _PLACES)
        subject = table, advice, crew, camera.view, card.size, room, sheet.scale
        return self._place.of(subject, lambda: min(places, key=hidden))


def _paths(table: Table, advice: Advice) -> Iterator[Path]:
    right, bottom = table.terrain.width, table.terrain.height
    for command in advice.commands:
        match command:
            case commands.Move(path=path) | commands.Charge(path=path) if len(path) > 1:
                yield path
            case commands.ChooseEdge(Edge.NORTH | Edge.SOUTH as edge):
                y = 0.5 if edge is Edge.NORTH else bottom - 0.5
                yield (0, y), (right, y)
            case commands.ChooseEdge(edge):
                x = 0.5 if edge is Edge.WEST else right - 0.5
                yield (x, 0), (x, bottom)


def _marks(table: Table, advice: Advice) -> Iterator[Circle]:
    """Where it goes, and what it is after. The last is the point of it all."""
    for command in advice.commands:
        match command:
            case commands.Move(model, path=path) | commands.Charge(model, path=path):
                yield Circle(path[-1], table.models[model].radius)
            case commands.StampHerd(at):
                yield Circle(at, 1.5)
            case commands.MarkCamp(at) | commands.Deploy(_, at):
                yield Circle(at, 0.5)
            case commands.Harvest(token=id) | commands.Scavenge(token=id):
                yield from (each.base for each in table.tokens if each.id == id)
            case commands.UseGear(on=on) | commands.CastRitual(on=on):
                yield from (Circle(at, 1) for at in on.points)
        if whom := target_of(command):
            yield table.models[whom].base
    if advice.whom:
        yield table.models[advice.whom].base
    if advice.where:
        yield Circle(advice.where, 0.5)
