"""One atheris run. It needs its own process, since libFuzzer exits when it is done."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random

_UNINSTRUMENTED = "game.geometry", "game.model", "game.rules", "game.bots"
"""Counting their branches would slow each run, and guide it away from the readers."""
_TIMEOUT_SCALE = 2
"""Counting branches slows a reader down. `--again` holds it to the real limit."""
_LONGEST_INPUT = 1_000_000


def run(name: str, folder: Path, seconds: int) -> None:
    atheris = import_module("atheris")
    for package in _UNINSTRUMENTED:
        import_module(package)
    with atheris.instrument_imports(include=["game"]):
        from tools.fuzz import mutations, run_input, targets
    target = targets.TARGETS[name]
    donors = [path.read_bytes() for path in sorted((folder / "corpus").glob("seed-*"))]

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        random = Random(seed)
        if random.random() < 0.9:
            donor = random.choice(donors)
            # Most of the corpus is refused, and a file that is can reach nothing further in.
            for start in random.choice((data, random.choice(donors))), donor:
                with suppress(*mutations.PARSE_ERRORS):
                    return target.mutate(start, random.choice((start, donor)), random)[:most]
        return bytes(atheris.Mutate(data, min(most, len(data) + 100)))

    def test(data: bytes) -> None:
        result = run_input.attempt(target, data, folder / "files", _TIMEOUT_SCALE)
        tally.write(b"a" if result.accepted else b"r")
        if result.fault and not (path := folder / "findings" / result.fault).exists():
            path.write_bytes(data)
            print(f"{result.fault}\n{result.details}", file=sys.stderr)

    flags = {
        "max_total_time": seconds,
        "max_len": _LONGEST_INPUT,
        "len_control": 0,
        "mutate_depth": 2,
        "cross_over": 0,
        "timeout": 90,
        "report_slow_units": 90,
        "artifact_prefix": f"{folder / 'findings'}/",
    }
    arguments = [name, str(folder / "corpus"), *(f"-{k}={v}" for k, v in flags.items())]
    with (folder / "tally").open("ab", buffering=0) as tally:
        atheris.Setup(arguments, test, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    run(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
