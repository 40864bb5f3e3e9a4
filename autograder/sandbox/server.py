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
    """Runs jobs until the grader stops. This returns only in a child that starts warm."""
    if not CAN_FORK:
        _serve_without_fork()
    from autograder.sandbox.linux import Linux  # it cannot be imported on other systems

    linux = Linux(wanted)
    _reply(vars(linux.layers))
    entry = _read_entry()
    warm_start = WarmStart(entry, modules, path) if warm else None
    while watcher := os.fork():
        if os.waitpid(watcher, 0)[1]:
            os._exit(0)

    job = Job(**_read_job())
    try:
        child = linux.fork(job, warm_start)
        if child is None:
            return
        if warm_start:
            warm_start.restore_modules()
        _reply(vars(watch(job, child)))
    except (GraderError, OSError) as error:
        _reply_with_error(error)
    os._exit(0)


def _serve_without_fork() -> NoReturn:
    """Runs each job in a new Python, on systems other than Linux."""
    _reply(vars(Layers()))
    _read_entry()
    while True:
        job = Job(**_read_job())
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
                _reply(vars(watch(job, Child.of(process))))
        except (GraderError, OSError) as error:
            _reply_with_error(error)


def _read_entry() -> str:
    """Reads the grader's first message, which names the folder of the child's code."""
    # A byte at a time, so as not to read on into the first job.
    with open(0, "rb", buffering=0, closefd=False) as orders:
        return str(_parse(orders.readline()))


def _read_job() -> dict[str, Any]:
    line = b""
    while not line.endswith(b"\n") and (more := os.read(0, 1 << 16)):
        line += more
    return dict(_parse(line))


def _parse(line: bytes) -> Any:
    """The message on a line from the grader. The server exits if the line says stop."""
    if line.count(b"\n") != 1 or line == b"\n":  # the grader has gone, or says stop
        os._exit(1)
    return json.loads(line)


def _reply(message: dict[str, Any]) -> None:
    try:
        with open(1, "wb", closefd=False) as replies:
            replies.write(json.dumps(message).encode() + b"\n")
    except OSError:  # nobody is listening
        os._exit(1)


def _reply_with_error(error: GraderError | OSError) -> None:
    is_ours = isinstance(error, GraderError)
    _reply({"error": str(error) if is_ours else f"Student code could not be started: {error}"})
