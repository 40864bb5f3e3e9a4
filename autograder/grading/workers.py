"""The pool of worker processes that check students' work, and the cache of what they found.

Processes and not threads, since neither pytest nor ast.parse is safe across threads.
"""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from signal import SIGINT, SIGTERM, default_int_handler, signal
from typing import Any, TypeVar

from autograder.assignment import Assignment
from autograder.errors import GraderError
from autograder.grading.checked import Checked, not_checked
from autograder.records import from_json, to_json
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox, wanted_layers
from autograder.storage import code_digest, digest, write_atomically
from autograder.submissions.work import Work

Tag = TypeVar("Tag")


class Workers:
    """Up to `size` processes that check work for one assignment. Each starts when it is needed."""

    def __init__(self, assignment: Assignment, cache: Path, size: int) -> None:
        self._assignment = assignment
        self._cache = cache
        self._size = size
        self._settings_digest = _settings_digest(assignment)
        # Each worker is known by the grader's end of the pipe to it. Closing that end tells an
        # idle worker to clean up and exit.
        self._processes: dict[Connection, BaseProcess] = {}
        # For each busy worker, the tag of the work that it is checking.
        self._busy: dict[Connection, Any] = {}

    def check_all(
        self, works: Iterable[tuple[Tag, Work | Exception]]
    ) -> Generator[tuple[Tag, Checked], None, None]:
        """Yields what the checks find in each work, with the work's tag, in order of finishing.

        A worker holds one work at a time, so memory does not grow with the class.
        """
        for tag, work in works:
            if isinstance(work, Exception):
                yield tag, not_checked(work)
                continue
            cache_file = self._cache / "checked" / f"{digest(self._settings_digest, work)}.json"
            if cached := _read_cached(cache_file):
                yield tag, cached
                continue
            if len(self._busy) == self._size:
                yield self._wait_for_one()
            self._send(tag, work, cache_file)
        while self._busy:
            finished = self._wait_for_one()
            for pipe in self._idle():  # no work is left for these
                pipe.close()
            yield finished

    def close(self) -> None:
        """Ends the workers, busy or not, and waits until they have gone."""
        for pipe, process in self._processes.items():
            if pipe in self._busy:
                process.terminate()
            pipe.close()
        for process in self._processes.values():
            process.join()

    def interrupt(self) -> None:
        """Ends the workers from another thread. `check_all` gives their works an error."""
        for process in list(self._processes.values()):
            process.terminate()
            process.join()

    def _idle(self) -> list[Connection]:
        return [pipe for pipe in self._processes if pipe not in self._busy and not pipe.closed]

    def _send(self, tag: object, work: Work, cache_file: Path) -> None:
        idle = self._idle()
        pipe = idle[0] if idle else self._start_worker()
        self._busy[pipe] = tag
        with suppress(OSError):  # if the worker has died, `_wait_for_one` reports that
            pipe.send((work, cache_file))

    def _wait_for_one(self) -> tuple[Any, Checked]:
        """Waits for any busy worker, and returns the tag of its work with what it found."""
        pipe: Any = wait(list(self._busy))[0]
        try:
            checked = pipe.recv()
        except (EOFError, OSError):
            self._processes.pop(pipe).join()
            pipe.close()
            checked = not_checked(GraderError("The process that checked it ended unexpectedly."))
        return self._busy.pop(pipe), checked

    def _start_worker(self) -> Connection:
        """Forks where that is safe, since a fork already has the imports and the assignment.

        A process with threads, such as the marking page's server, must not fork: the copy could
        inherit a lock that nobody will release. Its worker is a new Python, sent the assignment.
        """
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        ends: tuple[Connection, Connection] = context.Pipe()
        grader_end, worker_end = ends
        inherited = []
        if can_fork:
            inherited = [grader_end, *self._processes]
            gc.freeze()  # or a collection, on either side, would copy every shared page
        arguments = worker_end, inherited, self._assignment, self._cache / "runs", wanted_layers()
        process = context.Process(target=_serve, args=arguments)
        with closing(worker_end):
            process.start()
        self._processes[grader_end] = process
        return grader_end


def _settings_digest(assignment: Assignment) -> str:
    """A digest of everything but the student's work that could change what the checks find."""
    own = [*assignment.checks[-1].parent.glob("*.py")] if assignment.rubric.checks else []
    own += assignment.own_files + assignment.secret_files
    return digest(
        (assignment.rubric, assignment.given, [path.read_bytes() for path in sorted(own)]),
        [dataset.digest for dataset in assignment.datasets.values()],
        (code_digest("."), sys.version, wanted_layers()),
    )


def _read_cached(cache_file: Path) -> Checked | None:
    try:
        return from_json(cache_file.read_bytes(), Checked)
    except (OSError, ValueError):
        return None


def _serve(
    pipe: Connection,
    inherited: list[Connection],
    assignment: Assignment,
    run_cache: Path,
    layers: list[str],
) -> None:
    """A worker's whole life: it checks each work that arrives, until the pipe is closed."""
    # While this process holds the grader's end of a pipe, that pipe can never be seen to close.
    for other in inherited:
        other.close()
    # Ctrl-C reaches the grader too, which passes it on once, as SIGTERM.
    signal(SIGINT, lambda *_: None)
    signal(SIGTERM, default_int_handler)
    threading.Thread(target=_stop_with_the_grader, daemon=True).start()
    with suppress(KeyboardInterrupt, EOFError, ConnectionError):
        try:
            sandbox = Sandbox(2, layers)
        except GraderError as error:  # nothing can run here, so every work gets this error
            while True:
                pipe.recv()
                pipe.send(not_checked(error))
        with closing(Runner(sandbox, assignment.rubric, run_cache)) as runner:
            while True:
                work, cache_file = pipe.recv()
                pipe.send(_check(assignment, runner, work, cache_file))


def _check(assignment: Assignment, runner: Runner, work: Work, cache_file: Path) -> Checked:
    """Checks one work, and caches what was found unless another try could find otherwise."""
    # The engine brings pytest. Imported here, it loads while the sandbox starts, and a regrade
    # from the cache never pays for it.
    from autograder.grading import engine

    try:
        checked, is_final = engine.check(assignment, runner, work)
        if is_final:
            write_atomically(cache_file, to_json(checked))
    except Exception as error:  # one submission never stops the rest
        return not_checked(error)
    return checked


def _stop_with_the_grader() -> None:
    """If the grader is killed, no student's code may go on running."""
    if grader := multiprocessing.parent_process():
        grader.join()
        os.kill(os.getpid(), SIGTERM)
