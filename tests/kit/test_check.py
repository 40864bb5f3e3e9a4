"""The built kit, unzipped outside the checkout and run by a Python that has no packages."""

import ast
import json
import os
import signal
import subprocess
import sys

import pytest

from tests.kit.laptop import BODIES, EVALUATION, PROGRAM, WRITE_UP, after, kit_for
from tests.programs import STAGES, edited, program
from tests.support import SAMPLE_CLASS, quick_rubric, results, wait_until, write

REFERENCE = SAMPLE_CLASS / "reference"
FINISHED = len(BODIES)
# As on Windows. The standard library itself copes with their absence.
NO_UNIX = "import os, sys\nsys.modules['resource'] = sys.modules['pwd'] = None\ndel os.fork\n"
# Ends the kit at its first try to reach anything.
NO_NETWORK = """import os, sys
def audit(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo") or (
        event == "subprocess.Popen" and "pip" in arguments[1]
    ):
        os._exit(77)
sys.addaudithook(audit)
"""


def test_an_old_python_is_told_so(kit):
    ast.parse((kit.folder / "check.py").read_text(), feature_version=(3, 4))
    old = "import sys; sys.version_info = (3, 8); exec(open('check.py').read())"
    code, printed = kit.run({}, "-c", old)
    assert (code, "need Python 3.10 or later" in printed) == (1, True)


def test_the_reference_passes_with_no_network_and_hears_what_is_still_to_come(kit):
    printed = kit.run(REFERENCE, *after(NO_NETWORK))
    assert printed.code == 0
    assert "Not run Your classifier labels the full set" in printed.text
    assert "12 more points come from hidden checks" in printed.text
    assert "20 more points are awaiting a TA" in printed.text
    assert "Download aclImdb_v1.tar.gz" in printed.text
    assert "48 out of 48" in kit.page
    assert "These are for practice only" in kit.page


@pytest.mark.parametrize("own_ignore_file", [False, True])
def test_git_sees_only_the_students_files(kit, tmp_path, own_ignore_file):
    kit.put({})
    if not own_ignore_file:
        kit.run({"aclImdb/train/pos/0_9.txt": "good", "aclImdb_v1.tar.gz": ""})
        kit.run(None, PROGRAM, python=[sys.executable])
        kit.run(None, "-m", "pytest", "--collect-only", python=[sys.executable])
    ours = (kit.folder / ".gitignore").read_text()
    git = ["git", "--git-dir", tmp_path, "--work-tree", kit.folder]
    try:
        (kit.folder / ".gitignore").write_text("*.log" if own_ignore_file else ours)
        subprocess.run([*git, "init", "-q"], check=True)
        subprocess.run([*git, "add", "-A"], cwd=kit.folder, check=True)
    finally:
        (kit.folder / ".gitignore").write_text(ours)
    staged = subprocess.check_output([*git, "ls-files"], cwd=kit.folder, text=True).split()
    if own_ignore_file:
        assert not [name for name in staged if name.startswith(("_checker", "tiny", "tricky"))]
    else:
        assert set(staged) == {PROGRAM, EVALUATION, WRITE_UP, "review_vector.py"}


@pytest.mark.parametrize("name", ["main.py", "sam_assignment3.py"])
@pytest.mark.slow
def test_finished_work_is_graded_and_not_the_starter_beside_it(kit, name):
    files = kit.written(FINISHED)
    printed = kit.run({name: files[PROGRAM], EVALUATION: files[EVALUATION]})
    assert f"The program that we ran is {name}." in printed.text
    assert "44 out of 48" in printed.text


@pytest.mark.slow
def test_a_file_can_be_named_from_anywhere(kit, tmp_path):
    work = kit.written(FINISHED) | {"draft.py": "raise ValueError('from the draft')"}
    printed = kit.run(work, kit.folder / "check.py", "draft.py", cwd=tmp_path)
    assert "ValueError: from the draft" in printed.text
    write(tmp_path / "repo", program("file"))
    printed = kit.run(None, kit.folder / "check.py", "repo/abc_assignment3.py", cwd=tmp_path)
    assert (printed.code, "we ran is abc_assignment3.py" in printed.text) == (0, True)
    printed = kit.run(None, "check.py", "nothing.py")
    assert (printed.code, "no Python file called nothing.py" in printed.text) == (2, True)


@pytest.mark.slow
def test_advice_is_in_the_terminal_too(kit):
    printed = kit.run(edited(program("file"), ", encoding='utf-8'", ""))
    assert 'ADVICE: Open the reviews with encoding="utf-8"' in printed.text


def test_an_editors_run_button_works(kit, tmp_path):
    kit.put(kit.written(FINISHED))
    tiny = "0.625 1.0 0.5 0.75 0.75"
    printed = kit.run(None, kit.folder / PROGRAM, cwd=tmp_path)
    assert (printed.code, printed.text.endswith(tiny)) == (0, True)
    assert f"Usage: python {PROGRAM} GOOD_FOLDER BAD_FOLDER" in printed.text
    assert kit.run(None, PROGRAM, "one").text == f"Usage: python {PROGRAM} GOOD_FOLDER BAD_FOLDER"
    launch = json.loads((kit.folder / ".vscode" / "launch.json").read_text())["configurations"][0]
    assert kit.run(REFERENCE, "ref_assignment3.py", *launch["args"]).text == tiny


