import random

import pytest

from autograder.classification.diagnose.failures import FAILURES
from autograder.classification.diagnose.format import FORMAT_MISTAKES
from autograder.classification.formula_mistakes import formula_mistakes
from autograder.reviews.solution.classifier_mistakes import possible_mistakes
from autograder.reviews.task import DEFAULT, classification_task
from tests.programs import (
    ACCEPTED,
    NUMERIC,
    OUTSIDE,
    PROGRAM,
    RARE,
    SHAPES,
    STAGES,
    alone,
    edited,
    program,
    starting_with,
)
from tests.support import AUTO_MAX, ROOT, quick_first, quick_only

FILE, INLINE = program("file"), program("inline")
STARTER = {path.name: path.read_bytes() for path in (ROOT / "student_template").glob("*.*")}
ALL_IDS = {
    mistake.id
    for mistakes in (
        possible_mistakes(DEFAULT),
        formula_mistakes(classification_task(DEFAULT)),
        FORMAT_MISTAKES,
        FAILURES,
    )
    for mistake in mistakes
} - {"", "wrong-labels"}  # that one is for lines that have labels

BROKEN = {
    "hard-coded-path": [
        edited(FILE, "sys.argv[1], GOOD), (sys.argv[2]", "'C:/imdb/pos', GOOD), ('C:/imdb/neg'"),
        alone("import os\nfor name in os.listdir('/Users/me/reviews'):\n    print(name)"),
    ],
    "hard-coded-output": [
        alone("print('0.625\\n1.0\\n0.5\\n0.75\\n0.75')"),
        edited(FILE, "for n in numbers", "for n in [0.625, 1.0, 0.5, 0.75, 0.75]"),
    ],
    "missing-module": [
        {name: code for name, code in FILE.items() if name != "evaluation.py"},
        starting_with("from review_vectr import reviewVec", INLINE),
    ],
    "syntax-error": [
        edited(INLINE, "for c in [GOOD, BAD]:", "for c in [GOOD, BAD]"),
        edited(FILE, "    return accuracy", "  return accuracy", "evaluation.py"),
    ],
    "never-reads": [
        edited(shape, "with open(path, encoding='utf-8') as f:", "with io.StringIO(path) as f:")
        for shape in (starting_with("import io"), starting_with("import io", INLINE))
    ],
    "opens-directory": [
        edited(FILE, "= simplisticPrediction(path)", "= simplisticPrediction(folder)"),
        alone("import sys, pathlib\nprint(pathlib.Path(sys.argv[1]).read_text())"),
    ],
    "unfilled-starter": [STARTER, alone("def main():\n    'To do'\n    pass\nmain()")],
    "waits-for-input": [
        edited(FILE, "sys.argv[1]", "input('Folder? ')"),
        alone("while True:\n    try:\n        input()\n        break\n    except:\n        pass"),
    ],
    "timeout": [
        edited(FILE, "    said, true =", "    while pairs: pass\n    said, true ="),
        alone("import time\ntime.sleep(1000)"),
    ],
    "out-of-memory": [
        alone("kept = []\nwhile True:\n    kept.append('x' * 10**7)"),
        edited(FILE, "    said, true =", "    pairs.extend([0] * 10**10)\n    said, true ="),
    ],
    "too-much-output": [
        alone("while True:\n    print('good ' * 100)"),
        edited(FILE, "    said, true =", "    while pairs: print(pairs)\n    said, true ="),
    ],
}


def test_these_tests_and_the_docs_cover_every_id():
    assert {*NUMERIC, *RARE, *STAGES["format"], *BROKEN} == ALL_IDS - {"vectorizer-refitted"}
    docs = (ROOT / "docs" / "mistakes.md").read_text()
    assert [name for name in ALL_IDS if f"`{name}`" not in docs] == []


