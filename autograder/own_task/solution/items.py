"""The usual items, for a rubric that lists none that checks the program."""

from dataclasses import replace

from autograder.classification.rubric import ClassificationItem
from autograder.classification.task import Output, Task
from autograder.own_task.rubric import OwnSpec

# Out of 100. Each is shared equally among its items.
RUNS, FORMULAS, FORMAT = 5, 15, 10
PUBLIC_LABELS, UNSEEN_LABELS = 20, 10
PUBLIC_NUMBERS, UNSEEN_NUMBERS = 20, 20
HINTS = {
    "runs": "Run it yourself, as the kit's README shows.",
    "classifier": "Label a few examples by hand, by the handout's rules, and compare.",
    "program": "Draw the confusion matrix for the smallest set, and read the numbers off it.",
    "format": "Compare your output with the handout's, line by line.",
    "accuracy": "Accuracy asks how many of all the examples you got right.",
    "precision": "Precision asks how many of the examples that you put in a class belong there.",
    "recall": "Recall asks how many of the examples that belong in a class you found.",
    "f1": "F1 is twice the product of precision and recall, divided by their sum.",
    "unseen": "Get the public sets right first. If they are, look for what suits only those.",
}


def usual_items(task: Task, specs: list[OwnSpec], points: float) -> list[ClassificationItem]:
    """Items for running, labels, formulas, numbers and format, which add up to these points."""
    public = [spec for spec in specs if not spec.hidden]
    unseen = [spec for spec in specs if spec.hidden]
    numbers, metrics = task.terms["numbers"], dict.fromkeys(each.metric for each in task.outputs)
    labels_on, numbers_on = "Your classifier labels", f"Your program works out the {numbers} for"
    written = (
        f"The output is {numbers}, one a line, rounded to {task.terms['places_in_words']} places"
    )
    groups = [
        (RUNS, [_item("runs", "Your program runs to the end", "runs")]),
        (PUBLIC_LABELS, _for_each(public, "labels", labels_on, "classifier")),
        (UNSEEN_LABELS, _for_each(unseen, "labels", labels_on, "classifier")),
        (FORMULAS, list(map(_for_formula, metrics))),
        (PUBLIC_NUMBERS, _for_each(public, "numbers", numbers_on, "program")),
        (UNSEEN_NUMBERS, _for_each(unseen, "numbers", numbers_on, "program")),
        (FORMAT, [_item("format", written, "format")]),
    ]
    *first, last = [
        replace(item, points=round(share * points / 100 / len(items), 2))
        for share, items in groups
        for item in items
    ]
    return [*first, replace(last, points=round(points - sum(item.points for item in first), 6))]


def _item(name: str, title: str, check: str) -> ClassificationItem:
    hint = HINTS.get(check, "")
    return ClassificationItem(id=name, title=title, check=check, points=0, public=True, hint=hint)


def _for_formula(metric: str) -> ClassificationItem:
    for_what = "" if metric == "accuracy" else " for one class"
    title = f"Your {Output(metric).metric_title} formula is right{for_what}"
    return replace(_item(metric, title, "metric"), metric=metric, hint=HINTS[metric])  # type: ignore[arg-type]


def _for_each(specs: list[OwnSpec], name: str, start: str, check: str) -> list[ClassificationItem]:
    items = []
    for number, spec in enumerate(specs, 1):
        which = f" ({number} of {len(specs)})" if spec.hidden and len(specs) > 1 else ""
        item = _item(f"{name}-{spec.id}", f"{start} {spec.title}{which}", check)
        hint = HINTS["unseen"] if spec.hidden else item.hint
        items.append(replace(item, dataset=spec.id, public=not spec.hidden, hint=hint))
    return items
