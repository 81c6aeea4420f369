import re
from math import pi

import pytest
from msgspec.structs import replace

from game.geometry import Circle, Edge, Kind
from game.model import events
from game.model.checks import Check, DiceRoll, Modifier, ModifierEffect, Roll
from game.model.commands import SetWounds
from game.model.events import Event, Urge
from game.model.model_state import FOES, HERDS, Model, Whereabouts
from game.model.profiles import Artifact
from game.model.setup import Scoring
from game.model.struct_utils import leaf_classes
from game.model.table_state import Area, Clock, DeploymentZone, Remains, Token
from game.model.terms import (
    Action,
    Card,
    Condition,
    Gait,
    Outcome,
    Posture,
    Skill,
    Step,
    Suit,
    Tree,
)
from game.records.log_text import SILENT, LogTone, describe
from game.records.log_text.log_line import LogLine, line_for, without_repeated_prowls
from game.records.replay import moments
from game.records.text_format import possessive
from tests.host.sample_games import finished_hunt, new_hunt, play_on
from tests.marks import rule
from tests.render.scripted_games import SCRIPTS, play_script

INES, BRAM, SOL, WREN, MULE = (f"crew-1-{place}" for place in range(1, 6))
WOLF, GIANT, DEER = "wolf-1", "giant", "doe"
HELM = Artifact(id="helm", name="Helm", power=1, bonus=10)
COVER = Modifier(ModifierEffect.DISADVANTAGE, "Cover (Old Wood)", "T5")
FOCUSED = Modifier(ModifierEffect.ADVANTAGE, "Focused", "A5")
HIDDEN = Modifier(ModifierEffect.ADVANTAGE, "Hidden", "N5")


@pytest.fixture(scope="module")
def table():
    """Round 1 of a Wild Hunt, with the Adversary and one more deer waiting beside the table."""
    match = new_hunt()
    while not match.table.clock.round:
        play_on(match)
    scenario = match.setup.scenario
    giant = Model.fresh(GIANT, "The giant", FOES, scenario.adversary)
    deer = Model.fresh(DEER, "Deer 4", HERDS, scenario.herds[0][0])
    return replace(match.table, models=match.table.models | {GIANT: giant, DEER: deer})


def shot(**changes):
    event = events.Attacked(
        SOL, DEER, "Bow", True, False, (7, 8, 9, 2), (3,), 5, Roll.NORMAL, (), 5, 3, 0, 3
    )
    return replace(event, **changes)


def harvest(*dice):
    return events.Checked("harvest", Check(BRAM, Skill.HUNT, 2, 5), DiceRoll(dice, (7,), 7))


def step(kind, no_route=False):
    return events.StepTaken(WOLF, Tree.AGGRESSIVE, kind, INES, no_route)


