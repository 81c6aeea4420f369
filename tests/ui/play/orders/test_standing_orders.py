"""Orders that last: carcasses, the Mule, groups and waiting, and what stops them."""

import pygame
import pytest

from game.geometry import Kind
from game.host.auto_answers import Purpose
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.host.user_data.settings import load_settings
from game.model.decisions import PickFirst
from game.model.events import Attacked, HerdAlerted, TickBegan
from game.model.model_state import FOES, Whereabouts
from game.model.terms import Condition
from game.rules.queries.sides import distance
from game.ui.play.prompts.group import GroupPrompt
from tests.marks import rule
from tests.ui.play.adversary_table import adversary_table
from tests.ui.play_driver import PlayDriver


def happened(hunter, kind):
    return [event for event in hunter.match.events if isinstance(event, kind)]


def give(hunter, where):
    hunter.tap(where)
    hunter.settle()


def is_grouped(hunter):
    return isinstance(hunter.prompt.step, GroupPrompt)


@pytest.fixture
def wary(table):
    """A herd far from the camp, which notices and bolts. Returns its one animal."""
    table.option("wary-herds", "heavy-loads")
    return table.add("deer", at=(26, 20), herd=1, WND=40)


@rule("H15", "H16")
def test_one_click_on_a_carcass_harvests_and_banks_it(table):
    table.add("cazador", at=(10, 10))
    table.add("deer", at=(30, 30))
    table.carcass((16, 10))
    hunter = PlayDriver.at(table)

    give(hunter, (16, 10))

    assert hunter.table.crews["red"].banked == 1


def test_a_hunter_whose_carcass_is_taken_halts_and_says_so(table):
    table.add("cazador", at=(10, 10), name="Ines")
    table.add("brigand", at=(21, 10), WIT=9)
    table.carcass((22, 10))
    hunter = PlayDriver.at(table)

    give(hunter, (22, 10))
    give(hunter, (22, 10))

    assert hunter.prompt.subject.name == "Ines"
    assert hunter.sees("Halted: the carcass is gone.")


@rule("V8")
def test_the_mule_comes_for_a_load_and_ferries_it_when_full_without_asking(table, wary):
    ines = table.add("cazador", at=(10, 10), load=2)
    mule = table.add("mule", at=(10, 18), load=3)
    hunter = PlayDriver.at(table)
    assert hunter.sees("Mule is following Cazador.")

    give(hunter, mule)
    assert (hunter.prompt.subject.id, hunter.table.models[ines].load) == (ines, 0)
    hunter.press("w")
    hunter.settle()

    assert hunter.prompt.subject.id == ines
    assert hunter.table.crews["red"].banked == 5  # With the one that did not fit at first.
    assert hunter.table.models[mule].load == 0


def test_a_click_takes_the_mule_over_until_it_is_told_to_stay_or_follow(table):
    table.add("cazador", at=(10, 10))
    mule = table.add("mule", at=(25, 10))
    hunter = PlayDriver.at(table)
    hunter.hover(mule)
    assert "Following Cazador" in hunter.table_labels()

    for button, x in (
        ("Stay", 25),
        ("Follow us", 25 - hunter.table.models[mule].profile.stats["SPD"]),
    ):
        hunter.tap(mule)
        hunter.click(button)
        hunter.settle()
        hunter.click("Pass")
        hunter.settle()
        assert hunter.table.models[mule].at == pytest.approx((x, 10), abs=0.01)
        assert hunter.prompt.subject.id != mule


@rule("V2")
def test_an_order_stops_before_a_herd_would_notice_and_a_second_click_goes_on(table, wary):
    ines = table.add("cazador", at=(5, 20))
    hunter = PlayDriver.at(table)
    hunter.hover((22, 20))
    assert hunter.prompt.step.planned.detail == "Standing order: stops before Herd 1 notices"

    give(hunter, (22, 20))

    assert 10 < distance(hunter.table, hunter.table.models[ines], hunter.table.models[wary]) < 10.3
    assert hunter.sees("Halted: any further, and Herd 1 would notice.")
    assert not happened(hunter, HerdAlerted)
    hunter.tap((22, 20))
    assert happened(hunter, HerdAlerted)


