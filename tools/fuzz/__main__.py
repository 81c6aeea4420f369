"""Fuzzes one reader, tries its findings again, or times the refusal of oversized files."""

import os
import re
import subprocess
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp
from time import monotonic

from tools.fuzz.oversized import time_refusals
from tools.fuzz.run_input import attempt
from tools.fuzz.targets import TARGETS, copy_support_files

_BRANCHES = re.compile(rb"cov: (\d+)")
_SHORTEST_RUN = 5


def main() -> int:
    parser = ArgumentParser("python -m tools.fuzz", description=__doc__)
    parser.add_argument("reader", choices=[*TARGETS, "oversized"])
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--folder", type=Path, help="for the corpus and the findings")
    parser.add_argument("--again", action="store_true", help="only try the findings in --folder")
    parser.add_argument("--only", default="", help="the oversized files with this in their names")
    arguments = parser.parse_args()
    if arguments.seconds < _SHORTEST_RUN:
        parser.error(f"--seconds must be {_SHORTEST_RUN} or more")
    folder = (arguments.folder or Path(mkdtemp(prefix="huntfield-fuzz-"))).resolve()
    os.environ["HUNTFIELD_HOME"] = str(folder / "home")
    if arguments.reader == "oversized":
        return int(time_refusals(arguments.only) > 0)
    for part in "corpus", "findings":
        (folder / part).mkdir(parents=True, exist_ok=True)
    copy_support_files(folder / "files")
    if not arguments.again:
        if find_spec("atheris") is None:
            parser.error("this needs atheris: pip install -e .[fuzz]")
        _fuzz(arguments.reader, folder, arguments.seconds)
    return _rerun_findings(arguments.reader, folder)


def _fuzz(name: str, folder: Path, seconds: int) -> None:
    """Runs atheris for so many seconds, restarting it after a crash in native code."""
    for number, seed in enumerate(TARGETS[name].seeds()):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    print(f"Fuzzing the {name} reader in {folder}", flush=True)
    command = [sys.executable, "-m", "tools.fuzz.atheris_process", name, str(folder)]
    end = monotonic() + seconds
    with (folder / "log").open("ab") as log:
        while (left := round(end - monotonic())) >= _SHORTEST_RUN:
            subprocess.run([*command, str(left)], stdout=log, stderr=log, check=False)
    tally = (folder / "tally").read_bytes()
    branches = max(map(int, _BRANCHES.findall((folder / "log").read_bytes())), default=0)
    print(f"{os.times().children_user:.0f} s of the processor's time")
    print(f"{len(tally):,} runs, {tally.count(b'a'):,} accepted, {branches:,} branches reached")


def _rerun_findings(name: str, folder: Path) -> int:
    findings, faults = sorted((folder / "findings").iterdir()), 0
    for path in findings:
        result = attempt(TARGETS[name], path.read_bytes(), folder / "files")
        if result.fault:
            faults += 1
            print(path, *result.details.splitlines()[-7:], sep="\n", flush=True)
    print(f"{len(findings)} findings, of which {faults} still fail")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