@pytest.mark.parametrize(
    "mistake",
    quick_only(NUMERIC + STAGES["format"], "lowercases", "percentages"),
)
def test_one_mistake_is_named_alone_and_charged_fairly(grade, mistake):
    imported, from_output = grade.all([program("counts", mistake), program("inline", mistake)])
    least = 0.85 if mistake in STAGES["format"] else 0.5
    for result in (imported, from_output):
        assert result.diagnoses == [mistake]
        assert result.auto_score >= least * AUTO_MAX
        assert (result.auto_score == AUTO_MAX) == (mistake in ACCEPTED)
        assert len(result.findings) == 1
    assert imported.auto_score == from_output.auto_score


@pytest.mark.parametrize(
    "mistake",
    quick_only(BROKEN, "hard-coded-output", "syntax-error", "unfilled-starter"),
)
def test_a_failure_is_named_alone(grader_with, mistake):
    limits = {"seconds": 2} if mistake == "timeout" else {}
    grade = grader_with(lambda rubric: rubric["limits"].update(limits), slips=None)
    for result in grade.all(BROKEN[mistake]):
        assert result.diagnoses == [mistake]
        # A classifier that reads nothing costs its own stage, and leaves the rest.
        assert result.auto_score <= (54 if mistake == "never-reads" else 0.6 * AUTO_MAX)


@pytest.mark.parametrize(
    ("path", "listing"),
    quick_first(
        1,
        [
            ("/Users/me/aclImdb/train/{}", "glob.glob(os.path.join(folder, '*.txt'))"),
            ("C:\\imdb\\{}\\", "glob.glob(folder + '*.txt')"),
            ("tiny-test/hw3-{}", "__import__('pathlib').Path(folder).glob('*.txt')"),
            ("{}", "os.chdir(folder) or [name for name in os.listdir('.') if name[-3:] == 'txt']"),
        ],
    ),
)
def test_a_typed_in_path_is_charged_once(grader_with, path, listing):
    files = edited(
        program("inline", "one-line"), "glob.glob(os.path.join(folder, '*.txt'))", listing
    )
    for argument, folder in (("sys.argv[1]", "pos"), ("sys.argv[2]", "neg")):
        files = edited(files, argument, repr(path.format(folder)))
    result = grader_with(slips=None)(files)
    assert result.diagnoses == ["hard-coded-path", "one-line"]
    failed = {entry.id for entry in result.items if entry.state == "failed"}
    assert failed == {e.id for e in result.items if e.id.startswith(("program", "output"))}
    assert result.auto_score >= 0.5 * AUTO_MAX


def test_a_failure_that_may_hide_working_code_is_flagged(grader_with):
    assert grader_with(slips=None)(BROKEN["syntax-error"][0]).status == "review"


def test_a_last_prompt_is_not_charged_again_as_extra_text(grade):
    result = grade(edited(FILE, "    main()", "    main()\n    input('Press Enter')"))
    assert (result.diagnoses, result.auto_score) == (["waits-for-input"], 76)


@pytest.mark.slow
def test_zeros_and_ones_are_not_taken_for_a_known_mistake(grader_with):
    def only_public_sets(rubric):
        rubric["datasets"] = [spec for spec in rubric["datasets"] if "generate" not in spec]
        for entry in rubric["items"]:
            if entry.get("dataset", "").startswith("unseen"):
                entry["dataset"] = "tricky"

    def guarded(files, name, divide="/"):
        old = "tp / (tp + fp), tp / (tp + fn)"
        files = edited(files, old, "tp / (tp + fp or 1), tp / (tp + fn or 1)", name)
        return edited(files, " / ", f" {divide} ", name)

    first_word = "text.split()", "text.split()[:1]"
    graded = grader_with(only_public_sets).all(
        [
            guarded(FILE, "evaluation.py", "//"),
            guarded(INLINE, PROGRAM, "//"),
            guarded(edited(FILE, *first_word), "evaluation.py"),
            guarded(edited(INLINE, *first_word), PROGRAM),
        ]
    )
    assert [result.diagnoses for result in graded] == [[]] * 4


