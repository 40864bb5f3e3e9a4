"""A process that runs the grader's jobs, and outlives the grader to clear up after it.

On Linux the server never reads a job. It forks a watcher, which reads one job, forks the child,
replies and exits. So the server holds nothing from any run, and neither does the next child.
Elsewhere the server is its own watcher, and starts a new Python for each job.
"""

import json
import os
import subprocess
import sys
from collections.abc import Collection
from typing import Any, NoReturn

from autograder.errors import GraderError
from autograder.sandbox.job import Job, Layers
from autograder.sandbox.processes import Child
from autograder.sandbox.warm import WarmStart, cold_command
from autograder.sandbox.watch import watch

CAN_FORK = sys.platform == "linux"  # on macOS, the system's libraries do not survive a fork


def serve(wanted: Collection[str], warm: bool, modules: set[str], path: list[str]) -> None:
    """Serves until the grader stops. It returns only in a contained child that starts warm."""
    if not CAN_FORK:
        serve_without_fork()
    from autograder.sandbox.linux import Linux  # it cannot be imported on other systems

    linux = Linux(wanted)
    reply(vars(linux.layers))
    entry = read_entry()
    warm_start = WarmStart(entry, modules, path) if warm else None
    while watcher := os.fork():
        if os.waitpid(watcher, 0)[1]:
            os._exit(0)

    job = Job(**read_job())
    try:
        child = linux.fork(job, warm_start)
        if child is None:
            return
        if warm_start:
            warm_start.restore_modules()
        reply(vars(watch(job, child)))
    except (GraderError, OSError) as error:
        reply_with(error)
    os._exit(0)


def serve_without_fork() -> NoReturn:
    reply(vars(Layers()))
    read_entry()
    while True:
        job = Job(**read_job())
        try:
            with subprocess.Popen(
                cold_command(job),
                cwd=job.working_folder,
                env=job.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            ) as process:
                reply(vars(watch(job, Child.of(process))))
        except (GraderError, OSError) as error:
            reply_with(error)


def read_entry() -> str:
    # A byte at a time, so as not to read on into the first job.
    with open(0, "rb", buffering=0, closefd=False) as orders:
        return str(parse(orders.readline()))


def read_job() -> dict[str, Any]:
    line = b""
    while not line.endswith(b"\n") and (more := os.read(0, 1 << 16)):
        line += more
    return dict(parse(line))


def parse(line: bytes) -> Any:
    if line.count(b"\n") != 1 or line == b"\n":  # the grader has gone, or says stop
        os._exit(1)
    return json.loads(line)


def reply(message: dict[str, Any]) -> None:
    try:
        with open(1, "wb", closefd=False) as replies:
            replies.write(json.dumps(message).encode() + b"\n")
    except OSError:  # nobody is listening
        os._exit(1)


def reply_with(error: GraderError | OSError) -> None:
    is_ours = isinstance(error, GraderError)
    reply({"error": str(error) if is_ours else f"Student code could not be started: {error}"})
