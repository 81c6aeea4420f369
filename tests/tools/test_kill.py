import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("flags", [[], ["--campaign"]])
def test_continue_opens_at_most_one_decision_back_after_every_kill(flags):
    command = [sys.executable, "-m", "tools.kill", "--times", "6", *flags]
    checkout = Path(__file__).parents[2]

    done = subprocess.run(command, cwd=checkout, capture_output=True, text=True, timeout=240)

    assert done.returncode == 0, done.stdout + done.stderr
    verdicts = [line.split(maxsplit=1) for line in done.stdout.splitlines()[1:]]
    assert sum(int(times) for times, words in verdicts if words.startswith("Continue")) == 6
