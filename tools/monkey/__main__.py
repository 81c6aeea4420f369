"""Sends seeded input to every screen, and fails on an exception or a game that cannot go on.

It plays episodes with the seeds S, S + 1 and so on, each in a process and a temporary folder
of its own. So one episode's seed plays it again exactly: a warm cache would change its timing.

python -m tools.monkey --inputs 100000 --seed 0
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pkgutil import walk_packages

from tqdm import tqdm

import game.ui
from game.content.catalogue import shipped
from game.ui.play.prompts.base import Prompt
from game.ui.sandbox.tools import SandboxTool
from game.ui.screen import Screen
from tools.monkey import episode
from tools.monkey.app_driver import GAME_FEATURES, SCENE_FEATURES

_ABSTRACT = {"Dialog", "ScrollingDialog", "PathPrompt", "TargetingPrompt", "_TargetListPrompt"}
"""Base classes, which are never shown themselves."""


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.monkey",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--inputs", type=int, default=10 * episode.LENGTH)
    parser.add_argument("--seed", type=int, default=0, help="of the first episode")
    asked = parser.parse_args(arguments)
    targets, reports, left = _coverage_targets(), list[episode.EpisodeReport](), asked.inputs
    with (
        tqdm(total=left, unit="input", disable=None) as bar,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as pool,
    ):
        while left > 0:
            length = min(left, episode.LENGTH)
            report = pool.submit(episode.run, asked.seed + len(reports), length).result()
            reports.append(report)
            made = max(report.inputs.total(), 1)  # so that it ends even if nothing will open
            left -= made
            bar.update(made)
            if report.failure:
                again = f"{parser.prog} --inputs {length} --seed {report.seed}"
                bar.write(f"Failed after {report.inputs.total()} inputs: {again}\n{report.failure}")
                sys.stdout.flush()
    _summarise(reports, targets)
    return int(any(report.failure for report in reports))


def _coverage_targets() -> dict[str, list[str]]:
    """Lists the screens, prompts, tools and games to reach. A search overlooks none."""
    for module in walk_packages(game.ui.__path__, "game.ui."):
        import_module(module.name)
    return {
        "Screens": sorted(set(_subclass_names(Screen)) - _ABSTRACT),
        "Prompts": sorted(set(_subclass_names(Prompt)) - _ABSTRACT),
        "Games": [*(entry.scenario.name for entry in shipped().scenarios.values()), *GAME_FEATURES],
        "Tools": sorted(_subclass_names(SandboxTool)),
        "Scenes": list(SCENE_FEATURES),
    }


def _subclass_names(base: type[object]) -> Iterator[str]:
    for kind in base.__subclasses__():
        if kind.__module__.startswith("game."):
            yield kind.__name__
            yield from _subclass_names(kind)


def _summarise(reports: Sequence[episode.EpisodeReport], targets: dict[str, list[str]]) -> None:
    inputs = sum((report.inputs for report in reports), Counter[str]())
    frames = sum(report.frames for report in reports)
    print(f"{inputs.total()} inputs in {len(reports)} episodes and {frames} frames")
    print(", ".join(f"{n} {kind.replace('_', ' ')}" for kind, n in inputs.most_common()))
    episodes = Counter(name for report in reports for name in report.seen)
    for family, names in targets.items():
        reached = (f"{name} {episodes[name]}" for name in names if episodes[name])
        print(f"{family} reached, in so many episodes: {', '.join(reached) or 'none'}")
        missed = (name for name in names if not episodes[name])
        print(f"{family} never reached: {', '.join(missed) or 'none'}")
    failed = [str(report.seed) for report in reports if report.failure]
    print(f"Seeds that failed: {', '.join(failed) or 'none'}")


if __name__ == "__main__":
    sys.exit(main())
