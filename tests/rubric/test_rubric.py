import pytest

from autograder.errors import GraderError
from autograder.prepare import prepare
from tests.programs import program
from tests.support import AUTO_MAX, ROOT, by_id, item, write

TEXT = (ROOT / "rubric.yaml").read_text()


@pytest.mark.parametrize(
    ("old", "new", "mend"),
    [
        ("    points: 6\n", "    pionts: 6\n", "Did you mean `points`?"),
        ("grading: correctness", "total_points: 90", "already set on line"),
        ("check: format", "check: formatt", "Did you mean `format`?"),
        ("total_points: 100", "total_points: 99", "add up to 100 points, not 99"),
        ("dataset: tricky", "dataset: trickey", "Did you mean `tricky`?"),
        ("visibility: visible", "visibility: visable", "Did you mean `visible`?"),
        ("  punctuation-to-space:", "  punctuation-to-spaces:", "`punctuation-to-space`?"),
        ("    points: 6\n", "    points: .nan\n", "`points` has a wrong value"),
        ("id: classifier-tiny", "id: program-runs", "is taken"),
        ("canvas_assignment: Assignment 3", "canvas_assignment:", "It must be text"),
        ("    public: true\n", "    public: maybe\n", "It must be true or false"),
        ("version: 1", "version: 2", "Update the grader"),
        ("  seconds: 15", "\tseconds: 15", "Indent with spaces"),
        ("seed: 48151623", "sead: 48151623", "Did you mean `seed`?"),
        ("tiny-test/hw3-pos", "tiny-test/nowhere", "there is no folder"),
        ("[0.625, 1.0,", "[0.652, 1.0,", "gives [0.625, 1.0, 0.5, 0.75, 0.75]"),
    ],
)
def test_a_bad_rubric_is_refused_with_the_line_and_the_mend(tmp_path, old, new, mend):
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    with pytest.raises(GraderError) as refusal:
        prepare(write(tmp_path, {"r.yaml": TEXT.replace(old, new, 1)}) / "r.yaml")
    assert f"line {line}:" in str(refusal.value)
    assert mend in str(refusal.value)


@pytest.mark.parametrize("content", ["", "- a list", b"\xff\x00\x81\x8d", "a: &a [*a]"])
def test_something_else_is_refused(tmp_path, content):
    with pytest.raises(GraderError):
        prepare(write(tmp_path, {"r.yaml": content}) / "r.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rubric_saved_on_windows_is_the_same(tmp_path, real_assignment, encoding):
    content = f"# café\n{TEXT}".replace("\n", "\r\n").encode(encoding)
    assert prepare(write(tmp_path, {"r.yaml": content}) / "r.yaml").rubric == real_assignment.rubric


def test_a_title_in_rare_characters_is_read_as_it_was_typed(tmp_path, real_assignment):
    title = "冰斑侗孔" * 3
    content = TEXT.replace(real_assignment.rubric.title, title).encode()
    assert prepare(write(tmp_path, {"r.yaml": content}) / "r.yaml").rubric.title == title


@pytest.mark.slow
def test_editing_only_the_rubric_changes_a_weight_a_tolerance_and_a_dataset(
    grade, grader_with, tmp_path
):
    write(tmp_path, {"new/yes/1.txt": "good", "new/yes/2.txt": "Good", "new/no/1.txt": "bad"})

    def edit(rubric):
        by_id(rubric["items"], "program-runs")["points"] = 14
        by_id(rubric["items"], "classifier-tricky")["tolerance"] = 0.2
        by_id(rubric["items"], "classifier-tiny")["dataset"] = "new"
        folders = {"good": "new/yes", "bad": "new/no"}
        rubric["datasets"].append({"id": "new", "title": "the new set", "folders": folders})

    changed = grader_with(edit, total_points=110)
    before, after = grade(program("file", "lowercases")), changed(program("file", "lowercases"))
    states = [
        (item(before, name).state, item(after, name).state)
        for name in ("classifier-tricky", "classifier-tiny")
    ]
    assert states == [("failed", "passed"), ("passed", "failed")]
    assert changed(program()).auto_score == AUTO_MAX + 10
