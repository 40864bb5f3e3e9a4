"""The classification package on a task of three labels, which has nothing to do with reviews."""

import random
import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from autograder import classification
from autograder.classification.assignment import ClassificationAssignment, Conventions
from autograder.classification.dataset import LabelledSet, contents_of
from autograder.classification.formula_mistakes import all_formula_mistakes
from autograder.classification.formulas import RIGHT
from autograder.classification.key import Key, stored_outcomes
from autograder.classification.rubric import ClassificationItem, ClassificationRubric, LabelledSpec
from autograder.classification.task import Label, Output, Task, usual_outputs
from autograder.classification.words import WORDS
from autograder.rubric.schema import Defaults, FilePatterns, Limits
from autograder.subject import renderer_for
from tests.conftest import Grader
from tests.programs import edited
from tests.support import write

FRUITS = {"apple": "red", "lemon": "sour", "plum": "purple"}
TASK = Task(
    tuple(Label(name, name[0], name.upper(), (name,)) for name in FRUITS),
    tuple(usual_outputs(list(FRUITS))),
    abstain=Label("UNSURE", "n", "UNSURE", ("unsure",)),
    right_abstains=True,
    noun="note",
)
CHECKS = """
import pytest
from autograder.classification.checks import test_classifier, test_format, test_metric, test_program
from autograder.classification.folder_evidence import FolderEvidence

@pytest.fixture(scope="session")
def evidence(submission):
    seen = FolderEvidence(submission)
    yield seen
    seen.finish()
"""
RIGHT_PROGRAM = {
    "fruit.py": """import glob, sys
def classify(path):
    text = open(path, encoding="utf-8").read()
    for word, fruit in [("red", "APPLE"), ("sour", "LEMON"), ("purple", "PLUM")]:
        if word in text:
            return fruit
    return "UNSURE"
if __name__ == "__main__":
    fruits = ["APPLE", "LEMON", "PLUM"]
    pairs = [(classify(p), f) for d, f in zip(sys.argv[1:], fruits) for p in glob.glob(d + "/*")]
    print(round(sum(said == true for said, true in pairs) / len(pairs), 4))
    for fruit in fruits:
        hits = sum(said == true == fruit for said, true in pairs)
        called = sum(said == fruit for said, true in pairs)
        real = sum(true == fruit for said, true in pairs)
        print(round(hits / called, 4))
        print(round(hits / real, 4))
"""
}


def fruit_set(name, seed, hidden):
    chance, clues = random.Random(seed), [*FRUITS.values(), "round"]
    words = {
        fruit: [own, *chance.choices([own, own, *clues], k=chance.randint(12, 25))]
        for fruit, own in FRUITS.items()
    }
    folders = {
        fruit: {f"{at:02}.txt": f"It is {word}.".encode() for at, word in enumerate(own)}
        for fruit, own in words.items()
    }
    said = ["".join("alpn"[clues.index(word)] for word in own) for own in words.values()]
    labels, contents = "".join(said), contents_of(folders)
    key = Key(
        **stored_outcomes({"": [TASK.matrix(said).rows]}),
        groups=range(len(labels)),
        lengths=list(map(len, contents.values())),
        group_labels={"": labels},
    )
    spec = LabelledSpec(id=name, title=f"the {name} set", hidden=hidden)
    return LabelledSet(spec, tuple(FRUITS), [*contents], contents, None, lambda _: key, task=TASK)


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    sets = {"small": fruit_set("small", 1, False), "unseen": fruit_set("unseen", 2, True)}
    item = ClassificationItem(id="format", title="Format", check="format", points=10)
    items = [
        item,
        replace(item, id="labels", check="classifier", dataset="small"),
        replace(item, id="recall", check="metric", metric="recall"),
        *(replace(item, id=name, check="program", dataset=name) for name in sets),
    ]
    rubric = ClassificationRubric(
        version=1,
        title="Fruit",
        total_points=50,
        hard_coded_cap_percent=20,
        files=FilePatterns(["fruit.py"]),
        limits=Limits(10, 1, 500, 100),
        datasets=[each.spec for each in sets.values()],
        defaults=Defaults(0.00005, "visible"),
        items=items,
    )
    folder = write(tmp_path_factory.mktemp("fruit"), {"fruit_checks.py": CHECKS})
    assignment = ClassificationAssignment(
        rubric=rubric,
        task=TASK,
        datasets=sets,
        checks=[folder / "fruit_checks.py"],
        starter={},
        conventions=Conventions(
            samples=[[f"so {word}", f"it looks very {word}"] for word in FRUITS.values()],
            folder_words=[[name] for name in FRUITS],
        ),
    )
    grader = Grader(assignment, folder / "work")
    with closing(grader.runner):
        yield grader


