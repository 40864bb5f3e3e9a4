"""The one way through, for Gradescope, TAs and students: find, observe, check, explain."""

import traceback
from dataclasses import dataclass

from autograder.assignment import Assignment
from autograder.diagnose.diagnosis import Diagnosis, diagnose
from autograder.errors import GraderError, UnreadableSubmission
from autograder.explain import advice
from autograder.explain.findings import Explainer
from autograder.explain.reviews import cited_review, missed_reviews
from autograder.explain.scores import score_items, unscored_items
from autograder.explain.tables import set_report
from autograder.feedback.result import Result
from autograder.grading.plugin import run_checks
from autograder.rubric.schema import Rubric
from autograder.runner.observer import Observer
from autograder.runner.records import Observations
from autograder.runner.stage import Stage
from autograder.source import Source, read_source
from autograder.submissions.unpack import Fetch
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work, read_work
from autograder.text import one_line


@dataclass(frozen=True)
class Case:
    work: Work
    source: Source
    seen: Observations


def observe(
    assignment: Assignment, stage: Stage, submission: Upload, fetch: Fetch | None = None
) -> Case:
    """The slow half. Several threads may call it at once."""
    work = read_work(submission, assignment.rubric.files, assignment.starter, fetch)
    source = read_source(work.files, work.program)
    seen = Observer(assignment, stage, work, source).observe() if work.program else Observations()
    return Case(work, source, seen)


def diagnose_case(assignment: Assignment, case: Case) -> Diagnosis:
    return diagnose(assignment, case.work, case.source, case.seen)


def judge(assignment: Assignment, student: str, case: Case) -> Result:
    """The quick half. It runs pytest, so it belongs on the main thread."""
    rubric = assignment.rubric
    diagnosis = diagnose_case(assignment, case)
    account, write_up = diagnosis.account, diagnosis.write_up
    verdicts = run_checks(assignment, diagnosis)
    if broken := [verdict.reason for verdict in verdicts.values() if verdict.state == "error"]:
        raise GraderError(f"A check failed to run. {broken[0]}")
    explainer = Explainer(assignment, diagnosis, case.seen, verdicts)
    reports = [set_report(assignment, d, account.sets[d.id]) for d in assignment.public_sets]
    lost_code_points = bool(explainer.failed("classifier", "metric", "program"))
    result = Result(
        student,
        rubric.title,
        score_items(rubric, diagnosis, verdicts),
        program=case.work.program,
        diagnoses=diagnosis.ids,
        findings=explainer.findings(),
        advice=[*case.work.advice, *advice.advice(assignment, diagnosis, case.source, case.seen)],
        sets=[report for report in reports if report],
        missed=missed_reviews(assignment, account, seed=case.work.program),
        write_up=write_up.file,
        write_up_text=write_up.text,
        cited=[cited_review(assignment, c, account.labels_sure) for c in write_up.citations],
    )
    below_half = result.earned < result.auto_max / 2
    result.flags = [*case.work.flags, *advice.flags(diagnosis, lost_code_points, below_half)]
    return result


def not_graded(rubric: Rubric, student: str, error: Exception) -> Result:
    cause = one_line(str(error), 600)
    if isinstance(error, UnreadableSubmission):
        message = f"The submission could not be opened. {cause}"
    elif isinstance(error, GraderError):
        message = f"This is the grader's fault, not the student's. {cause}"
    else:
        # A bug's message could quote anything, so it goes to staff only.
        traceback.print_exception(error)
        message = f"This is the grader's fault, not the student's ({type(error).__name__})."
    return Result(student, rubric.title, unscored_items(rubric), message, flags=[message])
