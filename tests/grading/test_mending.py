"""Slips through the whole grader: what they cost, what is shown, and what a mend must never do."""

import json
import random
import re

import pytest

from autograder.feedback.results_json import results_json
from autograder.grading import engine
from autograder.grading.checked import Checked
from autograder.records import from_json, to_json
from autograder.subject import renderer_for
from tests.mends.cases import GUARD, LAST, NOT_SLIPS, TOP, listdir, objects, renamed, saved_as
from tests.mends.slips import SLIPS
from tests.programs import PROGRAM, WRITE_UP, alone, edited, program
from tests.support import ROOT, SAMPLE_CLASS, item, quick_first

REFERENCE = WRITE_UP | {
    PROGRAM: (SAMPLE_CLASS / "reference" / "ref_assignment3.py").read_text(),
    "evaluation.py": (SAMPLE_CLASS / "reference" / "evaluation.py").read_text(),
}
NO_COLON = edited(REFERENCE, "if good > bad:", "if good > bad")
FIRST = "import string\n"


def line_of(text, files, name=PROGRAM):
    return files[name][: files[name].index(text)].count("\n") + 1


def locations(result):
    return json.loads(results_json(result, renderer_for()))["extra_data"]["locations"]


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    quick_first(
        2,
        [
            ("missing-colon", "if good > bad:", "if good > bad"),
            ("misspelt-name", "predictions.append", "prediction.append"),
            ("notebook-line", FIRST, f"from google.colab import drive\ndrive.mount('/x')\n{FIRST}"),
            ("notebook-line", FIRST, f"get_ipython().run_line_magic('pwd', '')\n{FIRST}"),
            (
                "typed-in-path",
                "((argv[1], POS_REVIEW), (argv[2], NEG",
                "(('/Users/me/train/pos', POS_REVIEW), ('/Users/me/train/neg', NEG",
            ),
            ("useless-import", FIRST, f"from review_vector import reviewVec\n{FIRST}"),
        ],
    ),
)
def test_one_slip_costs_eight_points_and_is_shown_with_its_line(grade, kind, old, new):
    result = grade(edited(REFERENCE, old, new))
    assert (result.auto_score, result.status, result.slip_points) == (72, "graded", 4)
    assert item(result, "program-runs").score == 0
    assert kind in result.diagnoses
    assert locations(result) == [{"id": kind, "file": PROGRAM, "line": line_of(old, REFERENCE)}]
    assert new.split("\n")[0] in result.slips[0].before


def test_a_program_saved_as_utf_16_is_a_slip_that_is_named(grade):
    result = grade(saved_as("utf-16", REFERENCE))
    assert (result.auto_score, result.status) == (72, "graded")
    assert "UTF-8" in result.to_fix[0].quote


@pytest.mark.slow
@pytest.mark.parametrize("name", ["evalutation.py", "Evaluation.py"])
def test_a_helper_whose_file_is_spelt_otherwise_is_a_slip(grade, name):
    result = grade(renamed(name, REFERENCE))
    assert (result.auto_score, result.status) == (72, "graded")


def test_every_page_shows_the_slip_as_text(grade):
    result = grade(edited(NO_COLON, "good > bad", "good > bad  # <b>so</b>"))
    for page in ("feedback.html", "feedback.md"):
        text = renderer_for().render(page, result=result.as_seen(["visible"]))
        text = text.replace("&gt;", ">") if page.endswith("html") else text
        assert f"{PROGRAM}, line {line_of('if good', REFERENCE)}" in text
        assert "if good > bad  #" in text and "if good > bad:  #" in text
        assert "<b>" not in text or not page.endswith("html")


def test_a_mistake_behind_a_slip_is_charged_and_located_in_the_file_as_handed_in(grade):
    mistaken = listdir("infile.read()", "infile.read().lower()")
    slipped = edited(mistaken, "import os\n", "")
    plain, result = grade(mistaken), grade(slipped)
    assert result.auto_score == plain.auto_score - 8
    assert {"missing-import", "lowercases"} <= set(result.diagnoses)
    place = next(finding.location for finding in result.findings if finding.id == "lowercases")
    assert place.line == line_of(".lower()", slipped)
    assert f"> {place.line} " in place.excerpt


