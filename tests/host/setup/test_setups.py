from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.content.maps import load_map
from game.host.match import Match
from game.host.setups import Choices, map_art, resolve
from game.model.errors import BadInputError
from game.model.maps import MapArt
from game.model.terms import Role, Stance, Tactic
from game.render.theme import LIVERIES
from tests.host.sample_games import short_scenario
from tests.marks import rule

FAULTS = Path(__file__).parents[2] / "cases" / "faults"


def tiled_map(folder, side, woods, extra=""):
    objects = "".join(
        f'<object id="{n}" class="wood" x="{x}" y="{y}" width="2" height="2"/>'
        for n, (x, y) in enumerate(woods, start=1)
    )
    path = folder / "field.tmx"
    path.write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1"'
        f' tileheight="1"><objectgroup name="things">{objects}{extra}</objectgroup></map>'
    )
    return str(path)


@rule("H3", "H23")
def test_with_nothing_chosen_it_is_a_solo_wild_hunt():
    setup = resolve(Choices())

    assert (setup.scenario.rounds, setup.scenario.ticks) == (5, 8)
    assert [minion.id for minion in setup.scenario.minions] == ["wolf", "wolf"]
    assert (setup.scenario.adversary.id, setup.scenario.adversary_round) == ("wandering-son", 4)
    assert [(crew.name, crew.stance) for crew in setup.crews] == [("Blue crew", Stance.NEUTRAL)]
    assert len(str(setup.seed)) <= 5


def test_zero_is_a_seed_like_any_other():
    assert resolve(Choices(seed=0)).seed == 0


@rule("H23")
def test_the_foes_can_be_changed():
    scenario = resolve(Choices(minions=5, adversary_round=1)).scenario
    assert (len(scenario.minions), scenario.adversary_round) == (5, 1)

    scenario = resolve(Choices(minions=0, adversary="None")).scenario
    assert (scenario.minions, scenario.adversary) == ((), None)


@rule("H1")
def test_six_crews_are_named_for_their_colours_and_a_seventh_is_refused(tmp_path):
    choices = Choices(scenario=short_scenario(tmp_path, crews=6), crews=6)

    crews = resolve(choices).crews

    assert [(c.name, c.livery) for c in crews] == [
        (f"{livery.name} crew", index) for index, livery in enumerate(LIVERIES)
    ]
    with pytest.raises(BadInputError, match="1 to 6 crews, not 7"):
        resolve(replace(choices, crews=7))


def test_a_name_that_two_crews_share_takes_their_colours(tmp_path):
    crews = resolve(Choices(scenario=short_scenario(tmp_path, crews=2), crews=2)).crews

    assert [crew.pack.members[0].name for crew in crews] == ["Blue Ines", "Yellow Ines"]


def test_the_last_stance_fills_the_rest(tmp_path):
    scenario = short_scenario(tmp_path, crews=3)

    setup = resolve(Choices(scenario=scenario, crews=3, stances=("offensive", " Defensive ")))

    assert [crew.stance for crew in setup.crews] == ["offensive", "defensive", "defensive"]


@rule("H2")
@pytest.mark.parametrize(
    ("side", "woods", "complaint"),
    [(30, [(14, 14)], "36”"), (36, [(5, 5), (25, 5), (5, 25)], "south-east quarter")],
)
def test_a_small_or_bare_map_is_played_after_one_warning(tmp_path, side, woods, complaint):
    warnings = []

    setup = resolve(Choices(map=tiled_map(tmp_path, side, woods)), warnings.append)

    assert setup.terrain.width == side
    assert [("field.tmx" in each, complaint in each) for each in warnings] == [(True, True)]


def test_a_map_with_nowhere_to_deploy_is_refused(tmp_path):
    with pytest.raises(BadInputError, match=r"field\.tmx.*too little open ground"):
        resolve(Choices(map=tiled_map(tmp_path, 6, [])))


def test_a_maps_warnings_are_passed_on(tmp_path):
    odd = '<object id="9" class="woood" x="3" y="3" width="2" height="2"/>'
    warnings = []

    resolve(Choices(map=tiled_map(tmp_path, 36, [(17, 17)], odd)), warnings.append)

    assert any("woood" in warning for warning in warnings)


@pytest.mark.parametrize(
    ("choice", "complaint"),
    [
        ({"scenario": "wild-hnt"}, "wild-hnt.*“wild-hunt”"),
        ({"map": "greywater"}, "greywater.*“greywater-vale”"),
        ({"stances": ("nuetral",)}, "nuetral.*“neutral”"),
        ({"stances": ("neutral", "neutral")}, "2 are given for 1 crew"),
        ({"adversary": "wolf"}, "wolf.*no such Adversary.*“wandering-son”"),
        ({"adversary_round": 7}, "from 1 to 5, not 7"),
        ({"minions": -1}, "Minions.*not -1"),
        ({"options": ("flight",)}, "flight.*no such option"),
        ({"packs": ("mine.toml",)}, r"mine\.toml.*no such pack"),
        ({"tactic": "mesured"}, "mesured.*“measured”"),
        ({"players": 2}, "Wild Hunt is for one player, not 2"),
        ({"crews": 2, "liveries": (3, 3)}, "White.*one colour"),
        ({"names": ("x" * 201,)}, "at most 200"),
        ({"packs": ("fen-company",)}, "fen-company.*one Cazador"),
        ({"scenario": "adversary", "players": 5}, "1 to 4 players, not 5"),
        ({"scenario": "adversary", "adversary": "none"}, "none.*no such Adversary"),
        ({"scenario": "adversary", "adversary": "hydra"}, "hydra.*no such Adversary"),
        ({"scenario": "adversary", "hand_placed": True}, "herds.*none to place"),
        (
            {"scenario": "adversary", "players": 3, "packs": ("wellwardens",)},
            "wellwardens.*3 playing.*nobody else",
        ),
        ({"scenario": "guardian", "adversary": "wurm"}, "wurm.*Guardian of its own"),
        ({"scenario": "guardian", "packs": ("wellwardens",)}, "wellwardens.*the Dozen"),
        ({"crews": 0}, "crews.*not 0"),
        ({"seed": 10**30}, "seed.*20 digits"),
    ],
)
def test_a_choice_that_does_not_exist_is_refused_by_name(choice, complaint):
    with pytest.raises(BadInputError, match=complaint):
        resolve(Choices(**choice))


