"""A rubric and templates as the first release had them, and the grades that it gave."""

import shutil

import pytest

from autograder.feedback.render import Renderer
from autograder.feedback.results_json import results_json
from tests.programs import program
from tests.support import ROOT, SAMPLE_CLASS, autograder, grades

RELEASED = ROOT / "tests" / "released"


def test_its_templates_render_todays_result(grade, tmp_path):
    files = program("file", "lowercases") | {"abc_EA_assignment3.txt": "See g2.txt."}
    result, renderer = grade(files), Renderer(RELEASED / "templates")
    renderer.write_feedback(result, tmp_path)
    pages = [path.read_text() for path in tmp_path.glob("feedback.*")]
    for page in (*pages, results_json(result, renderer)):
        assert "Your numbers on the tricky set" in page
        assert "hw3-pos/g2.txt" in page
        assert "You said NONE" in page
    assert "by id: lowercases" in renderer.render("terminal.txt", result=result)


@pytest.mark.slow
def test_its_rubric_and_templates_give_the_same_grades(tmp_path):
    home = shutil.copytree(RELEASED, tmp_path / "course")
    with (home / "rubric.yaml").open("a") as file:
        file.write("templates: templates\n")
    autograder("grade", SAMPLE_CLASS, "--rubric", home / "rubric.yaml", "--out", tmp_path / "out")
    then, now = grades(RELEASED), grades(tmp_path / "out")
    # A crash that was not mended now goes to a person.
    then["crashes"] |= {"status": "review", "flags": now["crashes"]["flags"]}
    assert {name: {key: row[key] for key in then[name]} for name, row in now.items()} == then
    assert "<h2>Error analyses</h2>" in (tmp_path / "out" / "report.html").read_text()
