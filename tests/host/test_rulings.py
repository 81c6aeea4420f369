"""The referee's changes in the log, the report, saves, undo and a campaign's reckoning."""

import pytest

from game.campaign.commands import SetOut
from game.campaign.hunt_report import hunt_report
from game.campaign.offers import usual_party
from game.host.match import Match
from game.host.report.narrative import referee_changes
from game.host.saves.autosaves import autosave
from game.model import commands
from game.model.decisions import TakeTurn
from game.model.errors import IllegalCommandError
from game.model.terms import Role, Tier
from game.records.replay import moments
from game.rules.queries.rulings import addable_profiles, ammo_slots, ruling_objection
from tests.host.test_campaign_session import hunt_file, in_village, on_a_hunt

SPOTS = [(x, y) for x in range(4, 30, 3) for y in range(4, 30, 3)]


def at_a_turn(match):
    while not isinstance(match.decision, TakeTurn):
        match.seats = ("greedy",)
        match.submit(match.bot_command())
    match.seats = (None,)
    return match


def somewhere(match, kind, *fields):
    rulings = (kind(*fields, at) for at in SPOTS)
    return next(each for each in rulings if not ruling_objection(match.table, each))


@pytest.mark.rule("J1")
def test_each_change_is_reported_saved_and_undone_and_the_pack_comes_home(home):
    session = in_village(False)
    session.submit(SetOut(0, usual_party(session.campaign, session.campaign.offers[0].kind)))
    match = at_a_turn(session.hunt())
    start, (crew,) = match.table, match.table.crews.values()
    pack = start.members(crew.id)
    companion = next(each for each in pack if each.role is Role.COMPANION)
    shooter, thing = next((each, thing) for each in pack for thing in ammo_slots(each))
    animal = next(iter(addable_profiles(start).values()))

    with match.history.step((crew.id, 1)):
        match.submit(commands.SetAmmo(shooter.id, thing.slot, 0, thing.is_gear))
        match.submit(commands.ChangeRu(crew.id, 20))
        match.submit(somewhere(match, commands.AddCarcass))
        match.submit(commands.RemoveCarcass(start.tokens_made))
        match.submit(somewhere(match, commands.AddModel, animal.id))
        match.submit(somewhere(match, commands.CopyModel, companion.id))
        match.submit(commands.RemoveModel(companion.id))
    ruled = match.table

    changes = referee_changes(list(moments(match.setup, match.events)))
    assert [each.removeprefix("Round 1: The referee ") for each in changes] == [
        f"leaves {shooter.name} with 0 Ammo for the {thing.name}.",
        f"gives 20 RU to {crew.name}.",
        "adds a carcass.",
        "removes a carcass.",
        f"adds {ruled.models['added-1'].name}.",
        f"adds {ruled.models['added-2'].name}.",
        f"removes {companion.name}.",
    ]
    autosave(match)
    assert Match.load(hunt_file(session)).table == ruled
    match.history.undo()
    assert match.table == start
    match.history.redo()
    assert match.table == ruled

    while match.decision:
        doomed = next(each for each in reversed(match.table.standing) if each.is_character)
        at_a_turn(match).submit(commands.SetWounds(doomed.id, 0))
    report = hunt_report(match.setup, match.events)
    assert len(report.hunters) == len(pack)
    assert report.hunters[pack.index(companion)].tier is Tier.UNHURT
    assert [each.ru for each in report.score if "referee" in each.reason] == [20]


@pytest.mark.rule("L14")
def test_iron_mode_refuses_a_ruling_that_names_no_model(home):
    with pytest.raises(IllegalCommandError, match="no referee"):
        on_a_hunt(iron=True).hunt().submit(commands.ChangeRu("crew-1", 20))
