"""A worker lives as long as the process that started it wants, and no longer."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="POSIX signals")]

JOB = """
import os, time
def wait_for(path, report):
    report(os.getpid())
    while not os.path.exists(path):
        time.sleep(0.01)
    return "done"
"""
PARENT = """
import asyncio, signal
from bot.background.worker import in_worker
signal.signal(signal.SIGINT, lambda *_: None)
print(asyncio.run(in_worker("job:wait_for", "go", progress=print)))
"""


@pytest.fixture
def running(home):
    """A parent in a process group of its own, as a shell would start it, and its worker's id."""
    (home / "job.py").write_text(JOB)
    path = os.pathsep.join([str(home), *sys.path])
    with subprocess.Popen(
        [sys.executable, "-u", "-c", PARENT],
        env=os.environ | {"PYTHONPATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as parent:
        yield parent, int(parent.stdout.readline())
        (home / "go").touch()


def test_ctrl_c_and_a_stop_of_every_process_leave_the_job_running(running, home):
    parent, worker = running
    os.killpg(parent.pid, signal.SIGINT)
    os.kill(worker, signal.SIGTERM)
    (home / "go").touch()
    assert parent.communicate(timeout=20) == ("done\n", "")


def test_a_worker_ends_with_its_killed_parent(running):
    parent, _worker = running
    parent.kill()
    # The worker holds the same standard error, so that ends only when it does.
    assert parent.communicate(timeout=20) == ("", "")
