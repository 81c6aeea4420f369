import pytest
from msgspec.structs import replace

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import (
    ArrangeCrew,
    Attack,
    Charge,
    ChooseEdge,
    ChooseFirst,
    EndTurn,
    Errand,
    FireCrits,
    HoldFire,
    Move,
    Ready,
    Reload,
    TakeShot,
)
from game.model.decisions import PickEdge, PickFirst, PickShot, PlaceCrew, TakeTurn
from game.model.events import Attacked, FightStarted, Moved, SnapShotTaken
from game.model.terms import Condition, Talent
from game.rules.movement.forced import PushModel
from tests.marks import rule
from tests.tabletop import EAST, near


@pytest.fixture
def runner(hunt):
    """SPD 4 and 10 WND, for a dash from (5, 5) to (9, 5)."""
    hunt.scenario("herd-hunt")
    hunt.option("snap-shot")
    return hunt.add("brigand", at=(5, 5))


def sentry(hunt, at=(7, 12), side="blue", **changes):
    """A Stalker with Fast Shot, whose Bow reaches from 3" to 8"."""
    return hunt.add("stalker", at, side=side, talents=["fast-shot"], **changes)


def tip(hunt, archer, condition):
    """Gives its Bow a Crit Ability."""
    bow, *rest = hunt[archer].items
    hunt.change(archer, items=(replace(bow, crits=(Condition(condition),)), *rest))


def shooters(hunt):
    return [each.model for each in hunt.events(SnapShotTaken)]


@rule("M7", "M8")
def test_the_move_pauses_for_the_shot_and_the_mover_finishes_it(hunt, runner):
    archer = sentry(hunt)
    hunt.move(runner, (9, 5))
    assert (hunt.decision.crew, hunt.decision.shooter) == ("blue", archer)
    hunt.next_successes(2, 1)

    hunt.do(TakeShot(runner, 1))

    before, shot, after = hunt.events(Moved, Attacked)
    assert (before.paths[runner][-1], after.paths[runner][-1]) == ((6, 5), (9, 5))
    assert (shot.attacker, hunt.wounds_lost(runner), hunt[archer].items[0].ammo) == (archer, 2, 2)


@rule("M7")
def test_a_dash_past_a_gap_of_a_fifth_of_an_inch_is_caught(hunt, runner):
    hunt.wall((0, 6, 6.9, 11))
    hunt.wall((7.1, 6, 14, 11))
    sentry(hunt)
    hunt.move(runner, (9, 5))
    (opening,) = hunt.decision.openings

    # The slit is 5" long, so the 1" base shows for little more than 1.2" of its path.
    ((first, last),) = opening.spans
    assert (first, last) == pytest.approx((1.36, 2.64), abs=0.01)
    assert "no shot" in hunt.refusal(TakeShot(runner, 1.3))
    hunt.next_successes(0)
    hunt.do(TakeShot(runner, opening.best))
    assert hunt.last(Attacked).target == runner


@rule("M7", "M8", "T5")
def test_the_preselected_point_is_out_of_cover(hunt, runner):
    hunt.terrain("obscuring", box=(3, 4, 7, 6))
    sentry(hunt)
    hunt.move(runner, (9, 5))
    hunt.next_successes(0)

    hunt.do(TakeShot(runner, hunt.decision.openings[0].best))

    assert hunt.last(Attacked).roll == "normal"


@rule("M7", "M8")
@pytest.mark.parametrize(
    "unable",
    [
        {"has": ["stunned"]},
        {"has": ["knocked-down"]},
        {"readied": ["hand-weapon"], "stowed": ["bow"]},
        {"at": (7, 14.1)},
        {"side": "red"},
    ],
)
def test_it_takes_a_readied_bow_in_range_of_a_hostile_and_leave_to_attack(hunt, runner, unable):
    sentry(hunt, **unable)
    hunt.add("stalker", at=(9, 12), side="blue")

    hunt.move(runner, (9, 5))

    assert hunt[runner].at == (9, 5)


@rule("M7")
def test_the_weapon_must_be_loaded(hunt, runner):
    hunt.next_successes(0)
    hunt.attack(sentry(hunt), runner)

    hunt.move(runner, (9, 5))

    assert hunt[runner].at == (9, 5)


@rule("M8")
def test_a_shooter_that_holds_fire_is_asked_once_a_move_and_pays_nothing(hunt, runner):
    archer = sentry(hunt)
    hunt.move(runner, (9, 5))

    hunt.do(HoldFire())

    assert (hunt[runner].at, hunt.ticks_paid(archer)) == ((9, 5), 0)
    hunt.move(runner, (5, 5))
    assert isinstance(hunt.decision, PickShot)