def test_a_saves_art_is_found_again_unless_its_map_has_changed_or_gone():
    label = resolve(Choices()).map

    assert map_art(label) == load_map("greywater-vale").art != MapArt()
    assert map_art(replace(label, digest="another")) == MapArt()
    assert map_art(replace(label, source="gone.tmx")) == MapArt()


def test_each_crew_has_its_own_name_colour_and_pack():
    choices = Choices(
        scenario="herd-hunt",
        crews=4,
        names=(" Zoë \t<b> ", "Owls", "Owls"),
        liveries=(5, 0),
        packs=("coursers", None),
    )

    crews = resolve(choices).crews

    assert [crew.name for crew in crews] == ["Zoë <b>", "Blue Owls", "Yellow Owls", "Violet crew"]
    assert [crew.livery for crew in crews] == [5, 0, 1, 2]
    assert [crew.pack.name for crew in crews] == ["Coursers", *["Greywater Hunters"] * 3]


@rule("S1")
@pytest.mark.parametrize(("players", "each_brings"), [(2, 2), (3, 1), (4, 1)])
def test_friends_who_name_no_pack_each_bring_a_cazador_and_what_else_they_may(players, each_brings):
    (crew,) = resolve(Choices(scenario="adversary", players=players)).crews

    for player in range(1, players + 1):
        roles = [each.profile.role for each in crew.pack.members if each.player == player]
        assert (roles.count(Role.CAZADOR), len(roles)) == (1, each_brings)
    assert len({each.name for each in crew.pack.members}) == players * each_brings


@rule("W5", "W6")
def test_the_guardians_players_share_the_leaders_and_one_tactic():
    (crew,) = resolve(Choices(scenario="guardian", players=3, tactic="Blaze of Glory")).crews

    leaders = [each for each in crew.pack.members if each.profile.role is not Role.ESCORT]
    assert [leader.player for leader in leaders] == [1, 2, 3, 1]
    assert crew.tactic is Tactic.BLAZE_OF_GLORY


@rule("W6")
def test_an_option_is_on_once_however_it_is_asked_for():
    options = ("Snap Shot", "grievous-wounds", "snap-shot")

    setup = resolve(Choices(scenario="guardian", options=options))

    assert setup.options == ("snap-shot",)
    assert "grievous-wounds" in setup.scenario.rules


@pytest.mark.parametrize(
    "change",
    [
        {"crews": 2},
        {"minions": 1},
        {"map": "curlew-moor"},
        {"packs": ("coursers",)},
        {"adversary": "wurm"},
        {"hand_placed": True},
        {"options": ("snap-shot",)},
    ],
)
def test_par_holds_only_for_the_set_up_in_which_it_was_measured(change):
    same = Choices(names=("Owls",), stances=("defensive",), minions=2, map="Greywater Vale")

    assert resolve(same).scenario.par
    assert not resolve(replace(same, **change)).scenario.par


@rule("S1")
@pytest.mark.parametrize("players", [1, 2])
def test_a_pack_made_for_two_players_is_used_as_it_is(players):
    setup = resolve(Choices(scenario="adversary", players=players, packs=("two-lanterns",)))

    assert [crew.pack for crew in setup.crews] == [shipped().packs["two-lanterns"]]


@rule("M1", "O1")
def test_passing_charge_switches_on_outnumbered_but_not_the_reverse():
    assert resolve(Choices(scenario="herd-hunt", options=("passing-charge",))).options == (
        "outnumbered",
        "passing-charge",
    )
    assert resolve(Choices(scenario="herd-hunt", options=("outnumbered",))).options == (
        "outnumbered",
    )


@rule("M1")
def test_a_save_with_passing_charge_alone_goes_on_without_outnumbered(tmp_path):
    setup = replace(resolve(Choices(seed=1)), options=("passing-charge",))
    Match.new(setup, ["greedy"]).write(tmp_path / "old.json")

    assert Match.load(tmp_path / "old.json").table.options == ("passing-charge",)


@rule("S1", "W6")
@pytest.mark.parametrize(
    ("pack", "players", "names"),
    [
        (str(FAULTS / "free-dozen.toml"), 1, ["Marta", "Osk", "Lio"]),
        (str(FAULTS / "whip.toml"), 1, ["Kite"]),
        (str(FAULTS / "whip.toml"), 2, ["Kite 1", "Kite 2"]),
    ],
)
def test_the_dozen_stays_out_of_an_adversary_hunt_and_the_player_is_told(pack, players, names):
    warnings = []

    setup = resolve(Choices(scenario="adversary", packs=(pack,), players=players), warnings.append)

    assert [member.name for member in setup.crews[0].pack.members] == names
    assert warnings == [
        "The Dozen does not join this hunt: an escort comes only against the Guardian."
    ]


@rule("W6")
def test_the_dozen_joins_against_the_guardian():
    warnings, packs = [], (str(FAULTS / "free-dozen.toml"),)

    setup = resolve(Choices(scenario="guardian", packs=packs), warnings.append)

    assert (setup.crews[0].pack.members[-1].name, warnings) == ("The Dozen", [])