@pytest.mark.slow
def test_a_slip_that_only_the_second_set_reaches_is_mended_too(grade):
    rare = "    if 'Good' in text:\n        txet.strip()\n    token_counts = {}"
    result = grade(listdir("(text):", "(text)", "    token_counts = {}", rare))
    assert (result.auto_score, result.status, len(result.slips)) == (68, "graded", 2)


@pytest.mark.slow
def test_a_slip_in_a_program_that_needs_a_slash_after_its_folders(grade):
    joins = ("os.path.join(pos_dir, filename)", "pos_dir + filename")
    assert grade(listdir(*joins, "infile.read", "infile.raed")).auto_score == 72


@pytest.mark.slow
def test_newer_syntax_is_no_slip_even_beside_one(grade):
    newer = ("print(round(accuracy, 4))", 'print(f"{"".join(str(round(accuracy, 4)))}")')
    for slip in [("(text):", "(text)"), ("infile.read", "infile.raed")]:
        assert grade(listdir(*newer, *slip)).auto_score == 72


def test_more_slips_than_the_rubric_allows_go_to_staff(grade):
    slipped = listdir(
        *("(f):", "(f)", "import re", "", "round(pos_recall", "round(pos_recal"),
        *("print(round(accuracy, 4))", "print(round(accuracy, 4)"),
    )
    result = grade(slipped)
    assert (result.status, result.slip_points, len(result.slips)) == ("review", 0, 4)
    assert result.auto_score < 40
    assert "a copy that earns 80, but the rubric allows 3" in result.flags[-1]


@pytest.mark.slow
def test_two_mends_that_disagree_go_to_staff_and_not_to_the_student(grade):
    another = ("accuracy, mistakes", "pog_recalls = 0\n    accuracy, mistakes")
    result = grade(listdir(*another, "round(pos_recall", "round(pog_recall"))
    assert (result.status, result.slip_points) == ("review", 0)
    assert "Two ways to mend it" in result.flags[-1]
    assert result.slips[0].after != result.rival_slips[0].after
    seen = result.as_seen(["visible"])
    assert not seen.slips and not seen.rival_slips


@pytest.mark.slow
def test_a_mistake_that_the_likeliest_mend_made_is_never_charged_to_the_student(grade):
    # One space short of the inner block, though it belongs to the outer one.
    result = grade(listdir("        token_counts[word] += 1", "           token_counts[word] += 1"))
    assert result.status == "review"
    assert result.rival_slips[0].after == "        token_counts[word] += 1"


def test_staff_see_how_far_the_mends_got(grade):
    slipped = listdir("import os\n", "", 'counts.get("good", 0)', 'counts["good"]')
    result = grade(slipped)
    assert (result.status, result.slip_points) == ("review", 0)
    assert "missing-import" in result.flags[-1]
    assert f"line {line_of('pos_count =', slipped)}, with KeyError" in result.flags[-1]


def test_without_the_key_a_mend_changes_no_score(grader_with):
    result = grader_with(lambda rubric: rubric.pop("slips"))(NO_COLON)
    assert (result.auto_score, result.status, result.diagnoses) == (16, "review", ["syntax-error"])
    assert result.findings[1].slips


def test_a_mend_never_lowers_a_score(grade):
    result = grade(listdir(LAST, LAST + "    print(output)\n"))
    assert (result.auto_score, result.status, result.slip_points) == (76, "graded", 0)


