import os
import shutil
import subprocess
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from autograder import resources
from autograder.classification.folder_runs import FolderRuns
from autograder.grading import engine
from autograder.grading.scoring import score
from autograder.prepare import prepare
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import LAYERS, Sandbox
from autograder.submissions.entries import folder_entries
from tests.support import ROOT, quick_rubric, write

# No test may reach the makers' site, in this process or in one that it starts.
os.environ["AUTOGRADER_CORPUS_URL"] = (ROOT / "no-such-download").as_uri()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker, so that it is made once."""
    for test in items:
        if not test.get_closest_marker("xdist_group"):
            shared = {"sample_run", "machine"}.intersection(test.fixturenames)
            test.add_marker(pytest.mark.xdist_group("sample_run" if shared else test.path.stem))


class Grader:
    """The real engine, with real child processes."""

    def __init__(self, assignment, folder, layers=LAYERS):
        self.assignment = assignment
        self.folder = folder
        self.runner = Runner(Sandbox(2, layers), assignment.rubric)
        self.numbers = count()

    def work(self, files):
        folder = write(self.folder / str(next(self.numbers)), files)
        return engine.work_in(self.assignment, folder_entries(folder))

    def observe(self, files):
        """The runs that the review checks ask for."""
        submission = engine.submission_of(self.assignment, self.runner, self.work(files))
        return FolderRuns(self.assignment, submission).observe()

    def check(self, files):
        return engine.check(self.assignment, self.runner, self.work(files))[0]

    def __call__(self, files):
        return score(self.assignment.rubric, "student", self.check(files))

    def all(self, submissions):
        return [self(files) for files in submissions]


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    return quick_rubric(tmp_path_factory.mktemp("rubric") / "rubric.yaml")


@pytest.fixture(scope="session")
def real_assignment():
    return prepare(resources.RUBRIC)


@pytest.fixture(scope="session")
def grade(quick, tmp_path_factory):
    grader = Grader(prepare(quick), tmp_path_factory.mktemp("work"))
    with closing(grader.runner):
        yield grader


@pytest.fixture(scope="session")
def grade_fully(real_assignment, tmp_path_factory):
    grader = Grader(real_assignment, tmp_path_factory.mktemp("work"))
    with closing(grader.runner):
        yield grader


@pytest.fixture
def grader_with(tmp_path):
    made = []

    def make(edit=None, layers=LAYERS, **settings):
        rubric = quick_rubric(tmp_path / "rubric.yaml", edit, **settings)
        made.append(Grader(prepare(rubric), tmp_path / f"work{len(made)}", layers))
        return made[-1]

    yield make
    for grader in made:
        grader.runner.close()


@pytest.fixture(scope="session")
def sample_run(tmp_path_factory):
    """`make grade` as the README has it, on the real corpus."""
    out = tmp_path_factory.mktemp("sample") / "it's out"
    unset = ("SUBMISSIONS", "RUBRIC", "GRADEBOOK")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    printed = subprocess.check_output(
        ["make", "grade", f"OUT={out}"], cwd=ROOT, text=True, env=environment
    )
    return out, printed


@pytest.fixture(scope="module")
def open_folder():
    """Unlike tmp_path, any user can enter it."""
    folder = Path(tempfile.mkdtemp()).resolve()
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)
