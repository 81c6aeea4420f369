"""Tour routes through the menus, the rulebook and Range & Sight."""

from collections.abc import Iterator

import pygame
from msgspec.structs import replace
from PIL import Image, ImageDraw
from pygame import K_END, K_ESCAPE, K_F1, K_PAGEDOWN

from game.host.rulebook import rulebook as book
from game.host.saves import named_saves
from game.host.saves.autosaves import autosave
from game.host.saves.named_saves import SaveFolder
from game.host.scenes import examples
from game.host.setup import content_library
from game.host.user_data.data_folder import data_folder_path
from game.rules import OPTIONS, fixed_options
from game.ui.own_table.photo_screen import PhotoScreen
from game.ui.sandbox.screen import SandboxScreen
from tools.tour.driver import LONG_NAMES, TourDriver
from tools.tour.prepared_games import at_round, new_match, with_long_names

_MORE_SEATS = "Crews: more", "Players: more"


def title(driver: TourDriver) -> Iterator[str]:
    yield "new"
    for page in ("Settings", "About", "Saves"):
        driver.go(page)
        yield page
        driver.go(K_ESCAPE)
    match = at_round(new_match("wild-hunt"), 1)
    autosave(match)
    driver.app.navigator.title()
    driver.frame(0)
    yield "with a save"
    named_saves.save_as(new_match(with_long_names("herd-hunt", 6)), LONG_NAMES[0])
    (SaveFolder.NAMED.path / "Torn.json").write_text("{", encoding="utf-8")
    driver.go("Saves")
    for save in ("Torn", LONG_NAMES[0]):
        driver.go(save)
        yield f"saves {save[:10]}"
    for question in ("Rename", "Delete", "Open a file"):
        driver.go(question)
        yield question
        driver.go(K_ESCAPE)
    driver.app.recover(RuntimeError("met on the tour"))
    yield "error"


def setup(driver: TourDriver) -> Iterator[str]:
    driver.go("New Hunt")
    for page in ("Change map", "Optional rules"):
        driver.go(page)
        yield page
        if "Random" in driver.labels:
            driver.go("Random")
            yield "random map"
            driver.go(K_ESCAPE)
        driver.go(K_ESCAPE)
    for scenario in content_library.offered_scenarios().values():
        if scenario.name not in driver.labels:
            driver.go("More…")
            yield "more scenarios"
        driver.go(scenario.name)
        yield scenario.name
        for picker in [
            each for each in ("Seat 1: Pack", "Change Adversary") if each in driver.labels
        ]:
            driver.go(picker)
            yield picker
            if "Scroll" in driver.labels:
                driver.go(K_END)
                yield f"{picker} end"
            driver.go(K_ESCAPE)
        while more := next((each for each in driver.labels if each.endswith(_MORE_SEATS)), ""):
            driver.go(more)
        for seat, name in enumerate(LONG_NAMES, start=1):
            if f"Seat {seat}: name" in driver.labels:
                driver.fill_in(f"Seat {seat}: name", name)
        yield f"{scenario.name} full"
    driver.go("Wild Hunt", "Seat 2: player", "Optional rules")
    on = ("play-on", *fixed_options(content_library.scenario("wild-hunt").scenario))
    driver.go(*(option.title for id, option in OPTIONS.items() if id not in on))
    driver.go("Tactic: Blaze of Glory", K_ESCAPE)
    yield "every option"


def packs(driver: TourDriver) -> Iterator[str]:
    own = replace(content_library.library().drafts["greywater-hunters"], name=LONG_NAMES[0])
    content_library.save_pack(own)
    driver.go("Packs")
    for _ in content_library.offered_packs():
        yield "Pack"
        driver.go(pygame.K_DOWN)
    driver.go("Delete")
    yield "delete"
    driver.go(K_ESCAPE, "New Pack")
    tabs = driver.region("Training").rect.top
    for page in [each.label for each in driver.controls() if each.rect.top == tabs]:
        if page.startswith(("Member", "Dismiss")):
            continue
        driver.go(page)
        yield f"builder {page}"
        if page == "Weapons":
            driver.show_tooltip("Weapons: Great Weapon")
            yield "builder comparison"
        if "Scroll" in driver.labels:
            driver.send(pygame.MOUSEWHEEL, y=-99)
            yield f"builder {page} end"
    driver.go(K_ESCAPE, "Edit", "Member 3")
    driver.fill_in("Model’s name", LONG_NAMES[1])
    yield "builder long names"
    driver.go(K_ESCAPE)
    yield "unsaved"


