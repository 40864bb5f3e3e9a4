"""The one way through for Gradescope, TAs and students: from work to what the checks find."""

import posixpath
from dataclasses import replace

from autograder.assignment import Assignment
from autograder.given import own_lines
from autograder.grading.checked import Checked
from autograder.grading.feedback import Feedback
from autograder.grading.mending import Mender
from autograder.grading.plugin import run_checks
from autograder.grading.run_log import RunLog
from autograder.grading.slips import under_own_name
from autograder.grading.submission import Submission
from autograder.runner.runner import Runner
from autograder.source import Source, read_source
from autograder.submissions.entries import Entry
from autograder.submissions.upload import Person, Upload
from autograder.submissions.work import Work, read_work

MIN_WORDS_OF_AN_ATTEMPT = 20
MADE_FOLDER = (
    "Your program writes into a folder that was not there, so we made it. Git does not keep an "
    "empty folder; os.makedirs makes one."
)


def check(assignment: Assignment, runner: Runner, work: Work) -> tuple[Checked, bool]:
    """What the checks find in this work, and whether checking again would find the same."""
    log = RunLog(runner, assignment.rubric.limits)
    mender = Mender(assignment, work, lambda sets, own: _submission(sets, log, own), _examine)
    try:
        checked = mender.check()
    finally:
        runner.cancel_the_rest()
        runner.kept.close()
    outcomes = checked.outcomes + (checked.mended.outcomes if checked.mended else [])
    final = all(run.final for _, run in log.done.values())
    return checked, final and all(outcome.state != "error" for outcome in outcomes)


def _examine(submission: Submission) -> None:
    """Runs the checks, which leave what they find in the submission's feedback."""
    work, runner = submission.work, submission.log.runner
    try:
        run_checks(submission)
    finally:
        runner.cancel_the_rest()
    checked = submission.feedback.checked
    for program in (submission, *submission.others.values()):
        for text in program.portable.advice():
            submission.feedback.advice(text)
    if any(run.made_folder and not run.unseen for _, run in submission.log.done.values()):
        submission.feedback.advice(MADE_FOLDER)
    crashes = [run.crash for _, run in submission.log.done.values() if run.crash]
    missed = [crash.name for crash in crashes if crash.kind not in ("NameError", "AttributeError")]
    if any(outcome.state == "failed" for outcome in checked.outcomes):
        missed += work.named_but_left_out
    for text in work.left_out_flags(missed):
        submission.feedback.flag(text)
        submission.find_fault = None  # the fault may be that we left a file out
    checked.findings = [
        replace(each, location=under_own_name(each.location, work)) for each in checked.findings
    ]
    checked.needs_slash = submission.paths == "slash"
    layers = runner.sandbox.layers
    checked.containment, checked.containment_warning = layers.describe(), layers.warning()


def submission_of(assignment: Assignment, runner: Runner, work: Work) -> Submission:
    """The work as the checks see it, before any has run."""
    return _submission(assignment, RunLog(runner, assignment.rubric.limits), work)


def _submission(assignment: Assignment, log: RunLog, work: Work) -> Submission:
    checked = Checked(
        advice=list(work.advice),
        flags=list(work.flags),
        program=work.program,
        write_up=work.write_up,
        write_up_text=(work.write_up_text or "")
        if work.write_up_state in ("fine", "too-long")
        else "",
        graded=work.graded,
    )
    submission = Submission(assignment, log, work, Feedback(checked))
    checked.attempted = _own_words(assignment, work, submission.source) >= MIN_WORDS_OF_AN_ATTEMPT
    return submission


def _own_words(assignment: Assignment, work: Work, source: Source) -> int:
    """How many words of code the student wrote for this assignment.

    Beside an untouched program, a helper that no starter has is an earlier assignment's work.
    """
    words = 0
    others = [read_source(work.files, name) for name in work.programs.values() if name]
    for each in (source, *others):
        lines = [own_lines(text, assignment.given) for text in each.texts]
        for name, own in zip(each.names, lines, strict=True):
            if lines[0] or posixpath.basename(name) in assignment.starter:
                words += sum(len(line.split()) for line in own)
    return words


def work_in(assignment: Assignment, entries: list[Entry]) -> Work:
    """The files of this assignment, out of all that one student handed in."""
    upload = Upload("you", Person("you"), entries)
    return read_work(upload, assignment.rubric.files, assignment.given)
