"""The Tick track."""

from tests.ui.play_driver import PlayDriver


def test_a_hunter_due_next_round_is_shown_after_the_herds_and_not_among_them(table):
    table.add("duelist", at=(10, 10))
    table.add("deer", at=(20, 10))
    assert PlayDriver.at(table).sees("Herds run")

    table.add("duelist", at=(10, 14), due=7)
    assert PlayDriver.at(table).sees("Herds, then")
