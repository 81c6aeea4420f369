import subprocess
import sys

STOPPED_IN_A_QUERY = """
import signal, sys
import pymunk
from game.host.process_pool import _exit_worker

def stop(frame, event, argument):
    if event == "call" and frame.f_code.co_name == "ext_cpSpaceSegmentQueryFunc":
        _exit_worker(signal.SIGTERM, frame)

space = pymunk.Space()
space.add(pymunk.Circle(space.static_body, 1))
sys.setprofile(stop)
space.segment_query((-2, 0), (2, 0), 0, pymunk.ShapeFilter())
print("played on")
"""


def test_a_worker_that_is_stopped_in_a_pymunk_callback_exits_in_silence():
    done = subprocess.run([sys.executable, "-c", STOPPED_IN_A_QUERY], capture_output=True)

    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