def test_in_the_last_turn_a_click_on_the_camp_makes_a_second_move_though_a_herd_notices(table):
    table.option("wary-herds")
    table.set_clock(table.state.scenario.rounds, table.state.scenario.ticks)
    ines = table.add("cazador", at=(12, 3), load=1)
    table.add("brigand", at=(30, 30))
    table.add("deer", at=(1, 12.5))
    hunter = PlayDriver.at(table)

    give(hunter, (8.2, 3))
    give(hunter, (3, 3))

    assert happened(hunter, HerdAlerted)
    assert (hunter.table.models[ines].load, hunter.table.crews["red"].banked) == (0, 1)


@rule("V2")
def test_the_mule_hangs_back_from_a_herd(table, wary):
    table.add("cazador", at=(22, 20), conditions=[Condition.HIDDEN], due=4)
    mule = table.add("mule", at=(5, 20))
    hunter = PlayDriver.at(table)

    assert 10 < distance(hunter.table, hunter.table.models[mule], hunter.table.models[wary]) < 11
    assert not happened(hunter, HerdAlerted)


def test_the_hint_offers_together_while_three_or_more_are_to_be_asked(table):
    for x in (3, 6, 9):
        table.add("cazador", at=(x, 10))
    hunter = PlayDriver.at(table)
    assert hunter.sees("orders the crew together")

    hunter.click("Pass")
    hunter.settle()

    assert not hunter.sees("orders the crew together")


def test_the_hint_names_no_herd_in_a_battle():
    table = adversary_table()
    table.add("cazador", at=(3, 3))
    hunter = PlayDriver.at(table)

    hunter.hover((3, 15))

    assert hunter.sees("keeps going, but stops for danger.")


def test_a_battle_with_no_foe_left_says_how_to_wait_out_the_round():
    table = adversary_table()
    table.add("cazador", at=(3, 3))
    table.add("brigand", at=(6, 3))
    assert not PlayDriver.at(table).sees("No Foe is left")

    table.change(table.state.members(FOES)[0].id, whereabouts=Whereabouts.DEAD)

    assert PlayDriver.at(table).sees("No Foe is left. To wait out the Round")


def test_a_group_goes_together_and_is_still_picked_when_the_last_arrives(table):
    models = [table.add("cazador", at=(x, 10)) for x in (10, 3)]
    bystander = table.add("brigand", at=(10, 30), due=99)
    hunter = PlayDriver.at(table)

    hunter.tap(models[1], mod=pygame.KMOD_SHIFT)
    give(hunter, (16, 10))

    assert all(
        pygame.Vector2(hunter.table.models[m].at).distance_to((16, 10)) < 1.3 for m in models
    )
    assert hunter.table.models[bystander].at == (10, 30)
    assert is_grouped(hunter)
    hunter.press("escape")
    assert not is_grouped(hunter)


@rule("V4")
def test_a_group_gathers_unnoticed_and_then_strikes_on_one_tick(table, wary):
    party = {table.add("stalker", at=(14, 20)), table.add("cazador", at=(12, 17), SPD=5)}
    hunter = PlayDriver.at(table)

    hunter.press("a", mod=pygame.KMOD_CTRL)
    give(hunter, wary)
    assert hunter.sees("Halted: any further, and Herd 1 would notice.")
    assert not happened(hunter, HerdAlerted)
    give(hunter, wary)

    events = happened(hunter, Attacked | TickBegan)
    first = next(n for n, each in enumerate(events) if isinstance(each, Attacked))
    assert {getattr(each, "attacker", None) for each in events[first : first + 2]} == party


@rule("A6")
def test_a_group_goes_to_cover_and_hides_at_one_key(table):
    table.terrain(Kind.OBSCURING, box=(14, 8, 18, 14))
    party = [table.add("cazador", at=(10, y)) for y in (10, 12)]
    hunter = PlayDriver.at(table)

    hunter.press("a", mod=pygame.KMOD_CTRL)
    hunter.press("i")
    hunter.settle()

    assert all(Condition.HIDDEN in hunter.table.models[each].conditions for each in party)
    assert is_grouped(hunter)


def test_a_click_on_a_carcass_that_cannot_be_harvested_is_refused(table):
    table.add("cazador", at=(10, 10), has=["stunned"])
    table.carcass((11, 10))
    hunter = PlayDriver.at(table)

    hunter.tap((11, 10))

    assert hunter.app.notice == "Cazador is Stunned, and cannot Harvest."
    assert not hunter.match.auto_answers.orders


