"""From `new` to a graded class, and what `verify` and the builds refuse."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from autograder.kit.packing.public_checks import only_public
from tests.gradescope.test_package import Machine
from tests.kit.laptop import Kit
from tests.own_task.tasks import MAIL
from tests.support import ROOT, autograder, grades, results, write

PAGE = (ROOT / "docs" / "own-task.md").read_text()
EXAMPLE = ROOT / "assignments" / "tweets"


def test_the_page_shows_the_examples_own_files():
    rubric, mistake = (
        re.search(f"```{kind}\n(.*?)```", PAGE, re.S)[1] for kind in ("yaml", "python")
    )
    assert rubric == (EXAMPLE / "rubric.yaml").read_text() and rubric.count("\n") <= 15
    assert mistake == (EXAMPLE / "mistakes" / "keeps-marks.py").read_text()


def test_new_leaves_a_folder_with_work_in_it_alone(tmp_path):
    write(tmp_path, {"rubric.yaml": "mine"})
    assert "is there already" in autograder("new", tmp_path, code=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_the_pages_commands_work_from_the_installed_package(open_folder, tmp_path):
    installed, folder = tmp_path / "installed", tmp_path
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", installed]
    subprocess.run([*pip, ROOT], check=True)
    # With a cache of its own, in which no corpus must turn up.
    settings = {"PYTHONPATH": str(installed), "AUTOGRADER_CACHE": str(tmp_path / "cache")}
    printed = ""
    for line in re.findall(r"(?m)^    ((?:autograder|cd) .*)", PAGE):
        command = shlex.split(line, comments=True)
        if command[0] == "cd":
            folder = folder / command[1]
        else:
            printed += subprocess.check_output(
                [sys.executable, "-m", *command], cwd=folder, env=os.environ | settings, text=True
            )
    assert printed.count("ok     keeps-marks is named") == 3 and "FAILED" not in printed
    assert not list((tmp_path / "cache").glob("corpus*"))
    rows = grades(folder / "out")
    assert {name: (row["auto_score"], row["diagnoses"]) for name, row in rows.items()} == {
        "right": ("100", ""),
        "keeps-capitals": ("70", "keeps-capitals"),
        "sums-the-f1s": ("90", "average-wrong-count"),
        "missing-colon": ("91", "syntax-error missing-colon"),
        "types-it-in": ("10", "hard-coded-output"),
    }
    for page in [*folder.glob("out/*.html"), *folder.glob("out/students/*/feedback.*")]:
        assert not re.search(r"(?i)reviews|\ba review\b|imdb", page.read_text()), page

    work = folder / "sample_class" / "sums-the-f1s"
    shutil.unpack_archive(folder / "dist" / "student_kit.zip", tmp_path / "kit")
    kit = Kit(tmp_path / "kit")
    assert kit.run(work).next_step == "Your macro average is not divided by the number of classes"
    readme = (kit.folder / "README.md").read_text()
    launch = json.loads((kit.folder / ".vscode" / "launch.json").read_text())
    assert launch["configurations"][0]["args"] == ["sample-test/sample.csv"]
    assert "netid_tweets.py sample-test/sample.csv" in readme and "review" not in readme
    assert kit.run(work, "stf_tweets.py", "sample-test/sample.csv").code == 0

    machine = Machine(open_folder)
    shutil.unpack_archive(folder / "dist" / "autograder.zip", machine.source)
    done = machine.set_up()
    assert done.returncode == 0, done.stdout + done.stderr
    assert machine.run(work)["output"] == results(folder / "out", "sums-the-f1s")["output"]


SOLUTION = MAIL.program()["ab_task.py"]
LOWER = '"""A title\n\nA message."""\ndef classify(text):\n    return right(text.lower())\n'


@pytest.mark.slow
def test_verify_fails_for_each_thing_that_is_wrong(tmp_path):
    rubric = MAIL.written_to(tmp_path, mistakes="mistakes")
    commented = "".join(f"# {line}\n" for line in SOLUTION.split("\n"))
    files = {
        "reference/ref_task.py": SOLUTION,
        "starter/netid_task.py": SOLUTION.partition("def count")[0],
        "starter/hints.txt": commented + (tmp_path / "secret.csv").read_text(),
        "mistakes/harmless.py": LOWER + "from ref_task import classify as right",
    }
    write(tmp_path, files)
    printed = " ".join(autograder("verify", "--rubric", rubric, code=2).split())
    for problem in [
        "harmless gives the same numbers as the reference on every set",
        "FAILED the starter gets no points It earns 30.",
        "FAILED harmless is named",
        "hints.txt holds the function scores of the reference's ref_task.py",
        "hints.txt holds examples of the hidden set `secret`",
        "so the assignment is not ready",
    ]:
        assert problem in printed


CHECKS = """import json
from pathlib import Path

