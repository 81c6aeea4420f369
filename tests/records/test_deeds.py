from game.host.setups import Choices, resolve
from game.model.events import Banked, Died, FoeEntered, Harvested, Healed, RoundBegan, Wounded
from game.model.model_state import FOES, Model
from game.records.deeds import Deeds, deeds, killing_blow, kills
from game.records.replay import moments

SETUP = resolve(Choices(scenario="guardian"))
HYDRA = Model.fresh("hydra", "Hydra", FOES, SETUP.scenario.adversary)
AURELIA, BRENNUS = "crew-1-1", "crew-1-2"
BATTLE = [
    FoeEntered(HYDRA),
    RoundBegan(1, 1),
    Wounded("hydra", HYDRA.full_wounds - 3, "Great Weapon", BRENNUS),
    Wounded(BRENNUS, 4, "Bite", "hydra"),
    Healed(BRENNUS, 2, "Rest"),
    RoundBegan(2, 6),
    Wounded("hydra", 3, "Bow", AURELIA),
    Died("hydra", AURELIA),
    Wounded(BRENNUS, 8, "Fire Bomb", AURELIA),
    Died(BRENNUS, AURELIA),
]


def test_the_killing_blow_is_the_adversarys_even_if_somebody_dies_later():
    deaths = kills(moments(SETUP, BATTLE))

    assert [kill.position for kill in deaths] == [8, 10]
    assert killing_blow(deaths).text == "Aurelia killed Hydra in Round 2 (Bow, 3 Wounds)."
    assert killing_blow(deaths[1:]).victim.name == "Brennus"
    assert killing_blow([]) is None


def test_a_death_with_no_killer_names_its_cause():
    events = [RoundBegan(1, 1), Wounded(BRENNUS, 10, "Burning", None), Died(BRENNUS, None)]

    assert kills(moments(SETUP, events))[0].text == "Brennus died in Round 1 (Burning, 10 Wounds)."


def test_deeds_count_all_wounds_taken_and_no_harm_to_a_friend():
    done = deeds(moments(SETUP, [*BATTLE, Harvested(AURELIA, 0), Banked(AURELIA, 1)]))

    assert done[AURELIA].text == "1 kill, dealt 3 Wounds, Harvested 1 carcass, banked 1."
    assert done[BRENNUS] == Deeds(wounds_dealt=HYDRA.full_wounds - 3, wounds_taken=12)
    assert done["crew-1-3"].text == "No deeds."