STARTER = {path.name: path.read_text() for path in (ROOT / "student_template").glob("*.py")}
STARTER = WRITE_UP | {PROGRAM: STARTER.pop("netid_assignment3.py")} | STARTER
DECIDING = listdir()[PROGRAM].partition("    if pos_count >")[2].partition("\n\n")[0]
NO_WORK = {
    "the starter": STARTER,
    "an empty function": listdir("    if pos_count >" + DECIDING, "    pass"),
    "a classifier that decides nothing": listdir(
        "    if pos_count >" + DECIDING, "    return NONE"
    ),
    "typed-in numbers": alone(
        "import sys\ndef main(argv):\n    for n in [0.625, 1.0, 0.5, 0.75, 0.75]:\n"
        f"        print(n)\n{GUARD}"
    ),
}


@pytest.mark.parametrize("name", NO_WORK)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("main(argv):", "main(argv)"),
        pytest.param(TOP, "", marks=pytest.mark.slow),
        pytest.param("main(sys.argv)", "pass", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_mend_never_does_the_homework(grade, name, old, new):
    plain, result = grade(NO_WORK[name]), grade(edited(NO_WORK[name], old, new))
    assert not plain.slips
    assert result.auto_score <= plain.auto_score
    assert all(a.score <= b.score for a, b in zip(result.automatic, plain.automatic, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("mistake", ["lowercases", "last-file-only", "extra-text", "always-good"])
def test_no_program_scores_more_with_a_slip_than_without(grade, mistake):
    rng = random.Random(mistake)
    files = program("file", mistake)
    plain, mended = grade(files), 0
    for kind in rng.sample(["colon", "name", "attribute", "leftover", "lost import", "quote"], 4):
        result = grade(files | {PROGRAM: SLIPS[kind](rng, files[PROGRAM])[0]})
        assert result.auto_score <= plain.auto_score - result.slip_points
        mended += bool(result.slips)
    assert mended


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "status"),
    [("a number never worked out", "graded"), ("cleaning never written", "review")],
)
def test_unfinished_work_is_no_slip_and_is_for_staff_unless_one_edit_does(grade, name, status):
    result = grade(NOT_SLIPS[name])
    assert (result.status, result.slips) == (status, [])
    assert result.auto_score < 72


@pytest.mark.slow
def test_the_same_files_get_the_same_mends_and_are_never_changed(grade):
    slipped = objects("import string\n", "", "score > 0:", "score > 0")
    work = grade.work(slipped)
    before = dict(work.files)
    first, _ = engine.check(grade.assignment, grade.runner, work)
    assert work.files == before
    assert to_json(first) == to_json(grade.check(slipped))
    assert from_json(to_json(first), Checked).slips == first.slips
    assert len(first.slips) == 2


@pytest.mark.slow
def test_where_runs_can_pass_files_no_public_run_of_a_copy_follows_an_unseen_one(grader_with):
    grader, started = grader_with(layers=()), []
    start = grader.runner.start

    def noting(request, *limits):
        started.append(request.unseen)
        return start(request, *limits)

    grader.runner.start = noting
    assert grader(edited(REFERENCE, "predictions.append", "prediction.append")).auto_score == 72
    assert started == sorted(started) and any(started)


@pytest.mark.slow
def test_only_the_mended_copy_goes_over_the_full_set(grade_fully, monkeypatch):
    large, start = [], grade_fully.runner.start

    def noting(request, *limits):
        large.extend(dataset.id for dataset in request.datasets if dataset.large)
        return start(request, *limits)

    monkeypatch.setattr(grade_fully.runner, "start", noting)
    result = grade_fully(edited(REFERENCE, "round(value", "round(valeu"))
    assert (result.auto_score, result.status, large) == (72, "graded", ["full"])
    # Here the work as handed in scores more, so it is checked in full.
    assert grade_fully(listdir(LAST, LAST + "    print(output)\n")).auto_score == 76


def test_the_class_report_shows_staff_the_difference(sample_run):
    page = (sample_run[0] / "report.html").read_text()
    assert re.search(r"<del[^>]*>- +prediction\.append.*\n<ins[^>]*>\+ +predictions\.append", page)
