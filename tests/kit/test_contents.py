"""What the kit's zip holds, and what it must not."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

from autograder.errors import GraderError
from autograder.kit.packing import packages
from autograder.kit.packing.modules import STARTS, needed
from autograder.reviews.solution.unseen import FILLER
from tests.support import ROOT, SAMPLE_CLASS

NOT_OURS = ("_checker/packages/", "_checker/licences/")
# The starter names it, and so does a remark on misspelt names.
ONLY_NAMED = re.compile("every character in string.punctuation|`string.punctuation`")
# Kept apart from the build's own list, so that a slip in that one shows here.
FOR_STAFF = re.compile(
    "solution|canvas|gradebook|gradescope|marking|commands|cli\\.py|prepare|bench|packing|bundled"
    "|roster|links\\.py|git\\.py|exports|workers|results_json|report|lecture\\.html|rubric/load"
)


@pytest.fixture(scope="module")
def files(built):
    with zipfile.ZipFile(built) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_it_holds_no_module_that_is_for_staff(files):
    ours = [name for name in files if name.startswith("_checker/autograder/")]
    assert "_checker/autograder/grading/scoring.py" in ours
    assert [name for name in ours if FOR_STAFF.search(name)] == []


def test_every_module_in_it_imports_with_only_what_it_carries(kit, files):
    modules = [
        name.removeprefix("_checker/").removesuffix(".py").replace("/", ".")
        for name in files
        if re.fullmatch(r"_checker/autograder/[\w/]+\.py", name) and "starter" not in name
    ]
    code = "import sys; sys.path[:1] = ['_checker', '_checker/packages']\n"
    code += f"for name in {modules}: __import__(name)"
    assert kit.run({}, "-c", code) == (0, "")


def test_a_secret_module_is_left_out_or_stops_the_build():
    package = dict.fromkeys([*STARTS, "__init__.py", "unused.py", "a/__init__.py", "a/key.py"], b"")
    package |= {"a/data.txt": b"", "a/shared.py": b"def staff():\n    import autograder.a.key"}
    kept = needed(package, [], [b"from autograder.a import shared"], ["a/key"])
    assert set(package) - set(kept) == {"unused.py", "a/key.py"}
    package["a/shared.py"] = b"from .key import ANSWER"
    with pytest.raises(GraderError, match=r"a/shared\.py imports autograder/a/key\.py"):
        needed(package, ["a/shared.py"], [], ["a/key"])


def test_each_package_is_pure_python_and_has_its_licence(files):
    pins = re.findall(r"(?m)^([\w-]+)==(\S+)", packages.LOCK.read_text())
    assert {"colorama", "exceptiongroup", "tomli", "parso"} <= {name for name, _ in pins}
    for name, version in pins:
        assert f"{name}=={version}" in (ROOT / "requirements.lock").read_text(), "run make lock"
        licence = f"_checker/licences/{name.replace('-', '_')}-{version}/LICENSE"
        assert any(path.startswith(licence) for path in files), name
    assert [name for name in files if name.endswith((".so", ".pyd", ".dll", ".exe"))] == []
    assert max(map(len, files)) < 100  # Windows allows 260 characters for a whole path


@pytest.mark.slow
def test_a_build_that_cannot_fetch_them_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOGRADER_CACHE", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(GraderError, match="The first build needs pip"):
        packages.packed_packages()
    assert not any(path.is_dir() for path in tmp_path.iterdir())


@pytest.mark.slow
def test_an_installed_wheel_builds_the_same_kit(files, tmp_path):
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target]
    subprocess.run([*pip, ROOT], check=True)
    command = [sys.executable, "-m", "autograder", "student", "--out", tmp_path]
    subprocess.run(command, cwd=target, check=True)
    with zipfile.ZipFile(tmp_path / "student_kit.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files


def secrets_in(files, assignment):
    ours = [content for name, content in files.items() if not name.startswith(NOT_OURS)]
    text = ONLY_NAMED.sub("", b"\n".join(ours).decode(errors="replace"))
    unseen = [dataset for dataset in assignment.datasets.values() if dataset.spec.unseen]
    phrases = [
        *("string.punctuation", "maketrans", '"good", 0', "class Recipe", "CATALOGUE", *FILLER),
        *("[!-/:-@", ".get({word}, 0) + 1", ".split().count("),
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


def test_the_kit_holds_no_secret_and_a_planted_one_is_found(files, real_assignment):
    assert secrets_in(files, real_assignment) == []
    bundle = json.loads(files["_checker/public.json"])
    assert set(bundle["data"]["sets"]) == {"tiny", "tricky", "full", "(rare)"}
    unseen = real_assignment.datasets["unseen-more-bad"]
    plants = [
        (SAMPLE_CLASS / "reference" / "ref_assignment3.py").read_bytes(),
        *(
            (ROOT / "autograder" / "reviews" / "solution" / name).read_bytes()
            for name in ("recipe.py", "classifier_mistakes.py", "edits.py")
        ),
        b" ".join(unseen.contents.values()),
        str(unseen.spec.generate.seed).encode(),
        str([round(n, 4) for n in unseen.expected.values()]).encode(),
    ]
    for plant in plants:
        assert secrets_in(files | {"notes.txt": plant}, real_assignment)
