"""The checks for Assignment 2, which labels one review. docs/checks.md explains the fixtures."""

import re

import pytest

from autograder.checks import Finding
from autograder.reviews.labels import check_labels

LABELS = {"POSITIVE": "good", "NEGATIVE": "bad", "NONE": "NONE"}


@pytest.fixture(autouse=True)
def own_work(submission, feedback):
    """The starter runs and prints its line before a student has written anything."""
    if submission.is_starter:
        message = "Your program is still the starter. Begin with cleanFileContents."
        feedback.stop(Finding("Nothing is filled in yet", message, id="unfilled-starter"))


@pytest.fixture
def answers(submission, item, feedback):
    """For the checks of the whole program, which must give answers of its own."""
    runs = [submission.run(file) for file in item.dataset.files]
    labels = set(map(label_in, runs))
    if None in labels:
        feedback.flag("It prints no label for some reviews. Check that the score is fair.")
        message = "For each review it should print POSITIVE, NEGATIVE or NONE."
        feedback.stop(Finding("Your program prints no label", message, id="no-output"))
    shows_the_example = all("1_7.txt" in run.stdout for run in runs)
    if len(labels) == 1 and (shows_the_example or not any(run.opened for run in runs)):
        feedback.flag("It prints one answer without working it out. Its score is capped.")
        message = "It prints the same answer, whichever file it is given."
        title = "Your answer does not depend on the review"
        feedback.stop(Finding(title, message, id="hard-coded-output"))


@pytest.fixture
def by_output(request, submission, item, feedback):
    """Only the command line is binding, so labels stand in for a function that is not there."""

    def by_output(function, example):
        if submission.can_call(function, example):
            return False
        request.getfixturevalue("answers")
        feedback.advice("Keep the starter's three functions, so that each can be tried by itself.")
        feedback.note(f"We could not call {function}, so your program's labels were judged.")
        check_labels(submission, item.dataset, label_in)
        return True

    return by_output


def test_clean(submission, item, by_output):
    # A skipped re.sub changes no label, so only calling the function shows it.
    spaced = [file for file in item.dataset.files if re.search(r"\s\s|[\t\n]", file.text)]
    if by_output("cleanFileContents", spaced[0]):
        return
    for file in spaced:
        text = submission.call("cleanFileContents", file)
        assert isinstance(text, str), "cleanFileContents must return the text."
        assert not re.search(r"\s\s|[^\S ]", text), (
            f"For {file} it returns {text!r}, which still has a tab, a line end or a double space."
        )
        # Capitals and punctuation are judged by the labels, so that they are charged once.
        assert letters(text) == letters(file.text) and " " in text.strip(), (
            f"For {file} it returns {text!r}. Keep every word, with a space between them."
        )


def test_count(submission, by_output):
    if by_output("countTokens", "a film"):
        return
    for text, wanted in [
        ("a film", {"a": 1, "film": 1}),
        ("good cast good plot bad end ", {"good": 2, "cast": 1, "plot": 1, "bad": 1, "end": 1}),
    ]:
        counts = submission.call("countTokens", text)
        assert isinstance(counts, dict), "countTokens must return a dictionary."
        # The course's own solution splits at single spaces, and so counts the empty word.
        counts = {word: count for word, count in counts.items() if word and count}
        assert counts == wanted, f"For {text!r} it returns {counts}, not {wanted}."


def test_predict(submission, feedback, by_output):
    clear = [({"good": 3, "bad": 1}, "POSITIVE"), ({"good": 1, "bad": 2, "a": 9}, "NEGATIVE")]
    harder = [
        *(({"good": 1}, "POSITIVE"), ({"bad": 1}, "NEGATIVE")),
        *(({"good": 2, "bad": 2}, "NONE"), ({"film": 1}, "NONE")),
    ]
    if by_output("predictSimplistic", clear[0][0]):
        return
    for cases in (clear, harder):
        for counts, wanted in cases:
            label = submission.call("predictSimplistic", counts)
            assert label == wanted, f"For {counts} it returns {label!r}, not {wanted!r}."
        feedback.credit(0.5)


def test_runs(submission, item, answers):
    for file in item.dataset.files:
        submission.run(file)


def test_line(submission, item, answers):
    for file in item.dataset.files:
        printed = submission.run(file).stdout.strip()
        wanted = [f"The prediction for file {file} is {label}" for label in LABELS]
        assert printed in wanted, (
            f"For {file} it prints {printed[-200:]!r}. It should print one line and nothing else, "
            f"such as {wanted[0]!r}."
        )


def test_labels(submission, item, answers):
    check_labels(submission, item.dataset, label_in)


def label_in(run):
    """The last label that the program prints, however it words the line."""
    found = re.findall(r"\b(?:POSITIVE|NEGATIVE|NONE)\b", run.stdout.upper())
    return LABELS[found[-1]] if found else None


def letters(text):
    return re.sub(r"\W|_", "", text.lower())
