"""Whole submissions, with the real pandas and scikit-learn inside the sandbox."""

from contextlib import closing
from dataclasses import replace

import pytest

from autograder.grading import engine
from tests.assignments.a4.programs import BY_POSITION, RIGHT, before_saving, edited
from tests.conftest import Grader
from tests.small_a4 import A4
from tests.support import ROOT

pytestmark = pytest.mark.xdist_group("a4")

PART_ONE = {"table-rows", "table-text", "table-full"}
NUMBERS = {"numbers-full", "numbers-unseen"}
SCORING = {"accuracy", "precision", "recall", "output-format"} | NUMBERS
FULL_MARKS = 84


@pytest.fixture(scope="module")
def grade(a4, tmp_path_factory):
    grader = Grader(a4, tmp_path_factory.mktemp("work"))
    with closing(grader.runner):
        yield grader


@pytest.fixture(scope="module")
def practise(a4, tmp_path_factory):
    """On the practice set alone, as in the kit. It takes a third of the time."""
    assignment = replace(a4, datasets={"practice": a4.datasets["practice"]})
    grader = Grader(assignment, tmp_path_factory.mktemp("work"))
    with closing(grader.runner):
        yield grader


def lost(result):
    assert not result.error
    return {item.id for item in result.automatic if item.state == "failed"}


def test_a_right_one_gets_full_marks_with_five_runs(grade, monkeypatch):
    logs, real = [], engine.RunLog
    monkeypatch.setattr(engine, "RunLog", lambda *a: logs.append(real(*a)) or logs[-1])
    result = grade(RIGHT)
    assert (result.auto_score, result.status, result.findings) == (FULL_MARKS, "graded", [])
    sets = [request.specs[0].id for request, _ in logs[0].done.values()]
    assert sorted(sets) == ["full", "full", "practice", "practice", "unseen"]


