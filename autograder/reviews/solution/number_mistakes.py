"""The mistakes on the way from the labels to the printed numbers."""

from collections.abc import Callable

from autograder.reviews.metrics import NONE, NUMBER_NAMES, Fraction, Said
from autograder.reviews.solution.known_mistake import KnownMistake
from autograder.reviews.solution.recipe import Steps
from autograder.reviews.task import DEFAULT, Task
from autograder.reviews.wording import listed


def for_classes(**instead: str) -> Callable[[str], str]:
    return lambda name: "_".join(instead.get(part, part) for part in name.split("_"))


def both_hits(own: Said, other: Said) -> int:
    return own.right + other.right


def fixed_size(size: int) -> list[Steps]:
    accuracy: Steps = {"total": lambda own, other: 2 * size}
    recall: Steps = {"misses": lambda own, other: size - own.right}
    return [accuracy, recall, accuracy | recall]


def f1_of(formula: Callable[[int, int, int], Fraction]) -> Steps:
    """`formula` gets precision and recall as numerators, and their common denominator."""
    return {"f1": lambda p, r: formula(p[0] * r[1], r[0] * p[1], p[1] * r[1])}


def f1_from_rounded(places: int) -> Steps:
    def f1(precision: Fraction, recall: Fraction) -> Fraction:
        if not (precision[1] and recall[1]):
            return 0, 0
        scale = 10**places
        p, r = (round(round(top / bottom, places) * scale) for top, bottom in (precision, recall))
        return 2 * p * r, (p + r) * scale

    return {"f1": f1}


def number_mistakes(task: Task) -> list[KnownMistake]:
    """As they are made, and explained, in this task."""
    return [*FILES_AND_FORMULAS, *f1_mistakes(task), *printing_mistakes(task)]


FILES_AND_FORMULAS = [
    KnownMistake(
        "reads-non-txt",
        "files",
        "Your program treats every file as a review",
        "Only the files that end in .txt are reviews. A folder may hold others, and they must "
        "not be counted. The lecture's Path.glob can pick out the right ones.",
        [{"reads_strays": True}],
    ),
    KnownMistake(
        "last-file-only",
        "files",
        "Only one review of a folder reaches your numbers",
        "Your numbers come from just the last review of a folder, or just the first. Check your "
        "indentation: a line that should run for every review may be outside the loop, or a line "
        "that should run once (making a list, or a return) may be inside it.",
        [
            {"keep": keep}
            for keep in (
                lambda good, bad: (good[-1], bad[-1]),
                lambda good, bad: (good[0], bad[0]),
                lambda good, bad: (good[-1], bad),
                lambda good, bad: (good, bad[-1]),
                lambda good, bad: ("", bad[-1]),
                lambda good, bad: (good[0], ""),
                # One hit at most, but still divided by the number of files.
                lambda good, bad: (good[-1].rjust(len(good), NONE), bad[-1].rjust(len(bad), NONE)),
            )
        ],
    ),
    KnownMistake(
        "none-dropped-from-accuracy",
        "metrics",
        "Your accuracy leaves out the reviews that you labelled NONE",
        "NONE is a mistake like any other: the review was good or bad, and your program did not "
        "get it. Accuracy is out of all the reviews.",
        [{"total": lambda own, other: own.size + other.size - own.none - other.none}],
    ),
    KnownMistake(
        "none-dropped-from-recall",
        "metrics",
        "Your recall leaves out the reviews that you labelled NONE",
        "A good review that you labelled NONE is a good review that you did not find, so it is a "
        "false negative. The same goes for bad reviews. Recall is out of all the reviews that "
        "really belong to the class.",
        [{"misses": lambda own, other: own.opposite}],
    ),
    KnownMistake(
        "none-as-false-positive",
        "metrics",
        "Your precision counts the reviews that you labelled NONE",
        "Precision for good reviews looks only at the reviews that you called good. A bad review "
        "that you labelled NONE is a mistake, but you did not call it good, so it is no false "
        "positive. The same goes the other way round.",
        [{"false_alarms": lambda own, other: other.opposite + other.none}],
    ),
    KnownMistake(
        "precision-recall-swapped",
        "metrics",
        "Your precision and recall have changed places",
        "Precision is out of the reviews that you put in a class, and recall is out of the reviews "
        "that really belong to it. Check which errors you call false positives, the order in "
        "which you pass predictions and true labels, and the order in which you print.",
        [{"swapped": True}],
    ),
    KnownMistake(
        "all-correct-as-true-positive",
        "metrics",
        "You count every right answer as a true positive",
        "For good reviews, a true positive is a good review that you called good. A bad review "
        "that you called bad is right too, but for this class it is a true negative, and it "
        "enters neither precision nor recall.",
        [
            {"hits": both_hits},
            {
                "hits": both_hits,
                "misses": lambda own, other: own.opposite + own.none + other.none,
            },
            {
                "hits": both_hits,
                "false_alarms": lambda own, other: other.opposite - other.right,
                "misses": lambda own, other: own.opposite + own.none - other.right,
            },
        ],
    ),
    KnownMistake(
        "fixed-dataset-size",
        "metrics",
        "Your program divides by a fixed number of reviews",
        "That number is right for one set only. Let your program count the reviews that it really "
        "finds in the two folders, which need not be the same size.",
        [*fixed_size(12_500), *fixed_size(4)],
    ),
]


