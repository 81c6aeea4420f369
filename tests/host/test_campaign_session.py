"""A stored campaign: the hand-over, damaged files, two copies of the game, and iron mode."""

import json
import os
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from game.bots import BOTS
from game.campaign.commands import FinishHunt, ReadNews, Rename, Rest, SetOut
from game.campaign.engine import advance
from game.campaign.hunt_report import hunt_report
from game.campaign.hunt_setup import hunt_setup
from game.campaign.manager import random_manager
from game.campaign.offers import usual_party
from game.campaign.start import USUAL_PACK
from game.campaign.state import Phase
from game.content.catalogue import shipped
from game.content.generator.generate import generate_map
from game.host.campaign import file_format, folder
from game.host.campaign.listing import campaign_to_continue, list_campaigns
from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.saves import autosaves, named_saves
from game.host.saves.autosaves import autosave
from game.host.setups import Choices, resolve
from game.host.undo_history import PastTurn
from game.host.user_data import personal_bests
from game.model.commands import SetWounds
from game.model.errors import BadInputError, IllegalCommandError, TooNewError
from game.model.terms import Outcome
from tests.docs.pages import DOCS, fences
from tools.fuzz.seed_corpus import campaign_command

SAMPLE = Path(__file__).parents[1] / "formats" / "samples" / "campaign-1.json"


def in_village(iron=False):
    session = CampaignSession.new([shipped().drafts[USUAL_PACK]], seed=3, iron=iron)
    session.submit(ReadNews(everything=True))
    return session


def on_a_hunt(iron=False):
    session = in_village(iron)
    session.submit(SetOut(1, usual_party(session.campaign, session.campaign.offers[1].kind)))
    return session


def play(match, commands=1_000_000):
    """Gives commands by hand, as the greedy bot would."""
    for _ in range(commands):
        if match.decision:
            match.submit(BOTS["greedy"](match.table, match.decision, Random(1)))
        else:
            break
    return match


_finished = []


def finished(session):
    """The session's hunt, at its end. It is played only once, to save time."""
    match = session.hunt()
    if not _finished:
        _finished.append(play(Match.new(match.setup, match.seats)))
    (done,) = _finished
    match.game, match.events, match.commands = done.game, [*done.events], [*done.commands]
    match.history.saved = done.history.saved
    return match


def files(home):
    return {path: path.read_bytes() for path in home.rglob("*.json")}


def hunt_file(session):
    (path,) = folder.hunts_folder(session.path).glob("*.json")
    return path


@pytest.mark.rule("L14")
def test_loading_again_changes_nothing(home):
    session = on_a_hunt()
    autosave(match := play(session.hunt(), 5))
    before = files(home)

    again = campaign_to_continue()

    assert again.session.campaign.hunt
    assert again.session.campaign == session.campaign
    assert again.session.hunt().events == match.events
    assert files(home) == before
    assert not any(str(home).encode() in data for data in before.values())


def played_to_the_end(campaign):
    """Each hunt's set-up, and the ending, of a campaign played on with made-up results."""
    setups = []
    while campaign.phase is not Phase.OVER:
        setups += [hunt_setup(campaign)] if campaign.phase is Phase.HUNT else []
        campaign, _events = advance(campaign, campaign_command(campaign))
    return setups, campaign


def test_a_stored_campaign_plays_the_same_without_any_content_file_or_map(home, monkeypatch):
    (story,) = fences(DOCS / "campaign.md", "toml")
    (home / "content").mkdir(parents=True)
    (home / "content" / "story.toml").write_text(story, encoding="utf-8")
    shutil.copy(SAMPLE.with_name("content-1.toml"), home / "content" / "bog.toml")
    session = CampaignSession.new([shipped().drafts[USUAL_PACK]], seed=3)
    content = session.campaign.content
    assert "sling" in content.weapons
    assert "burnt-hand" in content.story.scars
    setups, ending = played_to_the_end(session.campaign)
    assert setups

    shutil.rmtree(home / "content")
    monkeypatch.setattr("game.content.maps.shipped_maps", dict)
    generate_map.cache_clear()
    catalogue_uses = shipped.cache_info()

    assert played_to_the_end(CampaignSession.load(session.path).campaign) == (setups, ending)
    assert shipped.cache_info() == catalogue_uses


