"""The events between weeks, and the campaign's content files (L13)."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from game.campaign import queries
from game.campaign.commands import Choose, Rename, Rest
from game.campaign.state import PendingEvent, Phase
from game.campaign.story_events import current_event
from game.content.catalogue import extend_catalogue, parse_content_file, shipped
from game.model.errors import BadInputError
from game.model.story import Ending
from game.model.terms import Stat, Tier
from tests.campaign.winter import BRAM, INES, SON, Winter
from tests.docs.pages import DOCS, fences
from tests.marks import rule

EVENT = """
[[event]]
name = "Odd"
text = "{}"
[[event.choice]]
label = "Yes"
result = "Yes."
{}
[[event.choice]]
label = "No"
result = "No."
"""


def with_file(text):
    return extend_catalogue(shipped(), [parse_content_file(text, Path("mine.toml"))])


def with_only(id, **changes):
    winter = Winter(events=True, **changes)
    story = winter.now.content.story
    story = replace(story, events={id: story.events[id]})
    winter.set(content=replace(winter.now.content, story=story))
    return winter


def facing(id):
    """A campaign in which any event makes sense, and this one has come up."""
    winter = Winter(events=True, renown=9, hearths=2, event=PendingEvent(id, INES, BRAM, SON))
    winter.set_hunter(INES, scars=("bad-knee",))
    winter.set_threat(countdown=3)
    return winter


@rule("L8", "L13")
def test_there_are_about_twenty_scars_and_thirty_events_and_a_line_for_every_ending():
    story = shipped().story

    assert (len(story.scars) >= 20, len(story.events) >= 30) == (True, True)
    assert all(s.disadvantage or min(s.stats.values()) < 0 for s in story.scars.values())
    assert set(story.fates) == set(Ending)
    assert set(story.lines) == {each.adversary for each in shipped().trophies.values()}


@rule("L13")
def test_the_news_of_a_choice_is_about_its_hunter_or_names_its_recruit():
    (followed,) = facing("a-stray").do(Choose(1))
    winter = facing("a-stray")

    (fed,) = winter.do(Choose(0))

    hound = winter.now.pack[-1]
    assert (followed.hunter, fed.hunter) == (INES, hound.id)
    assert fed.text.endswith(f"{hound.name} joins the Pack.")


@rule("L13")
def test_every_choice_does_something_and_costs_what_was_shown():
    for id in shipped().story.events:
        for choice in 0, 1:
            winter = facing(id)
            quote = queries.quote(winter.now, Choose(choice))

            (event,) = winter.do(Choose(choice))

            assert (winter.now.stores, winter.now.renown) == (5000 - quote.stores, 9 - quote.renown)
            assert event.details == quote.effects != ("Nothing changes",), id
            assert "{" not in event.text


@rule("L13")
@pytest.mark.parametrize(
    ("id", "choice", "holds"),
    [
        ("an-ember", 0, lambda now: now.hearths == 3),
        ("tracks-at-the-well", 0, lambda now: now.threats[0].countdown == 5),
        ("tracks-at-the-well", 1, lambda now: now.threats[0].wounds.damage == (2, 1, 1, 1)),
        ("broom-handles", 0, lambda now: now.dozen_wounds == 5),
        ("a-stray", 0, lambda now: now.pack[-1].profile == "hound"),
        ("the-barrow", 0, lambda now: now.stash[0].id == "ancestral-sword"),
        ("the-barrow", 0, lambda now: now.pack[0].scars == ("bad-knee", "night-terrors")),
        ("the-bonesetter", 0, lambda now: now.pack[0].scars == ()),
        ("the-old-poacher", 0, lambda now: now.pack[0].stats[Stat.SHRP] == 1),
        ("thin-ice", 0, lambda now: now.pack[0].wound is Tier.SERIOUS),
    ],
)
def test_each_kind_of_effect_is_applied(id, choice, holds):
    winter = facing(id)
    winter.do(Choose(choice))

    assert holds(winter.now)


@rule("L13")
def test_an_event_about_a_death_comes_only_after_one_and_only_once():
    winter = with_only("frozen-ground")
    winter.hunt()
    assert winter.now.phase is Phase.VILLAGE

    winter.do(Rename(BRAM, "{hunter}"))
    winter.hunt(tiers={BRAM: "dead"})
    assert current_event(winter.now).text.startswith("The ground is too hard to bury {hunter}.")
    assert winter.refusal(Rest()) == "Make your choice first."
    assert "one of the two" in winter.refusal(Choose(-1))

    winter.do(Choose(0))
    winter.hunt(tiers={2: "dead"})
    assert winter.now.phase is Phase.VILLAGE


@rule("L13")
@pytest.mark.parametrize(("stores", "phase"), [(260, Phase.EVENT), (259, Phase.VILLAGE)])
def test_an_event_comes_only_if_both_its_choices_can_be_paid_for(stores, phase):
    winter = with_only("the-pedlar", stores=stores)
    winter.rest()

    assert winter.now.phase is phase


@rule("L13")
@pytest.mark.parametrize(("week", "phase"), [(7, Phase.EVENT), (9, Phase.VILLAGE)])
def test_no_event_sells_a_delay_to_a_raid_that_will_never_come(week, phase):
    winter = with_only("an-offering", week=week, coming=())
    winter.set_threat(countdown=3)
    winter.rest()

    assert winter.now.phase is phase


def test_the_example_in_the_docs_adds_to_a_new_campaign_and_not_to_the_shipped_content():
    (example,) = fences(DOCS / "campaign.md", "toml")

    story = Winter(events=True, known=with_file(example)).now.content.story

    assert story.events["the-tinker"].choices[1].item == "net"
    assert (story.names[-1], "burnt-hand" in story.scars) == ("Bede", True)
    assert "burnt-hand" not in shipped().story.scars


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[[scar]]\nname = "Itch"\ntext = "It itches."', "scar[0] (Itch): does nothing"),
        ('[[scar]]\nname = "Bad Knee"\ntext = "."\nSPD = -1', "“bad-knee” is already in use"),
        ('[[building]]\nname = "Folly"\ntext = "."\nstores = 5', "(Folly): does nothing"),
        (EVENT.format("{fallen} waves.", ""), "text (Odd): “{fallen}” stands for nobody here"),
        (EVENT.format(".", "countdown = 1"), "countdown (Odd): needs when = “raid” or “threat”"),
        (EVENT.format(".", 'item = "bowe"'), "there is no item “bowe”; the nearest is “bow”"),
        (EVENT.format(".", 'item = "trophy-arm"'), "there is no item “trophy-arm”"),
        ('[[event]]\nname = "Odd"\ntext = "."\nchoice = []', "an event has two choices, not 0"),
        ('[[trophy]]\nadversary = "wurm"\ntext = "."', "needs either a [trophy.weapon] or"),
        ('[[trophy]]\nadversary = "wolf"\ntext = "."', "there is no Adversary “wolf”"),
    ],
)
def test_a_fault_names_its_file_place_and_cause(text, fault):
    with pytest.raises(BadInputError) as refused:
        with_file(text)

    assert str(refused.value).startswith("mine.toml: ")
    assert fault in str(refused.value)
