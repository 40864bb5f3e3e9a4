"""The part of the handout that follows from the rubric, in Markdown."""

from autograder.classification.numbers import written
from autograder.classification.task import Task
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.solution.reword import F1
from autograder.reviews.task import ReviewTask
from autograder.text import in_words, quoted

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
        _rules(rubric.task),
        "## Running your program",
        f"    python {program} GOOD_FOLDER BAD_FOLDER",
        "The first folder holds reviews that really are good, and the second reviews that really "
        "are bad. Only files that end in `.txt` are reviews.",
        *_output(assignment.task),
        "## The numbers to expect",
        *(_expected(dataset, program) for dataset in published),
    ]
    return "\n\n".join(parts) + "\n"


def _rules(task: ReviewTask) -> str:
    good, bad = task.words.good, task.words.bad
    steps = [
        "Read the review as UTF-8.",
        "Change it to lower case." if task.lowercase else "Leave capitals as they are.",
        "Delete every character of `string.punctuation`, and put nothing in its place.",
        "Split the text into words at white space.",
        f"Count the good words, which are exactly {quoted(good)}, and the bad words, which are "
        f"exactly {quoted(bad)}. A word counts each time that it occurs.",
        "With more good words the review is good, and with more bad words it is bad. If there are "
        f"as many of each, or none of either, the label is {task.tie_label}.",
    ]
    return _numbered(steps)


def _output(task: Task) -> list[str]:
    lines = ", one a line," if task.outputs[1:] else ","
    used = [metric for metric in DEFINITIONS if task.outputs_using(metric)]
    notes = [DEFINITIONS[metric] for metric in used]
    if task.right_abstains:
        notes.append("NONE is a wrong label.")
        if used != ["accuracy"]:
            notes[-1] += (
                " It lowers the recall of the review's true class, and enters no precision."
            )
    return [
        f"Print {task.terms['numbers']}{lines} rounded to {in_words(task.places)} decimal "
        "places, and nothing else:",
        _numbered([task.title(each) for each in task.outputs]),
        "\n".join(f"- {note}" for note in notes),
    ]


def _expected(dataset: Reviews, program: str) -> str:
    if dataset.spec.corpus:
        place, whose = "aclImdb/" + ("test" if dataset.spec.corpus == "test" else "train"), ""
    else:
        place, whose = f"{dataset.id}-test", ", in the student kit"
    folders = " ".join(f"{place}/{name}" for name in dataset.folder_names)
    lines = [written(number, dataset.task.places) for number in dataset.numbers().values()]
    shown = "\n".join(f"    {line}" for line in [f"$ python {program} {folders}", *lines])
    return f"On {dataset.title} ({len(dataset.examples):,} reviews{whose}):\n\n{shown}"


def _numbered(lines: list[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
