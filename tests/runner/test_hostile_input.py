"""Faults that the users of other graders have reported."""

import json

import pytest

from autograder.feedback.results_json import results_json
from autograder.subject import renderer_for
from tests.programs import alone, edited, program, starting_with
from tests.support import AUTO_MAX, item

LOOP = "while True:\n    try:\n        pass\n    except:\n        pass"


@pytest.mark.parametrize("files", [{}, {"essay.pdf": "x", "abc_assignment2.py": "import sys"}])
def test_with_no_program_the_result_says_what_was_expected_and_found(grade, files):
    result = grade(files)
    assert (result.auto_score, result.status) == (0, "review")
    assert "yourNetID_assignment3.py" in result.to_fix[0].message
    assert result.to_fix[0].quote.split() == sorted(files)


@pytest.mark.slow
def test_an_endless_loop_in_a_helper_is_paid_for_once(grader_with):
    grade = grader_with(lambda rubric: rubric["limits"].update(seconds=3))
    limits_given = []
    perform = grade.runner.perform
    grade.runner.perform = lambda task, seconds, mb: (
        limits_given.append(seconds) or perform(task, seconds, mb)
    )
    result = grade(starting_with(LOOP, name="evaluation.py"))
    assert result.diagnoses == ["timeout"]
    assert result.to_fix[0].quote.startswith("evaluation.py, line")
    assert limits_given == pytest.approx([3, 0.6, 0.6])  # then a call, and a recorded run


@pytest.mark.slow
def test_all_runs_share_one_deadline(grader_with):
    grade = grader_with(lambda rubric: rubric["limits"].update(total_seconds=3))
    files = starting_with("import time\ntime.sleep(2)")
    assert len(grade.observe(files).runs) <= 2
    assert grade(files).diagnoses == ["timeout"]


@pytest.mark.parametrize("code", ["import os\nos._exit(0)", "import sys\nsys.exit()"])
@pytest.mark.parametrize("name", ["abc_assignment3.py", "evaluation.py"])
def test_exiting_on_import_is_never_a_pass(grade, code, name):
    result = grade(starting_with(code, name=name))
    passed = {entry.id for entry in result.items if entry.state == "passed"}
    # Where one edit takes the line out, the later stages are judged on that copy.
    assert not any(name.startswith("classifier") or name == "program-runs" for name in passed)
    assert result.auto_score <= 50


@pytest.mark.slow
def test_numbers_count_after_all_25000_reviews_are_printed(grade_fully):
    result = grade_fully(edited(program(), "text = f.read()", "text = f.read(); print(text)"))
    assert (result.diagnoses, result.auto_score) == (["extra-text"], AUTO_MAX - 6)
    assert len(results_json(result, renderer_for())) < 30_000


def test_odd_bytes_and_markup_stay_text(grade, tmp_path):
    noise = rb"b'\xff\x00\x1b[31m<script>alert(1)</script> ``` [x](y)\n'"
    files = starting_with(f"import sys\nsys.stdout.buffer.write({noise.decode()})")
    files["<img src=x>_assignment3.py"] = files.pop("abc_assignment3.py")
    result = grade(files)
    renderer_for().write_feedback(result, tmp_path)
    output = json.loads(results_json(result, renderer_for()))["output"]
    for page in (output, (tmp_path / "feedback.html").read_text()):
        assert "&lt;script&gt;alert(1)" in page.replace("<wbr>", "")
        assert not any(bad in page for bad in ("<script", "<img", "\0", "\x1b"))
    before, quoted, after = (tmp_path / "feedback.md").read_text().split("````")
    assert "<script>" in quoted
    assert "<" not in before + after


def test_a_report_that_the_child_forged_earns_nothing(grade):
    forged = {
        "reported": True,
        "value": {"classifiers": [{"name": "x", "sure": True, "by_folder": ["g"]}]},
    }
    files = alone(
        f"import os\nopen('../report.json', 'w').write({json.dumps(forged)!r})\nos._exit(0)"
    )
    assert grade(files).auto_score == 4


def test_a_prompt_after_the_numbers_leaves_the_numbers(grade):
    result = grade(edited(program(), "    main()", "    main()\n    input()"))
    assert result.diagnoses == ["waits-for-input"]
    assert item(result, "program-unseen-1").state == "passed"
