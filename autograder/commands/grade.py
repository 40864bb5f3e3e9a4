"""`autograder grade`: a class, or one submission, from the download to the gradebook."""

import json
import tempfile
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from autograder.assignment import Assignment
from autograder.commands.terminal import Table, tell
from autograder.errors import GraderError
from autograder.feedback.render import Renderer
from autograder.feedback.report import Report
from autograder.feedback.result import Result
from autograder.feedback.results_json import results_json
from autograder.gradebook.canvas import IMPORT_FILE, Gradebook
from autograder.gradebook.grades import Grade, grade_of, write_grades
from autograder.gradebook.lateness import mark_lateness
from autograder.gradebook.manual import ManualGrades
from autograder.gradebook.marked import MarkedWork
from autograder.grading import engine
from autograder.prepare import prepare
from autograder.runner.stage import Stage
from autograder.sandbox.sandbox import Sandbox, wanted_layers
from autograder.sheets import fold
from autograder.storage import write_atomically
from autograder.submissions import links
from autograder.submissions.roster import read_roster
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work
from autograder.text import one_line

OUT_VERSION = 1


def run(
    path: Path, out: Path, rubric: Path, data: Path | None, jobs: int, gradebook: Path | None
) -> None:
    assignment = prepare(rubric, data)
    submissions, notices = read_roster(path, assignment.rubric.files.program, out)
    canvas = Gradebook(gradebook, assignment.rubric) if gradebook else None
    open_out(out)
    manual = ManualGrades(out / "manual.csv", assignment.rubric, submissions)
    manual.add_missing_rows()
    marked = MarkedWork(out / "marked.json")
    renderer = Renderer(assignment.templates)
    # One submission can keep two cores busy, and no more.
    sandbox = Sandbox(min(jobs, 2 * len(submissions)), wanted_layers())
    with (
        closing(Stage(sandbox, assignment, out / ".cache" / "runs")) as stage,
        tempfile.TemporaryDirectory(dir=out / ".cache") as spool,
    ):
        report = Report(assignment, renderer, out, Path(spool))
        grades: list[Grade] = []
        with (
            closing(Table(assignment, submissions)) as table,
            closing(observed(assignment, stage, submissions, jobs, out)) as cases,
        ):
            for submission, future in cases:
                result, work = judged(assignment, submission, future)
                used = manual.merge_into(result)
                if work:
                    result.flags += marked.flags(submission.person.id or result.student, work, used)
                folder = out / "students" / result.student
                write_atomically(folder / "results.json", results_json(result, renderer))
                renderer.write_feedback(result, folder)
                grades.append(grade_of(result, submission.person, len(grades) + 1))
                if work and result.write_up:
                    report.add_analysis(grades[-1], result, work.write_up_bytes)
                table.add(result)

        marked.save()
        grades.sort(key=lambda grade: grade.student.casefold())
        write_grades(out / "grades.csv", assignment.rubric, grades)
        notices += [*manual.notices, *left_from_earlier(out, grades)]
        if canvas:
            notices += canvas.write_import(out, grades)
        elif (out / IMPORT_FILE).exists():
            notices.append(f"{IMPORT_FILE} is from an earlier run. Give GRADEBOOK= to renew it.")
        if warning := sandbox.layers.warning():
            notices.append(f"Warning: {warning}")
        report.write(grades, notices, sandbox.layers.describe())
    tell(grades, notices, out)


def open_out(out: Path) -> None:
    marker = out / "format.json"
    if marker.exists() and json.loads(marker.read_bytes()).get("version") != OUT_VERSION:
        raise GraderError(f"{out} was made by a newer grader. Update this one.")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    (out / ".cache").mkdir(mode=0o700, exist_ok=True)
    write_atomically(marker, json.dumps({"version": OUT_VERSION}) + "\n")


def left_from_earlier(out: Path, grades: list[Grade]) -> list[str]:
    current = {fold(grade.student) for grade in grades}
    names = sorted(
        path.name
        for path in (out / "students").iterdir()
        if path.is_dir() and fold(path.name) not in current
    )
    notice = f"From an earlier run, so not to be handed back: students/{', students/'.join(names)}"
    return [one_line(notice, 600)] if names else []


def judged(
    assignment: Assignment, submission: Upload, future: Future[engine.Case]
) -> tuple[Result, Work | None]:
    work = None
    try:
        case = future.result()
        result, work = engine.judge(assignment, submission.student, case), case.work
    except Exception as error:  # one submission never stops the rest
        result = engine.not_graded(assignment.rubric, submission.student, error)
    result.flags += submission.flags
    mark_lateness(result, submission, assignment.rubric.late)
    return result, work


def observed(
    assignment: Assignment, stage: Stage, submissions: list[Upload], jobs: int, out: Path
) -> Generator[tuple[Upload, Future[engine.Case]], None, None]:
    """As they finish. Only a few are under way at once, so memory stays flat."""
    fetch = partial(links.fetch, hosts=assignment.rubric.link_hosts, cache=out / ".cache" / "links")
    waiting = iter(submissions)
    running: dict[Future[engine.Case], Upload] = {}
    with ThreadPoolExecutor(jobs) as pool:
        try:
            while True:
                for submission in islice(waiting, jobs + 1 - len(running)):
                    future = pool.submit(engine.observe, assignment, stage, submission, fetch)
                    running[future] = submission
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future
        finally:
            if running:  # after Ctrl-C, the threads end only once their children have
                pool.shutdown(wait=False, cancel_futures=True)
                stage.sandbox.close()