@rule("M8")
def test_the_shot_costs_its_ticks_and_the_next_free_move(hunt, runner):
    archer = sentry(hunt)
    hunt.move(runner, (9, 5))
    hunt.next_successes(0)
    hunt.do(TakeShot(runner, 2))
    assert hunt.ticks_paid(archer) == 3

    hunt.do(Reload(archer, 0))
    assert hunt.state.turn is None

    hunt.move(archer, (8, 12))
    assert hunt.ticks_paid(archer) == 0


@rule("M8")
def test_a_skulker_takes_one_snap_shot_between_its_turns(hunt, runner):
    skulker = hunt.add("skulker", at=(7, 12))
    hunt.next_successes(0)

    hunt.move(runner, (9, 5))
    hunt.move(runner, (5, 5))
    assert (shooters(hunt), hunt.ticks_paid(skulker)) == ([skulker], 3)

    hunt.next_successes(0)
    hunt.foe_turn(skulker)
    hunt.move(runner, (8, 7))
    assert shooters(hunt) == [skulker] * 2


@rule("M8", "N5")
def test_a_foe_cannot_pick_a_hidden_mover_but_a_player_can(hunt, runner):
    hunt.add("skulker", at=(9, 12))
    archer = sentry(hunt)
    hunt.afflict(runner, "hidden")

    hunt.move(runner, (9, 5))
    assert hunt.decision.shooter == archer
    hunt.do(HoldFire())

    assert shooters(hunt) == []


@rule("M8")
def test_pushes_flight_and_going_nowhere_draw_no_shot(hunt, runner):
    skulker = hunt.add("skulker", at=(7, 9))

    hunt.move(runner, (5, 5))
    hunt.run_tasks(PushModel(runner, (3, 5), 2))
    hunt.afflict(runner, "terrified", by=skulker)

    assert [each.gait for each in hunt.events(Moved)] == ["push", "flight"]
    assert shooters(hunt) == []


@rule("M8")
def test_a_mover_that_is_killed_falls_where_it_was_shot(hunt, runner):
    sentry(hunt)
    hunt.add("cazador", at=(30, 30))
    hunt.change(runner, lost=9)
    hunt.move(runner, (9, 5))
    hunt.next_successes(1)

    hunt.do(TakeShot(runner, 1))

    assert (hunt[runner].alive, hunt.state.turn) == (False, None)
    assert [body.at for body in hunt.state.tokens] == [(6, 5)]


@rule("M8", "N6")
@pytest.mark.parametrize(("condition", "x"), [("knocked-down", 6), ("stunned", 9)])
def test_only_a_mover_that_still_can_finishes_its_move(hunt, runner, condition, x):
    tip(hunt, sentry(hunt), condition)
    hunt.move(runner, (9, 5))
    hunt.next_faces(10)
    hunt.next_successes(1)

    hunt.do(TakeShot(runner, 1))
    hunt.do(FireCrits((Condition(condition),)))

    assert (hunt[runner].at, hunt.conditions(runner)) == ((x, 5), {condition})


@rule("M8", "H17")
def test_suppression_ends_the_move_and_the_flight_draws_no_second_shot(hunt, runner):
    first, second = sentry(hunt, at=(1, 5)), sentry(hunt, at=(12, 9), side="green")
    hunt.change(runner, load=2)
    hunt.move(runner, (7, 5), (7, 7))
    hunt.do(TakeShot(runner, 1))
    hunt.next_successes(1, 0)

    hunt.do(TakeShot(runner, 1))

    assert [each.at for each in hunt.state.carcasses] == [(6, 5)] * 2
    assert hunt[runner].at == pytest.approx((10, 5), abs=0.05)
    assert (shooters(hunt), hunt.ticks_paid(second), hunt.state.ambushes) == ([first], 0, ())


@rule("M8", "M5", "H17")
def test_a_mover_suppressed_at_the_point_of_its_own_shot_does_not_take_it(hunt, runner):
    hunt.option("moving-fire")
    archer, rival = hunt.add("stalker", at=(5, 20)), sentry(hunt, at=(2, 20))
    hunt.do(Move(archer, hunt.path(archer, (9, 20)), (Errand(1, Attack(archer, rival)),)))
    hunt.next_successes(1, 0)

    hunt.do(TakeShot(archer, 1))

    assert [each.attacker for each in hunt.events(Attacked)] == [rival]


@rule("M8")
@pytest.mark.parametrize(("inches", "order"), [(1, (1, 0)), (3, (0, 1)), (4, (0, 1))])
def test_two_shooters_on_one_path_shoot_in_path_order(hunt, runner, inches, order):
    archers = sentry(hunt), sentry(hunt, at=(9, 12), side="green")
    hunt.move(runner, (9, 5))
    hunt.do(TakeShot(runner, 3))
    hunt.next_successes(0, 0)

    hunt.do(TakeShot(runner, inches))

    assert (shooters(hunt), hunt[runner].at) == ([archers[n] for n in order], (9, 5))


