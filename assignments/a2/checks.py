"""The checks for Assignment 2, which labels one review. docs/checks.md explains the fixtures."""

import pytest
from functions import find_cleaning, find_counting, find_predicting, letters, stray_space

from autograder.checks import Finding, OneLabel

LINE = "The prediction for file {file} is {label}"
HANDOUTS_EXAMPLE = "1_7.txt"


@pytest.fixture(autouse=True)
def own_work(submission, feedback):
    """The starter runs and prints its line before a student has written anything."""
    if submission.is_starter:
        message = "Your program is still the starter. Begin with cleanFileContents."
        feedback.stop(Finding("Nothing is filled in yet", message, id="unfilled-starter"))


@pytest.fixture
def program(submission, item):
    """The whole program, run on each review of the item's set."""
    return OneLabel(submission, item.dataset, HANDOUTS_EXAMPLE)


def test_clean(submission, item, program, feedback):
    # A skipped re.sub changes no label, so only calling the function shows it.
    reviews = [file for file in item.dataset.files if stray_space(file.text)]
    # Nor does one that stops early, unless the review is long.
    long_text = "  ".join(file.text for file in item.dataset.files)
    long_review = submission.make_file(
        "long.txt", item.dataset, lambda path: path.write_bytes(long_text.encode())
    )
    name = find_cleaning(submission, reviews[0])
    if not name:
        judge_by_labels(program, feedback, "cleanFileContents")
        return
    for file in reviews:
        text = submission.call(name, file)
        assert isinstance(text, str), f"{name} must return the text."
        assert not stray_space(text), (
            f"For {file} it returns {text!r}, which still has a tab, a line end or a double space."
        )
        # Capitals and punctuation are judged by the labels, so that they are charged once.
        assert letters(text) == letters(file.text) and " " in text.strip(), (
            f"For {file} it returns {text!r}. Keep every word, with a space between them."
        )
    text = str(submission.call(name, long_review))
    gap = stray_space(text)
    assert not gap, (
        f"It is right for short reviews. In a long one, after {len(text[: gap.start()].split())} "
        f"words, it leaves {text[max(gap.start() - 20, 0) : gap.end() + 20]!r}."
    )


def test_count(submission, program, feedback):
    name = find_counting(submission)
    if not name:
        judge_by_labels(program, feedback, "countTokens")
        return
    for text, wanted in [
        ("a film", {"a": 1, "film": 1}),
        ("good cast good plot bad end ", {"good": 2, "cast": 1, "plot": 1, "bad": 1, "end": 1}),
    ]:
        counts = submission.call(name, text)
        assert isinstance(counts, dict), f"{name} must return a dictionary."
        # The course's own solution splits at single spaces, and so counts the empty word.
        counts = {word: count for word, count in counts.items() if word and count}
        if counts != wanted and name != "countTokens" and program.is_right:
            judge_by_labels(program, feedback, "countTokens")
            return
        assert counts == wanted, f"For {text!r} it returns {counts}, not {wanted}."


def test_predict(submission, program, feedback):
    clear = [({"good": 3, "bad": 1}, "POSITIVE"), ({"good": 1, "bad": 2, "a": 9}, "NEGATIVE")]
    harder = [
        ({"good": 1}, "POSITIVE"),
        ({"bad": 1}, "NEGATIVE"),
        ({"good": 2, "bad": 2}, "NONE"),
        ({"film": 1}, "NONE"),
    ]
    name = find_predicting(submission, program)
    if not name:
        judge_by_labels(program, feedback, "predictSimplistic")
        return
    for cases in (clear, harder):
        for counts, wanted in cases:
            call = submission.try_call(name, counts)
            if not call and program.runs:
                # Its own dictionaries must have a count for any word, as a defaultdict does.
                call = submission.try_call(name, {"good": 0, "bad": 0} | counts)
            label = call and program.label_from(call)
            is_our_guess = name != "predictSimplistic" and program.is_right
            if (not call and program.runs) or (label != wanted and is_our_guess):
                judge_by_labels(program, feedback, "predictSimplistic")
                return
            # A crash is explained here. How a label is spelt, or that it is printed, is for `line`.
            returned = call.returned if call else submission.call(name, counts)
            assert label == wanted, f"For {counts} it returns {returned!r}, not {wanted!r}."
        feedback.credit(0.5)


def test_runs(program):
    program.check_runs()


def test_line(program):
    program.check_line(LINE)


def test_labels(program):
    program.check_labels()


def judge_by_labels(program, feedback, function):
    """Only the command line is binding, so labels stand in for a function that is not there."""
    feedback.advice("Keep the starter's three functions, so that each can be tried by itself.")
    feedback.note(f"We could not call {function}, so your program's labels were judged.")
    program.check_labels()
