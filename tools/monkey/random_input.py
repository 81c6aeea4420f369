"""The monkey's random inputs. Each counts as one, however many events it takes."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import pygame

from game.render.theme import Pixel
from game.ui.play.hud import side_panel, top_bar
from game.ui.play.prompts.turn import OrdersPrompt, TurnPrompt
from game.ui.play.screen import PlayScreen
from game.ui.replay.screen import ReplayScreen
from game.ui.sandbox.screen import SandboxScreen
from game.ui.widgets.context import MIN_LAYOUT_SIZE, HitRegion
from tools.monkey import sample_data
from tools.monkey.app_driver import AppDriver
from tools.monkey.isolation import IsolatedEnvironment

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
_SIZES = (
    *[MIN_LAYOUT_SIZE] * 12,
    (1281, 721),
    (1366, 768),
    (1280, 1024),
    (1920, 1080),
    (2560, 720),
)
_LONE_ORDER_CHANCE = 0.6
"""How often an order is chosen alone. A burst would spend the Turn before anything is aimed."""
_IDLE = pygame.K_SPACE, pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_F2
_EXIT_WEIGHTS = {"Quit": 0.02, "Title": 0.1, "Back": 0.3, "Menu": 0.5, "Sight": 0.1}
"""Low weights for the controls that leave a screen, so that the monkey gets deep."""


class Monkey:
    """Sends random clicks, keys, drags and drops to the app."""

    def __init__(self, driver: AppDriver, environment: IsolatedEnvironment, rng: Random) -> None:
        self._driver, self._environment, self._rng = driver, environment, rng
        self._files = sample_data.write_files(environment.work_folder)
        self._used: Counter[object] = Counter()
        self._mod = 0

    def burst(self, most: int) -> list[str]:
        """Makes some inputs between one frame and the next, and names them."""
        rng = self._rng
        self._mod = rng.choice(_MODS)
        pygame.key.set_mods(self._mod)
        if self._orders() and rng.random() < _LONE_ORDER_CHANCE:
            self.order()
            return [self.order.__name__]
        weights = self._input_weights()
        number = min(most, rng.choice((1, 2, 4, 6, 8, 12, 16)))
        chosen = rng.choices(list(weights), list(weights.values()), k=number)
        if rng.random() < 0.8:
            # Last, since whatever follows a control's callback waits for the next frame.
            chosen[-1] = rng.choice((self.control, self.control, self.hotkey))
        for make_input in chosen:
            make_input()
        return [make_input.__name__ for make_input in chosen]

    def _input_weights(self) -> dict[Callable[[], None], float]:
        return {
            self.click: 30,
            self.double_click: 4,
            self.key: 14,
            self.chord: 4,
            self.text: 60 if self._driver.app.ui.input_handler else 1,
            self.wheel: 5,
            self.drag: 8,
            self.drop: 1.5,
            self.lose_focus: 1,
            self.resize: 0.2 if self._driver.app.surface.size == MIN_LAYOUT_SIZE else 3,
        }

    def control(self) -> None:
        if region := self._choose_control([each for each in self._driver.controls() if each.rect]):
            self._driver.use(region)
        else:
            self.click()

    def order(self) -> None:
        self._driver.use(self._choose_control(orders := self._orders()) or orders[0])

    def hotkey(self) -> None:
        region = self._choose_control([each for each in self._driver.controls() if each.key])
        self._driver.press(region.key if region and region.key else pygame.K_SPACE)

    def click(self) -> None:
        self._driver.click(self._random_pixel(), self._rng.choice(_BUTTONS))

    def double_click(self) -> None:
        regions = [each for each in self._driver.app.ui.regions if each.label]
        region = self._choose_control(regions) if self._rng.random() < 0.5 else None
        at = region.rect.center if region else self._random_pixel()
        self._driver.click(at)
        self._driver.click(at)

    def key(self) -> None:
        """Presses a key, and now and then holds it over a frame."""
        key = self._rng.choice(_KEYS)
        self._driver.key(key, True, self._mod)
        if self._rng.random() < 0.05:
            self._driver.frame(0.5)
        self._driver.key(key, False, self._mod)

    def chord(self) -> None:
        if self._rng.random() < 0.3:
            self._environment.copy(sample_data.clipboard_text(self._rng))
        mod = self._rng.choice((_CTRL, _CTRL, _CTRL, _CTRL | _SHIFT))
        self._driver.press(self._rng.choice(b"zzzzyyvvacxsod"), mod)

    def text(self) -> None:
        """Types a letter at a time or, as an input method does, in runs."""
        words, run = sample_data.random_text(self._rng), self._rng.choice((1, 10, 10))
        for start in range(0, len(words), run):
            self._driver.send(pygame.TEXTINPUT, text=words[start : start + run])
        if self._rng.random() < 0.4:
            self._driver.press(pygame.K_RETURN)

    def wheel(self) -> None:
        driver, y = self._driver, self._rng.choice((1, -1, 1, -1, 3, -3, 0, 20, -20))
        driver.click(
            self._random_pixel(), pygame.BUTTON_WHEELUP if y > 0 else pygame.BUTTON_WHEELDOWN
        )
        driver.send(pygame.MOUSEWHEEL, x=int(not y), y=y, precise_x=0, precise_y=y, flipped=False)

    def drag(self) -> None:
        """Drags. The drag may leave the window, be interrupted by a key, or never be released."""
        driver, rng, button = self._driver, self._rng, self._rng.choice(_BUTTONS)
        driver.move(self._random_pixel())
        driver.button(button, down=True)
        for _ in range(rng.randint(1, 3)):
            far = rng.randint(-400, 3000), rng.randint(-400, 1500)
            driver.move(far if rng.random() < 0.1 else self._random_pixel(), button)
            if rng.random() < 0.1:
                driver.frame(0.02)
            if rng.random() < 0.05:
                rng.choice((self.key, self.chord))()
        if rng.random() < 0.9:
            driver.button(button, down=False)

    def drop(self) -> None:
        """Drops a sample file, or one that the game has written, on the window."""
        written: list[Path] = sorted(self._environment.home.rglob("*"))
        files = written if written and self._rng.random() < 0.2 else self._files
        self._driver.send(pygame.DROPFILE, file=str(self._rng.choice(files)))

    def lose_focus(self) -> None:
        self._driver.send(pygame.WINDOWLEAVE)
        self._driver.send(pygame.WINDOWFOCUSLOST)

    def resize(self) -> None:
        self._driver.resize(self._rng.choice(_SIZES))

    def _orders(self) -> list[HitRegion]:
        """The buttons that give an order, or that begin to aim one."""
        screen = self._driver.app.screen
        prompt = screen.prompt if isinstance(screen, PlayScreen) else None
        if not (isinstance(prompt, TurnPrompt) and isinstance(prompt.step, OrdersPrompt)):
            return []
        window = self._driver.app.ui
        left = window.px(window.rect.right - side_panel.WIDTH)
        buttons = (each for each in self._driver.controls() if each.key and each.label)
        return [
            each
            for each in buttons
            if each.rect.x > left
            and each.rect.y > window.px(top_bar.HEIGHT)
            and each.key not in _IDLE
        ]

    def _choose_control(self, regions: Sequence[HitRegion]) -> HitRegion | None:
        """Chooses a control at random, favouring the less used."""
        if not regions:
            return None
        screen = type(self._driver.app.screen)
        names = [(screen, region.label or region.key) for region in regions]
        weights = [
            _EXIT_WEIGHTS.get(region.label, 1) / (1 + min(self._used[name], 6))
            for region, name in zip(regions, names, strict=True)
        ]
        [index] = self._rng.choices(range(len(regions)), weights)
        self._used[names[index]] += 1
        return regions[index]

    def _random_pixel(self) -> Pixel:
        """Returns a pixel on a Model, near one, or anywhere in the window."""
        rng, window, models = self._rng, self._driver.app.surface.get_rect(), self._models()
        if models and rng.random() < 0.65:
            (x, y), spread = rng.choice(models), rng.choice((0, 0, 12, 60))
            at = x + rng.gauss(0, spread), y + rng.gauss(0, spread)
            if window.inflate(-2, -2).collidepoint(at):
                return at
        return rng.randrange(window.width), rng.randrange(window.height)

    def _models(self) -> list[Pixel]:
        screen = self._driver.app.screen
        if isinstance(screen, PlayScreen | ReplayScreen):
            table, camera = screen.playback.table, screen.camera_input.camera
        elif isinstance(screen, SandboxScreen):
            table, camera = screen.editor.table, screen.view.controller.camera
        else:
            return []
        return [camera.to_screen(each.at) for each in table.models.values() if each.on_table]
