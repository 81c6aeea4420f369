import pygame
import pytest

from game.host.scenes import open_scene
from game.host.setups import Choices
from tools.pictures import position_search, screenshots
from tools.pictures.__main__ import FOLDER, PICTURES, main


def test_a_picture_of_play_is_small_and_the_proof_card_holds_its_scene(tmp_path):
    main(["solo", "proof-card", "--out", str(tmp_path)])

    assert pygame.image.load(tmp_path / "solo.jpg").size == screenshots.SIZE
    assert all(file.stat().st_size < 400_000 for file in tmp_path.glob("*.*"))
    card, example = open_scene(tmp_path / "proof-card.png"), open_scene("round-a-corner")
    assert (card.table.models, card.questions) == (example.table.models, example.questions)


def test_a_moment_is_the_start_of_a_turn_that_pleases_the_eye_with_people_in_the_seats():
    def second_round(table, actor):
        return actor if table.clock.round == 2 else None

    match, actor, _ = position_search.find_position(Choices(scenario="first-hunt"), second_round)

    assert (match.table.clock.round, match.table.turn, match.seats) == (2, None, (None,))
    assert match.decision.models[0] == actor.id


def test_the_tool_makes_every_picture_that_the_docs_keep():
    assert {each.name for each in FOLDER.iterdir()} == set(PICTURES)


def test_an_unknown_picture_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["sol"])

    assert "there is no picture called sol" in capsys.readouterr().err
