"""Where the cues that are there to be read go: words, dice, cards, captions and banners."""

from collections.abc import Mapping, Sequence

import pygame

from game.geometry import Circle, between
from game.model.terms import ModelId
from game.render import dice
from game.render.camera import Camera
from game.render.display_list import Target
from game.render.pictures import faded
from game.render.plates import Plates, overlap
from game.render.playback.cues import Age, Banner, Cue, Dice, HerdDie, Intent, TurnedCard, Word
from game.render.playback.easing import slowing
from game.render.stage import placards
from game.render.theme import DANGER, HERD, Colour

_Side = tuple[int, int]
_Place = tuple[_Side, int]
"""A side of a base, and how many steps further out."""

_RIM = 26
"""Pixels at the viewport's edge that the rim may cover."""
_STEP, _STEPS = 28, 4
"""In a crowd, dice and cards go further out, by so many pixels so many times."""
_SIDES = ((0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1))
"""Below, above, beside, then the corners."""
_WORDS = 112, 40
"""The room, in pixels, that a Model's latest word takes as it rises."""


class Notices:
    """On each frame, `place` them and then `draw` them.

    Each takes the side of its Model that hides least, and keeps it while it lasts.
    """

    def __init__(self, camera: Camera, plates: Plates) -> None:
        self._camera, self._plates = camera, plates
        self._scale = 1.0
        self._taken: list[pygame.Rect] = []
        self._pictures: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._sides: dict[Cue, _Place] = {}
        self._word_sides: dict[ModelId, _Side] = {}

    def place(
        self,
        cues: Sequence[tuple[Cue, Age]],
        bases: Mapping[ModelId, Circle],
        taken: Sequence[pygame.Rect],
        ui_scale: float,
    ) -> None:
        """`bases` says where each Model is or last was, and `taken` what to keep off."""
        self._scale, self._pictures, self._taken = ui_scale, [], [*taken]
        if not cues:
            self._sides, self._word_sides = {}, {}
            return
        self._sides = {cue: self._sides[cue] for cue, _ in cues if cue in self._sides}
        for cue, age in cues:
            match cue:
                case Dice() if self._in_view(cue.roller):
                    self._place_dice(cue, age)
                case TurnedCard() if self._in_view(bases[cue.model]):
                    self._place_card(cue, age, bases[cue.model])
                case HerdDie() if self._in_view(Circle(cue.at, 3)):
                    self._place_herd_die(cue, age)
                case Intent():
                    self._caption(cue, self._camera.box_of(bases[cue.model]), DANGER)
                case Banner():
                    self._place_banner(cue, age)
        self._place_words([(cue, age) for cue, age in cues if isinstance(cue, Word)], bases)

    def draw(self, surface: Target, ui_scale: float, avoid: Sequence[pygame.Rect]) -> None:
        """Every plate of this frame, clear of the Models and notices, and then the notices."""
        self._plates.draw(surface, self._camera.viewport, [*avoid, *self._taken], ui_scale)
        surface.fblits(self._pictures)
        self._taken, self._pictures = [], []

    def _place_words(
        self, words: Sequence[tuple[Word, Age]], bases: Mapping[ModelId, Circle]
    ) -> None:
        """The newest is nearest its Model, and shoulders older ones up, a neighbour's too."""
        placed: list[pygame.Rect] = []
        heights: dict[ModelId, float] = {}
        self._word_sides = {
            id: self._word_sides.get(id) or self._side_for_words(bases[id])
            for id in dict.fromkeys(word.model for word, _ in words)
        }
        for word, age in reversed(words):
            if not self._in_view(bases[word.model]):
                continue
            size = round((21 if word.loud else 16) * self._scale)
            picture = placards.outlined(word.text, size, word.colour)
            height = max(heights.get(word.model, 0), size * 0.8 * slowing(age.share))
            heights[word.model] = height + size * 1.1 * slowing(age.gone / 0.12)
            side = self._word_sides[word.model]
            first = self._against(bases[word.model], picture.size, side).clamp(self._view)
            rise = 1 if side[1] > 0 else -1
            place = first.move(0, rise * height)
            for other in sorted(placed, key=lambda other: rise * other.y):
                if place.colliderect(other.inflate(0, -size // 2)):
                    place.y = other.y + rise * (other.height if rise > 0 else place.height)
            placed.append(place)
            self._pictures.append((faded(picture, age.opacity), place))
            self._taken.append(first.union(first.move(0, rise * size)))

    def _side_for_words(self, base: Circle) -> _Side:
        """Above, unless that would hide something or leave the view."""

        def hidden(side: _Side) -> tuple[bool, int]:
            room = self._room_for_words(base, side)
            return not self._view.contains(room), overlap(room, self._taken)

        return min(sorted(_SIDES, key=lambda side: side != (0, -1)), key=hidden)

    def _room_for_words(self, base: Circle, side: _Side) -> pygame.Rect:
        return self._against(base, (_WORDS[0] * self._scale, _WORDS[1] * self._scale), side)

    def _against(
        self, base: Circle, size: tuple[float, float], side: _Side, steps: int = 0
    ) -> pygame.Rect:
        """A box on one side of a base, clear of its markers."""
        clear = 2 * (12 + _STEP * steps) * self._scale
        box = self._camera.box_of(base).inflate(clear, clear)
        x = box.centerx + side[0] * (box.width + size[0]) / 2
        y = box.centery + side[1] * (box.height + size[1]) / 2
        return pygame.Rect((0, 0), size).move_to(center=(x, y))

    def _place_dice(self, cue: Dice, age: Age) -> None:
        """Clear of the blow, and of the words that will rise when it lands."""
        picture = placards.dice_strip(cue.roll, cue.purpose, round(25 * self._scale))
        affected = cue.target or cue.roller
        words = self._room_for_words(affected, self._side_for_words(affected))
        way = (between(cue.roller.centre, affected.centre, step / 6) for step in range(7))
        blow = [words, *(self._camera.box_of(Circle(at, affected.radius)) for at in way)]
        place = self._beside(cue, picture, cue.roller, blow)
        unrolled = picture.subsurface(0, 0, place.width * slowing(age.gone / 0.25), place.height)
        self._pictures.append((faded(unrolled, age.opacity), place))

    def _place_card(self, cue: TurnedCard, age: Age, base: Circle) -> None:
        height = round(58 * self._scale)
        picture = placards.named_card(cue.card.rank, cue.card.suit, cue.gambit, height)
        place = self._beside(cue, picture, base, sides=_SIDES[2:])
        width = max(1, round(place.width * slowing(age.gone / 0.25)))
        turning = pygame.transform.smoothscale(picture, (width, place.height))
        self._pictures.append((faded(turning, age.opacity), turning.get_rect(center=place.center)))

    def _place_herd_die(self, cue: HerdDie, age: Age) -> None:
        die = dice.d6(cue.face, cue.top, round(50 * self._scale))
        place = die.get_rect(center=self._camera.to_screen(cue.at)).clamp(self._view)
        if tumble := 1 - slowing(age.gone / 0.3):
            die = pygame.transform.rotozoom(die, 260 * tumble, 1 + 0.5 * tumble)
        self._pictures.append((faded(die, age.opacity), die.get_rect(center=place.center)))
        self._caption(cue, place, HERD)

    def _place_banner(self, cue: Banner, age: Age) -> None:
        """High in the view, so that it hides little of a table that is already in play."""
        picture = placards.ribbon(cue.title, cue.detail, cue.colour, round(38 * self._scale))
        down = (28 - 14 * (1 - slowing(age.gone / 0.35))) * self._scale
        place = picture.get_rect(midtop=self._view.midtop).move(0, down)
        self._pictures.append((faded(picture, age.opacity), place))

    def _caption(self, cue: HerdDie | Intent, subject: pygame.Rect, colour: Colour) -> None:
        clearance = subject.width / 2 + 4
        self._plates.add(
            cue.caption, subject.center, clearance, colour, detail=cue.detail, key=cue.slot
        )

    def _beside(
        self,
        cue: Cue,
        picture: pygame.Surface,
        base: Circle,
        also_avoid: Sequence[pygame.Rect] = (),
        sides: Sequence[_Side] = _SIDES,
    ) -> pygame.Rect:
        """Take a place for the picture next to the base."""

        def place(at: _Place) -> pygame.Rect:
            return self._against(base, picture.size, *at).clamp(self._view)

        if cue not in self._sides:
            avoid = [*self._taken, *also_avoid]
            places = ((side, steps) for steps in range(_STEPS) for side in sides)
            self._sides[cue] = min(places, key=lambda at: overlap(place(at), avoid))
        self._taken.append(place(self._sides[cue]))
        return self._taken[-1]

    @property
    def _view(self) -> pygame.Rect:
        return self._camera.viewport.inflate(-2 * _RIM * self._scale, -2 * _RIM * self._scale)

    def _in_view(self, base: Circle) -> bool:
        return self._camera.shows(base.centre, -base.radius)
