"""Refuses a rubric whose built-in checks lack what they need, or would mark right work wrong."""

from autograder.classification.dataset import LabelledSet
from autograder.classification.numbers import agree, written
from autograder.classification.rubric import ClassificationRubric
from autograder.rubric.source import Place, RubricFile

# The key that each built-in check needs.
NEEDS = {"classifier": "dataset", "program": "dataset", "metric": "metric"}
BUILT_IN = (*NEEDS, "runs", "format", "write_up", "manual")


def check_items(file: RubricFile, rubric: ClassificationRubric) -> None:
    """Refuses a built-in check that lacks its `dataset` or `metric`, or has a needless one."""
    for index, item in enumerate(rubric.items):
        for key in ("dataset", "metric"):
            if NEEDS.get(item.check) == key and not getattr(item, key):
                raise file.error(
                    ("items", index), f"a `{item.check}` check needs a `{key}`. Add one."
                )
            is_ours = item.check in BUILT_IN and not rubric.checks
            if is_ours and NEEDS.get(item.check) != key and getattr(item, key):
                raise file.error(
                    ("items", index, key), f"a `{item.check}` check has no `{key}`. Delete it."
                )


def check_expected(
    file: RubricFile, rubric: ClassificationRubric, dataset: LabelledSet, place: Place
) -> None:
    """Refuses `expected` values that a right program would miss."""
    actual, given = dataset.numbers(), dataset.spec.expected
    tolerances = [rubric.tolerance(item) for item in rubric.items if item.dataset == dataset.id]
    tolerance = max(min(tolerances, default=0), dataset.task.half_a_place)
    if given is not None and not (
        len(given) == len(actual) and agree(dataset.expected, actual, tolerance)
    ):
        right = ", ".join(written(number, dataset.task.places) for number in actual.values())
        raise file.error(
            (*place, "expected"),
            f"a correct program gives [{right}] on this set. "
            "Use those values; to allow others, widen `tolerance` or list a mistake in `accept`.",
        )
