"""Rewords the titles, hints and starter that were written for the default task, for an edition.

Those are an instructor's own text, so they have no placeholders, and phrases are swapped instead.
"""

import re

from autograder.reviews.task import DEFAULT, ReviewTask, classification_task
from autograder.text import in_words, quoted

F1 = "2 * precision * recall / (precision + recall)"
STARTER_LABELS = {"none": "NONE", "good": "POS_REVIEW", "bad": "NEG_REVIEW"}
# What the default classifier's numbers show need not hold for another.
QUESTIONS = {
    "precision is above recall, and higher for bad reviews": (
        "precision and recall differ, and how the two classes compare"
    ),
    "Why is precision so far above recall?": "Why do precision and recall differ?",
    "Why is precision higher for bad reviews than for good ones?": (
        "Which class does the program do better on, and why?"
    ),
}


def phrases(task: ReviewTask) -> dict[str, str]:
    """What titles, hints and the starter say about the task."""
    checked = classification_task(task)
    good, bad = (quoted(words, "or") for words in (task.words.good, task.words.bad))
    has_several = len(task.words.all) > 2
    added_up = ", added up" if has_several else ""
    no_word = "none of the words" if has_several else "neither word"
    numbers = str(checked.terms["numbers"])
    outputs = "".join(f"        {checked.title(output)}\n" for output in checked.outputs)
    said = {
        "words": quoted(task.words.all),
        "more good": f"More {good} than {bad}{added_up}",
        "more bad": f"More {bad} than {good}{added_up}",
        "case": "Change capitals to lower case."
        if task.lowercase
        else "Leave capitals as they are.",
        "tie": f"{no_word}: return {STARTER_LABELS[task.tie]}",
        "lines": f"{numbers}, one a line" if len(task.outputs) > 1 else numbers,
        "numbers": numbers,
        "places": f"{in_words(task.places)} places",
        "decimal places": f"{in_words(task.places)} decimal places",
        "two thirds": f"two thirds is {2 / 3:.{task.places}f}",
        "a half": f"0.5 and {0.5:.{task.places}f}",
        "outputs": f"{outputs}    F1 is {F1}.\n" if checked.outputs_using("f1") else outputs,
    }
    is_same_classifier = (task.words, task.tie) == (DEFAULT.words, DEFAULT.tie)
    return said | {old: old if is_same_classifier else new for old, new in QUESTIONS.items()}


def reword(text: str, task: ReviewTask) -> str:
    """This text, which was written for the default task, as it reads for this one."""
    if not task.is_edition:
        return text
    new = dict(zip(phrases(DEFAULT).values(), phrases(task).values(), strict=True))
    return re.sub("|".join(map(re.escape, new)), lambda found: new[found[0]], text)
