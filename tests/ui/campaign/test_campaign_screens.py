"""The Long Winter, played by clicks and keys."""

import pytest
from msgspec.structs import replace

from game.campaign import commands
from game.campaign.engine import advance
from game.campaign.hunt_setup import hunt_setup
from game.campaign.state import Phase, Twist
from game.cli import main
from game.host.campaign import file_format, folder
from game.host.campaign.session import CampaignSession
from game.model.terms import Stat
from game.render.sprites import PERSONAL_COLOURS
from game.render.table.model_pictures import personal_colour
from game.ui import window
from game.ui.campaign.village_view import known_state, look_of
from tests.campaign.winter import BRAM, INES, SOL, Winter
from tests.ui.driver import AppDriver


def stored(campaign):
    path = folder.new_campaign_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file_format.encode(file_format.StoredCampaign(campaign=campaign)))
    return path


def opened(campaign):
    stored(campaign)
    player = AppDriver()
    player.click("Continue")
    return player


def saved():
    return CampaignSession.load(folder.campaign_paths()[0]).campaign


def click(player, *labels):
    for label in labels:
        player.point_at((0, 0))
        player.click(label)


def play_to_the_result(player):
    match = player.screen.match
    match.hand_over(next(iter(match.table.crews)), "greedy")
    match.play_out()
    player.app.navigator.play(match)
    player.wait_until(lambda: player.can("Back to the village"))


@pytest.mark.rule("L14")
def test_a_campaign_starts_with_the_choices_made_and_continue_returns_to_its_news():
    player = AppDriver()
    click(player, "Campaign", "Bitter", "Iron", "Players: 2", "Begin")
    assert player.sees("The first snow falls")
    click(player, "Next", "Title", "Continue")

    assert player.sees("A new threat")
    assert (saved().difficulty.name, saved().iron, saved().players) == ("Bitter", True, 2)


@pytest.mark.rule("L6")
def test_the_chosen_party_hunts_and_comes_home_to_a_reckoning_and_a_replay():
    player = opened(Winter().now)
    click(player, "Offer 2", "Bram", "Set out")
    player.app.navigator.title()
    player.frame()
    assert player.sees("out hunting")
    player.click("Continue")
    match = player.screen.match
    assert [each.name for each in match.setup.crews[0].pack.members] == ["Ines", "Sol", "Wren"]
    sol = next(each for each in match.table.models.values() if each.name == "Sol")
    assert personal_colour(match.table, sol) == PERSONAL_COLOURS[SOL]  # As in the village.

    play_to_the_result(player)
    assert not player.can("Same hunt again")
    player.click("Back to the village")

    assert player.sees(saved().news[0].title)
    assert not player.sees(saved().news[1].title)
    assert (saved().week, len(saved().chronicle)) == (2, 1)
    click(player, "Skip", "Chronicle", "Replay: week 1")
    assert player.screen.save.setup == match.setup


@pytest.mark.rule("L3")
def test_the_result_of_a_kill_says_that_the_threat_is_ended():
    winter = Winter()
    for hunter in INES, BRAM, SOL:  # Too strong to lose.
        winter.set_hunter(hunter, stats={Stat.PROW: 5, Stat.WND: 40})
    winter.set_offer(1, objective="exterminate")
    player = opened(winter.now)
    click(player, "Offer 2", "Set out")

    play_to_the_result(player)

    assert player.sees("The threat is ended")


@pytest.mark.rule("L4")
def test_the_result_of_a_race_with_rivals_says_what_the_village_has_left():
    winter = Winter()
    winter.set_offer(0, twist=Twist.RIVAL_CREW)
    player = opened(winter.now)
    click(player, "Offer 1", "Set out")

    play_to_the_result(player)

    assert player.sees(f"{winter.now.village} has 5000 RU, and eats 200.")


