"""`check.py --explain`: one review on its way through the student's functions and the handout's."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from autograder.classification.folder_runs import FolderRuns
from autograder.dataset import DataPath
from autograder.errors import GraderError
from autograder.feedback.result import Finding
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.tutor.classifier import is_counts
from autograder.reviews.tutor.functions import (
    CLEAN,
    COUNT,
    PREDICT,
    Returned,
    call_on_files,
    call_on_values,
    letter_of,
    own_definitions,
    written_value,
)
from autograder.text import decode, printable

LONGEST_REVIEW = 100_000
UNKNOWN = "?"


class TracedReview(NamedTuple):
    name: str
    text: str
    # Where the answer key has it, if it does.
    dataset: Reviews | None = None
    at: int = 0


class Trace(NamedTuple):
    """What a classifier makes of a review. A part that is not known is None."""

    # Each word once, in the order in which they first occur.
    words: list[str] | None = None
    # How many of the words count as good, and how many as bad.
    counts: list[int] | None = None
    label: str | None = None


def trace(
    assignment: ReviewAssignment, submission: Submission, example: str, file: Path | None
) -> str:
    """The review, then the student's words, counts and label beside the handout's."""
    review = _find_review(assignment, example, file)
    if not submission.work.program:
        raise GraderError(submission.no_program().message.partition(" These")[0])
    notes: list[str] = []
    theirs = _students_reading(assignment, submission, review, notes)
    handouts = _handouts_reading(assignment, review)
    if not review.dataset:
        notes.append(
            "The kit knows the handout's answers only for the reviews in its sets. For one from "
            "the full set, add --data and the place of your copy."
        )
    parts = [*_about_review(review), *_about_words(assignment, theirs, handouts)]
    return "\n\n".join([*parts, _table(assignment, theirs, handouts), *map(_wrapped, notes)])


def _find_review(assignment: ReviewAssignment, example: str, file: Path | None) -> TracedReview:
    """The review that is meant: a file, a name in one of the sets, or a sentence as typed."""
    text = _read_text(file) if file else None
    name = example.replace("\\", "/").rpartition("/")[2].casefold().removesuffix(".txt")
    for dataset in assignment.public_sets:
        for at, path in enumerate(dataset.examples):
            if path.casefold().endswith(f"/{name}.txt"):
                known = dataset.text(path)
                if text is None or text.split() == known.split():
                    return TracedReview(DataPath(dataset, path).in_kit, known, dataset, at)
    if text is not None:
        return TracedReview(example, text)
    if len(example.split()) > 1 and not example.lower().endswith(".txt"):
        return TracedReview("Your text", example)
    raise GraderError(
        f"There is no review called {example}. Name one, as in --explain "
        f"{assignment.example_to_explain}, or type a sentence in quotation marks. For a review of "
        "the full set, add --data and the place of your copy."
    )


def _read_text(file: Path) -> str:
    text = decode(file.read_bytes()) if file.stat().st_size <= LONGEST_REVIEW else None
    if text is None:
        raise GraderError(f"{file.name} is not a review: that is a short file of plain text.")
    return text


def _handouts_reading(assignment: ReviewAssignment, review: TracedReview) -> Trace:
    if not review.dataset:
        return Trace()
    key, cleaned = review.dataset.key, assignment.cleaned.right.get(review.name)
    words = None if cleaned is None else list(dict.fromkeys(cleaned.split()))
    label = assignment.task.by_letter[key.labels()[review.at]].word
    return Trace(words, list(review.dataset.counts(review.at)), label)


def _students_reading(
    assignment: ReviewAssignment, submission: Submission, review: TracedReview, notes: list[str]
) -> Trace:
    """What the student's functions make of a review. If they stop short, `notes` gains why."""
    own, words = own_definitions(submission), assignment.rubric.task.words
    folder = {"review.txt": review.text.encode(errors="replace")}
    alone = assignment.public_sets[0].with_files({"pos": folder, "neg": folder})

    def returned(name: str, text: str | None = None) -> Any:
        if name not in own or not own[name].is_written:
            notes.append(f"{name} is not written yet, or has another name, so we did not call it.")
            return None
        calls: Returned = (
            call_on_files(submission, name, alone.files[:1])
            if text is None
            else call_on_values(submission, name, [[text]])
        )
        if calls.trouble:
            notes.append(_in_words(calls.trouble))
        elif not fits[name](calls.values[0]):
            notes.append(f"{name} returns {written_value(calls.values[0])}, which we cannot use.")
        else:
            return calls.values[0]
        return None

    fits = {CLEAN: lambda text: isinstance(text, str), COUNT: is_counts, PREDICT: letter_of}
    cleaned = returned(CLEAN)
    counts = None if cleaned is None else returned(COUNT, cleaned)
    label = returned(PREDICT) if PREDICT in own else None
    if PREDICT not in own:
        ways = FolderRuns(assignment, submission).call_alone([alone]).classifiers
        label = assignment.task.by_letter[ways[0].by_folder[0]].word if ways else None
    if counts is None:
        return Trace(cleaned and list(dict.fromkeys(cleaned.split())), None, label)
    totals = [sum(counts.get(word, 0) for word in side) for side in (words.good, words.bad)]
    return Trace(list(filter(None, counts)), totals, label)


