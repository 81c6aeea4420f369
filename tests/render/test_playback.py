import math

import pytest

from game.geometry import Edge
from game.model.events import (
    Died,
    HerdLeft,
    HerdMoved,
    HerdRolled,
    Moved,
    RoundBegan,
    RoundEnded,
    StepTaken,
    TurnBegan,
    TurnEnded,
    Urge,
    Wounded,
)
from game.model.terms import Gait, Step, Tree
from game.render.playback import Playback
from game.render.playback.animations import Beam, Crosshairs, FloatingText, HerdDiePopup, Projectile
from tests.marks import rule
from tests.render import scripted_games
from tests.render.sample_events import FRAME, frames, sample_table, shot

HIT = [shot(), Wounded("deer", 3, "Bow", "sol")]
WALK = Moved({"sol": ((8, 8), (8, 10), (6, 10))}, Gait.WALK)


def playing(*events, table=None):
    playback = Playback(table or sample_table())
    playback.enqueue(events)
    return playback


def duration(playback):
    return max(frames(playback))


def showing(playback, kind):
    return [cue for cue, _ in playback.active_animations() if isinstance(cue, kind)]


def pose(playback, id):
    return next((each for each in playback.poses(playback.table) if each.model.id == id), None)


def test_wounds_the_log_and_the_roll_all_wait_for_the_arrow():
    playback = playing(*HIT)

    in_flight = {
        (playback.table.models["deer"].lost, len(playback.lines), playback.roll)
        for _ in frames(playback)
        if showing(playback, Projectile)
    }

    assert in_flight == {(0, 0, None)}
    assert playback.table.models["deer"].lost == 3
    assert (playback.roll.title, playback.roll.verdict) == ("Sol shoots Deer 4", "3 Successes")


def test_a_miss_says_so():
    playback = playing(shot(dice=(4, 1)))

    duration(playback)

    assert [word.text for word in showing(playback, FloatingText)] == ["Miss"]


def test_a_move_takes_a_third_of_a_second_and_follows_its_path():
    playback = playing(WALK)

    spots = [pose(playback, "sol").at for _ in frames(playback)]

    assert len(spots) * FRAME == pytest.approx(1 / 3, abs=0.04)
    assert all(x == 8 or y == 10 for x, y in spots)
    assert spots[-1] == (6, 10)


def test_a_figure_ends_facing_the_way_it_went():
    playback = playing(WALK)

    playback.update(1)

    assert math.cos(pose(playback, "sol").heading) == pytest.approx(-1)


def test_twice_the_speed_takes_half_the_time():
    brisk = playing(WALK, *HIT)
    brisk.speed = 2

    assert duration(brisk) == pytest.approx(duration(playing(WALK, *HIT)) / 2, abs=FRAME)


def test_skipping_in_mid_flight_ends_where_watching_does():
    watched, skipped = playing(WALK, *HIT, WALK), playing(WALK, *HIT, WALK)
    duration(watched)

    skipped.update(0.7)
    skipped.skip()

    assert (skipped.table, skipped.lines) == (watched.table, watched.lines)
    assert skipped.roll == watched.roll
    assert (skipped.busy, skipped.focus, list(skipped.active_animations())) == (False, (), [])


def test_reduced_motion_cuts_a_move():
    playback = playing(WALK)
    playback.reduced_motion = True

    assert {pose(playback, "sol").at for _ in frames(playback)} == {(6, 10)}


def test_reduced_motion_leaves_as_long_to_read():
    still = playing(*HIT)
    still.reduced_motion = True

    assert duration(still) == duration(playing(*HIT))


def test_a_foe_that_holds_takes_no_time():
    hold = StepTaken("wolf", Tree.AGGRESSIVE, Step.HOLD, None, no_route=False)
    playback = playing(TurnBegan("wolf"), hold, TurnEnded("wolf"))

    playback.update(0)

    assert not playback.busy


