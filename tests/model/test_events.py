from functools import reduce

import msgspec
import pytest

from game.geometry import Circle, Kind
from game.model.commands import ANY_COMMAND, Command, Drop, Errand, Move
from game.model.events import ANY_EVENT, AreaPlaced, Event, Moved, apply
from game.model.struct_utils import leaf_classes
from game.model.table_state import Area, Table
from game.model.terms import Gait
from tests.tabletop import Tabletop


def stored(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


@pytest.mark.parametrize("family", [Event, Command])
def test_every_tag_is_its_own_and_no_class_name(family):
    tags = [kind.__struct_config__.tag for kind in leaf_classes(family)]

    assert len(set(tags)) == len(tags)
    assert all(tag.islower() for tag in tags)


def test_a_command_survives_being_stored():
    move = Move("ines", ((5.0, 5.0), (9.0, 5.0)), (Errand(1.5, Drop("ines", 2)),))

    assert stored(move, ANY_COMMAND) == move


def test_stored_events_rebuild_the_table():
    table = Tabletop()
    table.scenario("wild-hunt")
    table.add("brigand", at=(5, 5), load=2)
    table.add("deer", at=(20, 20))
    table.add("wolf", at=(9, 5))
    table.add("wandering-son", at=(5, 10))
    before = stored(table.state, Table)

    table.start_clock()

    assert table.state != before
    assert reduce(apply, stored(table.log, list[ANY_EVENT]), before) == table.state


def test_an_event_leaves_the_old_table_alone_and_the_new_one_remembers_nothing_of_it():
    tabletop = Tabletop()
    wolf, before = tabletop.add("wolf", at=(5, 5)), tabletop.state
    assert (before.standing[0].at, before.ground.kinds_at((9, 5))) == ((5, 5), ())

    moved = Moved({wolf: ((5, 5), (9, 5))}, Gait.WALK)
    rubble = AreaPlaced(Area("Rubble", Circle((9, 5), 1), (Kind.DIFFICULT,)))
    after = reduce(apply, (moved, rubble), before)

    assert (after.standing[0].at, after.ground.kinds_at((9, 5))) == ((9, 5), ("difficult",))
    assert before.models[wolf].at == (5, 5)