@rule("H20")
def test_a_group_asks_before_it_starts_a_fight_and_takes_no_rival_along(table):
    ours = {table.add("cazador", at=(10, y)) for y in (10, 12)}
    table.crew("blue", camp=(30, 30))
    rival = table.add("brigand", at=(13, 10), side="blue", due=99)
    hunter = PlayDriver.at(table)

    hunter.press("a", mod=pygame.KMOD_CTRL)
    assert {each.id for each in hunter.prompt.step.models} == ours
    give(hunter, rival)

    assert hunter.sees("Start a fight?")
    hunter.press("n")
    assert not hunter.match.auto_answers.orders


def test_a_group_leaves_out_another_players_share_of_the_pack(table):
    ours = {table.add("cazador", at=(10, y)) for y in (10, 12)}
    theirs = table.add("brigand", at=(10, 14), player=2)
    hunter = PlayDriver.at(table)

    hunter.press("a", mod=pygame.KMOD_CTRL)
    hunter.tap(theirs, mod=pygame.KMOD_SHIFT)

    assert {each.id for each in hunter.prompt.step.models} == ours


@rule("V5", "V6")
def test_one_who_lies_in_wait_is_not_asked_until_the_herd_is_driven_into_reach(table, wary):
    ambusher = table.add("cazador", at=(13, 20), conditions=[Condition.HIDDEN])
    table.add("brigand", at=(30, 20))
    hunter = PlayDriver.at(table)

    hunter.click("Lie in wait")
    hunter.settle()
    for _ in range(2):  # The herd notices the driver on one Tick, and bolts on the next.
        assert hunter.prompt.subject.id != ambusher
        hunter.click("Pass")
        hunter.settle()

    assert hunter.prompt.subject.id == ambusher
    assert hunter.app.notice == "Cazador halts: Deer is within reach."


def test_group_orders_are_saved_undone_and_redone(tmp_path):
    match = Match.new(resolve(Choices(scenario="wild-hunt", seed=1)), ["greedy"])
    while match.table.clock.round == 0 or isinstance(match.decision, PickFirst):
        match.submit(match.bot_command())
    match.hand_over("crew-1", None)
    hunter = PlayDriver(match)
    hunter.settle()
    before = dict(match.auto_answers.orders)

    hunter.click("Together")
    hunter.tap(next(each.id for each in match.table.standing if each.is_animal))
    given = dict(match.auto_answers.orders)
    match.write(tmp_path / "hunt.json")

    assert [each.purpose for each in given.values()].count(Purpose.STRIKE) == 4
    assert Match.load(tmp_path / "hunt.json").auto_answers == match.auto_answers
    hunter.click("Undo")
    assert match.auto_answers.orders == before
    match.history.redo()
    assert match.auto_answers.orders == given


