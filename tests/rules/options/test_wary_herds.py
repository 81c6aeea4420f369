from random import Random

import pytest
import shapely
from msgspec.structs import replace

from game.geometry import Edge, gap
from game.geometry.regions import region_of
from game.host.match import Match
from game.host.scene_editor.edits import remove_model
from game.host.scenes import scene_code, scene_from_code, scene_of
from game.host.setups import Choices, resolve
from game.model import events, stalking
from game.model.asset_paths import ASSETS
from game.model.commands import ArrangeCrew, ChooseEdge, Deploy, EndTurn, MarkCamp
from game.model.stalking import Alarm, CompassPoint
from game.records.replay import log
from game.rules.options.wary_herds import VeerWind, WaryHerds
from game.rules.preview.herd_forecast import HerdForecaster
from game.rules.preview.herd_reactions import reactions_to_attack, reactions_to_move
from game.rules.preview.noticed_ground import noticed_ground
from game.rules.queries.deployment import EdgeRoom
from game.rules.queries.herds import herds_of, in_water
from game.rules.queries.stalking import notices
from tests.marks import rule
from tests.tabletop import near


@pytest.fixture
def wary(hunt):
    """Wary herds, and a wind that blows west: from a deer at (18, 18) to whoever is left of it."""
    hunt.option("wary-herds")
    hunt.wind("west")
    return hunt


def archer(table, at, **changes):
    return table.add("cazador", at, readied=["bow"], **changes)


def alerts(table):
    return [(each.herd, each.cause) for each in table.events(events.HerdAlerted)]


def advantages(table):
    return [each.effect for each in table.last(events.Attacked).modifiers if each.rule == "V4"]


@rule("V1")
def test_the_wind_is_rolled_before_any_edge_is_chosen(hunt):
    hunt.option("wary-herds")
    hunt.next_dice(8, 3)
    hunt.start()

    assert hunt.decision.edges
    assert hunt.state.wind is CompassPoint.SOUTH


@rule("V1")
@pytest.mark.parametrize("scenario", ["adversary", "guardian"])
def test_a_game_with_no_herds_has_no_wind(scenario):
    setup = resolve(Choices(scenario=scenario, options=("wary-herds",), seed=1))

    assert Match.new(setup, [None]).table.wind is None


@rule("V1")
@pytest.mark.parametrize(
    ("die", "to"), [(1, "south-west"), (2, "west"), (5, "west"), (6, "north-west")]
)
def test_the_wind_veers_left_on_a_1_and_right_on_a_6(wary, die, to):
    archer(wary, (3, 3))
    wary.next_dice(6, die)
    wary.end_round()

    assert wary.state.wind == to


@rule("V2")
@pytest.mark.parametrize(
    ("inches", "terrain", "has", "seen"),
    [
        (10, (), (), True),
        (10.1, (), (), False),
        (5, ("obscuring",), (), True),
        (5.1, ("obscuring",), (), False),
        (4, ("blocking",), (), False),
        (1, (), ("hidden",), False),
    ],
)
def test_a_herd_sees_whoever_ends_a_move_near_enough(wary, inches, terrain, has, seen):
    wary.add("deer", (18, 18))
    if terrain:
        wary.terrain(*terrain, box=(15, 10, 16, 26))
    hunter = archer(wary, (17 - inches, 20), has=has)
    wary.move(hunter, (17 - inches, 18))

    assert alerts(wary) == [(1, Alarm.SIGHT)] * seen


@rule("V2")
@pytest.mark.parametrize(
    ("at", "smelt"),
    [
        ((27, 18), True),
        ((27.1, 18), False),
        ((23, 23), True),
        ((23, 23.1), False),
        ((15, 18), False),
    ],
)
def test_a_herd_downwind_smells_even_the_hidden_through_a_wall(wary, at, smelt):
    wary.add("deer", (18, 18))
    wary.wall((20, 10, 21, 26))
    archer(wary, at, has=["hidden"])
    wary.end_tick()

    assert alerts(wary) == [(1, Alarm.SCENT)] * smelt


@rule("V2")
def test_only_the_end_of_a_move_is_noticed(wary):
    wary.add("deer", (18, 18))
    wary.move(archer(wary, (6.9, 18), SPD=6), (8, 18), (6.9, 19))

    assert alerts(wary) == []


