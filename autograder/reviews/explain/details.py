"""Gathers what follows the findings on a page: the tables, and reviews for the error analysis."""

from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.details import ReviewDetails
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.explain.cited import cited_reviews
from autograder.reviews.explain.marks import find_marks
from autograder.reviews.explain.missed import missed_reviews
from autograder.reviews.explain.tables import set_report


def review_details(
    assignment: ReviewAssignment, submission: Submission, found: Diagnosis, labels: dict[str, str]
) -> ReviewDetails:
    """`labels` are the program's own, by set, where they are known."""
    rubric, last, program = assignment.rubric, assignment.public_sets[-1], submission.work.program
    # The kit lacks the corpus until it is given one.
    for_practice = any(spec.corpus for spec in rubric.datasets) and not last.spec.corpus
    own = labels.get(last.id)
    is_wanted = program and (own or not for_practice)
    missed, more = missed_reviews(last, own, seed=program) if is_wanted else ([], [])
    cited = cited_reviews(assignment, submission.feedback.checked.write_up_text, labels)
    marks = find_marks(assignment, submission, found, labels, missed + cited)
    missed = list(map(marks.on, missed))
    reports = [set_report(assignment, dataset, found.facts) for dataset in assignment.public_sets]
    command = ""
    if missed and assignment.example_to_explain:
        data = "--data aclImdb_v1.tar.gz " * bool(last.spec.corpus)
        command = f"python check.py {data}--explain {missed[0].name.partition('/')[2]}"
    return ReviewDetails(
        sets=list(filter(None, reports)),
        missed=missed if own else [],
        cited=list(map(marks.on, cited)),
        words=rubric.task.words.all,
        missed_by_handout=[] if own else missed,
        more_missed=more,
        for_practice=for_practice,
        marked_by=marks.by,
        explain_command=command,
    )
