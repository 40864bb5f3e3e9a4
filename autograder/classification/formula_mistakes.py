"""The known mistakes on the way from a confusion matrix to the printed numbers.

To add one, give it words in mistakes.ini, and here the steps of `Formulas` that it replaces.
"""

import random
from collections.abc import Callable
from functools import cache

from autograder.classification.average_mistakes import average_mistakes
from autograder.classification.formulas import Formulas
from autograder.classification.matrix import ClassCounts, Matrix
from autograder.classification.numbers import Fraction
from autograder.classification.task import Output, Task
from autograder.classification.words import WORDS
from autograder.grading.mistake import Mistake, Steps


def all_formula_mistakes(task: Task) -> list[Mistake]:
    """Every mistake of the formulas and the printing, even if this task cannot show it."""
    of_formulas = [*_of_abstaining(), *_of_counting(task), *_of_f1(task), *average_mistakes(task)]
    return [*of_formulas, *_of_printing(task)]


def acceptable_ids(task: Task) -> list[str]:
    """The ids of the mistakes in the numbers or their format, which a rubric may accept."""
    of_format = [mistake for mistake in WORDS.values() if mistake.stage == "format"]
    return list(dict.fromkeys(each.id for each in (*all_formula_mistakes(task), *of_format)))


@cache
def formula_mistakes(task: Task) -> list[Mistake]:
    """The mistakes that this task can show, each without any way that prints as an earlier one."""
    seen, mistakes = {effect(task, {})}, []
    for mistake in all_formula_mistakes(task):
        ways = []
        for steps in mistake.ways:
            if (printed := effect(task, steps)) not in seen:
                seen.add(printed)
                ways.append(steps)
        if ways:
            mistakes.append(mistake.made_by(*ways))
    return mistakes


def effect(task: Task, steps: Steps) -> tuple[float | None, ...]:
    """What these steps print for two matrices. Steps that agree on both are taken to be alike."""
    formulas = Formulas(**steps)
    return tuple(
        number
        for matrix in _arbitrary_matrices(task)
        for number in formulas.numbers(dict.fromkeys(task.splits, matrix), task.outputs).values()
    )


@cache
def _arbitrary_matrices(task: Task) -> list[Matrix]:
    chance, names = random.Random(0), tuple(label.name for label in task.labels)

    def row() -> tuple[int, ...]:
        *said, none = (10 + int(chance.random() * 990) for _ in range(len(names) + 1))
        return *said, none if task.right_abstains else 0

    return [Matrix(names, tuple(row() for _ in names)) for _ in range(2)]


def _of_abstaining() -> list[Mistake]:
    return [
        WORDS["none-dropped-from-accuracy"].made_by(
            {"total": lambda c: c.total - c.none - c.others_none}
        ),
        WORDS["none-dropped-from-recall"].made_by({"misses": lambda c: c.opposite}),
        WORDS["none-as-false-positive"].made_by(
            {"false_alarms": lambda c: c.false_alarms + c.others_none}
        ),
    ]


def _of_counting(task: Task) -> list[Mistake]:
    def all_right(counts: ClassCounts) -> int:
        return counts.right + counts.others_right

    def of_fixed_size(size: int) -> list[Steps]:
        accuracy: Steps = {"total": lambda c: len(task.labels) * size}
        recall: Steps = {"misses": lambda c: size - c.right}
        return [accuracy, recall, accuracy | recall]

    def of_fixed_total(total: int) -> Steps:
        return {"total": lambda c: total}

    return [
        WORDS["precision-recall-swapped"].made_by({"swapped": True}),
        WORDS["all-correct-as-true-positive"].made_by(
            {"hits": all_right},
            {"hits": all_right, "misses": lambda c: c.opposite + c.none + c.others_none},
            # Here only the numerators are wrong.
            {
                "hits": all_right,
                "false_alarms": lambda c: c.false_alarms - c.others_right,
                "misses": lambda c: c.opposite + c.none - c.others_right,
            },
        ),
        WORDS["fixed-dataset-size"].made_by(
            *(steps for size in task.published_sizes for steps in of_fixed_size(size)),
            *map(of_fixed_total, task.published_totals),
        ),
    ]


def _of_f1(task: Task) -> list[Mistake]:
    def f1(formula: Callable[[int, int, int], Fraction]) -> Steps:
        """`formula` gets precision and recall as numerators, and their common denominator."""
        return {"f1": lambda p, r: formula(p[0] * r[1], r[0] * p[1], p[1] * r[1])}

    def from_rounded(precision: Fraction, recall: Fraction) -> Fraction:
        if not (precision[1] and recall[1]):
            return 0, 0
        scale, pair = 10**task.places, (precision, recall)
        p, r = (round(round(top / bottom, task.places) * scale) for top, bottom in pair)
        return 2 * p * r, (p + r) * scale

    return [
        WORDS["f1-as-average"].made_by(f1(lambda p, r, whole: (p + r, 2 * whole))),
        WORDS["f1-halved"].made_by(f1(lambda p, r, whole: (p * r, (p + r) * whole))),
        WORDS["f1-from-rounded"].made_by({"f1": from_rounded}),
    ]


def _of_printing(task: Task) -> list[Mistake]:
    names = [label.name for label in task.labels]

    def for_classes(instead: list[str]) -> Steps:
        other = dict(zip(names, instead, strict=True))
        return {"prints": lambda o: o._replace(label=other.get(o.label, o.label))}

    def first_recall_again(output: Output) -> Output:
        is_last_recall = (output.metric, output.label) == ("recall", names[-1])
        return output._replace(label=names[0]) if is_last_recall else output

    return [
        WORDS["classes-swapped"].made_by(for_classes(names[::-1])),
        WORDS["same-class-twice"].made_by(*(for_classes([name] * len(names)) for name in names)),
        WORDS["repeats-positive-recall"].made_by({"prints": first_recall_again}),
    ]
