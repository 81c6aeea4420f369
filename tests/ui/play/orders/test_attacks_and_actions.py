from game.model.commands import Attack, EndTurn, Harvest, Move
from game.model.events import Attacked
from game.model.terms import Posture
from tests.marks import rule
from tests.ui.play_driver import PlayDriver


def kinds(hunter):
    return [type(command) for command in hunter.match.commands]


@rule("C1", "T5")
def test_a_target_shows_its_pool_threshold_modifiers_and_cost_before_the_roll(table):
    table.add("stalker", at=(10, 10))
    deer = table.add("deer", at=(17, 10))
    table.terrain("obscuring", box=(13, 8, 14, 12), name="Gorse")
    hunter = PlayDriver.at(table)

    hunter.hover(deer)

    assert hunter.sees("4 dice, each needing 5+")
    assert hunter.sees("Disadvantage: Cover (Gorse)")
    assert hunter.sees("3 Ticks: next acts on Tick 4")
    assert hunter.sees("74% to hit")


def test_one_click_on_a_target_a_move_away_moves_and_attacks(table):
    table.add("cazador", at=(10, 10))
    deer = table.add("deer", at=(15, 10))
    hunter = PlayDriver.at(table)

    hunter.tap(deer)
    hunter.settle()

    assert kinds(hunter)[:2] == [Move, Attack]


def test_wounds_do_not_show_before_the_blow_lands(table):
    table.add("stalker", at=(10, 10), SHRP=20)
    wolf = table.add("wolf", at=(17, 10), due=99, WND=40)
    hunter = PlayDriver.at(table)

    hunter.tap(wolf)

    assert hunter.table.models[wolf].lost > hunter.screen.table.models[wolf].lost == 0


@rule("C7")
def test_an_unloaded_bow_says_so_and_offers_the_cure(table):
    sol = table.add("stalker", at=(10, 10))
    wolf = table.add("wolf", at=(17, 10), due=99, WND=40)
    hunter = PlayDriver.at(table)
    hunter.tap(wolf)
    hunter.settle()
    hunter.press("space")
    hunter.settle()

    hunter.hover(wolf)
    assert hunter.sees("The Bow is not loaded.")
    hunter.tap(wolf)
    hunter.click("Reload the Bow")

    assert hunter.table.models[sol].items[0].loaded


@rule("C6")
def test_two_weapons_that_differ_are_a_choice(table):
    table.add("cazador", at=(10, 10), readied=["hand-weapon", "torch"])
    deer = table.add("deer", at=(11.5, 10))
    hunter = PlayDriver.at(table)

    hunter.tap(deer)
    hunter.click("Torch")

    assert [e.weapon for e in hunter.match.events if isinstance(e, Attacked)] == ["Torch"]


@rule("A5")
def test_a_focused_blow_on_the_adversary_may_be_aimed_and_its_cards_shifted(table):
    table.add("cazador", at=(10, 10), PROW=12, postures=(Posture.FOCUSED,))
    giant = table.add("wandering-son", at=(12, 10), due=99)
    hunter = PlayDriver.at(table)

    hunter.tap(giant)
    hunter.click("Hand Weapon, aimed")
    hunter.settle()
    hunter.click("+2")

    assert hunter.match.commands[-1].by == 2


@rule("H15")
def test_a_click_on_a_carcass_walks_there_and_harvests(table):
    table.add("cazador", at=(10, 10))
    table.carcass((14, 10))
    hunter = PlayDriver.at(table)

    hunter.tap((14, 10))
    hunter.settle()

    assert kinds(hunter)[:2] == [Move, Harvest]


@rule("H16")
def test_a_click_on_the_mule_and_space_loads_it(table):
    table.add("cazador", at=(10, 10), load=2)
    mule = table.add("mule", at=(14, 10))
    hunter = PlayDriver.at(table)

    hunter.tap(mule)
    hunter.settle()
    hunter.press("space")

    assert hunter.table.models[mule].load == 2


@rule("H18", "H21")
def test_the_retreat_that_would_end_the_game_says_so_first(table):
    table.add("cazador", at=(0.5, 10))
    table.add("deer", at=(20, 20))
    hunter = PlayDriver.at(table)

    hunter.click("Retreat")

    assert hunter.sees("ends the game")
    assert not hunter.match.commands


def test_a_disabled_action_says_why(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)

    hunter.click("Harvest")

    assert hunter.app.notice == "Cazador must touch a carcass."


def test_a_double_press_does_not_end_two_turns(table):
    table.add("cazador", at=(10, 10))
    table.add("brigand", at=(14, 10))
    hunter = PlayDriver.at(table)

    hunter.press("space")
    hunter.press("space")

    assert kinds(hunter) == [EndTurn]


@rule("T2")
def test_the_ruler_measures_between_the_rims_of_bases(table):
    ines = table.add("cazador", at=(10, 10))
    deer = table.add("deer", at=(16, 18))
    hunter = PlayDriver.at(table)

    hunter.press("q")
    hunter.tap(ines)
    hunter.tap(deer)

    assert "9.00”" in hunter.table_labels()
    assert not hunter.match.commands


def test_closing_the_window_loses_nothing():
    hunter = PlayDriver()
    hunter.click("Hunt Now")
    hunter.settle()
    for _ in range(8):
        hunter.play_like_the_bot()
    game = hunter.match.game
    hunter.close_window()

    again = PlayDriver()
    again.click("Continue")

    assert again.match.game == game
