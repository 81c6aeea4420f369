from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.events import Attacked, RoundBegan, TickBegan, Wounded
from game.model.table_state import Table
from game.model.terms import Tier
from game.records.encounter_report import encounter_report
from tests.marks import rule


@rule("W1", "W9")
def test_each_wound_is_listed_in_its_phase_with_the_tier_it_led_to():
    setup = resolve(Choices(scenario="guardian"))
    hero = next(each for each in Table.opening(setup).models.values() if each.full_wounds == 10)
    two, one, three, four = (Wounded(hero.id, n, "Poisoned", None) for n in (2, 1, 3, 4))
    events = [
        RoundBegan(1, 1),
        two,
        one,
        TickBegan(2),
        TickBegan(3),
        three,
        RoundBegan(2, 11),
        four,
    ]

    phases = encounter_report(setup, events)

    assert [(phase.title, [entry.tier for entry in phase.entries]) for phase in phases] == [
        ("Round 1, Tick 1", [Tier.LIGHT, Tier.SERIOUS]),
        ("Round 1, Tick 3", [Tier.CRITICAL]),
        ("Round 2, Tick 1", [Tier.DEAD]),
    ]
    assert phases[1].entries[0].text == (
        f"{hero.name} loses 3 Wounds to Poisoned: critically wounded, with 4 of 10 left."
    )


@rule("W9")
def test_every_blow_of_a_battle_names_who_struck_whom():
    match = Match.new(resolve(Choices(scenario="guardian", seed=3)), ["greedy"])
    match.play_out()
    name = {id: model.name for id, model in match.table.models.items()}
    blows = [event for event in match.events if isinstance(event, Attacked)]

    report = [
        entry for phase in encounter_report(match.setup, match.events) for entry in phase.entries
    ]

    told = [each.text for each in report if " strikes " in each.text or " attacks " in each.text]
    assert blows
    for blow, text in zip(blows, told, strict=True):
        assert text.startswith(name[blow.attacker])
        assert f" {name[blow.target]} (" in text
