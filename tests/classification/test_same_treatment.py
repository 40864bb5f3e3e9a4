"""The same habit or mistake gets the same id, place and kind of charge in all three assignments."""

from contextlib import closing
from typing import NamedTuple

import pytest

from autograder.prepare import prepare
from tests.conftest import Grader
from tests.small_a4 import A4, small_a4
from tests.support import ROOT, SAMPLE_CLASS, files_of

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("same-treatment")]

A2 = ROOT / "assignments" / "a2"
EVALUATION = {"evaluation.py": (A4 / "sample_class" / "reference" / "evaluation.py").read_text()}
RIGHT = {
    2: files_of(A2 / "sample_class" / "reference"),
    3: files_of(SAMPLE_CLASS / "reference") | EVALUATION,
    4: {
        name: code.replace("data[:25000], data[25000:]", "data[:2000], data[2000:]")
        for name, code in files_of(A4 / "sample_class" / "reference").items()
    },
}
# The kind of charge for each check.
KINDS = {
    "runs": "running",
    **dict.fromkeys(["labels", "classifier", "text"], "labels"),
    **dict.fromkeys(["program", "numbers"], "numbers"),
    **dict.fromkeys(["line", "format"], "format"),
}
LAST_LINE = "    main(sys.argv)"


class Habit(NamedTuple):
    ids: list
    charged: set
    # By assignment: the old text, and the new. The line that is shown is the new text's last.
    edits: dict
    has_line: bool = True
    # The assignments in which it needs a person.
    for_staff: tuple = ()


def everywhere(old, new, assignments=(2, 3, 4)):
    return dict.fromkeys(assignments, (old, new))


def of_numbers(old, new):
    """Assignment 2 prints no numbers."""
    return everywhere(old, new, (3, 4))


HABITS = {
    "exit code 1": Habit([], set(), everywhere(LAST_LINE, f"{LAST_LINE}\n    sys.exit(1)"), False),
    "a last input()": Habit(
        ["waits-for-input"],
        {"running"},
        everywhere(LAST_LINE, f"{LAST_LINE}\n    input('Done')"),
        # Assignment 4's runs are too slow to look for the edit that would spare staff the look.
        for_staff=(4,),
    ),
    "printing what main returns": Habit(
        ["extra-text"], {"format"}, everywhere(LAST_LINE, "    print(main(sys.argv))")
    ),
    "a print left in": Habit(
        ["extra-text"],
        {"format"},
        everywhere("def main(argv):", "def main(argv):\n    print('Go')"),
    ),
    "lower case": Habit(["lowercases"], {"labels"}, everywhere(".read()", ".read().lower()")),
    "precision and recall swapped": Habit(
        ["precision-recall-swapped"],
        {"precision", "recall", "numbers"},
        of_numbers("return precision, recall", "return recall, precision"),
    ),
    "every hit a true positive": Habit(
        ["all-correct-as-true-positive"],
        {"precision", "recall", "numbers"},
        of_numbers(
            "predictions[i] == relevant_class and gold_labels[i] == relevant_class",
            "predictions[i] == gold_labels[i]",
        ),
    ),
    "a typed-in size": Habit(
        ["fixed-dataset-size"],
        {"recall", "numbers"},
        of_numbers("/ (true_positives + false_negatives)", "/ 12500"),
    ),
    "the classes swapped": Habit(
        ["classes-swapped"],
        {"numbers"},
        {
            3: ("in (POS_REVIEW, NEG_REVIEW)", "in (NEG_REVIEW, POS_REVIEW)"),
            4: ('("positive", 1), ("negative", 0)', '("positive", 0), ("negative", 1)'),
        },
    ),
    "one class twice": Habit(
        ["same-class-twice"],
        {"numbers"},
        {
            3: ("gold_labels, label):", "gold_labels, POS_REVIEW):"),
            4: ("(predictions, gold, label)", "(predictions, gold, 1)"),
        },
    ),
    "a percentage": Habit(
        ["percentages"], {"format"}, of_numbers("round(accuracy, 4)", "round(100 * accuracy, 2)")
    ),
    "two places": Habit(
        ["wrong-rounding"], {"format"}, of_numbers("round(accuracy, 4)", "round(accuracy, 2)")
    ),
}


@pytest.fixture(scope="module")
def graders(grade, tmp_path_factory):
    second = Grader(prepare(A2 / "rubric.yaml"), tmp_path_factory.mktemp("a2"))
    with closing(second.runner), small_a4(tmp_path_factory.mktemp("a4")) as a4:
        fourth = Grader(a4, tmp_path_factory.mktemp("work"))
        with closing(fourth.runner):
            yield {2: second, 3: grade, 4: fourth}


def with_habit(number, old, new):
    """The right files with one edit, in the program if it has that text, and the edit's place."""
    files = RIGHT[number]
    name = min((name for name in files if old in files[name]), key=lambda n: "assignment" not in n)
    before, _, after = files[name].partition(old)
    return files | {name: before + new + after}, (name, (before + new).count("\n") + 1)


@pytest.mark.parametrize(
    ("habit", "number"), [(name, n) for name, habit in HABITS.items() for n in habit.edits]
)
def test_a_habit_is_treated_alike(graders, habit, number):
    ids, charged, edits, has_line, for_staff = HABITS[habit]
    status = "review" if number in for_staff else "graded"
    files, place = with_habit(number, *edits[number])
    result = graders[number](files)
    items = {item.id: item for item in graders[number].assignment.rubric.items}
    lost = [items[row.id] for row in result.automatic if row.state != "passed"]
    assert {item.metric or KINDS[item.check] for item in lost} == charged
    assert (result.diagnoses, result.status, result.slip_points) == (ids, status, 0)
    places = [(f.location.file, f.location.line) for f in result.findings if f.location]
    assert places == ([place] if has_line else [])
    assert all(f.example or f.quote for f in result.findings)


@pytest.mark.parametrize("number", RIGHT)
def test_a_typed_in_answer_is_capped_alike(graders, number):
    assignment = graders[number].assignment
    lines = ["The prediction for file train/pos/1_7.txt is POSITIVE"]
    if number > 2:
        numbers = [round(n, 4) for n in assignment.public_sets[0].expected.values()]
        labels = [f"{label}: " for label in assignment.task.line_labels] or [""] * len(numbers)
        lines = [f"{label}{n}" for label, n in zip(labels, numbers, strict=True)]
    program = f"ref_assignment{number}.py"
    result = graders[number](RIGHT[number] | {program: "\n".join(f"print({x!r})" for x in lines)})
    assert (result.diagnoses, result.status) == (["hard-coded-output"], "review")
    assert result.auto_score <= result.auto_max * assignment.rubric.hard_coded_cap_percent / 100
