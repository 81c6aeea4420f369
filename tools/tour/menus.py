"""The routes through the menus, the rulebook and Range & Sight."""

from collections.abc import Iterator

import pygame
from msgspec.structs import replace
from pygame import K_END, K_ESCAPE, K_F1, K_PAGEDOWN

from game.host import library, named_saves
from game.host.named_saves import Shelf
from game.host.rulebook import rulebook as book
from game.host.scenes import examples
from game.host.storage import autosave
from game.rules import OPTIONS
from game.ui.sandbox import SandboxScreen
from tools.tour.games import at_round, begun, crowd
from tools.tour.tourist import LONG_NAMES, Tourist

_MORE_SEATS = "Crews: more", "Players: more"


def title(tourist: Tourist) -> Iterator[str]:
    yield "new"
    for page in ("Settings", "About", "Saves"):
        tourist.go(page)
        yield page
        tourist.go(K_ESCAPE)
    match = at_round(begun("wild-hunt"), 1)
    autosave(match)
    tourist.app.title()
    tourist.frame(0)
    yield "with a save"
    named_saves.save_as(begun(crowd("herd-hunt", 6)), LONG_NAMES[0])
    (Shelf.NAMED.folder / "Torn.json").write_text("{", encoding="utf-8")
    tourist.go("Saves")
    for save in ("Torn", LONG_NAMES[0]):
        tourist.go(save)
        yield f"saves {save[:10]}"
    for question in ("Rename", "Delete", "Open a file"):
        tourist.go(question)
        yield question
        tourist.go(K_ESCAPE)
    tourist.app.recover(RuntimeError("met on the tour"))
    yield "error"


def setup(tourist: Tourist) -> Iterator[str]:
    tourist.go("New Hunt")
    for page in ("Change map", "Optional rules"):
        tourist.go(page)
        yield page
        tourist.go(K_ESCAPE)
    for scenario in library.offered().values():
        if scenario.name not in tourist.labels:
            tourist.go("More…")
            yield "more scenarios"
        tourist.go(scenario.name)
        yield scenario.name
        for picker in [
            each for each in ("Seat 1: Pack", "Change Adversary") if each in tourist.labels
        ]:
            tourist.go(picker)
            yield picker
            if "Scroll" in tourist.labels:
                tourist.go(K_END)
                yield f"{picker} end"
            tourist.go(K_ESCAPE)
        while more := next((each for each in tourist.labels if each.endswith(_MORE_SEATS)), ""):
            tourist.go(more)
        for seat, name in enumerate(LONG_NAMES, start=1):
            if f"Seat {seat}: name" in tourist.labels:
                tourist.fill_in(f"Seat {seat}: name", name)
        yield f"{scenario.name} full"
    tourist.go("Wild Hunt", "Seat 2: player", "Optional rules")
    tourist.go(*(option.title for option in OPTIONS.values() if option.title != "Play On"))
    tourist.go("Tactic: Blaze of Glory", K_ESCAPE)
    yield "every option"


def packs(tourist: Tourist) -> Iterator[str]:
    own = replace(library.library().drafts["greywater-hunters"], name=LONG_NAMES[0])
    library.save_pack(own)
    tourist.go("Packs")
    for _ in library.offered_packs():
        yield "Pack"
        tourist.go(pygame.K_DOWN)
    tourist.go("Delete")
    yield "delete"
    tourist.go(K_ESCAPE, "New Pack")
    tabs = tourist.spot("Training").rect.top
    for page in [each.label for each in tourist.controls() if each.rect.top == tabs]:
        if page.startswith(("Member", "Dismiss")):
            continue
        tourist.go(page)
        yield f"builder {page}"
        if "Scroll" in tourist.labels:
            tourist.send(pygame.MOUSEWHEEL, y=-99)
            yield f"builder {page} end"
    tourist.go(K_ESCAPE, "Edit", "Member 3")
    tourist.fill_in("Model’s name", LONG_NAMES[1])
    yield "builder long names"
    tourist.go(K_ESCAPE)
    yield "unsaved"


def rulebook(tourist: Tourist) -> Iterator[str]:
    tourist.go(K_F1)
    yield "opening"
    tourist.go(K_PAGEDOWN)
    yield "second page"
    for chapter in book().chapters[1:]:
        tourist.go(pygame.K_RIGHT)
        yield chapter.title.text.plain
    tourist.go(*b"cover")
    yield "search"


def sight(tourist: Tourist) -> Iterator[str]:
    tourist.go("Range & Sight")
    yield "opening"
    rail = tourist.app.sheet.px(100), tourist.app.sheet.px(50)
    for tool in [s.label for s in tourist.controls() if s.rect.x < rail[0] and s.rect.y > rail[1]]:
        tourist.go(tool)
        yield tool
        tourist.go(tool)
    sandbox = tourist.app.screen
    if isinstance(sandbox, SandboxScreen):
        for name, at in (("a Model", sandbox.bench.table.standing[0].at), ("a wood", (22, 6))):
            tourist.click(sandbox.view.stage.camera.to_screen(at))
            tourist.frame(1)
            yield name
    tourist.go("Open")
    yield "open"
    tourist.go(K_ESCAPE)
    for name, scene in examples().items():
        tourist.app.leave()
        tourist.app.sandbox(scene)
        tourist.frame(0)
        yield name
    tourist.go("Copy proof card")
    yield "proof card"


ROUTES = title, setup, packs, rulebook, sight