def test_every_event_is_either_worded_or_listed_as_silent():
    for event in leaf_classes(Event):
        assert (event in line_for.registry) != (event in SILENT), event.__name__


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (shot(), "Sol shoots Deer 4: 3 Successes, 3 Wounds."),
        (shot(successes=1, wounds=1), "Sol shoots Deer 4: 1 Success, 1 Wound."),
        (shot(pow=2, wounds=5), "Sol shoots Deer 4: 3 Successes with Power +2, 5 Wounds."),
        (
            shot(dice=(1, 2), successes=0, wounds=0),
            "Sol shoots Deer 4 and misses: no die reaches 5.",
        ),
        (
            shot(attacker=GIANT, target=SOL, weapon="Roar", terror=True, wounds=0),
            "The giant uses Roar on Sol: 3 Successes.",
        ),
        (shot(cancelled=True, wounds=0), "Sol shoots Deer 4, but Deer 4 Parries!"),
        (
            shot(extra_die=5, wounds=0),
            "Sol shoots Deer 4 and misses: critically wounded, and the extra die shows 5, not 6+.",
        ),
        (
            shot(
                extra_die=6,
                wounds=2,
                modifiers=(Modifier(ModifierEffect.HALF_WOUNDS, "Hurt", "W2"),),
            ),
            "Sol shoots Deer 4: 3 Successes, but only 2 Wounds (hurt).",
        ),
        (events.Refereed(SetWounds(SOL, 4)), "The referee leaves Sol with 4 of 10 Wounds."),
        (harvest(7, 9), "Bram rolls to harvest: 2 Successes."),
        (harvest(6, 1), "Bram rolls to harvest and fails: no die reaches 7."),
        (events.HerdRolled(2, 6, Urge.BOLT, 0, 11, BRAM), "Herd 2 rolls a 6 and bolts from Bram."),
        (events.HerdRolled(2, 3, Urge.WANDER, pi / 2, 8, None), "Herd 2 rolls a 3 and runs south."),
        (
            events.HerdRolled(2, 3, Urge.WANDER, pi / 2, 8, None, -15, "Old barn"),
            "Herd 2 rolls a 3 and runs south. It turns 15° to its left to avoid Old barn.",
        ),
        (events.HerdMoved(2, 3, 5, 4.46), "Herd 2 covers only 4.5” of 8”."),
        (
            events.HerdMoved(2, 3, 5, 0, events.Shortfall.BLOCKED, "Old barn"),
            "Herd 2 cannot run: Old barn is in the way, and no turn gets it further.",
        ),
        (
            events.HerdMoved(2, 3, 5, 4, events.Shortfall.SLOWED),
            "Herd 2 covers only 4” of 8”: Difficult ground slows it.",
        ),
        (
            events.HerdMoved(2, 3, 5, 7, events.Shortfall.CROWDED, "Bram"),
            "Herd 2 covers only 7” of 8”: it has no room to stop beyond Bram.",
        ),
        (
            events.HerdMoved(2, 3, 5, 2, events.Shortfall.INTERRUPTED),
            "Herd 2 covers only 2” of 8”: one of its animals is stopped on the way.",
        ),
        (events.HerdLeft(2, Edge.WEST), "Herd 2 escapes over the west edge."),
        (step(Step.PROWL), "Wolf 1 prowls toward Ines."),
        (step(Step.AGGRESS, True), "Wolf 1 has no route to Ines, and gets as near as it can."),
        (events.Wounded(SOL, 1, "Bleeding", None), "Sol bleeds and loses 1 Wound, leaving 9."),
        (events.Died(DEER, SOL), "Sol brings down Deer 4."),
        (events.Died(SOL, None), "Sol dies. This casualty now counts −20 RU."),
        (events.Moved({SOL: ((0, 0), (3, 0), (3, 1))}, Gait.FLIGHT), "Sol flees 4”."),
        (events.Banked(BRAM, 2), "Bram banks 2 carcasses in camp, worth 100 RU."),
        (events.Loaded(BRAM, MULE, 1), "Bram loads 1 carcass onto Mule."),
        (
            events.ActionCardTurned(GIANT, Card("K", Suit.CLUBS), "Rock Throw", Tree.SENTRY),
            "The giant turns the King of Clubs: Rock Throw, Sentry.",
        ),
        (
            events.LocationsStruck(GIANT, (3, 0, 0), 0),
            "Hit Locations: 2 to the Lower Limbs and 1 to the Head.",
        ),
        (events.LocationEmptied(GIANT, 0), "Lower Limbs ruined! The giant is weakened: Speed −1."),
        (
            events.LocationEmptied(GIANT, 3),
            "Head ruined! The giant is weakened: its Attacks have Disadvantage.",
        ),
        (
            events.AreaPlaced(Area("Rubble", Circle((5, 5), 1), (Kind.DIFFICULT,))),
            "New Area: Rubble. 2” across, Difficult.",
        ),
        (events.Scored("crew-1", (), -20), "Final score for Blue crew: −20 RU."),
    ],
)
def test_an_event_reads_as_plain_english(table, event, text):
    assert describe(event, table).text == text


@rule("K3")
@pytest.mark.parametrize(
    ("roll", "modifiers", "why"),
    [
        (Roll.DISADVANTAGE, (COVER,), "Disadvantage: Cover (Old Wood)."),
        (Roll.NORMAL, (COVER, FOCUSED), "Advantage from Focused is cancelled by Cover (Old Wood)."),
        (
            Roll.ADVANTAGE,
            (COVER, FOCUSED, HIDDEN),
            "Advantage: Focused and Hidden, despite Cover (Old Wood).",
        ),
        (
            Roll.NORMAL,
            (Modifier(ModifierEffect.NO_DT, "Knocked Down", "N6"),),
            "No Defence: Knocked Down.",
        ),
    ],
)
def test_an_attack_names_what_swayed_it(table, roll, modifiers, why):
    assert describe(shot(roll=roll, modifiers=modifiers), table).text.endswith(f"Wounds. {why}")


