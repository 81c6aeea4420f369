import pygame
import pytest
from msgspec.structs import replace

from game.host.setup import content_library
from game.host.user_data import personal_bests
from game.model.asset_paths import ASSETS
from game.model.profiles import FoeRating, Threat
from game.model.terms import Stance, Tactic
from game.rules import OPTIONS
from tests.host.sample_games import begun_by_person, ended_with
from tests.marks import rule
from tests.ui.driver import AppDriver

DRAWN_SEEDS = range(100_000)
"""A drawn seed has five digits at most, and those that the tests give have more."""


@pytest.fixture
def player(no_table):
    player = AppDriver()
    player.click("New Hunt")
    return player


def begin(player):
    player.click("Begin the hunt")
    return player.screen.match.setup


@rule("H19")
def test_each_stance_shows_its_prices_and_offensive_warns_a_lone_crew(player):
    assert player.sees("Neutral: +10 RU for each animal killed by a silent weapon and −30 RU")
    player.click("Seat 1: Defensive")
    assert player.sees("+20 RU for each Character who never loses a Wound and −50 RU")
    assert not player.sees("gain nothing")

    player.click("Seat 1: Offensive")

    assert player.sees(
        "+20 RU for each rival scavenged and −10 RU for each carcass scored. "
        "Alone, it can gain nothing."
    )


@rule("H23")
def test_left_alone_it_is_the_usual_hunt_with_the_seed_shown(player):
    shown = player.words.splitlines()

    setup = begin(player)

    assert str(setup.seed) in shown
    assert all(member.name in shown for member in setup.crews[0].pack.members)
    scenario = setup.scenario
    assert (len(scenario.minions), scenario.adversary.id) == (2, "wandering-son")
    assert scenario.adversary_round == 4


@rule("H4", "H23")
def test_every_choice_reaches_the_game(player):
    player.click("Seat 1: Defensive")
    player.click("Minions: more")
    player.click("Round: more")
    player.click("Round: more")
    player.click("Seed")
    player.type("18x12")

    setup = begin(player)

    assert (setup.seed, setup.crews[0].stance) == (1812, Stance.DEFENSIVE)
    assert (len(setup.scenario.minions), setup.scenario.adversary_round) == (3, 5)


@rule("H23")
def test_a_hunt_can_have_no_foes(player):
    for _ in range(3):
        player.click("Minions: fewer")
    assert player.app.notice.startswith("Choose from 0")
    player.click("Change Adversary")
    player.click("No Adversary")
    assert not player.can("Round: more")

    scenario = begin(player).scenario

    assert (scenario.minions, scenario.adversary) == ((), None)


def test_shuffle_draws_another_seed(player):
    player.click("Seed")
    player.type("123456789")
    player.click("Shuffle")

    assert begin(player).seed in DRAWN_SEEDS


@pytest.mark.parametrize("typed", ["", "9" * 30])
def test_any_seed_that_can_be_typed_starts_a_hunt(player, typed):
    player.click("Seed")
    player.press("delete")
    player.type(typed)

    assert begin(player).seed >= 0


def rename(player, seat, name):
    player.click(f"Seat {seat}: name")
    player.frame(pygame.Event(pygame.TEXTINPUT, text=name))
    player.press("return")


def set_up_again(player):
    player.app.navigator.title()
    player.frame()
    player.click("New Hunt")


@rule("H1", "O2")
def test_two_friends_and_a_bot_set_up_a_herd_hunt_and_find_it_again(player):
    player.click("Herd Hunt")
    player.click("Crews: more")
    rename(player, 1, "Owls")
    player.click("Seat 1: colour")
    player.click("Seat 2: Pack")
    player.click("Coursers")
    player.click("Seat 3: Offensive")
    player.click("Seat 3: player")
    player.click("Herds: Dice")

    setup = begin(player)

    assert [(c.name, c.livery, c.pack.name, c.stance) for c in setup.crews] == [
        ("Owls", 1, "Greywater Hunters", Stance.NEUTRAL),
        ("Blue crew", 0, "Coursers", Stance.NEUTRAL),
        ("Violet crew", 2, "Greywater Hunters", Stance.OFFENSIVE),
    ]
    assert (setup.options, setup.scenario.hand_placed) == (("play-on",), False)
    assert player.screen.match.seats == (None, None, "greedy")
    set_up_again(player)
    assert begin(player).crews == setup.crews
    assert player.screen.match.seats == (None, None, "greedy")


def test_six_seats_with_awkward_names_fit_the_smallest_window(player):
    names = ["Zoë 🦌", "<b>x</b>", "W" * 200, "Охотники", "猟師", "%{x}"]
    player.click("Herd Hunt")
    for _ in range(4):
        player.click("Crews: more")
    places = [region.rect for region in player.app.ui.regions if region.label]

    for seat, name in enumerate(names, start=1):
        rename(player, seat, name)

    assert [region.rect for region in player.app.ui.regions if region.label] == places
    assert all(player.app.surface.get_rect().contains(place) for place in places)
    assert all(len(place.collidelistall(places)) == 1 for place in places)
    assert [crew.name for crew in begin(player).crews] == names


