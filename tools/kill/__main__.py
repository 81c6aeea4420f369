"""Kills a process again and again as it plays and saves, and checks what Continue then opens.

python -m tools.kill --times 200 [--campaign]
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.kill import campaign, single_game


def main() -> int:
    parser = ArgumentParser("python -m tools.kill", description=__doc__)
    parser.add_argument("--times", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--campaign", action="store_true", help="kill as a hunt is handed back")
    arguments = parser.parse_args()
    verdicts = campaign.verdicts if arguments.campaign else single_game.verdicts
    with TemporaryDirectory() as folder:
        tally = Counter(verdicts(arguments.times, arguments.seed, Path(folder)))
        temp_files = len(list(Path(folder).rglob("*.tmp")))
    print(f"{arguments.times} kills, {temp_files} of them in the middle of writing a file")
    for verdict, times in sorted(tally.items()):
        print(f"{times:5}  {verdict}")
    return any(verdict.startswith("LOST") for verdict in tally)


if __name__ == "__main__":
    sys.exit(main())
