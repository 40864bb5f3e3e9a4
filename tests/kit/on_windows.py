"""`make windows`: the kit and the grader on Windows's own Python. .ci/windows sets up Wine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.kit.laptop import BODIES, PROGRAM, WRITE_UP, after
from tests.programs import edited, program, starting_with
from tests.support import (
    ROOT,
    SAMPLE_CLASS,
    autograder,
    grades,
    inside,
    quick_rubric,
    write,
    zipped,
)

PLACE = Path(os.environ["WINDOWS_PLACE"])
PYTHON = ["wine", PLACE / "python" / "python.exe"]
WINE = {name: value for name, value in os.environ.items() if name.startswith(("WINE", "PATH"))}


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture
def run(kit):
    return lambda work, *arguments: kit.run(work, *arguments, python=PYTHON, **WINE)


def test_it_is_windows_with_no_packages(run):
    code = "import importlib.util as u, locale, sys\n"
    code += "print(sys.platform, locale.getpreferredencoding(), u.find_spec('pytest'))"
    assert run({}, "-c", code).text == "win32 cp1252 None"


def test_the_kit_leads_from_the_starter_to_full_marks(kit, run):
    assert run({}).next_step == "Write cleanFileContents"
    crash = run(kit.written(1, countTokens="return {}[text]"))
    assert crash.next_step == "countTokens stops with an error"
    assert f"{PROGRAM}, line" in crash.text
    files = kit.written(len(BODIES))
    files[WRITE_UP] += "In 0_9.txt the writer says not bad, and my program cannot see the not."
    # As Notepad once saved them.
    files = {name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in files.items()}
    printed = run(files)
    assert (printed.code, "48 out of 48" in printed.text) == (0, True), printed.raw
    assert "48 out of 48" in kit.page
    assert run(None, PROGRAM).text.endswith("0.625 1.0 0.5 0.75 0.75")
    printed = run(None, "check.py", f".\\{PROGRAM}", "--explain", "tricky-test\\pos\\20009_10.txt")
    assert "The café scene" in printed.text
    assert printed.text.endswith("label POSITIVE POSITIVE")


def test_the_kit_names_a_mistake_and_mends_a_slip(kit, run):
    files = kit.written(len(BODIES), cleanFileContents=BODIES["cleanFileContents"] + ".lower()")
    printed = run(edited(files, "def main(argv):", "def main(argv)", PROGRAM))
    assert "missing-colon, lowercases" in printed.text


def test_the_kit_stops_an_endless_loop_and_shows_its_line(kit, run, tmp_path):
    (tmp_path / "José").mkdir()
    in_own_name = f"import os; os.environ['TMPDIR'] = {on_drive(tmp_path / 'José')!a}"
    printed = run(kit.written(2, countTokens="while True:\n    text += ''"), *after(in_own_name))
    assert "Still running countTokens" in printed.text
    assert printed.next_step == "Your program did not finish in time"
    assert f"{PROGRAM}, line" in printed.text


def test_pytest_runs_in_the_kit(kit):
    packages = on_drive(PLACE / "packages")
    arguments = SAMPLE_CLASS / "reference", "-m", "pytest"
    printed = kit.run(*arguments, python=PYTHON, PYTHONPATH=packages, **WINE)
    assert (printed.code, "10 passed, 2 skipped" in printed.text) == (0, True), printed.raw


def test_the_grader_gives_the_scores_that_it_gives_here(tmp_path):
    rubric = quick_rubric(tmp_path / "rubric.yaml", lambda r: r["limits"].update(seconds=30))
    folder = tmp_path / "José's class"
    for name in ("crashes", "lower-and-labels", "prints-handout"):
        shutil.copytree(SAMPLE_CLASS / name, folder / name)
    write(folder, inside("loops", starting_with("while True: pass\n")))
    write(folder, {"odd-name/hw.zip": zipped(program() | {"why so low?.txt": "I wonder."})})
    options = ["--rubric", on_drive(rubric), "--out", on_drive(tmp_path / "there"), "--jobs", "2"]
    done = subprocess.run(
        [*PYTHON, "-m", "autograder", "grade", on_drive(folder), *options],
        cwd=ROOT,
        env=WINE | {"PYTHONPATH": on_drive(PLACE / "packages"), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode("cp1252", "replace")
    autograder("grade", folder, "--rubric", rubric, "--out", tmp_path / "here")

    def verdicts(out):
        columns = ("auto_score", "status", "diagnoses")
        return {name: [row[each] for each in columns] for name, row in grades(out).items()}

    assert verdicts(tmp_path / "there") == verdicts(tmp_path / "here")
    assert verdicts(tmp_path / "there")["odd-name"][0] == "80"
