"""The ways in which students spell a task's labels."""

import re

from autograder.classification.task import Task


def label_patterns(task: Task) -> dict[str, str]:
    """For each letter, a regular expression that its label's spellings match in lower case."""
    ending = f"([ _]?({re.escape(task.noun)}|label))?"
    return {
        letter: f"({'|'.join(map(re.escape, label.spellings))})"
        + ("" if label is task.abstain else ending)
        for letter, label in task.by_letter.items()
    }


def ways_to_spell(task: Task) -> list[tuple[object, object, object]]:
    """What a metric function may expect for the first class, the second, and no label."""
    first, second = task.labels[:2]
    none = task.abstain.word if task.abstain else "NONE"
    in_words = [
        (one, other, none if one == first.name else none.lower())
        for one, other in zip(first.spellings, second.spellings, strict=False)
    ]
    return [(first.word, second.word, none), (1, 0, -1), (1, -1, 0), *in_words]