@pytest.mark.slow
def test_watching_checks_again_at_each_save(kit, tmp_path):
    kit.put({})
    log = tmp_path / "log"
    with log.open("wb") as output:
        watcher = subprocess.Popen(
            [sys.executable, "-S", "check.py", "--watch"],
            cwd=kit.folder,
            env=kit.environment(),
            stdout=output,
            stderr=output,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        wait_until(lambda: log.read_text().count("Watching:") == 1)
        (kit.folder / PROGRAM).write_text(kit.written(1)[PROGRAM])
        wait_until(lambda: log.read_text().count("Watching:") == 2)
    finally:
        watcher.send_signal(signal.SIGINT)
        code = watcher.wait(60)
    first, second, rest = log.read_text().split("Watching:")
    assert "NEXT STEP: Write cleanFileContents" in first
    assert "NEXT STEP: Write countTokens" in second
    assert (code, "Traceback" in rest, "Checking" in rest) == (130, False, False)


@pytest.mark.slow
def test_an_endless_loop_is_announced_and_found(tmp_path):
    rubric = quick_rubric(tmp_path / "rubric.yaml", lambda r: r["limits"].update(seconds=4))
    kit = kit_for(rubric, tmp_path)
    loop = "while True:\n    text += ''"
    printed = kit.run(kit.written(FINISHED, countTokens=loop))
    assert f"Still running the code in {PROGRAM} on the tiny set. It has 4 seconds" in printed.text
    assert printed.next_step == "Your program did not finish in time"
    printed = kit.run(kit.written(1, countTokens=loop))
    assert "Still running countTokens" in printed.text
    assert printed.steps["countTokens"] == "Not yet"


@pytest.mark.slow
def test_a_slip_is_shown_with_its_mend(kit):
    printed = kit.run(edited(kit.written(FINISHED), "def main(argv):", "def main(argv)", PROGRAM))
    assert printed.code == 1
    assert "slip" in printed.next_step
    assert f"{PROGRAM}, line " in printed.text
    assert "def main(argv):" in printed.text


@pytest.mark.slow
@pytest.mark.parametrize("mistake", STAGES["cleaning"] + STAGES["counting"] + ["reads-non-txt"])
@pytest.mark.parametrize("shape", ["file", "inline"])
def test_a_cleaning_mistake_is_named_without_the_full_set(kit, shape, mistake):
    printed = kit.run(program(shape, mistake))
    assert f"by id: {mistake}\n" in printed.raw
    assert printed.code == (0 if mistake == "punctuation-to-space" else 1)
    assert ("sample solution" in printed.text) == (printed.code == 0)


def verdicts_of_pytest(kit, work):
    printed = kit.run(work, "-m", "pytest", python=[sys.executable]).raw
    lines = [line.split() for line in printed.splitlines() if line.startswith("test_public.py::")]
    return {words[0].split("[")[1][:-1]: words[1].lower() for words in lines}


def test_plain_pytest_runs_the_checks(kit):
    verdicts = verdicts_of_pytest(kit, program("file", "lowercases"))
    assert [verdicts[f"classifier-{name}"] for name in ("tiny", "tricky", "full")] == [
        *("passed", "failed", "skipped")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("student", sorted(os.listdir(SAMPLE_CLASS)))
def test_plain_pytest_gives_the_staffs_verdicts(kit, sample_run, student):
    staff = {t["extra_data"]["id"]: t["status"] for t in results(sample_run[0], student)["tests"]}
    if staff.pop("slips", None):  # plain pytest mends nothing, so a slip fails what it stops
        staff |= {name: "failed" for name in staff if name.startswith(("program", "output"))}
    assert verdicts_of_pytest(kit, SAMPLE_CLASS / student) == {
        name: "skipped" if name.endswith("-full") else status
        for name, status in staff.items()
        if "unseen" not in name
    }


@pytest.mark.slow
def test_the_full_set_is_run_on_request(kit, real_assignment):
    data = real_assignment.datasets["full"].root
    printed = kit.run(REFERENCE, "check.py", "--data", data)
    assert (printed.code, "68 out of 68" in printed.text) == (0, True)
    assert "Not run" not in printed.text
    assert printed.next_step.startswith("Hand in ref_assignment3.py, evaluation.py")
    explained = kit.run(None, "check.py", "--explain", "11435_10.txt").text
    assert "pos/11435_10.txt is really a good review" in explained
    assert ("goodbr" in explained, "differ" in explained, "?  " in explained) == (
        True,
        False,
        False,
    )


def test_data_that_is_not_there_is_said_so(kit):
    code, printed = kit.run({}, "check.py", "--data", "nowhere")
    assert (code, "There is nothing at nowhere" in printed) == (2, True)


@pytest.mark.slow
def test_it_needs_no_unix_module_and_survives_any_character(kit):
    code, printed = kit.run({"a_assignment3.py": "raise ValueError('学')"}, *after(NO_UNIX))
    assert (code, "ValueError: ?" in printed) == (1, True)
