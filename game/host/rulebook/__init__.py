"""The rulebook that ships with the game, with its tables filled in from the catalogue."""

from functools import cache

from game.content.catalogue import shipped
from game.host.rulebook.stat_tables import TABLES
from game.model.asset_paths import ASSETS
from game.records.rulebook.document import Book
from game.records.rulebook.parser import read_book

FOLDER = ASSETS / "rulebook"


@cache
def rulebook() -> Book:
    return read_book(FOLDER, lambda name: "\n".join(TABLES[name](shipped())))