def rulebook(driver: TourDriver) -> Iterator[str]:
    driver.go(K_F1)
    yield "opening"
    driver.go(K_PAGEDOWN)
    yield "second page"
    for chapter in book().chapters[1:]:
        driver.go(pygame.K_RIGHT)
        yield chapter.title.text.plain
    driver.go(*b"cover")
    yield "search"


def sight(driver: TourDriver) -> Iterator[str]:
    driver.go("Range & Sight")
    yield "opening"
    palette = driver.app.ui.px(100), driver.app.ui.px(50)
    for tool in [
        s.label for s in driver.controls() if s.rect.x < palette[0] and s.rect.y > palette[1]
    ]:
        driver.go(tool)
        yield tool
        driver.go(tool)
    sandbox = driver.app.screen
    if isinstance(sandbox, SandboxScreen):
        for name, at in (("a Model", sandbox.editor.table.standing[0].at), ("a wood", (22, 6))):
            driver.click(sandbox.view.renderer.camera.to_screen(at))
            driver.frame(1)
            yield name
        yield from _other_games(driver, sandbox)
    driver.go("Open")
    yield "open"
    driver.go(K_ESCAPE)
    for name, scene in examples().items():
        driver.app.navigator.leave()
        driver.app.navigator.sandbox(scene)
        driver.frame(0)
        yield name
    driver.go("Copy proof card")
    yield "proof card"


def heights(driver: TourDriver) -> Iterator[str]:
    driver.app.navigator.sandbox(examples()["Dead ground under a roof"])
    driver.frame(0)
    driver.go("Seen area")
    driver.frame(1)
    yield "dead ground, and the fix"
    driver.go("Copy proof card")
    yield "proof card with a side view"
    driver.go(K_ESCAPE)
    driver.app.navigator.leave()
    driver.app.navigator.sandbox(examples()["From a roof over a wall"])
    driver.frame(0)
    driver.go("Whole base")
    driver.app.settings.centimetres = True
    driver.frame(1)
    yield "the whole base, in centimetres"
    driver.app.settings.centimetres = False


def photo(driver: TourDriver) -> Iterator[str]:
    corners = (220, 80), (620, 100), (720, 540), (100, 500)
    picture, path = Image.new("RGB", (800, 600), "dimgrey"), data_folder_path() / "table.png"
    ImageDraw.Draw(picture).polygon(corners, "olivedrab")
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path)
    screen = PhotoScreen(driver.app, path, driver.app.navigator.sandbox)
    driver.app.push(screen)
    screen.wait()
    driver.frame(0)
    yield "opening"
    for corner in corners:
        x, y = screen.to_window(corner)
        driver.click((round(x), round(y)))
    driver.go("Size: 72 × 48”")
    yield "corners"
    driver.go("Use this table")
    screen.wait()
    driver.frame(0)
    yield "table"
    for dialog in ("Save as map", "Play"):
        driver.go(dialog)
        yield dialog
        driver.go("Back")


def _other_games(driver: TourDriver, sandbox: SandboxScreen) -> Iterator[str]:
    to_screen = sandbox.view.renderer.camera.to_screen
    archer, deer = (to_screen(each.at) for each in sandbox.editor.table.standing[:2])
    driver.click(deer)
    driver.frame(1)
    driver.go("Sizes…")
    yield "base sizes"
    driver.go("75 × 42 mm oval")
    driver.go("Centres")
    driver.app.settings.centimetres = True
    driver.frame(1)
    yield "an oval base, in centimetres"
    driver.app.settings.centimetres = False
    driver.go("Template")
    driver.go("Template: Cone")
    for pixel in archer, deer:
        driver.click(pixel)
        driver.frame(1)
    yield "a cone"


ROUTES = title, setup, packs, rulebook, sight, heights, photo
