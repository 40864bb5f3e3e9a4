"""Checks that run one of a student's programs on what another wrote."""

import pytest

from autograder.grading import engine
from tests.support import by_id

COUNTER = """
import os, sys
os.mkdir("made")
open("made/sizes.txt", "w").write(" ".join(str(len(os.listdir(each))) for each in sys.argv[1:]))
os.symlink(sys.executable, "link")
"""
READER = "import sys\nprint(sys.argv[1], open(sys.argv[1]).read())\nopen(sys.argv[1], 'w')\n"
FILES = {"a_counter.py": COUNTER, "a_assignment3.py": READER}


@pytest.fixture
def submit(grader_with):
    def add_counter(rubric):
        rubric["files"]["other_programs"] = {"counter": ["*_counter.py"]}
        by_id(rubric["datasets"], "tricky")["hidden"] = True
        rubric["items"] = [dict(each, public=False) for each in rubric["items"]]

    # With no layers, so that the program is free to make its link.
    grader = grader_with(add_counter, layers=())
    return lambda files: engine.submission_of(grader.assignment, grader.runner, grader.work(files))


def written(submission, dataset):
    folders = submission.assignment.datasets[dataset].folders
    return submission.other("counter").run(*folders, keep_files=True).files


def test_one_program_runs_on_what_another_wrote_and_links_are_not_kept(submit):
    submission = submit(FILES)
    [file] = written(submission, "tiny")
    assert submission.run(file).stdout == "made/sizes.txt 4 4\n"
    assert file.path.read_text() == "4 4", "a run changes only its own copy"
    assert not submission.used_unseen
    submission.log.runner.kept.close()
    assert not file.path.exists()


def test_a_file_from_an_unseen_set_is_as_hidden_as_the_set(submit):
    submission = submit(FILES)
    [file] = written(submission, "tricky")
    assert submission.used_unseen
    run = submission.run(file)
    assert run.stdout
    assert run.safe_to_show().stdout == ""


def test_a_check_can_make_the_file_and_its_content_tells_runs_apart(submit):
    submission = submit(FILES)
    for text in ("one", "two"):
        tiny = submission.assignment.datasets["tiny"]
        file = submission.make_file("a.txt", tiny, lambda path, text=text: path.write_text(text))
        assert submission.run(file).stdout == f"a.txt {text}\n"


def test_a_missing_program_is_named_and_the_other_still_runs(submit):
    submission = submit({"a_assignment3.py": "print(1)"})
    with pytest.raises(pytest.fail.Exception, match=r"yourNetID_counter\.py"):
        written(submission, "tiny")
    assert submission.feedback.checked.flags
    assert submission.run().stdout == "1\n"
