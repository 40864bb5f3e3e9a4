"""`autograder grade`: a class, or one submission, from the download to the gradebook."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from autograder import resources
from autograder.assignment import Assignment
from autograder.commands.terminal import Progress, tell
from autograder.errors import GraderError
from autograder.gradebook.canvas import Gradebook
from autograder.gradebook.changes import LastRun, changes
from autograder.gradebook.copies import write_files
from autograder.gradebook.grades import Grade
from autograder.gradebook.identity import Student
from autograder.gradebook.intake import Intake, open_out
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store
from autograder.gradebook.stored import Fix, Settings, read_remakable, write_stored
from autograder.grading.checked import Checked
from autograder.grading.workers import Workers, check_all
from autograder.prepare import prepare
from autograder.storage import digest, write_atomically
from autograder.submissions import links
from autograder.submissions.roster import read_roster
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work, read_work

EXAMPLE_FOLDER = "example-data"


@dataclass(frozen=True)
class ToCheck:
    """One thing to check: a student's work, or their adopted fix."""

    upload: Upload
    work: Work | None
    # Whether the work came from the output folder, and not from what is being graded.
    is_kept: bool = False
    fix: Fix | None = None
    is_fix: bool = False


def run(
    path: Path,
    out: Path,
    rubric: Path | None,
    data: Path | None,
    jobs: int,
    gradebook: Path | None,
    add: bool = False,
    repos: Path | None = None,
) -> None:
    """Grades what is at `path` as the whole class or, with `add`, into the class in `out`."""
    store = Store(out)
    if add:
        rubric, data = rubric or store.settings.rubric_path, data or store.settings.data
    rubric = rubric or resources.RUBRIC
    with closing(Workers(jobs)) as workers:
        assignment = prepare(rubric, data)
        kept_repos = store.records / "repos.csv"
        repos = repos or (kept_repos if kept_repos.exists() else None)
        uploads, notices = read_roster(
            path, assignment.rubric.files.program, out, repos, assignment.rubric.title
        )
        canvas = Gradebook(gradebook, assignment.rubric) if gradebook else None
        open_out(out)
        if repos:
            write_atomically(kept_repos, repos.read_bytes())
        try:
            with FileLock(store.records / "run.lock", timeout=0):
                settings = settings_of(assignment, rubric, data, out, notices)
                intake, publisher = Intake(store, assignment, settings, add), Publisher(store)
                graded = grade_all(assignment, intake, publisher, uploads, workers)
                if gradebook:
                    publisher.keep_gradebook(gradebook)
                store.notices += intake.notices
                notices = publisher.class_files(canvas)
                grades = publisher.grades()
                tell(grades, notices, since_last_run(store, grades), out)
        except Timeout:
            raise GraderError(f"Another run is grading into {out}. Wait for it to end.") from None
    if all(grade.status == "error" for grade in graded):
        raise GraderError("Nobody could be graded. The reasons are above.")


def settings_of(
    assignment: Assignment, rubric: Path, data: Path | None, out: Path, notices: list[str]
) -> Settings:
    """Also writes out the small set on which staff can run a program by hand."""
    arguments = assignment.example_arguments
    shutil.rmtree(out / EXAMPLE_FOLDER, ignore_errors=True)
    for argument in arguments[:1]:
        write_files(out / EXAMPLE_FOLDER, argument.dataset.contents)
    return Settings(
        rubric.resolve(),
        data and data.resolve(),
        assignment.templates and assignment.templates.resolve(),
        digest(assignment.rubric),
        [f"{argument.dataset.root or EXAMPLE_FOLDER}/{argument}" for argument in arguments],
        assignment.credit,
        notices,
    )


def grade_all(
    assignment: Assignment,
    intake: Intake,
    publisher: Publisher,
    uploads: list[Upload],
    workers: Workers,
) -> list[Grade]:
    """Stores each student's results, and writes their feedback, as soon as they are known."""
    store, rubric_digest = intake.store, intake.settings.rubric_digest
    uploads, others = intake.begin(uploads)
    others = intake.to_grade_again(others)

    def works() -> Iterator[tuple[ToCheck, Work | Exception]]:
        yield from tasks(assignment, intake, uploads, others)
        publisher.get_ready()

    grades = []
    with (
        closing(
            Progress(assignment, [u.student for u in uploads] + [s.label for s in others])
        ) as table,
        closing(check_all(assignment, works(), workers, store.out / ".cache")) as results,
    ):
        done: dict[str, list[tuple[ToCheck, Checked]]] = defaultdict(list)
        for task, checked in results:
            key = task.upload.key
            done[key].append((task, checked))
            if task.fix and len(done[key]) == 1:
                continue  # their work and their fix are stored together
            with store.locked():
                for task, checked in done.pop(key):
                    if task.fix and task.is_fix:
                        store.put_checked_fix(key, task.fix, checked, rubric_digest)
                    else:
                        intake.put(task.upload, task.work, checked, task.is_kept)
                grade, result = publisher.student(key), store.result(key)
            grades.append(grade)
            table.add(result)
    return grades


def tasks(
    assignment: Assignment, intake: Intake, uploads: Sequence[Upload], others: Sequence[Student]
) -> Iterator[tuple[ToCheck, Work | Exception]]:
    """Each work is read when its turn comes, so that memory stays flat."""
    store, rubric = intake.store, assignment.rubric
    fetch = partial(links.fetch, hosts=rubric.link_hosts, cache=store.out / ".cache" / "links")

    def with_fix(
        upload: Upload, work: Work | Exception, is_kept: bool
    ) -> Iterator[tuple[ToCheck, Work | Exception]]:
        own = None if isinstance(work, Exception) else work
        fix = store.adopted_fix(upload.key) if own else None
        task = ToCheck(upload, own, is_kept, fix)
        yield task, work
        if own and fix:
            yield replace(task, is_fix=True), fix.applied_to(own)

    for upload in uploads:
        work: Work | Exception
        try:
            work = read_work(upload, rubric.files, assignment.given, fetch)
        except Exception as error:  # one submission never stops the rest
            work = error
        if intake.keeps_added_work(upload.key, work):
            yield from with_fix(*intake.kept(upload.key), True)
        else:
            yield from with_fix(upload, work, False)
    for student in others:
        yield from with_fix(*intake.kept(student.key), True)


def since_last_run(store: Store, grades: list[Grade]) -> list[str] | None:
    """Whose total changed. None on a first run."""
    standings = {store.student(grade.key).record: grade.standing for grade in grades}
    now = LastRun(str(store.settings.rubric_path), standings)
    before = read_remakable(store.records / "last-run.json", LastRun)
    write_stored(store.records / "last-run.json", now)
    return changes(before, now) if before else None
