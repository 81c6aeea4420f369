"""Games of several seats, from their set-up on."""

from random import Random

import pygame
import pytest
from msgspec.structs import replace

from game.bots import BOTS
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.host.user_data import won_artifacts
from game.model.commands import Order, ScatterHerd, StampHerd
from game.model.decisions import PickEdge, PickHerdSite
from game.model.events import Scored
from game.model.terms import Stat, Tactic
from tests.marks import rule
from tests.tabletop import Tabletop
from tests.ui.play_driver import PlayDriver

DAWN_RAID = """
version = 1

[scenario]
name = "Dawn Raid"
rules = ["herd-hunt", "herds", "edge-deployment", "carcasses", "suppression", "bodies", "rivals"]
map = "greywater-vale"
pack = "greywater-hunters"
rounds = 1
ticks = 2
most_crews = 3
hand_placed = true
herds = [["deer", "deer", "deer"]]
"""


def seated(*seats, scenario="herd-hunt", **choices):
    setup = resolve(Choices(scenario=scenario, seed=3, crews=len(seats), **choices))
    hunter = PlayDriver(Match.new(setup, seats))
    hunter.settle()
    return hunter


def test_two_people_and_a_bot_play_from_the_title_to_the_result(home):
    (home / "content").mkdir(parents=True)
    (home / "content" / "dawn-raid.toml").write_text(DAWN_RAID, encoding="utf-8")
    hunter = PlayDriver()
    for label in ("New Hunt", "More…", "Dawn Raid"):
        hunter.click(label)
    while "Seat 3: player" not in hunter.labels:
        hunter.click("Crews: more")
    hunter.click("Seat 3: player")
    hunter.click("Seed")
    for _ in range(8):
        hunter.press("backspace")
    hunter.type("3")
    hunter.click("Begin the hunt")
    hunter.settle()
    match, orders = hunter.match, set()
    assert match.seats == (None, None, "greedy")

    while hunter.playing:
        asked, said = hunter.screen.director.seat.crew, len(match.commands)
        assert asked == match.decision.crew != "crew-3"
        hunter.play_like_the_bot()
        if len(match.commands) > said and isinstance(order := match.commands[said], Order):
            orders.add((asked, match.table.models[order.model].side))

    assert orders == {("crew-1", "crew-1"), ("crew-2", "crew-2")}
    assert sum(isinstance(event, Scored) for event in match.events) == 3
    assert all(hunter.sees(crew.name) for crew in match.table.crews.values())


@rule("H5", "H6")
def test_a_herd_is_turned_and_stamped_and_a_bad_spot_names_its_rule():
    hunter = seated(None, None)
    first, zoom = hunter.asked, hunter.screen.renderer.camera.scale
    assert hunter.sees("1st: rolled")

    hunter.tap((2, 2))
    assert "less than 18” from the table’s centre" in hunter.app.notice
    hunter.wheel(2)
    hunter.tap((26, 24))
    hunter.settle()

    (stamped,) = hunter.match.commands
    assert isinstance(stamped, StampHerd)
    assert stamped.heading > 0
    assert hunter.screen.renderer.camera.scale == zoom
    assert hunter.asked != first
    hunter.tap((29, 24))
    assert hunter.app.notice == "Herds must be at least 4” apart."


def test_placing_all_of_my_herds_places_none_of_anybody_elses():
    hunter = seated(None, None)
    first = hunter.asked

    hunter.click("Place all my herds for me")
    for _ in range(3):
        hunter.settle()
        assert isinstance(hunter.match.decision, PickHerdSite)
        assert hunter.asked != first
        hunter.click("Place this herd for me")
    hunter.settle()

    assert hunter.match.commands == [ScatterHerd()] * 6
    assert isinstance(hunter.match.decision, PickEdge)
    assert hunter.asked == first


def test_do_it_all_acts_for_the_seat_that_was_asked_and_no_other():
    hunter = seated(None, None, hand_placed=False)
    first, second = hunter.table.initiative

    hunter.click("Do it all for me")
    hunter.settle()

    assert all(model.on_table for model in hunter.table.members(first))
    assert hunter.match.decision.crew == second
    assert hunter.table.crews[second].zone is None


@rule("S2")
def test_a_pack_deploys_by_an_exit_with_no_camp():
    hunter = seated(None, scenario="adversary")
    assert hunter.sees("within 3” of an Exit")
    assert "Mark the camp" not in hunter.labels

    for label in ("Do it all for me", "Begin the Hunt"):
        hunter.click(label)
        hunter.settle()

    assert hunter.table.clock.round == 1


@rule("W5")
def test_the_guardians_fight_counts_toward_withdrawal():
    table = Tabletop()
    table.scenario("guardian")
    table.crew("red", tactic=Tactic.MEASURED)
    table.add("cazador", at=(5, 5), WND=10, lost=3)
    table.add("cazador", at=(8, 5), WND=10, lost=2)
    table.add("hydra", at=(30, 30), due=99)

    assert PlayDriver.at(table).sees("Tactic: Measured\n1 of 2 leaders")


@rule("W6")
@pytest.mark.parametrize("seat", [None, "greedy"])
def test_the_prize_is_kept_if_a_person_played(seat):
    setup = resolve(Choices(scenario="guardian", seed=1))
    hydra = setup.scenario.adversary
    frail = replace(hydra, stats=hydra.stats | {Stat.WND: 1, Stat.ATK: 1})
    match = Match.new(replace(setup, scenario=replace(setup.scenario, adversary=frail)), [seat])
    while match.decision:
        match.submit(BOTS["greedy"](match.table, match.decision, Random(0)))

    PlayDriver(match).settle()

    assert match.table.crews["crew-1"].prize
    assert bool(won_artifacts.load_won_artifacts()) == (seat is None)


def test_a_game_handed_to_bots_is_watched_paused_and_taken_back():
    hunter = seated(None, "greedy", hand_placed=False)
    hunter.hand_over("Blue crew", to="Greedy")
    hunter.press("f")
    assert hunter.sees("Speed 4×")
    hunter.wait_until(lambda: hunter.table.clock.round, step=0.5)

    hunter.press("p")
    said = len(hunter.match.commands)
    hunter.wait(5, step=1)
    assert len(hunter.match.commands) == said

    hunter.hand_over("Blue crew", to="Person")
    assert hunter.sees("changes hands")
    hunter.settle()
    assert hunter.asked == "Blue crew"


def test_no_name_breaks_the_layout():
    names = ("Zoë 🦌", "<b>Ана</b>", "W" * 200, "猎人", "صياد", "%s {0} \\n")
    hunter = seated(*[None] * 6, names=names, hand_placed=False)
    plain = seated(*[None] * 6, hand_placed=False)
    window = pygame.Rect(0, 0, 1281, 721)

    for each in (hunter, plain):
        while not each.table.clock.round:
            each.press("return")
            each.settle()

    assert all(hunter.sees(name) for name in names)
    scores = [hunter.region(f"Score: {name}").rect for name in names]
    assert scores == [
        plain.region(f"Score: {crew.name}").rect for crew in plain.table.crews.values()
    ]
    assert hunter.region("Pass").rect == plain.region("Pass").rect
    chips = [hunter.region(m.name).rect for m in hunter.table.standing if m.is_crew]
    assert len(chips) == 30
    assert all(len(chip.collidelistall(chips)) == 1 for chip in chips)
    hunter.click("Menu")
    assert all(window.contains(hunter.region(f"{name}: Random").rect) for name in names)