def test_a_far_off_foe_is_brisk():
    def prowl(x):
        move = Moved({"wolf": ((x, 22), (x, 18))}, Gait.WALK)
        return playing(move, table=sample_table().with_model("wolf", at=(x, 22 if x > 8 else 18)))

    assert duration(prowl(22)) < 0.7 * duration(prowl(8))


def test_a_long_wait_is_not_spent_on_the_next_event():
    playback = playing()
    playback.update(60)

    playback.enqueue([WALK])
    playback.update(FRAME)

    assert playback.busy
    assert playback.focus == ((8, 8), (6, 10))


@pytest.mark.parametrize("leaving", [Died("deer", "sol"), HerdLeft(1, Edge.EAST)])
def test_whoever_leaves_the_table_fades(leaving):
    playback = playing(leaving)

    playback.update(0.3)
    assert 0 < pose(playback, "deer").opacity < 1

    playback.update(1)
    assert pose(playback, "deer") is None


@rule("H11")
def test_the_top_of_a_herds_die_points_the_way_it_runs():
    playback = playing(HerdRolled(1, 3, Urge.WANDER, 2.0, 8, None))

    playback.update(FRAME)

    assert [(die.face, die.top) for die in showing(playback, HerdDiePopup)] == [(3, 2.0)]


@rule("H12")
def test_the_arrow_of_a_herd_that_turns_aside_points_the_way_it_runs():
    playback = playing(HerdRolled(1, 3, Urge.WANDER, 0, 8, None, 90, "Wall"))

    playback.update(FRAME)

    (die,) = showing(playback, HerdDiePopup)
    assert (die.top, die.course[1]) == (0, pytest.approx((16, 16)))
    assert die.detail == "up to 8”, turning 90° aside"


def test_a_herd_has_about_a_second_of_the_end_phase():
    playback = playing(
        RoundEnded(1),
        HerdRolled(1, 4, Urge.WANDER, math.pi / 2, 9, None),
        Moved({"deer": ((16, 8), (16, 17))}, Gait.RUN),
        HerdMoved(1, 4, 5, 9),
        RoundBegan(2, 6),
    )

    end_phase = max(passed for passed in frames(playback) if playback.herds_moving)

    assert end_phase == pytest.approx(1, abs=0.15)
    assert not playback.herds_moving


def watching(script):
    before, events = scripted_games.play_script(script)
    return playing(*events, table=before)


def all_shown(playback, kind):
    return list(dict.fromkeys(cue for _ in frames(playback) for cue in showing(playback, kind)))


@rule("T7")
def test_a_bomb_flies_to_the_point_aimed_at_and_bounces_wide_before_it_burns():
    flights = all_shown(watching(scripted_games.a_bomb_goes_wide), Projectile)
    playback = watching(scripted_games.a_bomb_goes_wide)

    assert [flight.end for flight in flights] == [(12, 8), pytest.approx((12, 11))]
    assert not any(playback.table.areas for _ in frames(playback) if showing(playback, Projectile))
    assert [aim.at for aim in showing(playback, Crosshairs)] == [(12, 8)]


def test_a_ritual_draws_a_line_to_its_target():
    beams = all_shown(watching(scripted_games.a_ritual_heals), Beam)

    assert [(beam.start, beam.end) for beam in beams] == [((8, 8), (12, 8))]


def test_nobody_is_seen_between_two_portals():
    playback = watching(scripted_games.a_portal_is_taken)

    ways = {pose(playback, "cazador-1").at[0] for _ in frames(playback)}

    assert max(ways) > 15
    assert not any(11 < x < 15 for x in ways)


@rule("A7")
def test_a_parried_blow_is_no_hit_and_is_answered():
    words = [
        word.text for word in all_shown(watching(scripted_games.a_blow_is_parried), FloatingText)
    ]

    assert words[words.index("Parried!") + 1] == "Counter-blow"


def test_six_bites_take_under_three_seconds():
    assert duration(watching(scripted_games.the_hydra_bites)) < 3
