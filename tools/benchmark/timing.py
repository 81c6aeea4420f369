"""Times jobs, and prints the results in columns."""

import os
import platform
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time
from typing import NamedTuple

TimedJob = Callable[[], object]
ClockFunction = Callable[[], float]

_CHUNK = 20
"""How many jobs one side does before the next has its turn."""


class RatioTarget(NamedTuple):
    """A limit on how our time compares with a peer's."""

    limit: float
    is_speed: bool
    """Whether the ratio is their time over ours, so that more is better."""

    def judge(self, ours: float, theirs: float) -> str:
        if self.is_speed:
            ratio = theirs / ours
            met, words = ratio >= self.limit, "as fast; the aim is at least"
        else:
            ratio = ours / theirs
            met, words = ratio <= self.limit, "as long; the aim is at most"
        figure = f"{ratio:.2f}" if ratio < 10 else f"{ratio:,.0f}"
        return f"{figure}x {words} {self.limit:g}x: {'met' if met else 'MISSED'}"


def timed(jobs: Iterable[TimedJob], clock: ClockFunction = perf_counter) -> list[float]:
    times = []
    for job in jobs:
        began = clock()
        job()
        times.append(clock() - began)
    return times


def interleaved(
    *sides: Sequence[TimedJob], clock: ClockFunction = process_time
) -> list[list[float]]:
    """Times each side's jobs, a few at a time in turn, after one warm-up run."""
    times: list[list[float]] = [[] for _ in sides]
    for jobs in sides:
        timed(jobs)
    for at in range(0, len(sides[0]), _CHUNK):
        for side_times, jobs in zip(times, sides, strict=True):
            side_times += timed(jobs[at : at + _CHUNK], clock)
    return times


def compare(what: str, ours: float, peer: str, theirs: float, aim: RatioTarget) -> None:
    show(what, f"{ours * 1000:9.4f} ms")
    show(f"    beside {peer}", f"{theirs * 1000:9.4f} ms  {aim.judge(ours, theirs)}")


def check_limit(what: str, seconds: float, most: float) -> None:
    verdict = "met" if seconds <= most else "MISSED"
    show(what, f"{seconds * 1000:9.3f} ms  the aim is at most {most * 1000:g} ms: {verdict}")


def show(what: str, reading: str) -> None:
    print(f"{what:<52}{reading}", flush=True)


def report(what: str, seconds: Sequence[float], note: str = "") -> None:
    middle, worst = median(seconds) * 1000, quantiles(seconds, n=100)[-1] * 1000
    show(what, f"{middle:9.3f} ms median {worst:9.3f} ms at the 99th percentile{note}")


def peak_memory() -> str:
    """Formats this process's peak memory use."""
    if sys.platform == "win32":
        return "memory not measured"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):9.0f} MB"


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor())
    python = f"Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, {python}"