def test_a_right_program_gets_full_marks_and_its_matrix(grade):
    result = grade(RIGHT_PROGRAM)
    assert (result.auto_score, result.status, result.findings) == (50, "graded", [])
    assert [row[0] for row in result.sets[0].matrix_rows] == [*FRUITS, "UNSURE"]
    assert {example.name.partition("/")[0] for example in result.missed} == set(FRUITS)


def test_a_mistake_of_formulas_is_named_located_and_told_in_the_tasks_words(grade):
    wrong = 'true == fruit and said != "UNSURE" for'
    result = grade(edited(RIGHT_PROGRAM, "(true == fruit for", f"({wrong}", "fruit.py"))
    [finding] = result.findings
    assert (finding.id, finding.location.line) == ("none-dropped-from-recall", 15)
    assert finding.title == "Your recall leaves out the notes that you labelled UNSURE"
    assert {row.id for row in result.items if row.state == "failed"} == {"small", "unseen"}
    say = renderer_for().environment.get_template("set_sentences.txt").module
    table = renderer_for().render("sets.md", result=result, say=say)
    assert "| Really apple | Really lemon | Really plum |" in table
    assert "review" not in table + finding.message + finding.example


def test_a_wrong_label_is_shown_on_an_example(grade):
    result = grade(edited(RIGHT_PROGRAM, 'return "UNSURE"', 'return "PLUM"', "fruit.py"))
    assert result.findings[0].quote == "It is round."
    assert result.findings[0].example.endswith("is UNSURE. Your program says plum.")
    assert [row.id for row in result.items if row.state == "failed"] == ["labels"]


def test_typed_in_numbers_are_capped(grade):
    numbers = grade.assignment.datasets["small"].expected.values()
    result = grade({"fruit.py": "\n".join(f"print({round(n, 4)})" for n in numbers)})
    assert (result.diagnoses, result.auto_score) == (["hard-coded-output"], 10)


@pytest.mark.parametrize("seed", range(20))
def test_the_formulas_agree_with_counting_pairs(seed):
    chance = random.Random(seed)
    names = list("abcdef"[: chance.randint(2, 6)])
    outputs = (*usual_outputs(names), *(Output("f1", name) for name in names))
    task = Task(tuple(Label(name, name, name, (name,)) for name in names), outputs)
    said = [
        name + "".join(chance.choices([*names, "n"], k=chance.randint(0, 30))) for name in names
    ]
    pairs = [(one, true) for true, own in zip(names, said, strict=True) for one in own]
    wanted = {"accuracy": sum(one == true for one, true in pairs) / len(pairs)}
    for name in names:
        hits = pairs.count((name, name))
        p, r = (hits / sum(pair[side] == name for pair in pairs) for side in (0, 1))
        wanted |= {f"precision_{name}": p, f"recall_{name}": r, f"f1_{name}": 2 * p * r / (p + r)}
    assert RIGHT.numbers({"": task.matrix(said)}, outputs) == pytest.approx(wanted)


def test_every_mistake_has_words_for_this_task():
    for mistake in (*all_formula_mistakes(TASK), *(m for m in WORDS.values() if m.id)):
        finding = mistake.finding(TASK.terms | {"redirected": False, "labels_right": True})
        assert finding.title
        assert not re.search(r"[{}]|  | [.,](?!txt)", finding.title + " " + finding.message)


def test_the_package_knows_no_review():
    paths = Path(classification.__file__).parent.rglob("*.*")
    texts = {path.name: path.read_text() for path in paths if path.suffix != ".pyc"}
    assert [name for name, text in texts.items() if re.search("(?i)review|imdb", text)] == []
