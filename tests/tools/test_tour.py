"""The tour finds no fault at the smallest size, and would notice each kind."""

import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from pygame import Rect

from game.render.surface_cache import clipped
from game.ui.widgets.context import Tip, UiContext
from tools.tour.text_checks import TextChecker

NAME = "Wilhelmina of the Windward Marches"


@pytest.mark.slow
def test_no_stop_has_a_fault_in_the_smallest_window(tmp_path):
    """In a process of its own, since its plain pictures would stay in the caches."""
    routes = "setup", "packs", "opening", "hunt", "gear", "cursor", "deep_winter"
    command = sys.executable, "-m", "tools.tour", tmp_path, "--plain"
    command += tuple(f"--only={route}" for route in routes)

    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)

    said = (run.stdout + run.stderr).decode(errors="replace")
    assert run.returncode == 0, said
    assert int(said.split()[0]) > 60


def faults(*callbacks):
    ui = UiContext(pygame.Surface((400, 200)), 1, (-1, -1))
    proof = TextChecker(ui.surface, [NAME])
    with proof.recording():
        for callback in callbacks:
            callback(ui)
    return [fault.partition(":")[0] for fault in proof.faults(ui)]


def writing(words, at=(10, 10), **style):
    return lambda ui: ui.write(words, at, **style)


def in_a_slot(ui):
    with clipped(ui.surface, Rect(0, 0, 40, 200)):
        ui.write("Cover Ground", (10, 10))


@pytest.mark.parametrize(
    ("fault", "callbacks"),
    [
        ("cut short", [writing("Cover Ground", width=40)]),
        ("cut short", [writing(f"{NAME} wins the hunt", width=90)]),
        ("cut short", [lambda ui: ui.paragraph("Cover the ground", Rect(0, 0, 60, 20))]),
        ("runs off the window", [writing("Cover Ground", (370, 10))]),
        ("runs out of its room", [in_a_slot]),
        ("overlaps", [writing("Cover Ground"), writing("Harvest", (40, 14))]),
        ("disabled with no reason", [lambda ui: ui.button(Rect(0, 0, 99, 30), "Go", None)]),
    ],
)
def test_each_kind_of_fault_is_found(fault, callbacks):
    assert faults(*callbacks) == [fault]


def test_a_cut_name_words_under_a_panel_and_a_refusal_with_its_reason_are_no_faults():
    assert not faults(
        writing("Cover Ground"),
        lambda ui: ui.panel(Rect(0, 0, 200, 40)),
        writing(NAME, width=90),
        lambda ui: ui.button(Rect(0, 90, 99, 30), "Go", None, tip=Tip("Go", "Not yet.")),
    )
