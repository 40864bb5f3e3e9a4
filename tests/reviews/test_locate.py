"""A named mistake's line is one of those that differ from the same program without it."""

import json
from difflib import SequenceMatcher

import pytest

from autograder.feedback.results_json import results_json
from autograder.subject import renderer_for
from tests.programs import ACCEPTED, NUMERIC, PROGRAM, SHAPES, STAGES, edited, program
from tests.reviews.by_hand import CHANGES, RIGHT, changed
from tests.support import quick_first

# An accepted mistake is not looked for, and silence has no line.
MISTAKES = [m for m in NUMERIC + STAGES["format"] if m not in (*ACCEPTED, "no-output")]


def differing(right, wrong):
    """Where a line is missing, the one that follows the gap."""
    return {
        (name, line + 1)
        for name in wrong
        for kind, _, _, start, end in SequenceMatcher(
            None, right[name].splitlines(), wrong[name].splitlines(), autojunk=False
        ).get_opcodes()
        if kind != "equal"
        for line in range(start, max(end, start + 1))
    }


def verdict(grade, mistake, right, wrong):
    result = grade(wrong)
    assert result.diagnoses == [mistake]
    place = result.findings[0].location
    if not (place and place.line):
        return "none"
    return "right" if (place.file, place.line) in differing(right, wrong) else f"wrong: {place}"


@pytest.mark.parametrize("mistake", quick_first(1, MISTAKES[::3]))
def test_a_mistake_is_located(grade, mistake):
    shape = SHAPES[MISTAKES.index(mistake) % len(SHAPES)]
    assert verdict(grade, mistake, program(shape), program(shape, mistake)) == "right"


@pytest.mark.slow
def test_four_in_five_are_located_across_the_shapes_and_none_wrongly(grade):
    cases = {(m, s): (m, program(s), program(s, m)) for s in SHAPES for m in MISTAKES}
    cases |= {(m, new): (m, RIGHT, changed(old, new)) for m, old, new in CHANGES}
    verdicts = {name: verdict(grade, *case) for name, case in cases.items()}
    missed = {name: each for name, each in verdicts.items() if each != "right"}
    print(f"{len(cases) - len(missed)} of {len(cases)} located", missed)
    assert {name: each for name, each in missed.items() if each != "none"} == {}
    assert len(missed) <= 0.2 * len(cases)


def test_the_student_sees_the_line_under_its_own_name_and_staff_the_edit(grade, tmp_path):
    files = program("file", "lowercases", "none-dropped-from-recall")
    files["evaluation-1.py"] = files.pop("evaluation.py")
    result = grade(files)
    lines = [
        files[name].split(text)[0].count("\n") + 1
        for name, text in ((PROGRAM, ".lower()"), ("evaluation-1.py", "fn ="))
    ]
    published = results_json(result, renderer_for())
    assert json.loads(published)["extra_data"]["locations"] == [
        {"id": "lowercases", "file": PROGRAM, "line": lines[0]},
        {"id": "none-dropped-from-recall", "file": "evaluation-1.py", "line": lines[1]},
    ]
    assert "text = text.lower() becomes text = text" in result.findings[0].location.edit
    renderer_for().write_feedback(result, tmp_path)
    for page in (published, *(path.read_text() for path in tmp_path.glob("feedback.*"))):
        assert f"line {lines[0]}" in page
        assert "text.lower()" in page
        assert "becomes" not in page


def test_an_unknown_mistake_gets_its_line_and_only_staff_the_edit(grade):
    result = grade(edited(RIGHT, "tp / (tp + fn)", "tp / tp + fn", "evaluation.py"))
    assert (result.diagnoses, result.status) == ([], "graded")
    [place] = [finding.location for finding in result.findings]
    assert (place.file, place.line, "tp / (tp + fn)" in place.edit) == ("evaluation.py", 26, True)
    assert [finding.location.edit for finding in result.as_seen(["visible"]).findings] == [""]


def test_several_mistakes_each_get_their_line_through_coarse_rounding(grade):
    mistakes = ["lowercases", "counts-substrings", "none-dropped-from-recall", "wrong-rounding"]
    result = grade(program("file", *mistakes))
    assert [finding.id for finding in result.findings if finding.location] == mistakes
