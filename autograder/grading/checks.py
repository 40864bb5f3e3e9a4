"""The check that every assignment has. A rubric item with `check: write_up` is judged by it."""

from itertools import pairwise

from autograder.assignment import Assignment
from autograder.feedback.result import Finding
from autograder.grading.feedback import Feedback
from autograder.grading.submission import Submission
from autograder.submissions.documents import PLAIN_TEXT
from autograder.submissions.names import example_name


def test_write_up(submission: Submission, feedback: Feedback) -> None:
    """The write-up is there, and is not empty or the template. Its prose is for a person."""
    work, patterns = submission.work, submission.assignment.rubric.files.write_up
    wanted = example_name("".join(patterns[:1]))
    problem = {
        "missing": f"We found no file with a name like {wanted}.",
        "empty": f"{work.write_up} is empty.",
        "template": f"{work.write_up} still holds only the template's questions.",
    }.get(work.write_up_state)
    if work.write_up and not work.write_up.lower().endswith(PLAIN_TEXT):
        feedback.advice("The handout asks for the write-up as plain text, in a .txt or .md file.")
    elif not problem and (
        blank := _blank_sections(work.write_up_text or "", submission.assignment)
    ):
        feedback.advice(f"Nothing is written yet in {work.write_up} under: {'; '.join(blank)}")
    if problem:
        feedback.explain(Finding("Your write-up is not there yet", problem))
    assert not problem, problem
    feedback.note(f"We found {work.write_up}. What it says is for a TA to grade.")


def _blank_sections(text: str, assignment: Assignment) -> list[str]:
    """The template's questions that have no words of the student's under them."""
    templates = [data for name, data in assignment.given.items() if name.endswith(PLAIN_TEXT)]
    given = {line.strip() for data in templates for line in data.decode().splitlines()}
    lines = [line.strip() for line in text.splitlines()]
    is_question = {line: line in given and line.startswith("## ") for line in lines}
    kept = [line for line in lines if is_question[line] or (line and line not in given)]
    return [
        line.removeprefix("## ")
        for line, following in pairwise([*kept, ""])
        if is_question[line] and is_question.get(following, True)
    ]
