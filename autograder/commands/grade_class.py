"""Takes a class's uploads through the checks and into the gradebook."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.assignment import Assignment
from autograder.commands.terminal import Progress, tell
from autograder.errors import GraderError, UnreadableSubmission
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.canvas import Gradebook
from autograder.gradebook.changes import LastRun, changes
from autograder.gradebook.copies import write_files
from autograder.gradebook.folder import CACHE
from autograder.gradebook.grades import Grade
from autograder.gradebook.identity import Student
from autograder.gradebook.intake import Intake
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store
from autograder.gradebook.stored import Fix, Settings, read_remakable, write_stored
from autograder.grading.checked import Checked
from autograder.grading.workers import Workers
from autograder.storage import digest
from autograder.submissions.reader import Reader
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work

EXAMPLE_FOLDER = "example-data"


@dataclass(frozen=True)
class ToCheck:
    """One thing to check: a student's work, an earlier attempt, or a TA's fix."""

    upload: Upload
    work: Work | None
    # Whether the work came from the output folder, and not from what is being graded.
    is_kept: bool
    # How many things there are to check for this student.
    count: int
    fix: Fix | None = None
    earlier: Attempt | None = None


def grade_class(
    assignment: Assignment,
    settings: Settings,
    uploads: list[Upload],
    jobs: int,
    out: Path,
    add: bool,
    canvas: Gradebook | None,
) -> None:
    """Grades the uploads into the folder `out`, which must exist, and reports to the TA."""
    store = Store(out)
    try:
        with (
            FileLock(store.records / "run.lock", timeout=0),
            closing(Workers(assignment, out / CACHE, jobs)) as workers,
        ):
            intake, publisher = Intake(store, assignment, settings, add), Publisher(store)
            graded = _grade_all(assignment, intake, publisher, uploads, workers)
            _write_example_set(assignment, out)
            if canvas:
                publisher.keep_gradebook(canvas.path)
            store.notices += intake.notices
            notices = publisher.class_files(canvas)
            grades = publisher.grades()
            tell(grades, notices, _changes_since_last_run(store, grades), out)
    except Timeout:
        raise GraderError(f"Another run is grading into {out}. Wait for it to end.") from None
    if all(grade.status == "error" for grade in graded):
        raise GraderError("Nobody could be graded. The reasons are above.")


def _write_example_set(assignment: Assignment, out: Path) -> None:
    """Writes the small set on which staff can run a program by hand."""
    shutil.rmtree(out / EXAMPLE_FOLDER, ignore_errors=True)
    for argument in assignment.example_arguments[:1]:
        write_files(out / EXAMPLE_FOLDER, argument.dataset.contents)


def settings_of(
    assignment: Assignment, rubric: Path, data: Path | None, notices: list[str]
) -> Settings:
    """What the output folder remembers of this run."""
    arguments = assignment.example_arguments
    return Settings(
        rubric.resolve(),
        data and data.resolve(),
        assignment.templates and assignment.templates.resolve(),
        digest(assignment.rubric),
        [f"{argument.dataset.root or EXAMPLE_FOLDER}/{argument}" for argument in arguments],
        assignment.credit,
        notices,
    )


def _grade_all(
    assignment: Assignment,
    intake: Intake,
    publisher: Publisher,
    uploads: list[Upload],
    workers: Workers,
) -> list[Grade]:
    """Stores each student's result, and writes the feedback, as soon as the result is known."""
    store, rubric_digest = intake.store, intake.settings.rubric_digest
    uploads, others = intake.begin(uploads)
    others = intake.to_grade_again(others)
    reader = Reader(assignment.rubric, assignment.given, store.out / CACHE / "links")
    labels = [upload.student for upload in uploads] + [student.label for student in others]
    grades = []
    with closing(Progress(assignment, labels)) as table:
        done: dict[str, list[tuple[ToCheck, Checked]]] = defaultdict(list)
        for task, checked in workers.check_all(_works_to_check(reader, intake, uploads, others)):
            key = task.upload.key
            done[key].append((task, checked))
            if len(done[key]) < task.count:
                continue  # all of a student's results are stored together
            with store.locked():
                for task, checked in done.pop(key):
                    if task.fix:
                        store.put_checked_fix(key, task.fix, checked, rubric_digest)
                    elif task.earlier:
                        intake.put_earlier(task.earlier, checked)
                    else:
                        intake.put(task.upload, task.work, checked, task.is_kept)
                grade, result = publisher.student(key), store.result(key)
            grades.append(grade)
            table.add(result)
    return grades


def _works_to_check(
    reader: Reader, intake: Intake, uploads: Sequence[Upload], others: Sequence[Student]
) -> Iterator[tuple[ToCheck, Work | Exception]]:
    """Yields each work to check. A work is read only in its turn, so that memory stays flat."""
    store = intake.store

    def for_student(
        upload: Upload, work: Work | Exception, is_kept: bool
    ) -> Iterator[tuple[ToCheck, Work | Exception]]:
        own = None if isinstance(work, Exception) else work
        fix = store.adopted_fix(upload.key) if own else None
        earlier = intake.earlier_attempts(upload, own)
        task = ToCheck(upload, own, is_kept, 1 + bool(fix) + len(earlier))
        yield task, work
        if own and fix:
            fixed = fix.applied_to(intake.work_that_was_fixed(upload.key, own, earlier))
            yield replace(task, fix=fix), fixed
        for attempt in earlier:
            lost = UnreadableSubmission("The copy of this attempt is damaged.")
            yield replace(task, earlier=attempt), attempt.work() or lost

    for upload in uploads:
        work = reader.read(upload)
        if intake.keeps_added_work(upload.key, work):
            yield from for_student(*intake.kept(upload.key), True)
        else:
            yield from for_student(upload, work, False)
    for student in others:
        yield from for_student(*intake.kept(student.key), True)


def _changes_since_last_run(store: Store, grades: list[Grade]) -> list[str] | None:
    """A line for each total that changed since the last run. None if this is the first run."""
    standings = {store.student(grade.key).record: grade.standing for grade in grades}
    now = LastRun(str(store.settings.rubric_path), standings)
    before = read_remakable(store.records / "last-run.json", LastRun)
    write_stored(store.records / "last-run.json", now)
    return changes(before, now) if before else None
