"""The built zip, set up and run as Gradescope does it."""

import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest

from tests.programs import alone, program, starting_with
from tests.support import (
    AUTO_MAX,
    SAMPLE_CLASS,
    autograder,
    results,
    student_code_is_running,
    wait_until,
    write,
)


class Machine:
    def __init__(self, root):
        self.root = root
        self.source = root / "source"

    def set_up(self):
        environment = os.environ | {"PYTHON": sys.executable}
        script = ["bash", self.source / "setup.sh"]
        return subprocess.run(script, env=environment, capture_output=True, text=True)

    def start(self, upload, metadata=None, **environment):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        if isinstance(upload, dict):
            write(self.root / "submission", upload)
        else:
            shutil.copytree(upload, self.root / "submission", dirs_exist_ok=True)
        write(self.root, {"submission_metadata.json": json.dumps(metadata) if metadata else ""})
        shutil.copy(self.source / "run_autograder", self.root)
        bare = {"PATH": os.defpath, "PIP_NO_INDEX": "1"} | environment
        # Some builds of Python, such as a cluster's, do not start without it.
        if libraries := os.environ.get("LD_LIBRARY_PATH"):
            bare["LD_LIBRARY_PATH"] = libraries
        return psutil.Popen(["bash", "run_autograder"], cwd=self.root, env=bare)

    def results(self):
        return json.loads((self.root / "results" / "results.json").read_text())

    def run(self, *arguments, **environment):
        assert self.start(*arguments, **environment).wait() == 0
        return self.results()


@pytest.fixture(scope="module")
def machine(open_folder, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    assert "Autograder points: 80" in autograder("gradescope", "--out", dist)
    machine = Machine(open_folder)
    shutil.unpack_archive(dist / "autograder.zip", machine.source)
    done = machine.set_up()
    assert done.returncode == 0, done.stdout + done.stderr
    return machine


@pytest.fixture
def altered(machine):
    originals = {}

    def alter(name, old, new):
        path = machine.source / name
        originals[path] = path.read_text()
        assert old in originals[path]
        path.write_text(originals[path].replace(old, new))

    yield alter
    for path, text in originals.items():
        path.write_text(text)


def assert_our_fault(data):
    assert data["extra_data"]["status"] == "error"
    assert "grader&#39;s fault" in data["output"]
    assert sum(test["max_score"] for test in data["tests"]) == AUTO_MAX


@pytest.mark.parametrize("student", sorted(os.listdir(SAMPLE_CLASS)))
@pytest.mark.slow
def test_gradescope_and_make_grade_agree(machine, sample_run, student):
    there, here = machine.run(SAMPLE_CLASS / student), results(sample_run[0], student)
    for key in ("score", "tests", "output", "extra_data"):
        assert there[key] == here[key]


@pytest.mark.slow
def test_the_marking_page_is_left_out(machine):
    assert (machine.source / "autograder" / "grading").is_dir()
    assert not (machine.source / "autograder" / "marking").exists()
    lock = (machine.source / "requirements.lock").read_text()
    assert "jinja2==" in lock and "flask" not in lock and "waitress" not in lock


@pytest.mark.slow
def test_an_empty_upload_gets_a_valid_result(machine):
    data = machine.run({})
    assert data["score"] == 0
    assert "We found no files at all" in data["output"]


@pytest.mark.slow
def test_a_prompt_in_a_loop_gets_the_same_verdict_as_locally(machine, grade):
    files = alone("while True:\n    try:\n        input()\n    except:\n        pass")
    data = machine.run(files)
    assert data["extra_data"]["diagnoses"] == ["waits-for-input"]
    assert data["score"] == grade(files).auto_score


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("rubric.yaml", "version: 1", "version: ["),
        ("autograder/classification/checks.py", "failure = diagnosis.failure", "failure = 1 / 0"),
        ("deadline", "560", "1"),
    ],
)
@pytest.mark.slow
def test_our_own_failure_is_reported_as_ours(machine, altered, name, old, new):
    altered(name, old, new)
    upload = alone("import time\ntime.sleep(60)") if name == "deadline" else {}
    assert_our_fault(machine.run(upload))


@pytest.mark.slow
def test_a_killed_grader_leaves_a_valid_result(machine):
    script = machine.start(alone("import time\ntime.sleep(60)"))
    wait_until(lambda: student_code_is_running(script))
    [grader] = script.children()[0].children()
    grader.kill()
    script.wait()
    assert_our_fault(machine.results())


@pytest.mark.slow
def test_lateness_comes_from_the_metadata(machine, altered):
    altered("rubric.yaml", "percent_per_day: 0", "percent_per_day: 25")
    metadata = {
        "created_at": "2020-05-02T00:30:00.123456-07:00",
        "assignment": {"due_date": "2020-05-01T23:59:00.000000-07:00"},
        "users": [{"name": "A student"}],
    }
    data = machine.run(alone("import nowhere"), metadata)
    assert (data["score"], "32 min late" in data["output"]) == (3, True)
    # `make grade` would also take a quarter of the 20 manual points.
    for text in (data["output"], data["extra_data"]["flags"][-1]):
        assert "25% of the manual points, up to 5," in text


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
@pytest.mark.slow
def test_secrets_are_closed_even_without_landlock(machine):
    secrets = [
        *("source/rubric.yaml", "source/fixtures/sample_class/reference/ref_assignment3.py"),
        *("results/results.json", "submission_metadata.json", "cache/keys", "submission"),
    ]
    paths = [str(machine.root / name) for name in secrets]
    spy = f"import os\nassert not any(os.access(path, os.R_OK) for path in {paths})"
    data = machine.run(starting_with(spy, program("inline")), AUTOGRADER_WITHOUT="landlock,seccomp")
    assert data["score"] == AUTO_MAX
    assert all(map(os.path.exists, paths))


@pytest.mark.slow
def test_the_build_fails_unless_the_reference_gets_full_marks(machine, altered):
    altered("fixtures/sample_class/reference/ref_assignment3.py", "good > bad", "good >= bad")
    done = machine.set_up()
    assert done.returncode != 0
    assert "not full marks" in done.stderr