@rule("V3", "V5")
@pytest.mark.parametrize(("inches", "ends"), [(5, 28), (5.1, 18)])
def test_a_herd_bolts_only_from_somebody_near_once_it_began_the_tick_alert(wary, inches, ends):
    deer = wary.add("deer", (18, 18))
    archer(wary, (17 - inches, 18))
    wary.end_tick()
    assert (wary[deer].is_alert, wary[deer].at) == (True, (18, 18))

    wary.end_tick()

    assert wary[deer].at == near((ends, 18))
    assert [each.distance for each in wary.events(events.HerdBolted)] == [10] * (ends > 18)
    assert not wary.events(events.HerdMoved)


@rule("V3")
@pytest.mark.parametrize(("x", "alert"), [(7, True), (6, False)])
def test_a_herd_that_notices_nobody_is_calm_after_the_round(wary, x, alert):
    deer = wary.add("deer", (18, 18), alert_since=1)
    archer(wary, (x, 18))
    wary.next_dice(6, 1, 3)
    wary.end_round()

    assert wary[deer].is_alert == alert


@rule("V4", "V5")
def test_all_who_are_due_strike_a_calm_herd_and_it_bolts_from_the_last(wary):
    target, other = wary.add("deer", (18, 18)), wary.add("deer", (18, 20))
    first, last = archer(wary, (18, 12)), archer(wary, (12, 19))
    wary.next_successes(0, 3)
    for hunter in first, last:
        wary.attack(hunter, target)
        assert advantages(wary) == ["advantage", "triple-wounds"]
    wary.end_tick()

    assert not wary[target].alive
    assert wary[other].at == near((28, 20)), "the fallen deer counts toward the middle"
    assert wary[other].is_alert
    assert len(wary.events(events.HerdBolted)) == 1


@rule("V4")
@pytest.mark.parametrize(("alert_since", "wounds"), [(None, 3), (1, 1)])
def test_one_success_deals_three_wounds_only_while_the_herd_is_calm(wary, alert_since, wounds):
    deer = wary.add("deer", (18, 18), alert_since=alert_since)
    wary.next_successes(1)
    wary.attack(archer(wary, (11, 18)), deer)

    assert wary.last(events.Attacked).wounds == wounds
    assert wary[deer].alive == (wounds < 3)


@rule("V4")
def test_an_alert_herd_gives_no_advantage_and_bolts_from_a_miss(wary):
    deer = wary.add("deer", (18, 18), alert_since=1)
    wary.next_successes(0)
    wary.attack(archer(wary, (11, 18)), deer)
    wary.end_tick()
    wary.end_tick()

    assert advantages(wary) == []
    assert wary[deer].at == near((28, 18))


@rule("V4")
@pytest.mark.parametrize(("weapon", "loud"), [("bow", False), ("flintlock-rifle", True)])
def test_a_loud_attack_alerts_herds_within_12_inches_and_draws_the_foes(wary, weapon, loud):
    target = wary.add("deer", (11, 5))
    wary.add("deer", (5, 18), herd=2)
    wary.add("deer", (18.1, 5), herd=3)
    hunter = wary.add("cazador", (5, 5), readied=[weapon])
    nearer, wolf = archer(wary, (33, 18)), wary.add("wolf", (33, 33))
    wary.next_successes(0)
    wary.attack(hunter, target)

    assert advantages(wary) == ["advantage", "triple-wounds"]
    assert alerts(wary) == [(1, Alarm.NOISE), (2, Alarm.NOISE)] * loud
    wary.foe_turn(wolf)
    assert wary.last(events.StepTaken).target == (hunter if loud else nearer)
    wary.end_round()
    assert wary.state.heard is None


@rule("V5")
def test_a_bolt_tramples_and_may_leave_the_table(wary):
    deer = wary.add("deer", (32, 18))
    driver, waiting = archer(wary, (26, 18)), archer(wary, (34, 18), has=["hidden"])
    wary.wind("east")
    wary.next_successes(0, 0)
    wary.attack(driver, deer)
    wary.end_tick()

    assert wary.last(events.Attacked).target == waiting
    assert wary.last(events.HerdLeft).edge is Edge.EAST
    assert wary.last(events.HerdBolted).distance == near(3.5)


