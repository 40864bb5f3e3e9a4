"""A process that runs jobs one after another, and outlives the grader to clear up after it.

Being small and single-threaded between jobs, it can safely confine a child before it starts.
"""

import os
import signal
import sys
from collections.abc import Callable

import msgspec

from autograder.sandbox.job import Job, Layers
from autograder.sandbox.watch import run_job


def main(*wanted: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    grader = os.getppid()
    layers = Layers()
    if sys.platform == "linux" and wanted:
        from autograder.sandbox import linux

        layers = linux.set_up(wanted)
    reply(layers)
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        confine: Callable[[], None] | None = None
        if sys.platform == "linux" and wanted:
            confine = linux.prepare(job, layers, grader)
        reply(run_job(job, confine, grader))


def reply(message: msgspec.Struct) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
