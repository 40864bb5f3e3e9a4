"""A rubric and templates as the first release had them, and the grades that it gave."""

import shutil

import pytest

from autograder.feedback.results_json import results_json
from autograder.grading.checked import Decisions, Mark
from autograder.grading.scoring import score
from autograder.subject import renderer_for
from tests.programs import program
from tests.support import ROOT, SAMPLE_CLASS, autograder, grades, write

RELEASED = ROOT / "tests" / "released"


@pytest.fixture(scope="module")
def marked_result(grade):
    checked = grade.check(program("file", "lowercases") | {"abc_EA_assignment3.txt": "See g2.txt."})
    decisions = Decisions({"analysis-reviews": Mark(10, "Well argued.")})
    return score(grade.assignment.rubric, "student", checked, decisions)


def test_its_templates_render_todays_result(grade, tmp_path):
    files = program("file", "lowercases") | {"abc_EA_assignment3.txt": "See g2.txt."}
    result, renderer = grade(files), renderer_for(RELEASED / "templates")
    renderer.write_feedback(result, tmp_path)
    pages = [path.read_text() for path in tmp_path.glob("feedback.*")]
    for page in (*pages, results_json(result, renderer)):
        assert "Your numbers on the tricky set" in page
        assert "hw3-pos/g2.txt" in page
        assert "You said NONE" in page
    assert "by id: lowercases" in renderer.render("terminal.txt", result=result)


@pytest.mark.parametrize("name", sorted(path.name for path in (RELEASED / "templates").iterdir()))
def test_any_one_of_its_templates_works_beside_todays(marked_result, tmp_path, name):
    shutil.copy(RELEASED / "templates" / name, write(tmp_path / "own", {}))
    renderer = renderer_for(tmp_path / "own")
    renderer.write_feedback(marked_result, tmp_path)
    for page in [path.read_text() for path in tmp_path.glob("feedback.*")]:
        assert "changes capitals to lower case" in page
        assert "Your numbers on the tricky set" in page
        assert "Well argued." in page
    assert "changes capitals" in results_json(marked_result, renderer)
    values = {"number": 1, "folder": "students/a", "copy": "write-up.txt"}
    assert "hw3-pos/g2.txt" in renderer.render("analysis.html", result=marked_result, **values)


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
