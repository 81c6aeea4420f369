"""Takes the benchmark's readings, and prints them in columns."""

import os
import platform
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter


def timed(jobs: Iterable[Callable[[], object]]) -> list[float]:
    times = []
    for job in jobs:
        began = perf_counter()
        job()
        times.append(perf_counter() - began)
    return times


def show(what: str, reading: str) -> None:
    print(f"{what:<52}{reading}", flush=True)


def report(what: str, seconds: Sequence[float], note: str = "") -> None:
    middle, worst = median(seconds) * 1000, quantiles(seconds, n=100)[-1] * 1000
    show(what, f"{middle:9.3f} ms median {worst:9.3f} ms at the 99th percentile{note}")


def peak_memory() -> str:
    """The most that this process has held."""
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
