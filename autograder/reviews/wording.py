"""A task in words, and the default task's phrases reworded for an edition."""

import re
from collections.abc import Sequence

from autograder.reviews.metrics import NUMBER_NAMES
from autograder.reviews.task import DEFAULT, Task

SPELT = ("no", "one", "two", "three", "four", "five", "six", "seven")
F1 = "2 * precision * recall / (precision + recall)"
STARTER_LABELS = {"none": "NONE", "good": "POS_REVIEW", "bad": "NEG_REVIEW"}


def listed(parts: Sequence[str], last: str = "and") -> str:
    """Such as: a, b and c."""
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else parts[0]


def quoted(words: Sequence[str], last: str = "and") -> str:
    """Such as: "great" and "awful"."""
    return listed([f'"{word}"' for word in words], last)


def one_side(words: Sequence[str]) -> str:
    """A class's words, short enough to follow a count."""
    return quoted(words, "or") if len(words) <= 3 else f'words like "{words[0]}"'


def numbers(task: Task) -> str:
    """Such as: five numbers."""
    return f"{SPELT[len(task.outputs)]} number{'s' * (len(task.outputs) > 1)}"


def tie_label(task: Task) -> str:
    """What a tie is called: NONE, good or bad."""
    return "NONE" if task.tie == "none" else task.tie


def phrases(task: Task) -> dict[str, str]:
    """What titles, hints, messages and the starter say about the task."""
    good, bad = (quoted(words, "or") for words in (task.words.good, task.words.bad))
    several, one = len(task.words.all) > 2, len(task.outputs) == 1
    said = {
        "words": quoted(task.words.all),
        "more good": f"More {good} than {bad}" + ", added up" * several,
        "more bad": f"More {bad} than {good}" + ", added up" * several,
        "case": "Change capitals to lower case."
        if task.lowercase
        else "Leave capitals as they are.",
        "tie": f"{'none of the words' if several else 'neither word'}: "
        f"return {STARTER_LABELS[task.tie]}",
        "lines": numbers(task) + ", one a line" * (not one),
        "numbers": numbers(task),
        "places": f"{SPELT[task.places]} places",
        "decimal places": f"{SPELT[task.places]} decimal places",
        "two thirds": f"two thirds is {2 / 3:.{task.places}f}",
        "a half": f"0.5 and {0.5:.{task.places}f}",
        "outputs": "".join(f"        {NUMBER_NAMES[name]}\n" for name in task.outputs)
        + f"    F1 is {F1}.\n" * bool(task.numbers_using("f1")),
    }
    # What the default classifier's numbers show need not hold for another.
    same = (task.words, task.tie) == (DEFAULT.words, DEFAULT.tie)
    questions = {
        "precision is above recall, and higher for bad reviews": (
            "precision and recall differ, and how the two classes compare"
        ),
        "Why is precision so far above recall?": "Why do precision and recall differ?",
        "Why is precision higher for bad reviews than for good ones?": (
            "Which class does the program do better on, and why?"
        ),
    }
    return said | {old: old if same else new for old, new in questions.items()}


def reword(text: str, task: Task) -> str:
    """This text, which was written for the default task, as it reads for this one."""
    if not task.is_edition:
        return text
    new = dict(zip(phrases(DEFAULT).values(), phrases(task).values(), strict=True))
    return re.sub("|".join(map(re.escape, new)), lambda found: new[found[0]], text)