@pytest.mark.slow
def test_mixed_mistakes_never_get_a_wrong_name(grade):
    chance = random.Random(471)
    mixes = [
        [chance.choice(STAGES[stage]) for stage in chance.sample([*STAGES], chance.randint(2, 3))]
        for _ in range(40)
    ]
    graded = grade.all([program(chance.choice(SHAPES), *mix) for mix in mixes])
    for mix, result in zip(mixes, graded, strict=True):
        assert set(result.diagnoses) <= set(mix), mix
    # One mistake can hide another, as calling ties good hides what is done with NONE.
    assert sum(set(r.diagnoses) == set(mix) for mix, r in zip(mixes, graded, strict=True)) >= 25


@pytest.mark.slow
@pytest.mark.parametrize("mistake", OUTSIDE)
def test_a_mistake_outside_the_catalogue_gets_no_name_and_a_fair_score(grade, mistake):
    guarded = edited(program("inline", mistake), "tp / (tp + fp)", "tp / (tp + fp or 1)")
    for result in grade.all([program("file", mistake), guarded]):
        assert result.diagnoses == []
        assert 0.5 * AUTO_MAX <= result.auto_score < AUTO_MAX
        assert result.status == "review" or "One small change" in result.to_fix[0].message


@pytest.mark.slow
def test_a_known_mistake_is_still_named_beside_an_unknown_one(grade):
    assert grade(program("file", "lowercases", "recall-of-everything")).diagnoses == ["lowercases"]


def test_the_output_outranks_our_way_of_calling_the_classifier(grade):
    raw_text = edited(
        program("counts"), "countTokens(cleanFileContents(path))", "countTokens(open(path).read())"
    )
    assert grade(raw_text).diagnoses == ["keeps-punctuation"]


@pytest.mark.parametrize(
    ("old", "new", "slips"),
    quick_first(
        3,
        [
            ("print(round(n, 4))", "print('%.4f' % n, end='\\r\\n')", []),
            ("print(round(n, 4))", "print('%g\\n' % round(n, 4))", []),
            ("print(round(n, 4))", "print(n)", ["wrong-rounding"]),
            ("print(round(n, 4))", "print(round(n))", ["wrong-rounding"]),
            ("print(round(n, 4))", "print(str(n)[:6])", ["wrong-rounding"]),
            ("print(round(n, 4))", "print(round(100 * n, 1))", ["percentages"]),
            ("print(round(n, 4))", "print(round(n, 4), '(class 1)')", ["extra-text"]),
            ("    main()", "    main()\n    print('Done in 2.5 seconds')", ["extra-text"]),
        ],
    ),
)
def test_ways_of_printing(grade, old, new, slips):
    result = grade(edited(FILE, old, new))
    assert result.diagnoses == slips
    assert result.auto_score == (74 if slips else AUTO_MAX)


@pytest.mark.slow
@pytest.mark.parametrize("main_guard", [True, False])
def test_an_endless_loop_in_the_classifier_leaves_the_formulas_their_points(
    grader_with, main_guard
):
    files = edited(program("counts"), "    counts = {}", "    while text: pass\n    counts = {}")
    if not main_guard:
        files = edited(files, "if __name__ == '__main__'", "if True")
    result = grader_with(lambda rubric: rubric["limits"].update(seconds=2))(files)
    passed = {entry.id for entry in result.items if entry.state == "passed"}
    assert (result.diagnoses, passed) == (
        ["timeout"],
        {"accuracy", "precision", "recall", "write-up"},
    )


@pytest.mark.slow
def test_counts_are_not_taken_for_the_five_numbers(grade_fully):
    counts = "[len(pairs), *(said.count(c) for c in (GOOD, BAD, NONE)), true.count(GOOD)]"
    result = grade_fully(edited(FILE, "for n in numbers", f"for n in {counts}"))
    assert [report.printed for report in result.sets] == [False] * 3
    assert "could not find the five numbers" in result.to_fix[0].message
    assert (result.auto_score, result.status) == (AUTO_MAX - 6, "graded")


def test_another_assignments_program_earns_no_completion_points(grader_with):
    second = (ROOT / "assignments/a2/sample_class/reference/ref_assignment2.py").read_text()
    result = grader_with(grading="completion")(alone(second))
    assert (result.auto_score < 0.5 * AUTO_MAX, result.status) == (True, "review")
    assert "No attempt at this assignment" in " ".join(result.flags)
