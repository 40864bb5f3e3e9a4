"""`autograder grade`: a class, or one submission, from the download to the gradebook."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from autograder.assignment import Assignment
from autograder.commands.terminal import Table, tell
from autograder.errors import GraderError
from autograder.feedback.render import Renderer
from autograder.feedback.report import Report
from autograder.feedback.results_json import results_json
from autograder.gradebook.canvas import IMPORT_FILE, Gradebook
from autograder.gradebook.grades import Grade, grade_of, write_grades
from autograder.gradebook.lateness import lateness
from autograder.gradebook.manual import ManualGrades
from autograder.gradebook.marked import MarkedWork
from autograder.grading.checked import Decisions
from autograder.grading.scoring import score
from autograder.grading.workers import check_all
from autograder.prepare import prepare
from autograder.sheets import fold
from autograder.storage import write_atomically
from autograder.submissions import links
from autograder.submissions.roster import read_roster
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work, read_work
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
    containment = warning = ""
    with tempfile.TemporaryDirectory(dir=out / ".cache") as spool:
        report = Report(assignment, renderer, out, Path(spool))
        grades: list[Grade] = []
        with (
            closing(Table(assignment, submissions)) as table,
            closing(
                check_all(assignment, works(assignment, submissions, out), jobs, out / ".cache")
            ) as found,
        ):
            for (submission, work), checked in found:
                late = lateness(submission, assignment.rubric.late)
                decisions = Decisions(days_late=late.days, late=late.words)
                result = score(assignment.rubric, submission.student, checked, decisions)
                result.flags += filter(None, [*submission.flags, late.flag])
                containment = checked.containment or containment
                warning = checked.containment_warning or warning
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
        if warning:
            notices.append(f"Warning: {warning}")
        report.write(grades, notices, containment)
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


def works(
    assignment: Assignment, uploads: list[Upload], out: Path
) -> Iterator[tuple[tuple[Upload, Work | None], Work | Exception]]:
    files = assignment.rubric.files
    fetch = partial(links.fetch, hosts=assignment.rubric.link_hosts, cache=out / ".cache" / "links")
    for upload in uploads:
        try:
            work = read_work(upload, files, assignment.given, fetch)
        except Exception as error:  # one submission never stops the rest
            yield (upload, None), error
        else:
            yield (upload, work), work
