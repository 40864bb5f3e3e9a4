"""Makes a set's key from the letters that the right classifier and each wrong one gave it."""

from typing import Any

from autograder.classification.formulas import RIGHT
from autograder.classification.key import numbered, stored_outcomes
from autograder.classification.mixes import REFERENCE
from autograder.classification.task import Task
from autograder.own_task.solution.data_files import Example, SavedSet
from autograder.own_task.solution.samples import said_by_class
from autograder.rubric.source import Place, RubricFile


def stored_set(saved: SavedSet, task: Task, mistakes: list[str]) -> dict[str, Any]:
    """The set's clean copy and its key, as plain values. `mistakes` are the wrong ones' ids."""
    # Two wrong versions cannot be put together, so each is a mix by itself.
    mixes = [REFERENCE, *(f"{mistake}/0" for mistake in mistakes)]
    by_class = sorted(saved.examples, key=lambda example: example.true)
    groups, letters = numbered(example.letters for example in by_class)
    outcomes = {
        mix: [task.matrix(said_by_class(by_class, task, at)).rows] for at, mix in enumerate(mixes)
    }
    key = stored_outcomes(outcomes) | {
        "groups": groups,
        "lengths": [len(example.text) for example in by_class],
        "group_labels": {mix: "".join(own[at] for own in letters) for at, mix in enumerate(mixes)},
    }
    return {"folders": list(saved.folders), "contents": saved.contents(), "key": key}


def check_defined(file: RubricFile, saved: SavedSet, task: Task, place: Place) -> None:
    """Refuses a set on which a right program would divide by zero."""
    matrix = task.matrix(said_by_class(saved.examples, task))
    for output in task.outputs_by_class:
        if not RIGHT.fraction(matrix, output)[1]:
            rightly = " rightly" if output.metric == "f1" else ""
            raise file.error(
                place,
                f"a right program would divide by zero on this set: the reference never says "
                f'"{output.label}"{rightly} there, so its {output.metric_title} is undefined. '
                "Add an example for which it does.",
            )


def plain_texts(sets: list[SavedSet], task: Task) -> list[list[str]]:
    """For each label: two short texts that any classifier, right or wrong, is likely to give it."""
    examples = [example for saved in sets for example in saved.examples]
    texts = []
    for letter in task.letters:

        def plainness(example: Example, letter: str = letter) -> tuple[bool, int, int]:
            doubts = len(example.letters) - example.letters.count(letter)
            return example.letters[0] != letter, doubts, len(example.text)

        best, *others = sorted(examples, key=plainness)
        # A second of another length keeps a count of words from passing for a label.
        alike = (e for e in others if e.letters == best.letters and len(e.text) != len(best.text))
        texts.append([best.text, next(alike, best).text])
    return texts
