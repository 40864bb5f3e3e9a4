"""Seeded tasks of two to six labels, each graded with no line of checks."""

import json
import random
import re
import subprocess
import sys
from functools import cache

import pytest

from autograder.classification.formulas import RIGHT
from autograder.classification.task import Label, Output, Task
from autograder.runner.packages import install
from autograder.subject import renderer_for
from tests.own_task.tasks import MAIL, MISTAKES, drawn
from tests.support import item, quick_first, write


def printed_by(files, dataset, folder):
    """What a program prints when it is run by hand."""
    write(folder, files | dataset.contents)
    command = [sys.executable, "-S", *files, *map(str, dataset.arguments)]
    return subprocess.check_output(command, cwd=folder, text=True)


@pytest.mark.parametrize("seed", quick_first(1, [1, 0, 2, 3, 4, 5, 6, 7, 8, 9]))
def test_a_right_program_gets_full_marks_and_typed_in_numbers_are_capped(seed, grader_of, tmp_path):
    task = drawn(seed)
    grade = grader_of(task.written_to(tmp_path / "task"))
    result = grade(task.program())
    assert (result.auto_score, result.status, result.findings) == (100, "graded", [])
    assert result.sets[-1].matrix.labels == tuple(task.labels) and result.missed
    output = printed_by(task.program(), grade.assignment.datasets["seen"], tmp_path / "by-hand")
    typed = grade({"ab_task.py": f"print({output!r}, end='')"})
    assert (typed.diagnoses, typed.status) == (["hard-coded-output"], "review")
    assert typed.auto_score <= 30


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=pytest.mark.xdist_group(f"task-{n % 2}")) for n in range(5)]
)
def test_each_mistake_of_the_numbers_that_the_sets_show_is_named(seed, grader_of, tmp_path):
    task = drawn(seed)
    grade = grader_of(task.written_to(tmp_path / "task"))
    sets = grade.assignment.datasets.values()

    @cache
    def outputs(*edit):
        return tuple(printed_by(task.program(*edit), s, tmp_path / s.id) for s in sets)

    shown = {name: outputs(*edit) for name, edit in MISTAKES.items() if outputs(*edit) != outputs()}
    assert len(shown) >= 4
    for mistake, output in shown.items():
        result = grade(task.program(*MISTAKES[mistake]))
        # Two mistakes may print the same, and then either name is true.
        alike = [[other] for other in shown if shown[other] == output]
        assert result.diagnoses in alike, mistake
        assert result.status == "graded" and 50 <= result.auto_score < 100, mistake
        assert item(result, "labels-seen").state == "passed", mistake


@pytest.mark.slow
def test_the_formulas_agree_with_scikit_learns():
    chance, cases, ours = random.Random(471), [], []
    for _ in range(200):
        names = list("abcdef"[: chance.randint(2, 6)])
        choices = [*names, "n"][: len(names) + chance.randint(0, 1)]
        said = ["".join(chance.choices(choices, k=chance.randint(1, 30))) for _ in names]
        of = [*names, "macro", "micro"]
        outputs = [Output(metric, each) for metric in ("precision", "recall", "f1") for each in of]
        task = Task(tuple(Label(name, name, name, ()) for name in names), ())
        numbers = RIGHT.numbers({"": task.matrix(said)}, [Output("accuracy"), *outputs])
        ours += [number or 0 for number in numbers.values()]
        gold = [name for name, own in zip(names, said, strict=True) for _ in own]
        cases.append((names, gold, list("".join(said))))
    script = """import json, sys
from sklearn.metrics import accuracy_score, precision_recall_fscore_support as scores
for names, gold, said in json.load(sys.stdin):
    print(accuracy_score(gold, said))
    ways = (None, "macro", "micro")
    each, macro, micro = (scores(gold, said, labels=names, average=a) for a in ways)
    for at in range(3):
        print(*each[at], macro[at], micro[at])
"""
    theirs = subprocess.check_output(
        [sys.executable, "-W", "ignore", "-c", script],
        cwd=install(["pandas", "scikit-learn"]),
        input=json.dumps(cases),
        text=True,
    )
    assert ours == pytest.approx(list(map(float, theirs.split())))


PRINTING = "print(round(table[of][metric], 4))"


@pytest.mark.parametrize(
    ("edit", "points", "ids", "line"),
    quick_first(
        1,
        [
            ((" / len(each)", ""), 90, ["average-wrong-count"], "macro = "),
            (("def scores(tp, fp, fn):", "def scores(tp, fp, fn)"), 91, ["missing-colon"], ""),
            (("sys.argv[1]", "'C:/Users/me/seen.csv'"), 91, ["typed-in-path"], ""),
            ((PRINTING, "pass"), 90, ["no-output"], ""),
            ((PRINTING, "show(table)"), 85, [], ""),
            ((PRINTING, "print(of, metric, round(table[of][metric], 4))"), 90, ["extra-text"], ""),
            (("text.lower()", "text"), 70, [], "words = "),
            (("fn += 1", "fn += 2"), 77.5, [], "fn += 2"),
        ],
    ),
)
def test_a_draft_keeps_what_it_got_right(edit, points, ids, line, grader_of, tmp_path):
    files = MAIL.program(*edit)
    result = grader_of(MAIL.written_to(tmp_path / "task"))(files)
    assert result.auto_score == points and set(ids) <= set(result.diagnoses)
    if line:
        assert line in files["ab_task.py"].split("\n")[result.to_fix[0].location.line - 1]
    renderer = renderer_for(None, grader_of(tmp_path / "task").assignment.rubric)
    pages = [renderer.render(name, result=result) for name in ("feedback.html", "feedback.md")]
    assert not re.search("(?i)review|imdb|folder|lecture", " ".join(pages))


@pytest.mark.slow
def test_a_set_of_100_000_rows_is_graded(grader_of, tmp_path):
    grade = grader_of(MAIL.written_to(tmp_path / "task", size=30_000))
    sizes = [len(each.examples) for each in grade.assignment.datasets.values()]
    assert min(sizes[:2]) >= 100_000 and max(sizes[2:]) < 200
    assert grade(MAIL.program()).auto_score == 100
    result = grade(MAIL.program(*MISTAKES["f1-halved"]))
    assert (result.diagnoses, result.status) == (["f1-halved"], "graded")
