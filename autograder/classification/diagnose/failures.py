"""Finds the one reason to report for why a program gives no numbers of its own."""

import re
from dataclasses import dataclass, replace

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.diagnose.facts import Facts
from autograder.classification.observations import Observations
from autograder.classification.words import WORDS
from autograder.feedback.result import Finding
from autograder.grading import failures
from autograder.grading.mistake import Mistake, first_that_fits
from autograder.grading.submission import Submission


@dataclass(frozen=True)
class Symptoms(failures.Symptoms):
    """Its run is the first that went wrong or, if none did, the first."""

    # What the folders that the program is given may be called. Empty if it is given none.
    folder_words: list[str]
    read_every_example: bool
    # Whether it gave every example a label, and opened none.
    labels_unread: bool
    # Whether its numbers differ between sets, and so depend on the input.
    numbers_vary: bool
    printed_anything: bool
    typed_in: bool


def _uses_own_folder(s: Symptoms) -> bool:
    if not s.folder_words or s.read_every_example:
        return False
    if s.crash.kind in ("NameError", "NotImplementedError"):
        return False
    strings = s.source.strings()
    looked_in = [part for path in s.run.elsewhere for part in re.findall(r"[\w-]{3,}", path)]
    if any(part in text for part in looked_in if part != "txt" for text in strings):
        return True
    reads_arguments = bool({"argv", "parse_args"} & s.source.used_names())
    name = f"({'|'.join(s.folder_words)})"
    looks_like_a_folder = re.compile(rf"[\\/].*{name}|{name}[\\/]", re.IGNORECASE)
    return not reads_arguments and any(map(looks_like_a_folder.search, strings))


def _is_unfilled(s: Symptoms) -> bool:
    # A function that gives nothing back leads to these errors, or to no error at all.
    return failures.is_unfilled(s) or (
        s.crash.kind in ("", "TypeError", "AttributeError")
        and not (s.numbers_vary or s.typed_in)
        and s.source.calls_a_stub()
    )


OWN_FOLDER = WORDS["hard-coded-path"].shown_by(_uses_own_folder)
NEVER_READS = WORDS["never-reads"].shown_by(
    lambda s: s.labels_unread and not (s.typed_in or s.source.calls_a_stub())
)
TYPED_IN = WORDS["typed-in-numbers"].shown_by(lambda s: s.typed_in)
NO_OUTPUT = WORDS["no-output"].shown_by(lambda s: not s.printed_anything)
# The first that fits is named.
FAILURES = [
    *failures.BEYOND_DOUBT,
    NEVER_READS,
    OWN_FOLDER,
    WORDS["opens-directory"].shown_by(
        lambda s: s.crash.kind == "IsADirectoryError" and s.folder_words
    ),
    failures.UNFILLED.shown_by(_is_unfilled),
    TYPED_IN,
    failures.REFUSED,
    WORDS["divides-by-zero"].shown_by(
        lambda s: s.crash.kind == "ZeroDivisionError" and s.read_every_example
    ),
    failures.CRASHED,
    failures.KILLED,
    WORDS["quit-before-numbers"].shown_by(lambda s: s.run.exit_code),
    NO_OUTPUT,
]


@dataclass(frozen=True)
class Failure:
    """Why a program has no numbers of its own, or did not run to its end."""

    mistake: Mistake
    finding: Finding
    # What staff are told, unless all the work can be seen past it.
    flag: str
    # The set on which a run went wrong. Empty if every run ended well.
    dataset: str


def find_failure(
    assignment: ClassificationAssignment,
    submission: Submission,
    seen: Observations,
    facts: Facts,
    typed_in: bool,
    undefined_on: set[str],
) -> Failure | None:
    """The first failure that fits, with its place in the student's own code."""
    public = [dataset.id for dataset in assignment.public_sets]
    order = [name for name in dict.fromkeys([*public, *seen.runs]) if name in seen.runs]
    wrong = [
        name
        for name in order
        if name not in undefined_on
        and seen.runs[name].went_wrong(answered=bool(facts.sets[name].printed))
    ]
    if not order or (facts.reproduced and facts.reading and not wrong):
        return None
    name, first = (wrong or order)[0], assignment.datasets[order[0]]
    run, opened = seen.runs[name].safe_to_show(), seen.runs[first.id].opened
    has_own_labels = bool(facts.held and facts.held.unknown_labels)
    has_folders = first.files_to_open > 1
    symptoms = Symptoms(
        run if wrong else replace(run, crash=None, exit_code=0),
        submission.source,
        folder_words=[word for words in assignment.conventions.folder_words for word in words],
        read_every_example=facts.reproduced or seen.redirected or opened >= first.files_to_open,
        labels_unread=has_folders and (seen.labels_unread or (has_own_labels and not opened)),
        numbers_vary=facts.reproduced or bool(facts.reading and facts.reading.varies),
        printed_anything=bool(undefined_on) or any(map(str.strip, seen.outputs.values())),
        typed_in=typed_in,
    )
    mistake = first_that_fits([*assignment.own_mistakes.values(), *FAILURES], symptoms)
    if submission.is_starter:  # however a starter ends, that is not the student's doing
        mistake = failures.UNFILLED
    if mistake is None:
        return None
    terms = assignment.task.terms | {"redirected": False}
    finding = failures.describe(mistake, symptoms, submission.work.files, terms)
    flag = replace(mistake, title=finding.title).flag
    if wrong and name != first.id:
        finding = replace(finding, example=f"This happened on {assignment.datasets[name].title}.")
    return Failure(mistake, finding, flag, name if wrong else "")
