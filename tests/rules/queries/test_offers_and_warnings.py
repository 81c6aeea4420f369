from game.geometry import Circle, Polygon
from game.model.commands import Move
from game.rules import PathWarning, TargetKind
from game.rules.engine.hooks import Hook, TableRule
from game.rules.queries.offers import offers
from game.rules.queries.paths import path_warnings
from game.ui.panels.order_preview import OrderPreview
from tests.marks import rule


def moving_shots(table, model):
    return [o for o in offers(table.state, table[model]) if o.target is TargetKind.PATH_AND_SHOT]


@rule("M5")
def test_the_option_offers_a_shot_on_the_move_to_a_model_that_can_shoot(table):
    archer = table.add("stalker", at=(5, 5))
    assert moving_shots(table, archer) == []

    table.option("moving-fire")
    (offer,) = moving_shots(table, archer)
    assert (offer.order, offer.title, offer.refusal) == (Move, "Shoot on the move", None)

    table.change(archer, items=())
    assert moving_shots(table, archer)[0].refusal.brief == "cannot shoot"


@rule("M7")
def test_a_snap_shot_is_warned_of_only_on_the_part_of_a_route_taken_this_turn(table):
    table.option("snap-shot")
    runner = table.add("brigand", at=(5, 5))
    archer = table.add("stalker", at=(20, 10), side="blue", talents=["fast-shot"])
    near, onward = ((5, 5), (6, 5)), ((6, 5), (20, 5))

    assert path_warnings(table.state, table[runner], near, onward) == []
    (warning,) = path_warnings(table.state, table[runner], ((5, 5), (20, 5)))
    assert warning.subject == table[archer]


def test_a_new_rule_warns_of_a_path_with_no_code_in_the_window(table, monkeypatch):
    seen = Polygon(((8, 0), (12, 0), (12, 9)))

    class Wary(TableRule):
        def path_warnings(self, table, bearer, path, route):
            herd = Circle((15, 5), 2)
            yield PathWarning("Alerts Herd 2", "It alerts Herd 2", herd, route[-1], ground=[seen])

    monkeypatch.setitem(Hook.named, "wary", Wary())
    table.option("wary")
    hunter = table.add("cazador", at=(5, 5))

    warnings = path_warnings(table.state, table[hunter], ((5, 5), (9, 5)), ((9, 5), (11, 5)))

    assert [(each.at, each.ground) for each in warnings] == [((11, 5), [seen])]
    lines = OrderPreview("Move").add_warnings(warnings).lines
    assert [words for words, _ in lines] == ["It alerts Herd 2."]
