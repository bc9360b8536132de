"""Runs a function in a process of its own, so that it can be stopped and its memory comes back.

The two ends talk in pickles, over pipes that only they hold.
"""

import asyncio
import importlib
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

from bot.background.threads import off_loop
from bot.errors import FatalError, InputError
from bot.logs import set_up_logging


class WorkerError(Exception):
    """The worker crashed, or ran out of memory."""


async def in_worker(
    target: str, *arguments: object, progress: Callable[[Any], None] | None = None
) -> Any:
    """Call `module:function`. With `progress`, it gets a last argument that reports to it."""
    # Not asyncio's subprocesses: on Windows, the event loop that PostgreSQL needs has none.
    process = subprocess.Popen(  # noqa: ASYNC220, S603 - our own module, started in a millisecond
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        # Out of Ctrl-C's reach. A session of its own would also undo its niceness on Linux.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    loop = asyncio.get_running_loop()

    def report(value: object) -> None:
        if progress:
            loop.call_soon_threadsafe(progress, value)

    try:
        return await off_loop(_converse, process, (target, arguments, bool(progress)), report)
    finally:
        process.kill()
        await asyncio.shield(off_loop(process.wait))


def _converse(
    process: "subprocess.Popen[bytes]", job: object, report: Callable[[Any], None]
) -> Any:
    """Hand a worker its job, and read what it sends until it has a result."""
    assert process.stdin  # noqa: S101 - for the type checker
    assert process.stdout  # noqa: S101
    try:
        with process.stdin, process.stdout:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            while True:
                kind, value = pickle.load(process.stdout)  # noqa: S301
                if kind == "error":
                    raise value
                if kind == "result":
                    return value
                report(value)
    except (EOFError, OSError, pickle.UnpicklingError):
        raise WorkerError from None


def _end_with_parent(pipe: int) -> None:
    """The parent writes nothing after the job, and its end closes however it dies."""
    os.read(pipe, 1)
    os._exit(1)


def _main() -> None:
    # A service manager may signal every process. When a job ends is for the bot to say.
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)
    source = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # No library may wait on the parent's pipe.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the pickles.
    if hasattr(os, "nice"):
        os.nice(10)  # Replies come first.
    set_up_logging([])

    def send(kind: str, value: object) -> None:
        output.write(pickle.dumps((kind, value)))
        output.flush()

    try:
        target, arguments, reports = pickle.load(source)  # noqa: S301
        threading.Thread(target=_end_with_parent, args=[source.fileno()], daemon=True).start()
        module, function = target.split(":")
        report = [lambda value: send("progress", value)] * reports
        send("result", getattr(importlib.import_module(module), function)(*arguments, *report))
    except InputError as error:
        send("error", error)
    except FatalError as error:
        logging.getLogger("bot.background.worker").error("%s", error)
    except (BrokenPipeError, EOFError, pickle.UnpicklingError):
        pass  # The bot has gone.
    except BaseException:
        logging.getLogger("bot.background.worker").exception("A worker failed")
    os._exit(0)  # Closing the pipe could wait for the thread that reads it.


if __name__ == "__main__":
    _main()