@rule("V5")
def test_a_knocked_down_animal_holds_its_herd(wary):
    deer = wary.add("deer", (18, 18))
    wary.add("deer", (18, 20), has=["knocked-down"])
    wary.next_successes(0)
    wary.attack(archer(wary, (11, 18)), deer)
    wary.end_tick()

    assert (wary[deer].at, wary[deer].is_alert, wary[deer].attacked_by) == ((18, 18), True, None)


@rule("V6")
@pytest.mark.parametrize(
    ("x", "wolf", "stays"), [(11.5, 18.6, True), (11.6, 30, False), (11.5, 18.5, False)]
)
def test_the_hidden_lie_in_wait_beside_cover_unless_a_foe_is_near(wary, x, wolf, stays):
    wary.terrain("obscuring", box=(8, 8, 10, 28))
    hunter = archer(wary, (x, 18), has=["hidden"])
    wary.add("wolf", (wolf, 18))
    wary.do(EndTurn(hunter))
    assert wary.conditions(hunter) == {"hidden"}

    wary.end_round()

    assert bool(wary.conditions(hunter)) == stays


@rule("V7")
@pytest.mark.parametrize("crews", [1, 2, 4, 6])
def test_the_dice_leave_an_edge_for_each_crew_and_keep_herds_dry(crews):
    for seed in range(5):
        table = Match.new(resolve(Choices(seed=seed, crews=crews)), [None] * crews).table

        assert len(herds_of(table)) == 6 - 2 * (crews == 4)
        assert len(EdgeRoom(table).edges()) >= min(crews, 4)
        assert not in_water(table, table.standing)


@rule("V7")
@pytest.mark.parametrize("size", [48, 24])
def test_a_crew_and_its_camp_keep_14_inches_from_animals_or_as_far_as_they_can(hunt, size):
    hunt.size(size, size)
    hunt.option("wary-herds")
    hunt.start()
    hunt.next_dice(6, 6, 6)
    edge = next(iter(EdgeRoom(hunt.state).edges()), Edge.NORTH)
    hunt.do(ChooseEdge(edge))
    hunt.do(ArrangeCrew())
    crew, (member, *_) = hunt.state.crews["crew-1"], hunt.state.members("crew-1")
    animals = [each for each in hunt.state.standing if each.herd]
    apart = min(gap(a.base, m.base) for a in animals for m in hunt.state.members("crew-1"))

    assert crew.zone.herd_clearance == 14 if size == 48 else 0 < crew.zone.herd_clearance < 14
    assert apart >= crew.zone.herd_clearance - 0.001
    if size == 24:
        assert "of Herd" in hunt.refusal(Deploy(member.id, (12, 11)))
        assert "of Herd" in hunt.refusal(MarkCamp((12, 11)))


@rule("V4", "V5")
@pytest.mark.parametrize("successes", [0, 3])
def test_the_preview_of_an_attack_is_where_the_herd_goes(wary, successes):
    herd = [wary.add("deer", at) for at in ((18, 18), (19.5, 19), (18, 20))]
    wary.wall((22, 17, 23, 20.5))
    hunter = archer(wary, (11, 17))
    (bolt,) = reactions_to_attack(wary.state, wary.plan(hunter, herd[0]), bool(successes)).bolts
    wary.next_successes(successes)
    wary.attack(hunter, herd[0])
    forecast = HerdForecaster().forecast(wary.state).herds[1]
    wary.end_tick()

    assert bolt.course.turn
    assert [each.at for each in wary.state.herd(1)] == [near(end) for end in bolt.ends]
    assert forecast.middle == near(bolt.end)


@rule("V2", "V3")
def test_the_preview_of_a_move_says_unnoticed_alerts_or_bolts(wary):
    deer, hunter = wary.add("deer", (18, 18)), archer(wary, (3, 18))

    def reactions(x):
        found = reactions_to_move(wary.state, wary[hunter], (x, 18))
        return len(found.noticed_by), len(found.alerts), [each.end for each in found.bolts]

    assert [reactions(6), reactions(13)] == [(0, 0, []), (1, 1, [])]
    wary.change(deer, alert_since=1)
    wary.set_clock(1, 2)
    assert [reactions(9), reactions(13)] == [(1, 0, []), (1, 0, [near((28, 18))])]


