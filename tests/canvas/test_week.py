"""The commands themselves, from Canvas and back, with students' programs really run."""

import zipfile

import pytest

from tests.programs import PROGRAM, program
from tests.support import autograder, grades, quick_rubric


def mark(out, *rows):
    with (out / "manual.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{row}\n" for row in rows)


@pytest.mark.slow
def test_pull_grade_mark_push_and_hand_back(canvas, tmp_path):
    right, wrong = program("file"), program("counts", "lowercases")
    copy = right | {PROGRAM: "# Mine\n" + right[PROGRAM].replace("counts", "tally")}
    canvas.max_page = 2
    canvas.submit(101, "First, Student", right)
    canvas.submit(102, "Late, Student", copy, seconds_late=30 * 3600)
    canvas.submit(103, "Unmarked, Student", wrong)
    canvas.submit(104, "Text, Student", body="I will send it soon.")
    pulled, out = tmp_path / "pulled.zip", tmp_path / "out"
    rubric = quick_rubric(tmp_path / "rubric.yaml", late={"percent_per_day": 10})

    def through_api(command, *arguments, code=0):
        arguments = "canvas", command, canvas.address, *arguments
        return autograder(*arguments, code=code, CANVAS_TOKEN=canvas.token)

    def scores():
        return [row["score"] for row in canvas.rows.values()]

    through_api("pull", "--to", pulled)
    said = autograder("grade", pulled, "--out", out, "--rubric", rubric, "--jobs", 1)
    assert "names and comments: firststudent; latestudent." in said
    assert [row["status"] for row in grades(out).values()] == [
        "graded",
        "graded",
        "error",
        "graded",
    ]
    lecture = (out / "lecture.html").read_text(encoding="utf-8")
    assert "1 of 3 students" in lecture and "Example." in lecture
    assert not any(name in lecture for name in (*grades(out), PROGRAM))

    for name in ("firststudent", "latestudent"):
        mark(out, f"{name},analysis-reviews,12,Good examples.", f"{name},analysis-metrics,8,")
    said = through_api("push", "--out", out)
    assert "latestudent: no grade -> 80; with feedback" in said
    assert "unmarkedstudent: held back: not fully marked" in said
    assert scores() == [None] * 4

    canvas.intercept = lambda r: (500, b"") if (r.method, r.path[-3:]) == ("PUT", "102") else None
    assert "latestudent: FAILED" in through_api("push", "--out", out, "--send", code=2)
    canvas.intercept = lambda request: None
    mark(out, "latestudent,days-late,1,One day was agreed.")
    assert "Sent: 1. Up to date: 1. Held back: 2." in through_api("push", "--out", out, "--send")
    assert scores() == [100, 90, None, None]
    assert [row["total"] for row in grades(out).values()] == ["100", "90", "", ""]
    [(_, page)] = canvas.feedback(102)
    assert page == (out / "students" / "latestudent" / "feedback.html").read_text(encoding="utf-8")
    [comment] = canvas.rows[101]["submission_comments"]
    assert "Good examples." in comment["comment"]

    said = autograder("handback", "--out", out)
    assert "could not be graded: textstudent" in said and "marked: unmarkedstudent" in said
    assert canvas.reupload(out / "handback.zip") == []
    name, text = canvas.feedback(102)[-1]
    assert name.endswith(".txt") and "90 out of 100" in text and "Good examples." in text
    autograder("handback", "--out", out, "--student", "latestudent")
    assert len(zipfile.ZipFile(out / "handback.zip").namelist()) == 1
    assert "latestudent" in autograder("handback", "--out", out, "--student", "latestudnt", code=2)

    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(canvas.token.encode() in path.read_bytes() for path in files)
