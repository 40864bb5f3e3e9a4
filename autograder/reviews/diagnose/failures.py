"""Finds the one reason to report for why a program gives no numbers of its own."""

import re
from dataclasses import dataclass, replace

from autograder.feedback.result import Finding
from autograder.grading import failures
from autograder.grading.checked import HARD_CODED
from autograder.grading.failures import Failure, Symptoms
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose.facts import Facts
from autograder.reviews.observe import Observations
from autograder.reviews.wording import reword

LOOKS_LIKE_A_FOLDER = re.compile(r"[\\/].*(pos|neg)|(pos|neg)[\\/]", re.IGNORECASE)
LED_TO_OUR_FOLDERS = "To check the rest of your work, we made those paths lead to our folders."


@dataclass(frozen=True)
class ReviewSymptoms(Symptoms):
    """Its run is the first that went wrong or, if none did, the first."""

    read_every_review: bool
    # It read them only once we led its own paths to our folders.
    redirected: bool
    # Its numbers differ between sets, so they depend on the input.
    numbers_vary: bool
    printed_anything: bool
    copied: bool


def uses_own_folder(s: ReviewSymptoms) -> bool:
    if s.redirected:
        return not s.copied
    if s.read_every_review or s.crash.kind in ("NameError", "NotImplementedError"):
        return False
    strings = s.source.strings()
    looked_in = [part for path in s.run.elsewhere for part in re.findall(r"[\w-]{3,}", path)]
    if any(part in text for part in looked_in if part != "txt" for text in strings):
        return True
    reads_arguments = bool({"argv", "parse_args"} & s.source.used_names())
    return not reads_arguments and any(map(LOOKS_LIKE_A_FOLDER.search, strings))


def is_unfilled(s: ReviewSymptoms) -> bool:
    # A function that gives nothing back leads to these errors, or to no error at all.
    return bool(failures.UNFILLED.fits(s)) or (
        s.crash.kind in ("", "TypeError", "AttributeError")
        and not (s.numbers_vary or s.copied)
        and s.source.calls_a_stub()
    )


OWN_FOLDER = Failure(
    "hard-coded-path",
    "Your program looks in a folder of its own choosing",
    "It does not read the two folders that it is given on the command line. A path that is "
    "typed into the program works on your computer only; elsewhere it finds the wrong "
    "reviews, or none, which often ends in a division by zero.",
    uses_own_folder,
)
COPIED = Failure(
    HARD_CODED,
    "Your numbers do not depend on the reviews",
    "Your program prints numbers that are published for one set, and does not work them out "
    "from the folders that it is given. If you typed them in while testing, take them out.",
    lambda s: s.copied,
    "It prints the published numbers without working them out. Its score is capped.",
)
NO_OUTPUT = Failure(
    "no-output",
    "Your program prints nothing",
    "Working out a number, or returning it, does not show it. Print the five numbers, and "
    "check that the function which does so is really called.",
    lambda s: not s.printed_anything,
)
FAILURES = [
    *failures.BEFORE_RUNNING,
    OWN_FOLDER,
    Failure(
        "opens-directory",
        "Your program opens a folder as if it were a file",
        "Each argument is a folder of reviews. Go through the files inside it, and open those one "
        "at a time. The lecture's Path.glob lists them.",
        lambda s: s.crash.kind == "IsADirectoryError",
    ),
    failures.UNFILLED._replace(fits=is_unfilled),
    COPIED,
    failures.REFUSED,
    Failure(
        "",
        "Your program divides by zero",
        "It read the reviews, and then a total came to zero. That happens when it never says one "
        "of the classes, or when the labels that it compares are not spelt alike. Print how many "
        "reviews got each label.",
        lambda s: s.crash.kind == "ZeroDivisionError" and s.read_every_review,
    ),
    failures.CRASHED,
    failures.KILLED,
    failures.QUIT._replace(
        title="Your program quit before it printed the five numbers",
        message="It is run with two arguments: the folder of good reviews, then the folder of bad "
        "ones. Look for a place where it exits early.",
    ),
    NO_OUTPUT,
]


@dataclass(frozen=True)
class Failed:
    failure: Failure
    finding: Finding
    # The set on which a run went wrong. Empty if every run ended well.
    dataset: str


def find_failure(
    assignment: ReviewAssignment,
    submission: Submission,
    seen: Observations,
    facts: Facts,
    copied: bool,
    undefined_on: set[str],
) -> Failed | None:
    """The first failure that fits, with its place in the student's own code."""
    public = [dataset.id for dataset in assignment.public_sets]
    order = [name for name in dict.fromkeys([*public, *seen.runs]) if name in seen.runs]
    wrong = [
        name
        for name in order
        if name not in undefined_on
        and (
            not seen.runs[name].ended_well
            or (seen.runs[name].exit_code and not facts.sets[name].printed)
        )
    ]
    if facts.reproduced and facts.reading and not (wrong or seen.redirected):
        return None
    name, first = (wrong or order)[0], assignment.datasets[order[0]]
    run = seen.runs[name].safe_to_show()
    symptoms = ReviewSymptoms(
        run if wrong else replace(run, crash=None, exit_code=0),
        submission.source,
        read_every_review=facts.reproduced or seen.runs[first.id].opened >= len(first.reviews),
        redirected=seen.redirected,
        numbers_vary=facts.reproduced or bool(facts.reading and facts.reading.varies),
        printed_anything=bool(undefined_on) or any(r.stdout.strip() for r in seen.runs.values()),
        copied=copied,
    )
    failure = failures.first_of(FAILURES, symptoms)
    if failure is None:
        return None
    title, message = (reword(text, first.task) for text in (failure.title, failure.message))
    worded = failure._replace(title=title, message=message) if first.task.is_edition else failure
    finding = failures.describe(worded, symptoms, submission.work.files)
    if failure is OWN_FOLDER and seen.redirected:
        message = f"{finding.message} {LED_TO_OUR_FOLDERS}"
        return Failed(failure, replace(finding, message=message, quote="", location=None), first.id)
    if wrong and name != first.id:
        where = f"This happened on {assignment.datasets[name].title}."
        finding = replace(finding, example=where)
    return Failed(failure, finding, name if wrong else "")