@rule("S1")
def test_a_pack_that_does_not_fit_says_why_and_one_that_stops_fitting_is_put_back(player):
    player.click("Adversary Hunt")
    player.click("Seat 1: Pack")
    player.click("Ashen Choir")
    player.click("Players: more")
    assert player.app.notice.startswith("Ashen Choir is put aside: this Pack does not suit")

    player.click("Seat 2: Pack")
    player.click("Ashen Choir")

    assert "With 2 playing, each brings one Cazador and one Companion" in player.app.notice
    player.click("Back")
    assert [each.player for each in begin(player).crews[0].pack.members] == [1, 1, 2, 2]


def test_an_adversary_is_picked_by_its_numbers_and_its_ways(player):
    player.click("Adversary Hunt")
    player.click("Change Adversary")
    assert player.sees("3 Models that fight as one.")
    assert not player.can("No Adversary")

    player.click("Neonate Wurm")

    assert player.sees("It can leave you Knocked Down or Poisoned.")
    assert begin(player).scenario.adversary.id == "wurm"


@rule("W5", "W6")
def test_the_guardian_takes_a_tactic_and_keeps_its_grievous_wounds(player):
    player.click("The Guardian")
    assert player.sees("Withdraws once 2 leaders are seriously wounded or worse.")
    assert player.sees("Withdraws once 3 leaders are critically wounded or worse.")
    player.click("Measured")
    player.click("Optional rules")
    assert not player.can("Grievous Wounds")
    player.click("Snap Shot")
    player.click("Back")

    setup = begin(player)

    assert (setup.crews[0].tactic, setup.options) == (Tactic.MEASURED, ("snap-shot",))


def test_a_game_of_bots_is_watched(player):
    player.click("Seat 1: player")
    player.click("Watch the hunt")

    assert player.screen.match.seats == ("greedy",)


def test_the_players_own_scenario_is_offered_and_their_bad_file_stops_nothing(player, home):
    (content := home / "content").mkdir(parents=True)
    text = (ASSETS / "scenarios" / "herd-hunt.toml").read_text(encoding="utf-8")
    (content / "dusk.toml").write_text(text.replace('"Herd Hunt"', '"Dusk"'), encoding="utf-8")
    (content / "slip.toml").write_text("[[weapon]\n")
    set_up_again(player)

    player.click("Problems")
    assert player.sees("slip.toml")
    player.click("Back")
    player.click("More…")
    player.click("Dusk")
    assert begin(player).scenario.name == "Dusk"

    (content / "dusk.toml").unlink()
    set_up_again(player)
    assert begin(player).scenario.name == "Wild Hunt"


def test_a_pack_is_taken_from_the_builder_only_if_it_fits(player):
    player.click("Seat 1: Pack")
    player.click("Build a Pack…")
    player.click("Fen Company")
    player.press("return")
    assert player.sees("does not suit Wild Hunt")

    player.click("Coursers")
    player.press("return")

    assert begin(player).crews[0].pack.name == "Coursers"


def test_a_difficulty_shows_its_foes_and_par_and_is_remembered(player):
    offered = content_library.scenario("wild-hunt").scenario.difficulties
    assert player.sees(f"Par {offered['wild'].par[Stance.NEUTRAL]} RU")
    player.click("Minions: more")
    assert player.sees("No par")
    assert player.sees("Your own Foes")

    player.click("Difficulty: Savage")

    assert player.sees(offered["savage"].description)
    assert begin(player).scenario.minions == offered["savage"].minions
    set_up_again(player)
    assert begin(player).scenario.difficulty == "Savage"


def test_the_best_is_shown_for_its_own_difficulty(player):
    match = ended_with(begun_by_person(difficulty="gentle"), banked=4)
    personal_bests.record_result(match, personal_bests.BestCategory.of(match.setup))
    set_up_again(player)
    assert player.sees("No best yet")

    player.click("Difficulty: Gentle")

    assert player.sees("Your best: 200 RU")


def test_damaged_bests_are_one_problem_however_often_they_are_looked_up(player, home):
    home.mkdir(exist_ok=True)
    (home / "bests.json").write_text('{"bests": 3}')
    set_up_again(player)
    player.click("Difficulty: Gentle")
    assert player.sees("1 problem in your files")

    player.click("Problems")

    assert player.sees("expected array")


def test_a_scenario_with_a_seed_shows_it_and_the_lesson_is_not_offered(player, home):
    (content := home / "content").mkdir(parents=True)
    text = (ASSETS / "scenarios" / "herd-hunt.toml").read_text(encoding="utf-8")
    text = text.replace('"Herd Hunt"', '"Dusk"\nseed = 123456')
    (content / "dusk.toml").write_text(text, encoding="utf-8")
    set_up_again(player)

    player.click("More…")
    assert "First Hunt" not in player.labels
    player.click("Dusk")
    assert player.sees("123456")
    player.click("Wild Hunt")

    assert begin(player).seed in DRAWN_SEEDS


