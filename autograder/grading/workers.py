"""Checks a class in worker processes, and remembers what was found.

Processes and not threads, since neither pytest nor ast.parse is safe across threads.
"""

import gc
import multiprocessing
import os
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from signal import SIGINT, SIGTERM, default_int_handler, signal
from threading import Thread
from typing import Any, TypeVar

from autograder.assignment import Assignment
from autograder.errors import GraderError
from autograder.grading.checked import Checked, not_checked
from autograder.records import from_json, learn, to_json
from autograder.runner.records import Report, Run
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox, wanted_layers
from autograder.storage import code_digest, digest, write_atomically
from autograder.subject import subject
from autograder.submissions.work import Work

T = TypeVar("T")


@dataclass(frozen=True)
class Early:
    """The tag of a work that `check_all` has not asked for yet, and may never ask for."""

    path: Path


def start_early(
    assignment: Assignment, work: Work | Exception, workers: "Workers", cache: Path
) -> None:
    """Has a worker begin on what `check_all` will probably be given first."""
    if isinstance(work, Work):
        path = cached_at(cache, settings_digest(assignment), work)
        if not path.exists():
            workers.give(Early(path), work, path, (assignment, cache / "runs"))


def check_all(
    assignment: Assignment,
    works: Iterable[tuple[T, Work | Exception]],
    workers: "Workers",
    cache: Path,
) -> Generator[tuple[T, Checked], None, None]:
    """What the checks find in each work, as they finish, beside whatever came with it.

    Each worker has one at a time, so memory stays flat.
    """
    settings = settings_digest(assignment)
    for tag, work in works:
        if isinstance(work, Exception):
            yield tag, not_checked(work)
            continue
        path = cached_at(cache, settings, work)
        if workers.retag(Early(path), tag):
            continue
        try:
            known = from_json(path.read_bytes(), Checked)
        except (OSError, ValueError):
            yield from workers.finish_all_but(workers.most - 1)
            workers.give(tag, work, path, (assignment, cache / "runs"))
        else:
            yield tag, known
    workers.dismiss_idle()
    for done in workers.finish_all_but(0):
        workers.dismiss_idle()
        yield done


def cached_at(cache: Path, settings: str, work: Work) -> Path:
    return cache / "checked" / f"{digest(settings, work)}.json"


def settings_digest(assignment: Assignment) -> str:
    """Of everything but the student's work that could change what the checks find."""
    own = assignment.checks[-1].parent.glob("*.py") if assignment.rubric.checks else ()
    return digest(
        (assignment.rubric, assignment.given, [path.read_bytes() for path in sorted(own)]),
        [dataset.digest for dataset in assignment.datasets.values()],
        (code_digest("."), sys.version, wanted_layers()),
    )


class Workers:
    """Up to `most` processes, for one assignment. They start when they are needed."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.layers = wanted_layers()
        self.processes: dict[Connection, BaseProcess] = {}
        self.busy: dict[Connection, Any] = {}
        self.has_assignment: set[Connection] = set()
        if most > 1:  # on a spare core, the first gets ready while the grader reads the rubric
            self.add()

    def give(self, tag: object, work: Work, path: Path, setup: tuple[Assignment, Path]) -> None:
        pipe = next((pipe for pipe in self.processes if pipe not in self.busy), None) or self.add()
        self.busy[pipe] = tag
        with suppress(OSError):  # if it has gone, the missing reply says so
            if pipe not in self.has_assignment:
                self.has_assignment.add(pipe)
                pipe.send(setup)
            pipe.send((work, path))

    def add(self) -> Connection:
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self.processes] if sys.platform == "linux" else []
        process = context.Process(target=serve, args=(theirs, inherited, self.layers))
        gc.freeze()  # on either side, a collection would copy every shared page that it looks at
        process.start()
        theirs.close()
        self.processes[ours] = process
        return ours  # type: ignore[no-any-return]

    def retag(self, old: Early, new: object) -> bool:
        """Gives whether a worker had the old tag."""
        pipes = [pipe for pipe, tag in self.busy.items() if tag == old]
        self.busy |= dict.fromkeys(pipes, new)
        return bool(pipes)

    def finish_all_but(self, count: int) -> Iterator[tuple[Any, Checked]]:
        """Waits until no more than these are busy, and gives what the others found."""
        while len(self.busy) > count:
            pipe: Any = wait(list(self.busy))[0]
            try:
                checked = pipe.recv()
            except (EOFError, OSError):
                self.processes.pop(pipe).join()
                error = GraderError("The process that checked it ended unexpectedly.")
                checked = not_checked(error)
            if not isinstance(tag := self.busy.pop(pipe), Early):
                yield tag, checked

    def dismiss_idle(self) -> None:
        """They clear up while the grader goes on."""
        for pipe in self.processes.keys() - self.busy.keys():
            pipe.close()

    def close(self) -> None:
        """Ends them, and waits until they have gone."""
        for pipe, process in self.processes.items():
            if pipe in self.busy:
                process.terminate()
            pipe.close()
        for process in self.processes.values():
            process.join()


def serve(pipe: Connection, inherited: list[Connection], layers: list[str]) -> None:
    # Left open here, they would keep a worker from noticing that the grader has gone.
    for other in inherited:
        other.close()
    stop_only_when_told()
    Thread(target=stop_with_the_grader, daemon=True).start()
    with suppress(KeyboardInterrupt, EOFError, ConnectionError), ExitStack() as cleanup:
        try:
            sandbox = cleanup.enter_context(closing(Sandbox(2, layers)))
        except GraderError as error:
            pipe.recv()
            while pipe.recv():
                pipe.send(not_checked(error))
        from autograder.grading import engine

        learn(Report, Run, Checked, subject().rubric.DETAILS)
        assignment, cache = pipe.recv()
        runner = cleanup.enter_context(closing(Runner(sandbox, assignment.rubric, cache)))
        while True:
            work, path = pipe.recv()
            try:
                checked, final = engine.check(assignment, runner, work)
                if final:
                    write_atomically(path, to_json(checked))
            except Exception as error:  # one submission never stops the rest
                checked = not_checked(error)
            pipe.send(checked)


def stop_only_when_told() -> None:
    """Ctrl-C reaches this process's parent too, which passes it on once."""
    signal(SIGINT, lambda *_: None)
    signal(SIGTERM, default_int_handler)


def stop_with_the_grader() -> None:
    """If the grader is killed, no student's code may go on running."""
    if grader := multiprocessing.parent_process():
        grader.join()
        os.kill(os.getpid(), SIGTERM)