@pytest.mark.rule("L12")
def test_a_building_shows_its_price_and_the_food_left_before_it_is_bought():
    winter = Winter(stores=420)  # Two weeks, at 200 and 210.
    price = winter.now.content.story.buildings["forge"].stores
    player = opened(winter.now)
    assert player.sees("Food for 2 weeks")

    player.click("Forge")
    assert player.sees(f"Build for {price} RU\nLeaves food for 1 week")
    player.click("Build: Forge")

    assert (saved().stores, saved().buildings) == (420 - price, ("forge",))
    assert player.sees("Food for 1 week")


@pytest.mark.rule("L10")
def test_the_roster_advances_renames_enlists_and_undoes():
    player = opened(Winter(renown=20).now)
    click(player, "Bram", "Wounds: more", "Rename")
    player.type("Bear")
    player.press("return")
    click(player, "Page: Enlist", "Enlist: Hound")
    assert len(saved().pack) == 6
    click(player, saved().pack[-1].name, "Undo")

    bram = saved().hunters[BRAM]
    assert (bram.name, bram.stats, saved().renown) == ("Bear", {Stat.WND: 1}, 17)
    assert len(saved().pack) == 5

    click(player, "Back", "Rest a week", "Rest", "Next", "Next", "The Pack")
    assert not player.can("Undo")


@pytest.mark.rule("L10")
def test_a_companion_is_told_that_skills_are_for_cazadores():
    player = opened(Winter(renown=20).now)
    click(player, "Ines", "Page: Advances")
    assert player.can("Melee: more")

    click(player, "Bram")

    assert player.sees("Only a Cazador learns Skills.")
    assert not player.can("Melee: more")


@pytest.mark.rule("L5", "W5")
def test_the_guardians_offer_says_when_each_tactic_withdraws_and_the_hunt_what_is_at_stake():
    winter = Winter()
    winter.reach_the_guardian()
    player = opened(winter.now)

    click(player, "Offer 1")
    assert player.sees("Withdraws once three leaders")
    click(player, "Tactic: Measured")
    assert player.sees("Withdraws once two leaders")

    click(player, "Set out")
    assert hunt_setup(saved()).scenario.goal[0] == "Kill the Hydra, and spring comes."


@pytest.mark.rule("L3", "L11")
def test_a_threat_tells_its_renown_and_what_its_trophy_does_before_setting_out():
    winter = Winter()
    winter.set_offer(1, objective="capture")
    player = opened(winter.now)
    assert player.sees("If killed\nEnds its raids. Wins the Son’s Knuckle.")

    click(player, "Offer 2")

    assert player.sees("d10 + 5 Renown, or −d5 if it is killed")
    assert player.region("If killed").tip.text.startswith("Son’s Knuckle: 2”, Melee, Power +1")


@pytest.mark.rule("L6")
def test_the_mule_is_counted_apart_from_the_party():
    player = opened(Winter().now)

    click(player, "Offer 1")

    assert player.sees("4 of 4, and the Mule")


@pytest.mark.rule("L14")
def test_the_chronicle_opens_at_the_latest_week():
    winter = Winter(threats=(), coming=())
    for _ in range(8):
        winter.rest()
    player = opened(winter.now)

    click(player, "Chronicle")

    assert player.sees("Week 8: Rest")
    assert not player.sees("Week 1: Rest")


def test_a_weapon_stays_under_the_pointer_when_it_is_stowed():
    player = opened(Winter().now)
    click(player, "Ines", "Page: Kit")
    labels = "In hand: Hand Weapon", "Carried: Hand Weapon"
    before = [player.region(label).rect for label in labels]

    click(player, "In hand: Hand Weapon")

    assert saved().hunters[INES].kit.stowed == ("hand-weapon",)
    assert [player.region(label).rect for label in labels] == before


@pytest.mark.rule("L11")
def test_a_trophy_is_pointed_out_and_given_to_a_hunter():
    winter = Winter()
    winter.hunt("adversary", fate="killed")
    player = opened(winter.now)
    assert player.sees("A trophy to give")

    click(player, "The Pack", "Stash: Son’s Knuckle")

    kit = saved().hunters[INES].kit
    assert "trophy-knuckle" in kit.readied
    click(player, "Undo")
    assert saved().hunters[INES].kit == winter[INES].kit