def test_a_hunt_is_counted_once_and_its_save_is_then_final():
    session = on_a_hunt()
    match = finished(session)
    events = [*match.events]
    session.finish_hunt(match)

    with pytest.raises(IllegalCommandError):
        session.finish_hunt(match)
    match.history.rewind(match.history.turns()[0])
    assert autosave(match) is None

    again = CampaignSession.load(session.path)
    (week,) = again.campaign.chronicle
    assert list(again.replay(week).events) == events


def test_an_unfinished_hunt_is_not_counted():
    session = on_a_hunt()

    with pytest.raises(IllegalCommandError, match="not over"):
        session.finish_hunt(session.hunt())


def test_a_copy_of_a_hunt_neither_counts_nor_changes_the_campaign(home):
    session = on_a_hunt()
    match = finished(session)
    autosave(match)
    before = files(home / "campaigns")

    for path in hunt_file(session), named_saves.save_as(match, "Copy"):
        copy = Match.load(path)
        with pytest.raises(IllegalCommandError, match="not this week"):
            session.finish_hunt(copy)
        with pytest.raises(IllegalCommandError):
            session.submit(FinishHunt(hunt_report(copy.setup, copy.events)))
        copy.history.rewind(copy.history.turns()[0])
        autosave(copy)

    assert files(home / "campaigns") == before


def test_a_campaigns_hunt_sets_no_personal_best(home):
    match = Match.from_save(finished(on_a_hunt()).to_save())
    match.game = replace(match.game, table=replace(match.table, outcome=Outcome.VICTORY))
    category = personal_bests.BestCategory.of(match.setup)

    assert personal_bests.record_result(match, category).best is None
    match.setup = replace(match.setup, campaign=UNSET)
    assert personal_bests.record_result(match, category).is_new


def test_pruning_leaves_a_campaigns_hunts(home, monkeypatch):
    monkeypatch.setattr(autosaves, "MAX_AUTOSAVES", 1)
    session = on_a_hunt()
    autosave(session.hunt())
    before, setup = files(home), resolve(Choices(seed=1))

    for _ in range(3):
        autosave(Match.new(setup, [None]))

    assert files(home / "campaigns") == before
    assert len(files(home / "saves")) == 1


def test_continue_opens_whatever_was_played_last():
    session = in_village()
    autosave(match := Match.new(resolve(Choices(seed=1)), [None]))

    os.utime(session.path, (1, 1))
    assert campaign_to_continue(match.path) is None
    os.utime(match.path, (0, 0))
    entry = campaign_to_continue(match.path)
    assert (entry.path, entry.session.campaign.hunt) == (session.path, None)


def test_a_campaign_that_is_over_is_listed_but_not_continued():
    session = in_village()
    while session.campaign.phase is not Phase.OVER:
        resting = session.campaign.phase is Phase.VILLAGE
        session.submit(Rest() if resting else random_manager(session.campaign))

    assert [entry.is_current for entry in list_campaigns()] == [False]
    assert campaign_to_continue() is None


def test_a_damaged_file_is_kept_and_the_one_before_it_is_offered(home):
    session = in_village()
    before = session.campaign
    session.submit(Rename(0, "Oda"))
    session.path.write_bytes(damaged := session.path.read_bytes()[:900])

    entry = campaign_to_continue()
    assert "this campaign is damaged" in str(entry.error)
    assert entry.session.campaign == before
    entry.session.submit(Rename(0, "Ulla"))

    assert damaged in files(home / "campaigns" / "damaged").values()
    assert CampaignSession.load(session.path).campaign.hunters[0].name == "Ulla"


def test_recovering_a_campaign_keeps_its_hunt():
    session = on_a_hunt()
    autosave(match := play(session.hunt(), 5))
    session.path.write_bytes(b"")

    assert CampaignSession.recover(session.path).hunt().events == match.events


