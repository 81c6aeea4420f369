"""The rulebook that ships with the game, with its tables filled in from the catalogue."""

from functools import cache

from game.content.catalogue import shipped
from game.host.rulebook.figures import FIGURES
from game.model.shipped import ASSETS
from game.records.rulebook.book import Book
from game.records.rulebook.reading import read_book

FOLDER = ASSETS / "rulebook"


@cache
def rulebook() -> Book:
    return read_book(FOLDER, lambda name: "\n".join(FIGURES[name](shipped())))
