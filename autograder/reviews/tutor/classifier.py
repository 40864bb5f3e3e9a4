"""Tries the classifier's three functions, each by itself. Each gives what is wrong, or None."""

from collections import Counter
from typing import Any

from autograder.classification.mixes import REFERENCE, ids_of
from autograder.feedback.result import Finding
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.cleaned import practice_files
from autograder.reviews.tutor.functions import (
    CLEAN,
    COUNT,
    PREDICT,
    call_on_files,
    call_on_values,
    letter_of,
    written_call,
    written_value,
)

COUNTS = {
    "a fine film": {"a": 1, "fine": 1, "film": 1},
    "a fine fine film": {"a": 1, "fine": 2, "film": 1},
    "so so so funny so": {"so": 4, "funny": 1},
}


def try_cleaning(assignment: ReviewAssignment, submission: Submission) -> Finding | None:
    """The cleaning function must leave the handout's words, however it spaces them."""
    files, known = practice_files(assignment.public_sets), assignment.cleaned.by_mix
    returned, trouble = call_on_files(submission, CLEAN, files)
    for file, text in zip(files, returned, strict=False):
        if not isinstance(text, str):
            return wrong_kind(CLEAN, [file.in_kit], text, "the text, as one string")
    if trouble:
        return trouble
    # Where capitals are to be lowered, a later function may be the one that does it.
    fold = str.lower if assignment.rubric.task.lowercase else str
    theirs = [fold(" ".join(text.split())) for text in returned]
    mix = next((mix for mix, texts in known.items() if list(map(fold, texts)) == theirs), None)
    charged = [name for name in ids_of(mix or REFERENCE) if name not in assignment.rubric.accept]
    if mix is not None and not charged:
        return None
    # So that the example shows the mistake that is named, and no other.
    others = tuple(name for name in ids_of(mix or REFERENCE) if name != charged[0])
    without = known.get(assignment.part(mix or REFERENCE, also=others), known[REFERENCE])
    at = next(at for at, text in enumerate(theirs) if text != fold(without[at]))
    lines = {
        "the file says": files[at].text,
        "you return": returned[at],
        "it should be": known[REFERENCE][at],
    }
    title, message = f"{CLEAN} does not return the right text", "Compare these, letter by letter."
    if charged:
        mistake = assignment.finding(charged[0])
        title, message = mistake.title, mistake.message
    example = f"We called {written_call(CLEAN, [files[at].in_kit])}."
    return Finding(title, message, [], example, quote=side_by_side(lines), id="".join(charged[:1]))


def try_counting(
    assignment: ReviewAssignment, submission: Submission, after_cleaning: bool
) -> Finding | None:
    """Tabs and capitals are tried only as the student's own cleaning hands them on."""
    texts = list(COUNTS)
    if after_cleaning:
        texts += call_on_files(submission, CLEAN, practice_files(assignment.public_sets)).values
    returned, trouble = call_on_values(submission, COUNT, [[text] for text in texts])
    fold = str.lower if assignment.rubric.task.lowercase else str
    for text, counts in zip(texts, returned, strict=False):
        if not is_counts(counts):
            return wrong_kind(COUNT, [text], counts, "a dictionary from words to numbers")
        counted = [fold(word) for word, times in counts.items() if word for _ in range(times)]
        if sorted(counted) == sorted(fold(text).split()):
            continue
        mistake = _counting_mistake(assignment, text, counted)
        if mistake in assignment.rubric.accept:
            continue
        lines = {"you return": counts, "it should be": dict(Counter(fold(text).split()))}
        title = f"{COUNT} does not return the right counts"
        message = "Each word of the text should be there, with the number of times that it occurs."
        if mistake:
            named = assignment.finding(mistake)
            title, message = named.title, named.message
        example = f"We called {written_call(COUNT, [text])}."
        if text not in COUNTS:
            example += f" That text is from your {CLEAN}, which we use now that it is right."
        return Finding(title, message, [], example, quote=side_by_side(lines), id=mistake)
    return trouble


def is_counts(value: Any) -> bool:
    """Whether this is a dictionary of counts."""
    return isinstance(value, dict) and all(
        isinstance(times, int) and times < 10_000 for times in value.values()
    )


def _counting_mistake(assignment: ReviewAssignment, text: str, counted: list[str]) -> str:
    """The known mistake that turns this text into just these words, if there is one."""
    words = text.split()
    results = {
        "splits-on-space-only": [word for word in text.split(" ") if word],
        "lowercases": text.lower().split(),
        "count-starts-at-zero": [word for at, word in enumerate(words) if word in words[:at]],
    }
    fitting = [name for name, result in results.items() if sorted(result) == sorted(counted)]
    return next((name for name in fitting if name in assignment.mistakes and counted), "")


def try_predicting(assignment: ReviewAssignment, submission: Submission) -> Finding | None:
    """The last function must return labels. The rubric's checks judge whether they are right."""
    files = practice_files(assignment.public_sets)
    returned, trouble = call_on_files(submission, PREDICT, files)
    if returned and not trouble and not any(map(letter_of, returned)):
        wanted = "POS_REVIEW, NEG_REVIEW or NONE"
        return wrong_kind(PREDICT, [files[0].in_kit], returned[0], wanted)
    return trouble


def wrong_kind(name: str, arguments: list[Any], returned: object, wanted: str) -> Finding:
    """The finding for a function that returns the wrong kind of thing."""
    message = f"It should return {wanted}."
    if returned is None:
        message += " A function that ends without a return gives None, whatever it has printed."
    example = f"We called {written_call(name, arguments)}."
    title = f"{name} returns {'nothing' if returned is None else 'the wrong kind of thing'}"
    return Finding(title, message, [], example, quote=side_by_side({"you return": returned}))


def side_by_side(values: dict[str, Any]) -> str:
    """The values with their names, one a line, so that they line up."""
    width = max(map(len, values)) + 2
    return "\n".join(f"{name + ':':{width}}{written_value(each)}" for name, each in values.items())