def test_an_adversary_is_rated_in_words_with_its_pack_where_it_is_the_quarry(player, monkeypatch):
    son = content_library.library().profiles["wandering-son"]
    rated = replace(son, rating=FoeRating(threat=Threat.SEVERE, pack="longwatch", wins=44))
    monkeypatch.setitem(content_library.library().profiles, son.id, rated)
    player.click("Change Adversary")
    assert player.sees("Wandering Son\nA severe test")
    assert not player.sees("wins 44%")
    player.click("Back")

    player.click("Adversary Hunt")
    player.click("Change Adversary")

    assert player.sees("A severe test\nA bot wins 44% with Longwatch.")


def test_the_bots_win_rate_is_left_out_with_an_objective(player):
    player.click("Adversary Hunt")
    assert player.sees("A bot wins")

    player.click("Change Objective")
    player.click("The Ambush")

    assert not player.sees("A bot wins")


@rule("W5")
def test_bots_are_given_a_tactic_among_the_optional_rules(player):
    for label in ("Seat 1: player", "Optional rules", "Tactic: Measured", "Back"):
        player.click(label)
    assert player.sees("Bots’ tactic: Measured")

    player.click("Watch the hunt")

    assert player.screen.match.setup.crews[0].tactic is Tactic.MEASURED


def test_the_lessons_pack_is_not_on_offer(player):
    player.click("Seat 1: Pack")
    first = player.labels
    player.press("end")

    assert "Wellwardens" in first + player.labels
    assert (
        content_library.library().packs[content_library.FIRST_HUNT].name
        not in first + player.labels
    )


def test_the_stances_are_headed_by_the_name_that_was_typed(player):
    player.click("Herd Hunt")
    rename(player, 2, "Ben")

    player.click("Seat 2: Offensive")

    assert player.sees("Stance: Ben")


@rule("O2")
def test_a_rule_that_came_on_by_itself_says_what_it_does(player):
    player.click("Herd Hunt")

    player.point_at("Rules in play")
    player.wait(1)

    assert player.sees(OPTIONS["play-on"].summary)


@rule("H5")
def test_herds_that_do_not_fit_are_warned_of_on_that_map_only(player, tmp_path):
    yard = tmp_path / "yard.tmx"
    yard.write_text(
        '<map orientation="orthogonal" width="12" height="12" tilewidth="32" tileheight="32"/>'
    )
    player.frame(pygame.Event(pygame.DROPFILE, file=str(yard)))
    player.click("Use this map")
    warnings = player.region("2 warnings about this map")
    assert "Not every herd fits" in warnings.tip.text
    change = player.region("Change map")
    (picture,) = (e for e in player.app.ui.regions if e.callback == change.callback and not e.label)
    assert picture.rect.collidelist([warnings.rect, change.rect]) < 0
    player.click(warnings.label)
    assert player.sees("of the 6 herds")

    player.press("escape")
    player.click("Change map")
    player.wait_until(lambda: player.can("Greywater Vale"))
    player.click("Greywater Vale")

    assert not player.sees("warnings about this map")
    assert not player.can("Not every herd fits")


def test_a_field_that_a_scenarios_rules_will_not_use_is_among_the_problems(player, home):
    text = (ASSETS / "scenarios" / "herd-hunt.toml").read_text("utf-8")
    (home / "content").mkdir(parents=True)
    night = text.replace("[scenario]\n", '[scenario]\nminions = ["wolf"]\n')
    (home / "content" / "night.toml").write_text(night, "utf-8")
    set_up_again(player)

    player.click("Problems")

    assert player.sees("scenario.minions")


def test_a_scenarios_own_options_are_listed_together_and_have_no_switch(player):
    player.click("Optional rules")

    assert player.sees("Always on in the Wild Hunt")
    assert not player.can("Wary Herds")
    assert player.can("Snap Shot")


@rule("M1", "O1")
def test_outnumbered_comes_and_goes_with_passing_charge(player):
    player.click("Adversary Hunt")
    player.click("Optional rules")
    player.click("Passing Charge")
    assert player.sees("On with Passing Charge")
    assert not player.can("Outnumbered")
    player.click("Passing Charge")
    assert player.can("Outnumbered")
    player.click("Passing Charge")
    player.click("Back")

    assert begin(player).options == ("outnumbered", "passing-charge")


@rule("S1")
def test_a_pack_with_the_dozen_hunts_an_adversary_without_it_and_the_screen_says_so(player):
    for label in (
        "Adversary Hunt",
        "Seat 1: Pack",
        content_library.library().packs["fen-company"].name,
    ):
        player.click(label)

    assert player.app.notice.startswith("The Dozen does not join this hunt")
    assert "The Dozen" not in [member.name for member in begin(player).crews[0].pack.members]
