"""The inputs that the monkey makes. Each counts as one, however many events it takes."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import pygame

from game.render.theme import Pixel
from game.ui.play import PlayScreen, side_panel, top_bar
from game.ui.play.prompts.ordering import OrdersPrompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.replay import ReplayScreen
from game.ui.sandbox import SandboxScreen
from game.ui.sheet import SMALLEST, Spot
from tools.monkey import litter
from tools.monkey.cage import Cage
from tools.monkey.console import Console

_KEYS = (
    *b"abcdefghijklmnopqrstuvwxyz0123456789 -=[],./",
    *(pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_TAB, pygame.K_SPACE),
    *(pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_HOME, pygame.K_END, pygame.K_KP_PLUS),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP),
    *(pygame.K_PAGEDOWN, pygame.K_F1, pygame.K_F2, pygame.K_F11, pygame.K_LSHIFT, 0, ord("ж")),
)
_SHIFT, _CTRL = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL
_MODS = (*[0] * 20, _SHIFT, _SHIFT, _CTRL, _CTRL | _SHIFT, pygame.KMOD_LALT, pygame.KMOD_NUM)
_BUTTONS = (*[pygame.BUTTON_LEFT] * 12, *[pygame.BUTTON_RIGHT] * 2, pygame.BUTTON_MIDDLE, 6)
_SIZES = (*[SMALLEST] * 12, (1281, 721), (1366, 768), (1280, 1024), (1920, 1080), (2560, 720))
_DELIBERATE = 0.6
"""How often an order is chosen alone. A flurry would spend the Turn before anything is aimed."""
_IDLE = pygame.K_SPACE, pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_F2
_WAYS_OUT = {"Quit": 0.02, "Title": 0.1, "Back": 0.3, "Menu": 0.5, "Sight": 0.1}
"""How much less they tempt than other controls, so that the monkey stays and gets deep."""


class Monkey:
    def __init__(self, console: Console, cage: Cage, rng: Random) -> None:
        self._console, self._cage, self._rng = console, cage, rng
        self._files = litter.scatter(cage.desk)
        self._used: Counter[object] = Counter()
        self._mod = 0

    def flurry(self, most: int) -> list[str]:
        """Makes some inputs between one frame and the next, and names them."""
        rng = self._rng
        self._mod = rng.choice(_MODS)
        pygame.key.set_mods(self._mod)
        if self._orders() and rng.random() < _DELIBERATE:
            self.order()
            return [self.order.__name__]
        antics = self._antics()
        number = min(most, rng.choice((1, 2, 4, 6, 8, 12, 16)))
        chosen = rng.choices(list(antics), list(antics.values()), k=number)
        if rng.random() < 0.8:
            # Last, as what follows a deed waits for a frame of its own.
            chosen[-1] = rng.choice((self.control, self.control, self.hotkey))
        for antic in chosen:
            antic()
        return [antic.__name__ for antic in chosen]

    def _antics(self) -> dict[Callable[[], None], float]:
        return {
            self.click: 30,
            self.double_click: 4,
            self.key: 14,
            self.chord: 4,
            self.text: 60 if self._console.app.sheet.typing else 1,
            self.wheel: 5,
            self.drag: 8,
            self.drop: 1.5,
            self.lose_focus: 1,
            self.resize: 0.2 if self._console.app.surface.size == SMALLEST else 3,
        }

    def control(self) -> None:
        if spot := self._tempting([each for each in self._console.controls() if each.rect]):
            self._console.use(spot)
        else:
            self.click()

    def order(self) -> None:
        self._console.use(self._tempting(orders := self._orders()) or orders[0])

    def hotkey(self) -> None:
        spot = self._tempting([each for each in self._console.controls() if each.key])
        self._console.press(spot.key if spot and spot.key else pygame.K_SPACE)

    def click(self) -> None:
        self._console.click(self._somewhere(), self._rng.choice(_BUTTONS))

    def double_click(self) -> None:
        spots = [each for each in self._console.app.sheet.spots if each.label]
        spot = self._tempting(spots) if self._rng.random() < 0.5 else None
        at = spot.rect.center if spot else self._somewhere()
        self._console.click(at)
        self._console.click(at)

    def key(self) -> None:
        """Now and then it is held over a frame."""
        key = self._rng.choice(_KEYS)
        self._console.key(key, True, self._mod)
        if self._rng.random() < 0.05:
            self._console.frame(0.5)
        self._console.key(key, False, self._mod)

    def chord(self) -> None:
        if self._rng.random() < 0.3:
            self._cage.copy(litter.clipping(self._rng))
        mod = self._rng.choice((_CTRL, _CTRL, _CTRL, _CTRL | _SHIFT))
        self._console.press(self._rng.choice(b"zzzzyyvvacxsod"), mod)

    def text(self) -> None:
        """A letter at a time or, as an input method gives it, in runs."""
        words, run = litter.words(self._rng), self._rng.choice((1, 10, 10))
        for start in range(0, len(words), run):
            self._console.send(pygame.TEXTINPUT, text=words[start : start + run])
        if self._rng.random() < 0.4:
            self._console.press(pygame.K_RETURN)

    def wheel(self) -> None:
        console, y = self._console, self._rng.choice((1, -1, 1, -1, 3, -3, 0, 20, -20))
        console.click(
            self._somewhere(), pygame.BUTTON_WHEELUP if y > 0 else pygame.BUTTON_WHEELDOWN
        )
        console.send(pygame.MOUSEWHEEL, x=int(not y), y=y, precise_x=0, precise_y=y, flipped=False)

    def drag(self) -> None:
        """It may leave the window, be interrupted by a key, or still be held afterwards."""
        console, rng, button = self._console, self._rng, self._rng.choice(_BUTTONS)
        console.move(self._somewhere())
        console.button(button, down=True)
        for _ in range(rng.randint(1, 3)):
            far = rng.randint(-400, 3000), rng.randint(-400, 1500)
            console.move(far if rng.random() < 0.1 else self._somewhere(), button)
            if rng.random() < 0.1:
                console.frame(0.02)
            if rng.random() < 0.05:
                rng.choice((self.key, self.chord))()
        if rng.random() < 0.9:
            console.button(button, down=False)

    def drop(self) -> None:
        """One of the files on the desk, or one that the game has written."""
        written: list[Path] = sorted(self._cage.home.rglob("*"))
        files = written if written and self._rng.random() < 0.2 else self._files
        self._console.send(pygame.DROPFILE, file=str(self._rng.choice(files)))

    def lose_focus(self) -> None:
        self._console.send(pygame.WINDOWLEAVE)
        self._console.send(pygame.WINDOWFOCUSLOST)

    def resize(self) -> None:
        self._console.resize(self._rng.choice(_SIZES))

    def _orders(self) -> list[Spot]:
        """The buttons that give an order, or that begin to aim one."""
        screen = self._console.app.screen
        prompt = screen.prompt if isinstance(screen, PlayScreen) else None
        if not (isinstance(prompt, TurnPrompt) and isinstance(prompt.step, OrdersPrompt)):
            return []
        window = self._console.app.sheet
        left = window.px(window.rect.right - side_panel.WIDTH)
        buttons = (each for each in self._console.controls() if each.key and each.label)
        return [
            each
            for each in buttons
            if each.rect.x > left
            and each.rect.y > window.px(top_bar.HEIGHT)
            and each.key not in _IDLE
        ]

    def _tempting(self, spots: Sequence[Spot]) -> Spot | None:
        """The less it has been used, the likelier."""
        if not spots:
            return None
        screen = type(self._console.app.screen)
        names = [(screen, spot.label or spot.key) for spot in spots]
        weights = [
            _WAYS_OUT.get(spot.label, 1) / (1 + min(self._used[name], 6))
            for spot, name in zip(spots, names, strict=True)
        ]
        [index] = self._rng.choices(range(len(spots)), weights)
        self._used[names[index]] += 1
        return spots[index]

    def _somewhere(self) -> Pixel:
        """On a Model, near one, or anywhere in the window."""
        rng, window, models = self._rng, self._console.app.surface.get_rect(), self._models()
        if models and rng.random() < 0.65:
            (x, y), spread = rng.choice(models), rng.choice((0, 0, 12, 60))
            at = x + rng.gauss(0, spread), y + rng.gauss(0, spread)
            if window.inflate(-2, -2).collidepoint(at):
                return at
        return rng.randrange(window.width), rng.randrange(window.height)

    def _models(self) -> list[Pixel]:
        screen = self._console.app.screen
        if isinstance(screen, PlayScreen | ReplayScreen):
            table, camera = screen.playback.table, screen.viewer.camera
        elif isinstance(screen, SandboxScreen):
            table, camera = screen.bench.table, screen.view.viewer.camera
        else:
            return []
        return [camera.to_screen(each.at) for each in table.models.values() if each.on_table]