@rule("M8", "M1", "H17")
def test_a_charger_that_is_suppressed_strikes_nothing(hunt, runner):
    hunt.option("passing-charge")
    archer = sentry(hunt, at=(13, 5))
    hunt.do(Charge(runner, archer, hunt.path(runner, (11, 5))))
    hunt.next_successes(1, 0)

    hunt.do(TakeShot(runner, 3))

    assert [each.attacker for each in hunt.events(Attacked)] == [archer]
    assert (hunt.ticks_paid(runner), hunt.state.turn) == (5, None)


@rule("H20", "M1", "M8")
@pytest.mark.parametrize("successes", [(0, 0), (1, 0)], ids=["strikes", "is suppressed"])
def test_a_charge_starts_the_fight_before_the_snap_shot_that_meets_it(hunt, runner, successes):
    hunt.option("passing-charge")
    archer = sentry(hunt, at=(13, 5))
    hunt.do(Charge(runner, archer, hunt.path(runner, (11, 5))))
    hunt.next_successes(*successes)

    hunt.do(TakeShot(runner, 3))

    assert hunt.events(FightStarted) == [FightStarted(hunt[runner].side, hunt[archer].side)]


@rule("M8", "M3", "N8")
def test_a_charger_that_is_stunned_neither_strikes_nor_goes_on(hunt, runner):
    hunt.option("passing-charge")
    archer = sentry(hunt)
    tip(hunt, archer, "stunned")
    hunt.do(Charge(runner, hunt.add("deer", at=(11, 5)), hunt.path(runner, (9, 5))))
    hunt.next_faces(10)
    hunt.next_successes(1)

    hunt.do(TakeShot(runner, 1))
    hunt.do(FireCrits((Condition.STUNNED,)))

    assert (len(hunt.events(Attacked)), hunt.decision) == (1, None)


@rule("M8", "H12", "H13")
def test_a_herd_runs_on_without_the_deer_that_is_shot(hunt, runner):
    first, _ = sentry(hunt, at=(14, 26)), sentry(hunt, at=(16, 26))
    deer, mate = hunt.add("deer", at=(10, 20)), hunt.add("deer", at=(10, 18))
    hunt.change(runner, at=(16, 18))
    hunt.next_run(4, EAST)
    hunt.end_round()
    assert {each.mover for each in hunt.decision.openings} == {deer, mate}
    hunt.do(TakeShot(deer, 3))
    hunt.next_successes(3, 0)

    hunt.do(TakeShot(deer, 8))

    assert [each.at for each in hunt.state.carcasses] == [near((13, 20))]
    assert (hunt.last(Attacked).attacker, hunt[mate].at) == (mate, near((19, 18)))
    assert (shooters(hunt), hunt.state.ambushes) == ([first], ())


def with_fast_shot(setup):
    def taught(member):
        return replace(member, profile=replace(member.profile, talents=(Talent.FAST_SHOT,)))

    (crew,) = setup.crews
    pack = replace(crew.pack, members=tuple(map(taught, crew.pack.members)))
    return replace(setup, crews=(replace(crew, pack=pack),))


def stand_and_wait(match):
    match match.decision:
        case PickEdge(_, edges):
            match.submit(ChooseEdge(edges[0]))
        case PlaceCrew(_, waiting):
            match.submit(ArrangeCrew() if waiting else Ready())
        case PickFirst():
            match.submit(ChooseFirst(crews=True))
        case TakeTurn(_, models):
            match.submit(EndTurn(models[0]))


@rule("M8")
def test_a_game_saved_while_the_question_is_open_plays_on_the_same(tmp_path):
    match = Match.new(with_fast_shot(resolve(Choices(seed=1, options=("snap-shot",)))), [None])
    while not isinstance(match.decision, PickShot):
        assert match.decision, "nobody ever came past the archer"
        stand_and_wait(match)
    match.write(tmp_path / "paused.json")

    loaded = Match.load(tmp_path / "paused.json")

    assert loaded.decision == match.decision
    opening = match.decision.openings[0]
    events = loaded.submit(TakeShot(opening.mover, opening.best))
    assert events == match.submit(TakeShot(opening.mover, opening.best))
    assert any(isinstance(each, SnapShotTaken) for each in events)


@rule("M7", "H23")
@pytest.mark.parametrize(("options", "skulkers"), [((), 0), (("snap-shot",), 1)])
def test_the_wild_hunt_gains_a_skulker(options, skulkers):
    match = Match.new(resolve(Choices(seed=1, options=options)), [None])
    while not match.table.clock.round:
        stand_and_wait(match)

    assert [each.profile.id for each in match.table.standing].count("skulker") == skulkers
