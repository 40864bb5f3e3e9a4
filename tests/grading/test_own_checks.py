"""An instructor's checks, from the docs' example to ones that are broken."""

import json
import re

import pytest
import yaml

from autograder.errors import GraderError
from autograder.feedback.results_json import results_json
from autograder.grading.checked import Decisions, Mark
from autograder.grading.scoring import score
from autograder.sandbox.sandbox import LAYERS
from autograder.subject import renderer_for
from tests.programs import PROGRAM, edited, program
from tests.support import ROOT, autograder, grades, item, quick_rubric, write

COUNTS = program("counts")


@pytest.fixture
def with_checks(grader_with, tmp_path):
    def make(code, settings=None, **keys):
        write(tmp_path, {"mine.py": code})
        entry = {"id": "own", "title": "Own", "check": "own", "points": 10} | keys
        return grader_with(
            lambda rubric: rubric.update(items=[entry, rubric["items"][-3]]),
            checks="mine.py",
            total_points=14,
            **settings or {},
        )

    return make


def test_the_example_in_the_docs(tmp_path):
    page = (ROOT / "docs" / "checks.md").read_text()
    code, keys = (re.search(f"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("python", "yaml"))
    keys = yaml.safe_load(keys)
    write(tmp_path, {keys["checks"]: code})
    added = keys.pop("items")
    rubric = quick_rubric(tmp_path / "rubric.yaml", lambda r: r["items"].extend(added), **keys)
    write(tmp_path / "class" / "right", COUNTS)
    write(tmp_path / "class" / "wrong", program("counts", "presence-not-count"))
    autograder("grade", tmp_path / "class", "--rubric", rubric, "--out", tmp_path / "out")
    rows = grades(tmp_path / "out")
    assert (rows["right"]["auto_score"], rows["wrong"]["item:count-tokens"]) == ("85", "0")
    assert "countTokens gave" in (tmp_path / "out/students/wrong/feedback.html").read_text()


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("def test_own(submission):\n    submission.nothing()", 2),
        ("def test_own(submission):\n    x = 1\n    assert x == 2", 3),
        ("import nowhere\ndef test_own():\n    pass", 1),
        ("\ndef test_own(submision):\n    pass", 2),
        ("def test_own(feedback):\n    feedback.credit(7)", 2),
        ("import sys\ndef test_own():\n    sys.exit()", 3),
        ("def test_own(item):\n    item.dataset.good", 2),
        ("import pytest\ndef test_own():\n    pytest.exit('Enough.')", 3),
    ],
)
def test_a_broken_check_gives_its_line_and_no_score(with_checks, code, line):
    result = with_checks(code)(COUNTS)
    assert (result.status, result.auto_score, item(result, "own").score) == ("error", None, None)
    assert f"mine.py, line {line}" in result.error


def test_a_check_that_python_cannot_read_is_refused_at_once(with_checks):
    with pytest.raises(GraderError, match=r"mine\.py, line 2"):
        with_checks("\ndef test_own()\n    pass")


def test_nothing_runs_that_no_check_asks_for(with_checks):
    grade = with_checks("def test_own(submission):\n    submission.run(check=False)\n" * 2)
    asked, start = [], grade.runner.start
    grade.runner.start = lambda request, *limits: asked.append(request) or start(request, *limits)
    assert grade(COUNTS).auto_score == 14
    assert len(asked) == 1


def test_a_crash_in_a_call_is_the_students_and_shows_their_line(with_checks):
    grade = with_checks("def test_own(submission):\n    submission.call('countTokens', 'a a')")
    files = edited(COUNTS, "counts[word] + 1", "counts[word] / 0")
    line = files[PROGRAM].split("/ 0")[0].count("\n") + 1
    result = grade(files)
    assert (result.auto_score, result.status) == (4, "review")
    assert result.to_fix[0].quote.startswith(f"{PROGRAM}, line {line}")
    missing = grade(program("inline"))
    assert "countTokens" in missing.to_fix[0].title
    assert "mine.py, line 2 could not call countTokens: there is no such" in missing.flags[0]


