"""A small Adversary Hunt table, and helpers for tests that play on it."""

from msgspec.structs import replace

from tests.tabletop import Tabletop


def adversary_table(*options):
    """The Wurm looks on from a far corner, so that the game is not over."""
    table = Tabletop()
    table.scenario("adversary")
    table.size(24, 24)
    table.option(*options)
    table.add("wurm", at=(22, 22), due=99)
    return table


def ready_gear(table, model):
    table.change(model, gear=tuple(replace(each, readied=True) for each in table[model].gear))


def last_command(hunter):
    return hunter.match.commands[-1]