def test_a_damaged_hunt_is_kept_and_goes_on_from_the_save_before(home):
    session = on_a_hunt()
    autosave(match := play(session.hunt(), 2))
    autosave(play(match, 1))
    hunt_file(session).write_bytes(b"{")

    resumed = session.hunt()

    assert len(resumed.commands) == 2
    assert "the save before it" in session.warning
    assert autosave(resumed) is None
    assert b"{" in files(home).values()


def test_a_newer_version_is_refused_and_left_alone():
    session = in_village()
    newer = json.dumps(json.loads(session.path.read_bytes()) | {"version": 2, "campaign": 1})
    session.path.write_text(newer)

    (entry,) = list_campaigns()
    assert "from a newer Huntfield" in str(entry.error)
    assert entry.session is None
    with pytest.raises(TooNewError):
        session.submit(Rest())
    assert session.path.read_text() == newer


def test_a_second_copy_of_the_game_catches_up_and_overwrites_nothing():
    first = in_village()
    second = CampaignSession.load(first.path)
    first.submit(Rename(0, "Oda"))

    with pytest.raises(IllegalCommandError, match="Another copy"):
        second.submit(Rest())

    assert second.campaign == first.campaign == CampaignSession.load(first.path).campaign


def test_two_copies_of_the_game_count_one_hunt_once(home):
    first = on_a_hunt()
    second = CampaignSession.load(first.path)
    mine, theirs = finished(first), finished(second)
    first.finish_hunt(mine)
    before = files(home)

    assert "Another copy" in autosave(theirs)
    with pytest.raises(IllegalCommandError, match="Another copy"):
        second.finish_hunt(theirs)

    assert files(home) == before
    assert len(second.campaign.chronicle) == 1


def test_a_change_that_cannot_be_saved_is_saved_with_the_next(home):
    session = in_village()
    shutil.rmtree(previous := home / "campaigns" / "previous")
    previous.touch()

    session.submit(Rename(0, "Oda"))
    assert "could not be saved" in session.warning
    previous.unlink()
    session.submit(Rename(1, "Ulla"))

    assert session.warning is None
    assert [h.name for h in CampaignSession.load(session.path).campaign.pack[:2]] == ["Oda", "Ulla"]


def test_a_campaign_from_elsewhere_plays_on_in_a_copy(home):
    before, session = files(SAMPLE.parent), CampaignSession.load(SAMPLE)

    autosave(play(session.hunt(), 1))

    assert session.path.parent == home / "campaigns"
    assert session.replay(session.campaign.chronicle[0]).events
    assert files(SAMPLE.parent) == before


@pytest.mark.rule("L14")
def test_iron_mode_has_no_rewind_referee_or_second_save(home):
    session = on_a_hunt(iron=True)
    match = play(session.hunt(), 12)
    autosave(match)
    model = match.table.standing[0]

    assert match.history.turns() == []
    with pytest.raises(IllegalCommandError, match="no Rewind"):
        match.history.rewind(PastTurn(match.history.checkpoint, match.table, model))
    with pytest.raises(IllegalCommandError, match="no referee"):
        match.submit(SetWounds(model.id, 1))
    with pytest.raises(BadInputError, match="no second save"):
        named_saves.save_as(match, "Just in case")
    assert "no second save" in autosave(Match.load(hunt_file(session)))
    assert not (home / "saves").exists()


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("hunt_save", "../../settings.json"),
        ("campaign.chronicle[0].replay", "/etc/hostname"),
        ("campaign.offers[0].map", "//server/share/a.tmx"),
        ("campaign.hunters[1].id", 0),
        ("campaign.hunters[0].scars", ["none-such"]),
        ("campaign.hunt.party", [99]),
        ("campaign.stores", 10**8),
        ("campaign.hearths", 0),
        ("campaign.week", "two"),
        ("campaign.content.story.names", []),
    ],
)
def test_a_fault_is_refused_by_its_place(place, value):
    stored = holder = json.loads(SAMPLE.read_bytes())
    *steps, last = re.findall(r"\w+", place)
    for step in steps:
        holder = holder[int(step) if step.isdigit() else step]
    holder[last] = value

    with pytest.raises(BadInputError, match="this campaign is damaged") as refusal:
        file_format.decode(json.dumps(stored).encode(), "winter.json")

    assert re.sub(r" \(.*", "", refusal.value.place) == place
