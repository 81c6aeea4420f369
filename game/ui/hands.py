"""Where the pointer is, and whether the mouse or the keyboard has put it there."""

from weakref import WeakKeyDictionary

import pygame

from game.render.theme import Pixel
from game.ui import ring
from game.ui.ring import Ring
from game.ui.screen import Screen
from game.ui.sheet import NOWHERE, Sheet


class Hands:
    def __init__(self) -> None:
        self.pointer: Pixel = NOWHERE
        self.clicking = False
        """The mouse has been clicked since the ring or the table's cursor was last called up."""
        self.keying = False
        """The player is not `clicking`, and has pressed a key since the mouse last moved."""
        self._rings: WeakKeyDictionary[Screen, Ring] = WeakKeyDictionary()
        self.ringed = False
        """The pointer is where a ring put it."""

    def ring_on(self, screen: Screen) -> Ring:
        """Each screen has its own, which is where it was left when a dialog closes."""
        return self._rings.setdefault(screen, Ring())

    def put_ring_away(self, screen: Screen) -> None:
        if (focus := self.ring_on(screen)).spot:
            focus.put_away()
            self.pointer = NOWHERE

    def leave_the_mouse(self) -> None:
        """Until it next moves, it points at nothing."""
        self.pointer, self.clicking, self.keying = NOWHERE, False, True
        self._rings.clear()

    def hear(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer, self.keying, self.ringed = event.pos, False, False
            self.clicking = self.clicking or event.type == pygame.MOUSEBUTTONDOWN
            self._rings.clear()
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = NOWHERE
        elif event.type == pygame.KEYDOWN:
            self.keying = not self.clicking

    def move_ring(self, screen: Screen, sheet: Sheet, press: pygame.Event) -> bool:
        """Returns whether the key was the ring's: while it shows, it comes before the screen."""
        focus = self.ring_on(screen)
        claimed = press.key in screen.keeps or any(each.key == press.key for each in sheet.spots)
        if press.key in ring.KEYS and (focus.spot or not claimed):
            self.clicking, self.keying = False, True
            focus.move(sheet, press, screen.ring_starts_near)
            return True
        if press.key == pygame.K_ESCAPE and focus.spot:
            self.put_ring_away(screen)
            return not screen.floats  # One press closes a dialog, ring or no ring.
        return False

    def follow_ring(self, screen: Screen, sheet: Sheet) -> None:
        """Once the screen is drawn: puts the pointer in the ring, and draws that."""
        focus = self.ring_on(screen)
        if focus.spot or self.ringed:
            self.pointer = focus.follow(sheet) or NOWHERE
        self.ringed = focus.spot is not None
        focus.draw(sheet)

    def scroll_for_ring(self, screen: Screen) -> None:
        """Turns the wheel over the ring's list, if that must show more before it can move on."""
        if notches := self.ring_on(screen).notches:
            screen.handle(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_y=notches))
