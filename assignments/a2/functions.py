"""Finds the program's three functions: by the starter's name, or else by what they do."""

import re


def stray_space(text):
    """The first tab, line end or double space in a text, as a match."""
    return re.search(r"\s\s|[^\S ]", text)


def letters(text):
    """What is left of a text however its capitals, punctuation and spaces are treated."""
    return re.sub(r"\W|_", "", text.lower())


def find_cleaning(submission, review):
    """The name of the function that takes a file and gives its cleaned text, or None."""
    if submission.can_call("cleanFileContents", review):
        return "cleanFileContents"
    # One that only reads the file is no cleaning function, and nor is one step of several.
    texts = {
        call.function: call.returned
        for call in submission.try_functions(review)
        if _is_text_of(review, call.returned) and call.returned.strip() != review.text.strip()
    }
    for name, text in texts.items():
        if not stray_space(text):
            return name
    for name, text in texts.items():
        later = [call.returned for call in submission.try_functions(text)]
        if not any(_is_text_of(review, each) and not stray_space(each) for each in later):
            return name
    return None


def find_counting(submission):
    """The name of the function that takes a text and gives a count for each word, or None."""
    if submission.can_call("countTokens", "a film"):
        return "countTokens"
    for call in submission.try_functions("a film"):
        if isinstance(call.returned, dict) and call.returned.keys() <= {"a", "film", ""}:
            return call.function
    return None


def find_predicting(submission, program):
    """The name of the function that takes the counts and gives a label, or None."""
    counts = {"good": 3, "bad": 1}
    if submission.can_call("predictSimplistic", counts):
        return "predictSimplistic"
    # Without a dictionary of counts, a function that takes ours must be meant for something else.
    if find_counting(submission):
        for call in submission.try_functions(counts):
            if program.label_from(call):
                return call.function
    return None


def _is_text_of(review, value):
    return isinstance(value, str) and letters(value) == letters(review.text)