def test_space_skips_no_animation_and_tab_spends_no_turn(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    hunter.tap((13, 10))

    hunter.press("space")
    assert hunter.screen.playback.busy
    for _ in range(5):
        hunter.press("tab")
        hunter.wait(0.5, step=0.5)

    assert hunter.screen.director.asking
    assert len(hunter.match.commands) == 1


def contested(table, **settings):
    """Opens a game in which the crew has won the lead on the first Tick."""
    table.add("cazador", at=(10, 10), RES=20)
    table.add("wolf", at=(30, 30))
    return PlayDriver.at(table, **settings)


@rule("R3")
def test_always_is_kept_for_later_games_until_the_settings_take_it_back(table):
    hunter = contested(table)
    hunter.click("Always us first")
    assert load_settings(print).always_first is True

    later = PlayDriver.at(table, always_first=True)
    assert not later.sees("Who goes first?")
    for label in ("Menu", "Settings", "Forget “Always” answers"):
        later.click(label)

    assert load_settings(print).always_first is None


def test_a_lone_players_always_does_not_answer_for_a_table_of_friends(table):
    table.add("brigand", at=(12, 10), player=2)

    assert contested(table, always_first=True).sees("Who goes first?")


@pytest.mark.parametrize(("ticks_left", "in_front"), [(5, False), (0, True)])
def test_cover_ground_is_in_front_only_for_a_last_dash_home(table, ticks_left, in_front):
    table.add("cazador", at=(13, 3), load=1, due=table.state.scenario.last_tick - ticks_left)

    hunter = PlayDriver.at(table)

    assert ("Cover Ground" in hunter.labels) is in_front


def test_a_far_carcass_says_what_a_click_on_it_will_do(table):
    table.add("cazador", at=(10, 10))
    table.carcass((19, 10))
    hunter = PlayDriver.at(table)

    hunter.hover((19, 10))

    assert hunter.prompt.step.planned.detail == "Harvests it, and takes it home: arrives on Tick 2"


def test_a_group_is_told_beforehand_that_a_herd_will_halt_it(table, wary):
    for y in (19, 21):
        table.add("cazador", at=(6, y))
    hunter = PlayDriver.at(table)
    hunter.click("Together")

    hunter.hover((9, 20))
    assert hunter.prompt.step.planned.detail == ""
    for goal in (19, 20), wary:
        hunter.hover(goal)
        assert hunter.prompt.step.planned.detail == "They halt before Herd 1 notices"
    hunter.wait(0.3)
    assert not hunter.screen.foresight.herds.task.busy
    assert not hunter.screen.foresight.herds.task.result


@pytest.mark.parametrize("one_is_free", [False, True])
def test_together_recalls_those_who_have_orders(table, wary, one_is_free):
    party = [table.add("cazador", at=(10, y)) for y in (10, 12, 14)[: 2 + one_is_free]]
    hunter = PlayDriver.at(table)
    give(hunter, (30, 2))
    assert hunter.match.auto_answers.orders[party[0]].purpose is Purpose.MOVE

    hunter.click("Together")
    if one_is_free:
        assert len(hunter.prompt.step.models) == 2
        hunter.click("Everybody")
    hunter.tap((4, 25))

    assert {hunter.match.auto_answers.orders[each].purpose for each in party} == {Purpose.MARCH}


def test_one_who_waits_is_asked_when_a_known_foe_comes_within_reach(table):
    table.add("cazador", at=(10, 10))
    table.add("wolf", at=(19, 10), SPD=2)
    hunter = PlayDriver.at(table, always_first=True)

    hunter.press("w")
    hunter.settle()

    assert hunter.sees("Halted: Wolf is within reach.")
    assert not happened(hunter, Attacked)


def test_only_the_whole_log_shows_a_pass(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    hunter.click("Pass")
    hunter.settle()

    assert not hunter.sees("Cazador passes.")
    hunter.press("l")
    assert hunter.sees("Cazador passes.")


@pytest.mark.parametrize("y", [1, 35])
def test_a_toast_stays_in_the_view_and_off_the_models(table, y):
    models = [table.add("cazador", at=(x, y)) for x in (14, 18, 22)]
    hunter = PlayDriver.at(table)

    hunter.app.notify("Cazador halts: any further, and Herd 1 would notice. " * 3)
    hunter.frame()

    box = hunter.app.ui.pixels(hunter.app._toast.box)
    assert hunter.screen.renderer.camera.viewport.contains(box)
    assert not any(box.collidepoint(hunter.pixel(each)) for each in models)


@rule("N1")
@pytest.mark.parametrize("goal", [(12, 10), (20, 10), (10, 14), (10, 24)])
def test_a_bleeding_model_is_told_what_a_move_costs_whatever_it_goes_for(table, goal):
    table.add("cazador", at=(10, 10), has=["bleeding"])
    table.carcass((10, 14))
    table.carcass((10, 24))
    hunter = PlayDriver.at(table)

    hunter.hover(goal)

    hunter.frame()
    shown = hunter.screen.renderer.label_layout.shown
    assert any("Bleeding: each Move costs a Wound" in each.text + each.detail for each in shown)


def test_a_bleeding_model_that_enters_dangerous_ground_is_warned_of_both(table):
    table.add("cazador", at=(10, 10), has=["bleeding"])
    table.terrain(Kind.DANGEROUS, box=(11.5, 8, 16, 12), name="Scree")
    hunter = PlayDriver.at(table)

    hunter.hover((12, 10))

    assert hunter.prompt.step.planned.warning == (
        "Dangerous (Scree): it may fall. Bleeding: each Move costs a Wound"
    )
