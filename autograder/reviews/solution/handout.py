"""The part of the handout that follows from the rubric, in Markdown."""

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.metrics import NUMBER_NAMES, metric_of, written
from autograder.reviews.task import Task
from autograder.reviews.wording import F1, SPELT, numbers, quoted, tie_label

DEFINITIONS = {
    "accuracy": "**Accuracy** is the share of all the reviews that got the right label.",
    "precision": "**Precision** for a class: of the reviews that you put in it, the share that "
    "belong there.",
    "recall": "**Recall** for a class: of the reviews that belong in it, the share that you put "
    "there.",
    "f1": f"**F1** for a class is `{F1}`. Round it last: "
    "work it out from numbers that are not yet rounded.",
}


def handout(assignment: ReviewAssignment) -> str:
    """The rules, the usage and the numbers to expect. It says nothing of an unseen set."""
    rubric, sets = assignment.rubric, assignment.public_sets
    program = rubric.files.program[0].replace("*", "netid")
    published = [each for each in sets if each.spec.expected or each.large or each is sets[0]]
    parts = [
        f"# {rubric.title}",
        "## The classifier",
        rules(rubric.task),
        "## Running your program",
        f"    python {program} GOOD_FOLDER BAD_FOLDER",
        "The first folder holds reviews that really are good, and the second reviews that really "
        "are bad. Only files that end in `.txt` are reviews.",
        *output(rubric.task),
        "## The numbers to expect",
        *(expected(dataset, program) for dataset in published),
    ]
    return "\n\n".join(parts) + "\n"


def rules(task: Task) -> str:
    good, bad = task.words.good, task.words.bad
    steps = [
        "Read the review as UTF-8.",
        "Change it to lower case." if task.lowercase else "Leave capitals as they are.",
        "Delete every character of `string.punctuation`, and put nothing in its place.",
        "Split the text into words at white space.",
        f"Count the good words, which are exactly {quoted(good)}, and the bad words, which are "
        f"exactly {quoted(bad)}. A word counts each time that it occurs.",
        "With more good words the review is good, and with more bad words it is bad. If there are "
        f"as many of each, or none of either, the label is {tie_label(task)}.",
    ]
    return numbered(steps)


def output(task: Task) -> list[str]:
    lines = ", one a line," if task.outputs[1:] else ","
    used = [metric for metric in DEFINITIONS if task.numbers_using(metric)]
    notes = [DEFINITIONS[metric] for metric in used]
    if task.tie == "none":
        only_accuracy = {metric_of(name) for name in task.outputs} == {"accuracy"}
        effect = " It lowers the recall of the review's true class, and enters no precision."
        notes.append("NONE is a wrong label." + effect * (not only_accuracy))
    return [
        f"Print {numbers(task)}{lines} rounded to {SPELT[task.places]} decimal places, and "
        "nothing else:",
        numbered([NUMBER_NAMES[name] for name in task.outputs]),
        "\n".join(f"- {note}" for note in notes),
    ]


def expected(dataset: Reviews, program: str) -> str:
    if dataset.spec.corpus:
        place, whose = "aclImdb/" + ("test" if dataset.spec.corpus == "test" else "train"), ""
    else:
        place, whose = f"{dataset.id}-test", ", in the student kit"
    folders = " ".join(f"{place}/{name}" for name in dataset.folder_names)
    lines = [written(number, dataset.task.places) for number in dataset.numbers().values()]
    shown = "\n".join(f"    {line}" for line in [f"$ python {program} {folders}", *lines])
    return f"On {dataset.title} ({len(dataset.reviews):,} reviews{whose}):\n\n{shown}"


def numbered(lines: list[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