@pytest.mark.rule("L13")
def test_an_event_shows_both_prices_and_no_choice_lies_under_next():
    winter = Winter(events=True)
    player = opened(winter.now)
    click(player, "Rest a week", "Rest")
    under_next = player.region("Next").rect
    while player.can("Next"):
        player.press("return")

    for index in (0, 1):
        effects = player.screen.client.quote(commands.Choose(index)).effects
        assert player.sees(" · ".join(effects))
        assert not player.region(f"Choice {index + 1}").rect.colliderect(under_next)
    player.press("2")
    assert saved().event is None


@pytest.mark.rule("L1")
def test_a_hearth_goes_dark_only_when_its_news_is_read():
    now, _ = advance(Winter(stores=0).now, commands.Rest())
    assert look_of(now, known_state(now)).hearths == 3

    now, _ = advance(now, commands.ReadNews())

    assert now.news[0].kind == "hearth-out"
    assert (look_of(now, known_state(now)).hearths, known_state(now).week) == (2, 1)


def test_a_past_campaign_opens_at_an_ending_that_names_every_hunter():
    winter = Winter(stores=0, hearths=1)
    player = opened(winter.now)
    click(player, "Rest a week", "Rest", "Next", "Next")
    assert player.sees(saved().chronicle[-1].events[-1].title)
    click(player, "Next", "Title")
    assert not player.can("Continue")
    click(player, "Campaign", "Your campaigns")
    assert player.sees("Lost in week 1")

    player.click(f"Open {winter.now.village}")
    told = player.words
    player.click("Next")

    assert all(each.name in told + player.words for each in winter.now.hunters)
    assert player.can("The end")


@pytest.mark.rule("L3")
def test_a_threat_is_driven_back_only_when_its_news_is_read():
    winter = Winter()
    winter.set_threat(countdown=1)
    winter.set_out("adversary")
    now, _ = advance(winter.now, commands.FinishHunt(winter.report(met=True)))
    assert known_state(now).threats[0].countdown == 1

    now, _ = advance(now, commands.ReadNews())

    assert (now.news[0].kind, known_state(now).threats[0].countdown) == ("threat-lives", 4)


def test_a_campaign_is_deleted_with_its_hunts_after_a_question():
    kept, path = stored(replace(Winter().now, village="Kept")), stored(Winter().now)
    session = CampaignSession.load(path)
    session.submit(commands.Rest())
    folder.hunts_folder(path).mkdir()
    (folder.hunts_folder(path) / "week-01.json").write_text("{}")
    player, delete = AppDriver(), f"Delete {session.campaign.village}"
    click(player, "Campaign", "Your campaigns", delete, "Keep it")
    assert path.exists()

    click(player, delete, "Delete")

    assert not player.can(delete)
    assert list(folder.campaigns_folder().rglob("*.json")) == [kept]
    click(player, "Back", "Back")
    assert player.sees("Kept · Week 1")


def test_the_focus_ring_reaches_an_offer_and_sets_out():
    player = opened(Winter().now)

    player.press("tab")
    assert player.app.input_state.focus_ring(player.screen).region.label == "Offer 1"
    player.press("return")
    player.press("return")

    assert saved().phase is Phase.HUNT


def test_a_doubled_click_on_an_offer_does_not_set_out():
    player = opened(Winter().now)
    pixel = 1150, 660

    player.click_at(pixel)
    assert player.region("Set out").rect.collidepoint(pixel)
    player.click_at(pixel)

    assert saved().phase is Phase.VILLAGE


def test_the_command_opens_a_file_or_the_start_dialog_and_refuses_a_bots_flags(inject, capsys):
    shown = []
    inject({window.run: lambda campaign: shown.append(campaign)})
    path = stored(replace(Winter().now, village="Thaw"))

    assert main(["campaign"]) == main(["campaign", str(path)]) == 0
    assert (shown[0], shown[1].campaign.village) == (True, "Thaw")
    assert main(["campaign", "--seed", "0"]) == 2
    assert "--seed: needs --bot" in capsys.readouterr().err
