"""The built kit, unzipped outside the checkout and run by a Python that has no packages."""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from autograder.reviews.solution.unseen import FILLER
from tests.programs import STAGES, program
from tests.support import ROOT, SAMPLE_CLASS, autograder, results, write

# As on Windows. The standard library itself copes with their absence.
NO_UNIX = "import os, sys\nsys.modules['resource'] = sys.modules['pwd'] = None\ndel os.fork\n"


class Kit:
    def __init__(self, folder, python):
        self.folder = folder
        self.python = python
        self.own = set(folder.iterdir())

    def run(self, work, *arguments, python=None, **settings):
        for path in set(self.folder.iterdir()) - self.own:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(ROOT / "student_template", self.folder, dirs_exist_ok=True)
        if isinstance(work, dict):
            write(self.folder, work)
        else:
            shutil.copytree(work, self.folder, dirs_exist_ok=True)
        kept = ("PIP_", "SSL_", "HOME", "XDG_", "LD_LIBRARY_PATH")
        environment = {
            n: v for n, v in os.environ.items() if n.startswith(kept) or "proxy" in n.lower()
        }
        environment |= {"PYTHONIOENCODING": "cp1252", "LANG": "C.UTF-8"} | settings
        command = [python or self.python, *(arguments or ["check.py"])]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True)
        return done.returncode, (done.stdout + done.stderr).decode("cp1252", "replace")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    autograder("student", "--out", dist)
    return dist / "student_kit.zip"


@pytest.fixture(scope="module")
def kit(built, tmp_path_factory):
    home = tmp_path_factory.mktemp("laptop")
    subprocess.run([sys.executable, "-m", "venv", home / "python"], check=True)
    shutil.unpack_archive(built, home / "Mes données 学" / "student kit")
    return Kit(home / "Mes données 学" / "student kit", home / "python" / "bin" / "python")


def test_a_failed_install_says_what_to_do(built, kit, tmp_path):
    shutil.unpack_archive(built, tmp_path)
    code, printed = Kit(tmp_path, kit.python).run(
        {}, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path)
    )
    assert code != 0
    assert "Make sure that you are online" in printed
    assert "Traceback" not in printed
    assert list(tmp_path.glob("_checker/packages*")) == []


def test_an_old_python_is_told_so(kit):
    ast.parse((kit.folder / "check.py").read_text(), feature_version=(3, 4))
    old = "import sys; sys.version_info = (3, 8); exec(open('check.py').read())"
    code, printed = kit.run({}, "-c", old)
    assert (code, "need Python 3.10 or later" in printed) == (1, True)


def test_the_starter_fails_with_a_first_step(kit):
    code, printed = kit.run({})
    assert code == 1
    assert "FIX THIS FIRST: Part of the starter is not filled in yet" in printed
    assert "Still to write: cleanFileContents" in printed


def test_the_reference_passes_and_hears_what_is_still_to_come(kit):
    code, printed = kit.run(SAMPLE_CLASS / "reference")
    text = " ".join(printed.split())
    assert code == 0
    assert "Not run Your classifier labels the full set" in text
    assert "12 more points come from hidden checks" in text
    assert "20 more points are awaiting a TA" in text
    assert "48 out of 48" in (kit.folder / "feedback.html").read_text()


@pytest.mark.parametrize("mistake", STAGES["cleaning"] + STAGES["counting"] + ["reads-non-txt"])
@pytest.mark.parametrize("shape", ["file", "inline"])
def test_a_cleaning_mistake_is_named_without_the_full_set(kit, shape, mistake):
    code, printed = kit.run(program(shape, mistake))
    assert f"by id: {mistake}\n" in printed
    assert code == (0 if mistake == "punctuation-to-space" else 1)
    assert ("sample solution" in " ".join(printed.split())) == (code == 0)


@pytest.mark.parametrize("student", sorted(os.listdir(SAMPLE_CLASS)))
def test_plain_pytest_gives_the_staffs_verdicts(kit, sample_run, student):
    _, printed = kit.run(SAMPLE_CLASS / student, "-m", "pytest", python=sys.executable)
    lines = [line.split() for line in printed.splitlines() if line.startswith("test_public.py::")]
    verdicts = {words[0].split("[")[1][:-1]: words[1].lower() for words in lines}
    staff = {t["extra_data"]["id"]: t["status"] for t in results(sample_run[0], student)["tests"]}
    assert verdicts == {
        name: "skipped" if name.endswith("-full") else status
        for name, status in staff.items()
        if "unseen" not in name
    }


def test_the_full_set_is_run_on_request(kit, real_assignment):
    data = real_assignment.datasets["full"].root
    code, printed = kit.run(SAMPLE_CLASS / "reference", "check.py", "--data", data)
    assert (code, "68 out of 68" in printed, "Not run" in printed) == (0, True, False)
    code, printed = kit.run({}, "check.py", "--data", "nowhere")
    assert (code, "There is nothing at nowhere" in printed) == (2, True)


def test_it_needs_no_unix_module_and_survives_any_character(kit, tmp_path):
    kit.run({})  # pip does need them
    write(tmp_path, {"sitecustomize.py": NO_UNIX})
    code, printed = kit.run(
        {"a_assignment3.py": "raise ValueError('学')"}, PYTHONPATH=str(tmp_path)
    )
    assert (code, "ValueError: ?" in printed) == (1, True)


def secrets_in(files, assignment):
    text = b"\n".join(files.values()).decode(errors="replace")
    unseen = [dataset for dataset in assignment.datasets.values() if dataset.spec.unseen]
    phrases = [
        *("string.punctuation", "maketrans", '"good", 0', "class Recipe", "CATALOGUE", *FILLER),
        *(dataset.id for dataset in unseen),
        *(str(dataset.spec.generate.seed) for dataset in unseen),
        *(compact(dataset.key.outcomes[0]) for dataset in unseen),
        *(compact([round(n, 4) for n in d.expected.values()]) for d in unseen),
    ]
    paths = [
        name for name in files if "solution/" in name or "ref_" in name or name.endswith(".pyc")
    ]
    return paths + [
        phrase for phrase in phrases if phrase.replace(" ", "") in text.replace(" ", "")
    ]


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def test_the_kit_holds_no_secret_and_a_planted_one_is_found(built, real_assignment):
    with zipfile.ZipFile(built) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert secrets_in(files, real_assignment) == []
    bundle = json.loads(files["_checker/public.json"])
    assert set(bundle["data"]["sets"]) == {"tiny", "tricky", "full"}
    unseen = real_assignment.datasets["unseen-more-bad"]
    plants = [
        (SAMPLE_CLASS / "reference" / "ref_assignment3.py").read_bytes(),
        *(
            (ROOT / "autograder" / "reviews" / "solution" / name).read_bytes()
            for name in ("recipe.py", "catalogue.py")
        ),
        b" ".join(unseen.contents.values()),
        str(unseen.spec.generate.seed).encode(),
        str([round(n, 4) for n in unseen.expected.values()]).encode(),
    ]
    for plant in plants:
        assert secrets_in(files | {"notes.txt": plant}, real_assignment)
