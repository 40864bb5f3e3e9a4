"""Marks the words of a review that a classifier counted, by asking it about each one alone.

For known mistakes, the reference with those mistakes is asked. Otherwise, and in the kit, the
student's own functions are, in one more run. That cannot show a rule such as one for "not good".
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from autograder.classification.details import ShownExample
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.folder_runs import FolderRuns
from autograder.classification.mixes import REFERENCE
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.details import MarkedBy
from autograder.reviews.task import ReviewTask
from autograder.text import printable

# Whether a word counts depends only on what stands between the spaces around it.
STRETCH = re.compile(r"(?:<br />|[^ ])+")
MOST_ASKED = 3000
# The corpus has Windows's dashes, quotes and dots as control characters.
AS_MEANT = {code: bytes([code]).decode("cp1252", "replace") for code in range(0x80, 0xA0)}


class Candidate(NamedTuple):
    start: int
    end: int
    # The stretch around it, with any other candidate blotted out.
    alone: str


def _candidates(text: str, task: ReviewTask, any_word: bool = False) -> Iterator[Candidate]:
    """Whatever looks like one of the task's words or, with `any_word`, everything."""
    words = sorted({*task.words.all, *ReviewTask().words.all}, key=len, reverse=True)
    pattern = re.compile("|".join("[^A-Za-z ]*".join(word) for word in words), re.IGNORECASE)
    for stretch in STRETCH.finditer(text):
        part, at = stretch[0], stretch.start()
        found = list(pattern.finditer(part))
        for word in found:
            before, after = (
                pattern.sub("x", s) for s in (part[: word.start()], part[word.end() :])
            )
            yield Candidate(at + word.start(), at + word.end(), before + word[0] + after)
        if any_word and not found:
            yield Candidate(at, stretch.end(), part)


def asked_about(texts: Iterable[str], task: ReviewTask, any_word: bool = False) -> list[str]:
    """What a classifier must be asked about, to mark these texts."""
    return sorted({each.alone for text in texts for each in _candidates(text, task, any_word)})


class Highlights(NamedTuple):
    """Which pieces of text count, and by whose classifier."""

    task: ReviewTask
    by: MarkedBy
    counted: set[str]
    any_word: bool = False

    def on(self, review: ShownExample) -> ShownExample:
        """The review, marked and safe to show."""
        found = _candidates(review.text, self.task, self.any_word)
        cuts = [at for each in found if each.alone in self.counted for at in each[:2]]
        pieces = [
            printable(review.text[start:end].translate(AS_MEANT))
            for start, end in pairwise([0, *cuts, len(review.text)])
        ]
        return replace(review, text="".join(pieces), marks=list(accumulate(map(len, pieces[:-1]))))


def find_marks(
    assignment: ReviewAssignment,
    diagnosis: Diagnosis,
    runs: FolderRuns,
    reviews: list[ShownExample],
) -> Highlights:
    """The words that count in these reviews: by a known mix, else the program, else the handout."""
    task, texts = assignment.rubric.task, [review.text for review in reviews]
    mix, labels = assignment.part(diagnosis.facts.mix, "classifier"), diagnosis.own_labels
    sets = [dataset for dataset in assignment.public_sets if dataset.id in labels]
    is_known = all(dataset.key.labels(mix) == labels[dataset.id] for dataset in sets)
    asked = asked_about(texts, task)
    if any(texts) and sets and not any(review.by_handout for review in reviews):
        if is_known and (counted := assignment.find_counted(mix, asked)) is not None:
            return Highlights(task, "program", counted)
        every = asked if is_known else asked_about(texts, task, any_word=True)
        if (counted := _ask_the_program(assignment, runs, every)) is not None:
            return Highlights(task, "program", counted, not is_known)
    counted = assignment.find_counted(REFERENCE, asked)
    return Highlights(task, "" if counted is None else "handout", counted or set())


def _ask_the_program(
    assignment: ReviewAssignment, runs: FolderRuns, asked: list[str]
) -> set[str] | None:
    """The texts that change the label of a good review or a bad one. None if we cannot ask."""
    way, words = runs.classifier, assignment.rubric.task.words
    if not way or len(asked) > MOST_ASKED or runs.stopped:
        return None
    # The marks could then spell out what an earlier run saw of an unseen set.
    has_unseen = any(dataset.unseen for dataset in assignment.datasets.values())
    if has_unseen and not runs.submission.runs_are_separate:
        return None
    # Often enough to outweigh the rest, whatever is wrong with the counting.
    texts = ["", *(f"{text} " * 7 for text in asked)]
    folders = {
        folder: {
            f"{number:05}_1.txt": f"it was {text}{side[0]} {side[0]} {side[0]} in all".encode()
            for number, text in enumerate(texts)
        }
        for folder, side in (("pos", words.good), ("neg", words.bad))
    }
    dataset = assignment.public_sets[0].with_files(folders)
    for classifier in runs.call_alone([dataset], way=way.name).classifiers:
        plain, *with_each = zip(*classifier.by_folder, strict=True)
        return {text for text, pair in zip(asked, with_each, strict=True) if pair != plain}
    return None
