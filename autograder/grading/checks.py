"""The check that every assignment has. A rubric item with `check: write_up` is judged by it."""

from autograder.feedback.result import Finding
from autograder.grading.feedback import Feedback
from autograder.grading.submission import Submission
from autograder.submissions.documents import PLAIN_TEXT


def test_write_up(submission: Submission, feedback: Feedback) -> None:
    """The write-up is there, and is not empty or the template. Its prose is for a person."""
    work, patterns = submission.work, submission.assignment.rubric.files.write_up
    wanted = "".join(patterns[:1]).replace(".*", ".txt").replace("*", "yourNetID")
    problem = {
        "missing": f"We found no file with a name like {wanted}.",
        "empty": f"{work.write_up} is empty.",
        "template": f"{work.write_up} still holds only the template's questions.",
    }.get(work.write_up_state)
    if work.write_up and not work.write_up.lower().endswith(PLAIN_TEXT):
        feedback.advice("The handout asks for the write-up as plain text, in a .txt or .md file.")
    if problem:
        feedback.explain(Finding("Your write-up is not there yet", problem))
    assert not problem, problem
    feedback.note(f"We found {work.write_up}. What it says is for a TA to grade.")
