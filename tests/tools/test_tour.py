"""The tour finds no fault at the smallest size, and would notice each kind."""

import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from pygame import Rect

from game.render.pictures import clipped
from game.ui.sheet import Sheet, Tip
from tools.tour.proofs import Proof

NAME = "Wilhelmina of the Windward Marches"


def test_no_stop_has_a_fault_in_the_smallest_window(tmp_path):
    """In a process of its own, since its plain pictures would stay in the caches."""
    routes = "setup", "packs", "opening", "hunt", "gear", "cursor"
    command = sys.executable, "-m", "tools.tour", tmp_path, "--plain"
    command += tuple(f"--only={route}" for route in routes)

    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)

    said = (run.stdout + run.stderr).decode(errors="replace")
    assert run.returncode == 0, said
    assert int(said.split()[0]) > 60


def faults(*deeds):
    sheet = Sheet(pygame.Surface((400, 200)), 1, (-1, -1))
    proof = Proof(sheet.surface, [NAME])
    with proof.watching():
        for deed in deeds:
            deed(sheet)
    return [fault.partition(":")[0] for fault in proof.faults(sheet)]


def writing(words, at=(10, 10), **style):
    return lambda sheet: sheet.write(words, at, **style)


def in_a_slot(sheet):
    with clipped(sheet.surface, Rect(0, 0, 40, 200)):
        sheet.write("Cover Ground", (10, 10))


@pytest.mark.parametrize(
    ("fault", "deeds"),
    [
        ("cut short", [writing("Cover Ground", width=40)]),
        ("cut short", [writing(f"{NAME} wins the hunt", width=90)]),
        ("cut short", [lambda sheet: sheet.paragraph("Cover the ground", Rect(0, 0, 60, 20))]),
        ("runs off the window", [writing("Cover Ground", (370, 10))]),
        ("runs out of its room", [in_a_slot]),
        ("overlaps", [writing("Cover Ground"), writing("Harvest", (40, 14))]),
        ("disabled with no reason", [lambda sheet: sheet.button(Rect(0, 0, 99, 30), "Go", None)]),
    ],
)
def test_each_kind_of_fault_is_found(fault, deeds):
    assert faults(*deeds) == [fault]


def test_a_cut_name_words_under_a_panel_and_a_refusal_with_its_reason_are_no_faults():
    assert not faults(
        writing("Cover Ground"),
        lambda sheet: sheet.panel(Rect(0, 0, 200, 40)),
        writing(NAME, width=90),
        lambda sheet: sheet.button(Rect(0, 90, 99, 30), "Go", None, tip=Tip("Go", "Not yet.")),
    )