def test_cases_share_the_points(with_checks):
    code = (
        "import pytest\n@pytest.mark.parametrize('n', [1, 2, 3, 4])\n"
        "def test_own(item, n):\n    assert n <= item.options['most'], f'{n} is too many.'"
    )
    row = item(with_checks(code, options={"most": 3})(COUNTS), "own")
    assert (row.score, row.state, row.reason) == (7.5, "failed", "4 is too many.")


def test_a_message_about_an_unseen_set_is_withheld(with_checks):
    code = "def test_own(item):\n    assert False, item.dataset.good[0].text"
    assert "good" in item(with_checks(code, dataset="tiny")(COUNTS), "own").reason
    assert "stays hidden" in item(with_checks(code, dataset="unseen-control")(COUNTS), "own").reason


@pytest.mark.parametrize("asserts", [True, False])
def test_a_mistake_of_ones_own_can_be_named_and_accepted(with_checks, asserts):
    code = re.findall("```python\n(.*?)```", (ROOT / "docs" / "checks.md").read_text(), re.S)[1]
    code = code.replace("count_tokens", "own").replace("assert ", "assert " if asserts else "# ")
    files = program("counts", "presence-not-count")
    strict = with_checks(code)(files)
    assert (strict.auto_score, strict.diagnoses) == (9, ["stops-at-one"])
    lenient = with_checks(code, {"accept": {"stops-at-one": "Fine."}})(files)
    assert (lenient.auto_score, lenient.to_fix) == (14, [])


def test_a_check_with_a_built_in_name_takes_its_place(with_checks):
    code = "def test_own():\n    pass\ndef test_write_up():\n    assert False, 'Mine.'"
    assert item(with_checks(code)(COUNTS), "write-up").reason == "Mine."


@pytest.mark.slow
def test_asserts_that_are_turned_off_are_refused(quick, tmp_path):
    folder = write(tmp_path / "s", program("file", "lowercases"))
    arguments = "grade", folder, "--rubric", quick, "--out", tmp_path / "out"
    assert "PYTHONOPTIMIZE" in autograder(*arguments, code=2, PYTHONOPTIMIZE="1")


STARTS_A_SLOW_ONE = """
def test_own(submission, assignment):
    tiny, unseen = assignment.datasets["tiny"], assignment.datasets["unseen-control"]
    submission.start(*tiny.folders)
    submission.run(*unseen.folders)
    assert submission.run(*tiny.folders).stdout.split()[0] == "0.625", "Wrong."
"""


@pytest.mark.parametrize("without", [(), ("landlock",)])
def test_a_started_run_is_made_once_and_overlaps_an_unseen_one_only_if_kept_apart(
    with_checks, without
):
    layers = [layer for layer in LAYERS if layer not in without]
    grade, events = with_checks(STARTS_A_SLOW_ONE, {"layers": layers}), []
    start = grade.runner.start

    def noting(request, *limits):
        name, wait = "unseen" if request.unseen else "public", start(request, *limits)
        events.append(f"{name} starts")
        return lambda: events.append(f"{name} ends") or wait()

    grade.runner.start = noting
    assert item(grade(COUNTS), "own").state == "passed"
    assert events.count("public starts") == events.count("public ends") == 1
    overlaps = events.index("unseen starts") < events.index("public ends")
    assert overlaps == bool(grade.runner.sandbox.layers.landlock)


@pytest.mark.parametrize(
    "code",
    [
        "import pytest\ndef test_own():\n    pytest.skip('Read it by hand.')",
        "import pytest\n@pytest.mark.skip(reason='Read it by hand.')\ndef test_own():\n    pass",
    ],
)
def test_a_skipped_check_awaits_a_ta_and_is_never_a_zero(with_checks, code):
    grade = with_checks(code)
    rubric, checked = grade.assignment.rubric, grade.check(COUNTS)
    result = score(rubric, "student", checked)
    assert (item(result, "own").state, result.status, result.total) == ("awaiting", "review", None)
    shown = json.loads(results_json(result, renderer_for()))
    assert "own" not in [row["extra_data"]["id"] for row in shown["tests"]]
    assert "10 more points are awaiting a TA" in shown["output"]
    marked = score(rubric, "student", checked, Decisions({"own": Mark(7, "Read.")}))
    assert (marked.status, marked.total) == ("graded", 11)
