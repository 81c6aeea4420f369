"""Walks the routes, and exits with 1 if any stop has a fault."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from tools.monkey.isolation import isolated
from tools.tour import campaign_routes, game_routes, menu_routes, player_aid_routes
from tools.tour.driver import TourDriver, TourRoute

ROUTES: dict[str, TourRoute] = {
    route.__name__: route
    for route in (
        *menu_routes.ROUTES,
        *game_routes.ROUTES,
        *player_aid_routes.ROUTES,
        *campaign_routes.ROUTES,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.tour", description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the pictures")
    parser.add_argument("--size", type=_size, default="1280x720", metavar="WxH")
    parser.add_argument("--only", action="append", choices=ROUTES, help="a route; repeat for more")
    parser.add_argument(
        "--plain", action="store_true", help="paint no scenery, and picture only the faults"
    )
    asked = parser.parse_args()
    asked.out.mkdir(parents=True, exist_ok=True)
    stops = faults = 0
    for route in asked.only or ROUTES:
        for stop, picture, found in list(_walk(route, asked.size, not asked.plain)):
            stops, faults = stops + 1, faults + len(found)
            for fault in found:
                print(f"{stop}: {fault}")
            if picture:
                pygame.image.save(picture, asked.out / f"{stop}.jpg")
    print(f"{stops} stops, {faults} faults")
    return int(faults > 0)


def _walk(
    route: str, size: tuple[int, int], scenery: bool
) -> Iterator[tuple[str, pygame.Surface | None, list[str]]]:
    """Yields each stop's name, picture and faults. No outside file can be written until it ends."""
    with isolated(seed=1, scenery=scenery, synchronous=True):
        driver = TourDriver(size, scenery)
        for number, stop in enumerate(ROUTES[route](driver), start=1):
            found = driver.check_frame()
            name = "-".join("".join(c if c.isalnum() else " " for c in stop.lower()).split())
            picture = driver.app.surface.copy() if scenery or found else None
            yield f"{route}-{number:02}-{name}", picture, found
        driver.app.quit()


def _size(words: str) -> tuple[int, int]:
    width, height = map(int, words.split("x"))
    return width, height


if __name__ == "__main__":
    sys.exit(main())
