"""An archer with more targets than there is room to label."""

from tests.tabletop import Tabletop
from tests.ui.play_driver import PlayDriver


def test_only_a_danger_and_the_nearest_three_are_labelled_and_others_on_request():
    table = Tabletop()
    table.add("cazador", (10, 10), readied=["bow"])
    places = (14.5, 10), (10, 14.6), (5.3, 10), (10, 5.2), (14, 14), (6, 14.1), (5, 5)
    *_, farthest = (table.add("deer", at) for at in places)
    hunter = PlayDriver.at(table)

    hunter.point_at("Pass")
    hunter.wait(1)
    shown = sorted(label.split()[0] for label in hunter.table_labels() if "trample" not in label)
    assert shown == ["3.50”", "3.60”", "3.70”"]
    assert len(hunter.table_labels()) == 4
    hunter.press("f9")
    assert sum("” · " in label for label in hunter.table_labels()) == 7
    hunter.press("f9")

    hunter.hover(farthest)
    hunter.wait(1)
    assert any("6.07” · " in label and "to hit" in label for label in hunter.table_labels())