def f1_mistakes(task: Task) -> list[KnownMistake]:
    definition = "F1 is twice the product of precision and recall, divided by their sum."
    return [
        KnownMistake(
            "f1-as-average",
            "metrics",
            "Your F1 is the plain average of precision and recall",
            f"{definition} Unlike their average, it is low whenever either of them is.",
            [f1_of(lambda p, r, whole: (p + r, 2 * whole))],
        ),
        KnownMistake(
            "f1-halved",
            "metrics",
            "Your F1 is half of what it should be",
            f"{definition} When both are 1, F1 must be 1 too, and yours would be 0.5.",
            [f1_of(lambda p, r, whole: (p * r, (p + r) * whole))],
        ),
        KnownMistake(
            "f1-from-rounded",
            "metrics",
            "You work out F1 from numbers that are already rounded",
            "Rounding precision and recall first can change the last digit of F1. Keep them as "
            "they are, and round each number only when you print it.",
            [f1_from_rounded(task.places)],
        ),
    ]


def printing_mistakes(task: Task) -> list[KnownMistake]:
    usual = task.outputs == DEFAULT.outputs
    order = f"The handout wants {listed([NUMBER_NAMES[name] for name in task.outputs])}."
    return [
        KnownMistake(
            "classes-swapped",
            "printing",
            "Your numbers for bad reviews come before those for good reviews"
            if usual
            else "Your numbers are for the other class of reviews",
            (
                "After accuracy, the handout wants precision and recall for good reviews, and then "
                "for bad reviews."
                if usual
                else order
            )
            + " Check the order in which you print, and which class you ask for first.",
            [{"prints": for_classes(good="bad", bad="good")}],
        ),
        KnownMistake(
            "same-class-twice",
            "printing",
            "You print the numbers for one class twice",
            (
                "Lines 4 and 5 repeat lines 2 and 3. The first pair is about good reviews and the "
                "second about bad ones."
                if usual
                else order
            )
            + " Check which class you ask for each time, and that your function really "
            "uses the class that it is given.",
            [{"prints": for_classes(bad="good")}, {"prints": for_classes(good="bad")}],
        ),
        KnownMistake(
            "repeats-positive-recall",
            "printing",
            "Your fifth number is the recall for good reviews again"
            if usual
            else "You print the recall for good reviews in place of that for bad ones",
            order
            if task.is_edition
            else "The handout's list calls the fifth number recall for positive reviews. That is a "
            "typo in the handout, not yours: its expected output has the recall for bad reviews "
            "there.",
            [{"prints": lambda name: "recall_good" if name == "recall_bad" else name}],
        ),
    ]
