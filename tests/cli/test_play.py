import pytest

from game.model.errors import BadInputError
from game.ui import window
from tests.host.sample_games import new_hunt, play_on, short_scenario


@pytest.fixture
def opened(inject):
    """What the window was asked to show."""
    matches = []
    inject({window.run: lambda match=None: matches.append(match)})
    return matches


def test_with_no_command_the_title_opens(huntfield, opened):
    assert huntfield().status == 0
    assert opened == [None]


def test_play_seats_a_person_at_a_wild_hunt(huntfield, opened):
    huntfield("play", "--seed", 7, "--stance", "defensive", "--adversary", "none")

    (match,) = opened
    assert (match.setup.scenario.id, match.setup.seed, match.seats) == ("wild-hunt", 7, (None,))
    assert (match.setup.crews[0].stance, match.setup.scenario.adversary) == ("defensive", None)


def test_the_first_seat_is_a_persons_unless_a_bot_is_named(huntfield, opened, tmp_path):
    scenario = short_scenario(tmp_path, crews=3)

    huntfield("play", scenario, "--crews", 3)
    huntfield("play", scenario, "--crews", 3, "--bot", "greedy", "--bot", "random")

    assert [match.seats for match in opened] == [
        (None, "greedy", "greedy"),
        ("greedy", "random", "random"),
    ]


@pytest.mark.parametrize("name", ["hunt.json", "Tuesday’s hunt"])
def test_play_goes_on_with_a_save_whatever_it_is_called(huntfield, opened, tmp_path, name):
    saved = play_on(new_hunt(), 5)
    saved.write(tmp_path / name)

    huntfield("play", name)

    assert opened[0].game == saved.game


@pytest.mark.parametrize(
    ("trouble", "status", "message"),
    [
        (BadInputError("", "there is no display"), 2, "there is no display"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_trouble_in_the_window_ends_in_one_line(huntfield, inject, trouble, status, message):
    def run(match=None):
        raise trouble

    inject({window.run: run})

    result = huntfield()

    assert (result.status, result.err) == (status, f"huntfield: {message}\n")