@rule("V2")
def test_the_shaded_ground_is_where_the_rule_notices():
    table = Match.new(resolve(Choices(seed=4)), [None]).table
    hunter, animals, rng = table.members("crew-1")[0], table.herd(1), Random(1)
    ground = noticed_ground(table, hunter, herd=1)
    shaded = shapely.union_all([region_of(each) for each in (*ground.sight, *ground.scent)])
    x, y = animals[0].at
    points = [(x + rng.uniform(-12, 12), y + rng.uniform(-12, 12)) for _ in range(400)]
    clear = [at for at in points if shaded.boundary.distance(shapely.Point(at)) > 0.3]
    clear = [at for at in clear if min(at) > 0 and max(at) < 48]
    noticed = [bool(notices(table, animals, replace(hunter, at=at))) for at in clear]

    assert 50 < sum(noticed) < len(clear) - 50
    assert [shaded.contains(shapely.Point(at)) for at in clear] == noticed


def test_a_wary_game_is_saved_logged_and_copied_to_a_scene_whole(tmp_path):
    match = Match.new(resolve(Choices(seed=2)), ["greedy"])
    while not any(each.attacked_by for each in match.table.standing):
        match.submit(match.bot_command())
    match.write(tmp_path / "save.json")
    loaded, scene = Match.load(tmp_path / "save.json"), scene_of(match)

    assert loaded.table == match.table
    assert scene_from_code(scene_code(scene)).table == scene.table
    attacker = next(each.attacked_by for each in match.table.standing if each.attacked_by)
    edited = remove_model(replace(scene, table=replace(scene.table, heard=attacker)), attacker)
    assert scene_from_code(scene_code(edited)).table == edited.table
    match.play_out()
    loaded.play_out()
    assert loaded.events == match.events
    text = " ".join(line.text for line in log(match.setup, match.events))
    assert all(words in text for words in ("The wind blows from the", "is Alert", " bolts "))


def test_the_rulebook_gives_the_numbers_that_the_rules_use():
    book = " ".join((ASSETS / "rulebook" / "11-options.md").read_text("utf-8").split())
    phrases = [
        f"Within {stalking.SIGHT_RANGE}”, or within {stalking.SIGHT_RANGE_IN_COVER:g}”",
        f"Within {stalking.SCENT_RANGE}”, and within {stalking.SCENT_ANGLE}°",
        f"notices somebody within {stalking.BOLT_RANGE}”",
        f"every herd within {stalking.NOISE_RANGE}”",
        f"runs {({1: '', 2: 'twice '})[stalking.BOLT_SPEEDS]}its Speed",
        f"a Foe is within {stalking.DISCOVERY_RANGE}”",
        f"at least {stalking.HERD_CLEARANCE}” from every animal",
        f"carries {stalking.CHARACTER_LOAD} carcasses at most",
        f"costs it {stalking.SPEED_PER_CARCASS} Speed",
        f"A pack animal carries {stalking.PACK_ANIMAL_LOAD},",
    ]

    assert [each for each in phrases if each not in book] == []


@rule("V2", "E5")
def test_the_shading_leaves_out_dead_ground_and_resumes_beyond_it(wary):
    wary.solid((14, 8, 20, 28), height=3)
    wary.add("deer", (16.5, 18))
    hunter = wary.add("cazador", (2, 2))

    seen = [region_of(each) for each in noticed_ground(wary.state, wary[hunter]).sight]

    # From 0.75" above a roof whose edge is 3" off, a line falls to 1.25" only 7" past that edge;
    # past the other edge, 2" from the deer's rim, it does so 4.7" beyond.
    def is_shaded(x):
        return any(each.contains(shapely.Point(x, 18)) for each in seen)

    assert [is_shaded(x) for x in (19, 22, 13, 7.5)] == [True, False, False, True]


@rule("V1")
def test_the_wind_does_not_veer_after_the_last_round(wary):
    archer(wary, (3, 3))
    for _ in range(wary.state.scenario.rounds - 1):
        assert list(WaryHerds().end_phase(wary.state)) == [VeerWind()]
        wary.end_round()

    assert not list(WaryHerds().end_phase(wary.state))
