"""A small table and some events on it, for the tests of playback and of the table renderer."""

from game.geometry import Terrain
from game.model.checks import Roll
from game.model.events import Attacked
from game.model.model_state import FOES, HERDS, Model, Whereabouts
from game.model.profiles import Profile
from game.model.setup import Scenario
from game.model.table_state import Crew, Table
from game.model.terms import Role, Stat

FRAME = 1 / 60


def sample_table():
    """Sol, a Deer 8” east of her, and a Wolf 10” south."""
    table = Table(
        terrain=Terrain(24, 24, ()),
        scenario=Scenario(id="hunt", name="Hunt", rounds=6, ticks=5),
        crews={"blue": Crew(id="blue", name="Blue crew")},
        models={
            "sol": _model("sol", "Sol", "blue", "stalker", Role.COMPANION),
            "deer": _model("deer", "Deer 4", HERDS, "deer", Role.ANIMAL),
            "wolf": _model("wolf", "Wolf 2", FOES, "wolf", Role.MINION),
        },
    )
    for id, at in {"sol": (8, 8), "deer": (16, 8), "wolf": (8, 18)}.items():
        table = table.with_model(id, at=at, whereabouts=Whereabouts.TABLE)
    return table.with_model("deer", herd=1)


def shot(dice=(10, 7, 6, 2), shooting=True, terror=False):
    """Sol attacks the Deer, and needs 5 on each die."""
    successes = sum(face >= 5 for face in dice)
    return Attacked(
        attacker="sol",
        target="deer",
        weapon="Bow",
        shooting=shooting,
        terror=terror,
        dice=dice,
        difficulty=(3,),
        dt=5,
        roll=Roll.NORMAL,
        modifiers=(),
        needed=5,
        successes=successes,
        pow=0,
        wounds=successes,
    )


def frames(playback, seconds=FRAME):
    """Play to the end, stopping after each frame to say how much time has passed."""
    passed = 0
    while playback.busy:
        playback.update(seconds)
        passed += seconds
        yield passed


def _model(id, name, side, look, role):
    return Model.fresh(id, name, side, Profile(id=look, name=name, role=role, stats={Stat.WND: 6}))