def _in_words(finding: Finding) -> str:
    return "\n".join(filter(None, [f"{finding.title}. {finding.message}", finding.quote]))


def _about_review(review: TracedReview) -> Iterator[str]:
    truth = review.dataset and review.dataset.task.by_letter[review.dataset.gold[review.at]].name
    yield _wrapped(f"{review.name} {f'is really a {truth} review. It ' if truth else ''}says:")
    yield _wrapped(printable(review.text).strip().replace("\t", "[tab]"), "    ")


def _about_words(assignment: ReviewAssignment, theirs: Trace, handouts: Trace) -> Iterator[str]:
    counted = assignment.rubric.task.words.all

    def listed(words: list[str]) -> str:
        # A tab or a line end inside a word must show.
        shown = [word if word.split() == [word] else repr(word) for word in words]
        return _wrapped("  ".join(f"[{w}]" if w in counted else w for w in shown) or "-", "    ")

    if theirs.words is not None:
        yield f"Your words, each once, with those that count in [brackets]:\n{listed(theirs.words)}"
        near = [w for w in theirs.words if any(c.lower() in w.lower() for c in counted)]
        if near := [word for word in near if word not in counted]:
            yield f"These come close, but do not count:\n{listed(near)}"
    if handouts.words is not None:
        same = theirs.words is not None and set(theirs.words) == set(handouts.words)
        heading = "The handout's words are the same" if same else "The handout's words"
        yield f"{heading}:\n{listed(handouts.words)}"


def _table(assignment: ReviewAssignment, theirs: Trace, handouts: Trace) -> str:
    words = assignment.rubric.task.words
    names = [
        f'"{side[0]}" and the like' if len(side) > 1 else f'"{side[0]}"'
        for side in (words.good, words.bad)
    ]
    columns = [
        ["", *(f"count of {name}" for name in names), "label"],
        *(
            [heading, *map(str, each.counts or (UNKNOWN, UNKNOWN)), each.label or UNKNOWN]
            for heading, each in (("yours", theirs), ("the handout's", handouts))
        ),
    ]
    width, lines = max(map(len, columns[0])) + 4, []
    for at, (name, own, right) in enumerate(zip(*columns, strict=True)):
        differ = (
            at
            and UNKNOWN not in (own, right)
            and (letter_of(own) or own) != (letter_of(right) or right)
        )
        lines.append(
            f"{name:{width}}{own:12}{right:12}{'<- these differ' if differ else ''}".rstrip()
        )
    return "\n".join(lines)


def _wrapped(text: str, indent: str = "") -> str:
    wrapper = textwrap.TextWrapper(78, indent, indent, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.splitlines()))