import answers, pytest

HERE = Path(__file__).parent


@pytest.fixture
def secret():
    return answers.WORD + (HERE / "hidden.txt").read_text()


def test_shout(submission):
    typed, wanted = json.loads((HERE / "cases.json").read_text())
    assert submission.run(stdin=typed).stdout == wanted, "It does not shout."


def test_secret(submission, secret):
    assert submission.run(stdin=secret).stdout == "XYZZY\\n", "It does not shout."
"""
SHOUT = "import sys\nfor line in sys.stdin:\n    print(line.strip().upper())\n"


def without_sets(folder, checks=CHECKS, **keys):
    """An assignment that has only checks of its own."""
    rubric = {
        "version": 1,
        "title": "Shouting",
        "files": {"program": ["*shout.py"]},
        "checks": "mine.py",
        "reference": "reference",
        "items": [
            {"id": "shout", "title": "Shout", "check": "shout", "points": 3, "public": True},
            {"id": "secret", "title": "Secret", "check": "secret", "points": 2},
        ],
    }
    files = {
        "rubric.yaml": yaml.safe_dump(rubric | keys),
        "mine.py": checks,
        "answers.py": "WORD = 'xyz'",
        "hidden.txt": "zy",
        "cases.json": json.dumps(["caf\u00e9\n" * 80, "CAF\u00c9\n" * 80]),
        "reference/shout.py": SHOUT,
    }
    return write(folder, files) / "rubric.yaml"


@pytest.mark.slow
@pytest.mark.parametrize("build", ["student", "gradescope"])
def test_a_file_that_a_check_reads_is_packed_or_the_build_refuses(build, tmp_path):
    options = "--rubric", tmp_path / "rubric.yaml", "--out", tmp_path / "dist"
    without_sets(tmp_path)
    assert "list it under the rubric's `support`" in autograder(build, *options, code=2)
    assert not (tmp_path / "dist").exists()
    without_sets(tmp_path, support=["cases.json", "hidden.txt"])
    autograder(build, *options)
    with zipfile.ZipFile(next((tmp_path / "dist").iterdir())) as built:
        names = {name.rpartition("/")[2] for name in built.namelist()}
    secrets = {"answers.py", "hidden.txt"}
    assert "cases.json" in names and names & secrets == (set() if build == "student" else secrets)


def test_the_kits_checks_lack_what_only_hidden_items_use():
    public = only_public(CHECKS.encode(), {"shout"}).decode()
    assert not re.search("answers|secret|hidden|pytest", public)
    assert public.split("\n").index("def test_shout(submission):") == 13
    assert "HERE = Path" in public and "import json" in public


ASKS = "for _ in range(80):\n    print(input().upper())\n"


@pytest.mark.parametrize(("code", "points"), [(SHOUT, 5), (ASKS, 3)])
def test_a_program_gets_its_standard_input(code, points, grader_of, tmp_path):
    assert grader_of(without_sets(tmp_path / "task"))({"shout.py": code}).auto_score == points


def test_a_misspelt_keyword_is_the_checks_fault(grader_of, tmp_path):
    rubric = without_sets(tmp_path / "task", CHECKS.replace("stdin=typed", "stdn=typed"))
    result = grader_of(rubric)({"shout.py": SHOUT})
    assert (result.status, result.auto_score) == ("error", None)
    assert "mine.py, line 16" in result.error and "no keyword stdn" in " ".join(result.flags)


@pytest.mark.parametrize("layout", ["{}/report.pdf", "{}.pdf"])
def test_a_rubric_of_manual_items_flags_nobody_for_a_pdf(layout, tmp_path):
    rubric = "version: 1\ntitle: Report\nfiles: {write_up: ['*.pdf']}\n"
    rubric += "items: [{id: prose, title: The report, check: manual, points: 20}]\n"
    reports = {f"class/{layout.format(name)}": b"%PDF-1.4\0\xff" for name in ("ab", "cd")}
    write(tmp_path, reports | {"rubric.yaml": rubric})
    out = tmp_path / "out"
    autograder("grade", tmp_path / "class", "--rubric", tmp_path, "--out", out)
    found = {name: (row["status"], row["total"]) for name, row in grades(out).items()}
    assert found == {"ab": ("graded", ""), "cd": ("graded", "")}
    manual = (out / "manual.csv").read_bytes()
    assert b"ab,prose," in manual
    (out / "manual.csv").write_bytes(manual.replace(b"ab,prose,", b"ab,prose,17"))
    autograder("grade", tmp_path / "class", "--rubric", tmp_path, "--out", out)
    assert grades(out)["ab"]["total"] == "17"
    assert "17 out of 20" in (out / "students" / "ab" / "feedback.md").read_text()