RIGHT_TOO = {
    "shuffled, with tabs, 0 for good, and a typed-in name": [
        before_saving("import random; random.seed(1); random.shuffle(rows)"),
        ("csv.writer(file)", r"csv.writer(file, delimiter='\t')"),
        ("read_csv(sys.argv[1])", r"read_csv('reviews.csv', sep='\t')"),
        ("split, mood])", "split, int(mood == 'negative')])"),
        ("said, gold, mood)", "said, gold, int(mood == 'negative'))"),
    ],
    "the model reads a column of raw text": [
        ("split, mood])", "split, mood, raw])"),
        ('["text", "split", "sentiment"]', '["cleaned", "split", "sentiment", "text"]'),
    ],
    "Windows's paths": [
        ("split, mood])", r"folder.split('\\')[-2], mood])"),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT_TOO)
def test_names_order_and_labels_are_the_students_choice(practise, name):
    result = practise(edited(*RIGHT_TOO[name]))
    assert (lost(result), result.flags, result.findings) == (set(), [], [])


MISTAKES = {
    "splits-by-position": ([BY_POSITION, before_saving("rows.sort()")], {"model"}),
    "lowercases": ([("clean(raw)", "clean(raw).lower()")], {"table-text"}),
    "wrong-rows": ([("        rows.append", "    rows.append")], {"table-rows"}),
}
ON_EVERY_SET = {
    "splits-swapped": ([BY_POSITION, before_saving("rows.reverse()")], set()),
    "fits-on-test": ([("(train[", "(data["), ("), train[", "), data[")], {"model"}),
    "precision-recall-swapped": (
        [("said, gold, mood", "gold, said, mood")],
        {"precision", "recall", *NUMBERS},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES | ON_EVERY_SET)
def test_a_mistake_is_named_and_charged_once(grade, practise, mistake):
    edits, items = (MISTAKES | ON_EVERY_SET)[mistake]
    result = (practise if mistake in MISTAKES else grade)(edited(*edits))
    assert ([f.id for f in result.findings], lost(result)) == ([mistake], items)
    assert result.flags == []


CRASHES = {
    "rounds-the-pair": ("(said, gold)[0]", "(said, gold)"),
    "series-by-position": ('list(rows["sentiment"])', 'rows["sentiment"]'),
    "array-not-list": ("said = list(", "said = ("),
}


@pytest.mark.slow
@pytest.mark.parametrize("mistake", CRASHES)
def test_a_known_crash_is_named_and_mended(practise, mistake):
    result = practise(edited(CRASHES[mistake]))
    assert (result.diagnoses[0], result.status, len(result.slips)) == (mistake, "graded", 1)
    assert result.auto_max - 8 <= result.auto_score < result.auto_max


@pytest.mark.slow
def test_labels_of_another_type_are_named_and_keep_the_models_points(practise):
    result = practise(edited(("said, gold, mood", "said, gold, 1")))
    assert result.diagnoses == ["label-type"]
    assert lost(result) <= {"programs-run", *SCORING}


@pytest.mark.slow
def test_a_right_function_that_is_called_wrongly_is_neither_blamed_nor_paid(practise):
    guarded = (
        "len(hits) / said, len(hits) / real",
        "len(hits) / (said or 1), len(hits) / (real or 1)",
    )
    files = edited(("said, gold, mood", "said, gold, 1"), guarded)
    result = practise(files)
    [finding] = result.findings
    line = files[finding.location.file].split("\n")[finding.location.line - 1]
    assert (finding.id, "said, gold, 1" in line) == ("label-type", True)
    assert {"precision", "recall"} <= lost(result) <= {"precision", "recall", *NUMBERS}


@pytest.mark.slow
def test_without_part_one_the_model_is_graded_on_a_stand_in(grade):
    result = grade({name: code for name, code in RIGHT.items() if "dataframe" not in name})
    assert (lost(result), result.status) == ({"programs-run", *PART_ONE}, "review")


@pytest.mark.slow
def test_a_table_with_one_label_does_not_cost_the_models_points(practise):
    result = practise(edited(("split, mood])", "split, 'negative'])")))
    assert (lost(result), result.diagnoses) == ({"table-rows"}, ["no-label-column"])


@pytest.mark.slow
def test_a_model_that_we_do_not_know_goes_to_staff_and_keeps_its_arithmetic(grade):
    result = grade(edited(("(1, 2))", "(1, 2), max_features=30)")))
    assert (lost(result), result.status, result.diagnoses) == ({"model"}, "review", [])


@pytest.mark.slow
@pytest.mark.parametrize("dataset", ["full", "practice"])
def test_typed_in_numbers_earn_nothing_in_part_two(a4, grade, dataset):
    numbers = a4.datasets[dataset].expected.values()
    lines = [f"{label}: {n:.4f}" for label, n in zip(a4.task.line_labels, numbers, strict=True)]
    result = grade(RIGHT | {"kk_assignment4.py": "\n".join(f"print({x!r})" for x in lines)})
    assert (lost(result), result.diagnoses) == ({"model", *SCORING}, ["hard-coded-output"])


@pytest.mark.slow
def test_the_starter_earns_nothing(grade):
    starter = {path.name: path.read_bytes() for path in (A4 / "starter").glob("*.py")}
    result = grade(starter | {"evaluation.py": RIGHT["evaluation.py"]})
    assert (result.auto_score, result.diagnoses) == (0, ["unfilled-starter"])


SLIPS = {
    "one in each part": [("def clean(text):", "def clean(text)"), ("import sys\n", "")],
    "a typed-in table": [("sys.argv[1])", "'C:/Users/kk/ling471/reviews.csv')")],
    "typed-in folders": [
        ("sys.argv[1:]", "'imdb/train/pos', 'imdb/train/neg', 'imdb/test/pos', 'imdb/test/neg'")
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), list(zip(SLIPS, [2, 1, 1], strict=True)))
def test_slips_are_mended_in_either_part(grade, practise, name, count):
    result = (grade if count == 2 else practise)(edited(*SLIPS[name]))
    assert (lost(result), len(result.slips)) == ({"programs-run"}, count)
    assert (result.auto_score, result.flags) == (result.auto_max - 4 - 4 * count, [])


@pytest.mark.slow
def test_a_wrong_formula_that_has_no_name_is_shown_at_its_line(grade):
    shape = ROOT / "tests" / "mutants" / "programs" / "a4" / "columns_and_words"
    files = {path.name: path.read_text() for path in shape.glob("*.py")}
    files["evaluation.py"] = files["evaluation.py"].replace("tp / (tp + fn)", "tp / tp + fn")
    result = grade(files)
    place = result.to_fix[0].location
    assert (result.status, place.file, place.line) == ("graded", "evaluation.py", 24)
    assert {"model", "accuracy", "precision"}.isdisjoint(lost(result))