def test_a_line_takes_the_hunters_side_and_knows_whom_to_show(table):
    line = describe(shot(), table)

    assert (line.tone, line.rule, line.models) == (LogTone.GOOD, "C2", (SOL, DEER))
    assert describe(shot(attacker=WOLF, target=SOL), table).tone is LogTone.BAD


@rule("W1")
def test_a_wound_is_news_when_it_makes_a_character_seriously_hurt(table):
    assert describe(events.Wounded(SOL, 2, "Bite", WOLF), table).tone is LogTone.QUIET
    line = describe(events.Wounded(SOL, 3, "Bite", WOLF), table)
    assert line.text.startswith("Sol is seriously wounded: 7 of 10 Wounds left.")


@rule("H22")
@pytest.mark.parametrize(
    ("event", "price"),
    [
        (events.Wounded(SOL, 3, "Bite", WOLF), "−10"),
        (events.Wounded(SOL, 9, "Bite", WOLF), "−15"),
        (events.Wounded(SOL, 3, "a fall", None), "−10"),
        (events.Died(SOL, WOLF), "−20"),
        (events.Died(SOL, None), "−20"),
    ],
)
def test_a_casualty_is_told_with_its_price_where_it_has_one(table, event, price):
    unscored = replace(table, scenario=replace(table.scenario, prices=Scoring()))

    assert describe(event, table).text.endswith(f". This casualty now counts {price} RU.")
    assert "RU" not in describe(event, unscored).text
    assert "RU" not in describe(replace(event, model=MULE), table).text


@rule("H7")
def test_a_cramped_deployment_says_so(table):
    event = events.EdgeChosen("crew-1", (1, 1), DeploymentZone(Edge.NORTH, 3, 9.5))

    text = describe(event, table).text

    assert "within 3” of that edge, deepened" in text
    assert "9.5” from its rivals" in text


def test_the_end_names_the_crew_that_fell(table):
    for id in (INES, BRAM, SOL, WREN):
        table = table.with_model(id, whereabouts=Whereabouts.DEAD)

    line = describe(events.GameEnded(Outcome.SLAIN), table)

    assert line.text == "The last hunter of Blue crew has fallen, and the Hunt is over."


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (events.FightStarted("crew-1", "crew-1"), "Otters started a fight with Otters"),
        (
            events.EdgeChosen("crew-1", (1, 2), DeploymentZone(Edge.NORTH, 3, 12)),
            "Otters will come from",
        ),
        (
            events.ExitsOpened("crew-1", DeploymentZone(Edge.NORTH, 3, 12)),
            "Otters must deploy within 3”",
        ),
        (events.WithdrawalSounded("crew-1"), "Otters must withdraw"),
        (events.ArtifactWon("crew-1", HELM), "The Helm goes to Otters!"),
        (events.Scored("crew-1", (), 50), "Final score for Otters: 50 RU."),
    ],
)
def test_no_verb_has_to_agree_with_a_crews_name(table, event, text):
    assert describe(event, table.with_crew("crew-1", name="Otters")).text.startswith(text)


def test_a_crew_owns_things_whatever_its_name_ends_in():
    assert [possessive(name) for name in ("Ana", "Otters")] == ["Ana’s", "Otters’"]


@rule("A16")
def test_a_pass_is_told_by_the_name_on_its_button(table):
    assert describe(events.ActionTaken(SOL, Action.PASS, 1, 2), table).text == "Sol passes."


def test_an_idle_foe_is_no_news(table):
    assert describe(events.StepTaken(WOLF, Tree.SENTRY, Step.HOLD, None, False), table) is None
    assert describe(events.ActionTaken(WOLF, Action.PASS, 1, 2), table) is None


def assert_fit_for_the_log(line, table):
    assert not re.search(r"None|[a-z]-\d|[_{}\"]|  ", line.text), line
    assert line.text[0].isupper()
    assert line.tone is LogTone.HEADING or line.text[-1] in ".!"
    assert re.fullmatch(r"([A-Z]\d+)?", line.rule)
    assert set(line.models) <= set(table.models)


