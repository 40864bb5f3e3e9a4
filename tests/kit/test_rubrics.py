"""The kit for rubrics other than the default one."""

import sys

import pytest

from tests.kit.laptop import BODIES, kit_for
from tests.programs import program, starting_with
from tests.support import ROOT, quick_rubric, write

pytestmark = pytest.mark.slow


def test_assignment_2(tmp_path):
    folder = ROOT / "assignments" / "a2"
    kit = kit_for(folder / "rubric.yaml", tmp_path)
    readme = (kit.folder / "README.md").read_text()
    assert "python netid_assignment2.py tricky-test/pos/20001_10.txt" in readme
    assert ("--data" in readme, "assignment3" in readme) == (False, False)
    assert kit.run({}).next_step == "Nothing is filled in yet"
    printed = kit.run(folder / "sample_class" / "reference")
    assert (printed.code, printed.next_step) == (0, "Hand in ref_assignment2.py")
    printed = kit.run(folder / "sample_class" / "lower-case", "check.py", "--explain", "20002_7")
    assert "label POSITIVE NONE <- these differ" in printed.text


def test_an_edition_is_taught_by_its_own_rules(tmp_path):
    def edit(rubric):
        rubric["task"] = {"words": {"good": ["great"], "bad": ["awful"]}}
        rubric["task"] |= {"lowercase": True, "tie": "bad"}
        for spec in rubric["datasets"]:
            spec.pop("expected", None)

    kit = kit_for(quick_rubric(tmp_path / "rubric.yaml", edit), tmp_path)
    predict = """counts = countTokens(cleanFileContents(filename))
return POS_REVIEW if counts.get("great", 0) > counts.get("awful", 0) else NEG_REVIEW"""
    printed = kit.run(kit.written(3, simplisticPrediction=predict))
    assert (printed.steps["simplisticPrediction"], "by id" in printed.text) == ("Not yet", False)
    assert "capitals" in printed.next_step
    own = {"cleanFileContents": BODIES["cleanFileContents"] + ".lower()"}
    own["simplisticPrediction"] = predict
    assert kit.run(kit.written(5, **own)).next_step == "Write main"
    printed = kit.run(kit.written(6, **own))
    assert printed.next_step == "Your write-up is not there yet"
    printed = kit.run(None, "check.py", "--explain", "GREAT, not good")
    assert 'count of "great" 1 ? count of "awful" 0 ? label POSITIVE ?' in printed.text


def test_the_rubrics_packages_are_the_students_own(tmp_path):
    kit = kit_for(quick_rubric(tmp_path / "rubric.yaml", packages=["word-lists>=1"]), tmp_path)
    assert 'python -m pip install "word-lists>=1"' in (kit.folder / "README.md").read_text()
    work = starting_with("import word_lists, other\nword_lists.GOOD, other.BAD\n")
    printed = kit.run(work)
    assert printed.code == 2
    assert f'{sys.executable} -m pip install "word-lists>=1"' in printed.text
    assert kit.run(program()).code == 0

    site = {"word_lists.py": "GOOD = 1", "other.py": "BAD = 1"}
    site["word_lists-1.dist-info/METADATA"] = "Name: word-lists\nVersion: 1\n"
    printed = kit.run(work, PYTHONPATH=str(write(tmp_path / "site", site)))
    assert (printed.code, printed.text.count("The grader does not have")) == (0, 1)
    assert "The grader does not have other." in printed.text
