"""The Icon (B9)."""

from game.model.commands import (
    DropMarker,
    PerformRite,
)
from tests.marks import rule
from tests.rules.objectives.layout import (
    APART,
    act,
    begin,
    leave,
    marker,
    renown,
    status,
)


def lift(table, model, number, die=None):
    table.next_dice(10, *[die] if die else [])
    name = f"icon {number}"
    act(table, PerformRite(model, name), marker(table, name).circle.centre)


def truths(table):
    return [each.state for each in table.state.markers.values()]


@rule("B9")
def test_an_icon_is_true_on_9_and_then_the_others_are_false(table):
    cazador, *_ = begin(table, "icon", *APART, die=10)
    assert list(status(table).odds.values()) == [0.2]
    lift(table, cazador, 2, 9)

    assert (truths(table), status(table).fate) == (["false", "true", "false"], "met")


@rule("B9")
def test_each_icon_is_rolled_for_once_and_the_last_is_true(table):
    *pack, _ = begin(table, "icon", *APART, die=10)
    lift(table, pack[0], 1, 8)
    table.do(DropMarker(pack[0], "icon 1"))
    lift(table, pack[0], 1)
    lift(table, pack[0], 2, 1)
    assert list(status(table).odds.values()) == [1]
    lift(table, pack[1], 3)
    assert truths(table) == ["false", "false", "true"]

    leave(table, *pack)
    assert renown(table, d10=[6]) == {"The true icon brought out": 6, "False icons brought out": 2}


@rule("B9")
def test_the_icon_fails_if_its_bearer_dies(table):
    *pack, _ = begin(table, "icon", *APART, die=10)
    lift(table, pack[0], 1, 10)
    table.wound(pack[0], 99)
    leave(table, *pack[1:])

    assert renown(table, d5=[3]) == {"The true icon left": -3}