def test_every_line_of_a_whole_hunt_is_fit_for_the_log():
    match = finished_hunt()
    told = [moment for moment in moments(match.setup, match.events) if moment.line]

    assert len(told) > 100
    for moment in told:
        assert_fit_for_the_log(moment.line, moment.after)


def test_so_is_every_line_that_a_hunt_seldom_needs(table):
    carcass = Token(1, Remains.CARCASS, (5, 5))
    table = replace(table, tokens=(Token(2, Remains.BODY, (5, 5), of=SOL),))
    rare = [
        *(events.ConditionGained(SOL, each, WOLF) for each in Condition),
        *(events.ConditionCleared(SOL, each) for each in Condition),
        *(events.PostureTaken(SOL, each) for each in Posture),
        *(events.GameEnded(each) for each in Outcome),
        *(events.HerdRolled(1, 4, each, 1, 9, SOL) for each in Urge),
        *(events.Moved({SOL: ((1, 1), (2, 2))}, each) for each in Gait if each is not Gait.RUN),
        *(step(each) for each in (Step.RETREAT, Step.REPOSITION)),
        *(events.Wounded(SOL, 4, cause, None) for cause in ("Burning", "Poisoned", "a fall")),
        events.ConditionShrugged(GIANT, Condition.FREEZING),
        events.DangerMet(SOL, "The Crags", "mark"),
        events.Fell(SOL, 3),
        events.ShakenDown(SOL, SOL, "The Crags"),
        events.Dropped(SOL, (carcass,)),
        events.FightStarted("crew-1", "crew-1"),
        events.InitiativeRolled({"crew-1": (7, 9), "crew-2": (7, 2)}),
        events.PatienceLost(WOLF),
        events.Retreated(SOL),
        events.Fled(SOL),
        events.HerdLeftOut(2),
        events.WithdrawalSounded("crew-1"),
        events.Scavenged(BRAM, 2),
        events.Suppressed(SOL, GIANT),
        events.Switched(SOL, ()),
        events.TokensLeft((carcass,) * 3),
    ]
    table = replace(table, crews=table.crews | {"crew-2": table.crews["crew-1"]})

    for event in rare:
        assert_fit_for_the_log(describe(event, table), table)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda each: each.__name__)
def test_so_is_every_line_of_gear_rituals_and_options(script):
    table, happened = play_script(script)
    told = 0
    for event in happened:
        if line := describe(event, table):
            assert_fit_for_the_log(line, table)
            told += 1
        table = event.apply(table)
    assert told > 1


@rule("R3")
def test_the_roll_to_lead_takes_one_quiet_line(table):
    roll = events.Checked("lead", Check(INES, Skill.LEADERSHIP, 2, 5), DiceRoll((1, 2), (7,), 7))

    line = describe(roll, table)

    assert (line.text, line.tone) == ("Ines fails to lead: the Foes go first.", LogTone.QUIET)
    assert describe(events.OrderSettled(crews_first=False), table) is None


def test_among_rivals_the_log_takes_no_side(table):
    table = replace(table, crews=table.crews | {"crew-2": table.crews["crew-1"]})
    table = table.with_model(BRAM, side="crew-2")

    assert describe(shot(target=BRAM), table).tone is LogTone.PLAIN
    assert describe(events.Banked(SOL, 1), table).tone is LogTone.PLAIN
    assert describe(shot(attacker=WOLF, target=SOL), table).tone is LogTone.BAD


@rule("S2", "S3")
def test_an_adversary_hunt_speaks_of_no_ru_and_of_no_entrance(table):
    won, bare = replace(table, outcome=Outcome.VICTORY), replace(table, models={}, clock=Clock())

    assert describe(events.Scored("crew-1", (), 1), won) is None
    assert describe(events.FoeEntered(table.models[GIANT]), bare).rule == "S2"


def test_the_short_log_keeps_only_the_newest_of_a_repeated_prowl():
    one, two = (LogLine(f"{n} prowls toward Ines.", rule="H24", models=(n, "i")) for n in "AB")
    miss = LogLine("Ines misses.")

    assert without_repeated_prowls([one, miss, two, one, miss]) == [miss, two, one, miss]
