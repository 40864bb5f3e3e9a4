"""Right work in a random mix of wrappings and names is graded as it is, or flagged with why."""

import random

import pytest

from autograder.submissions.roster import read_roster
from autograder.submissions.work import read_work
from tests.programs import PROGRAM
from tests.submissions.test_names import MARKS
from tests.submissions.uploads import (
    CODE,
    FILES,
    HELPER,
    RIGHT,
    STARTER,
    WRITE_UP,
    WRONG_CODE,
    WRONG_HELPER,
    beside_program,
    notebook,
    rules,
    tarred,
)
from tests.support import AUTO_MAX, autograder, grades, inside, write, zipped

FOLDERS = ["hw3", "Assignment 3", "my work (1)", "ré: sumé?", "repo-main/src", "venv", "a3"]
CLUTTER = [
    {".DS_Store": b"\0", f"__MACOSX/._{PROGRAM}": b"\0\5", "__pycache__/evaluation.pyc": b"\0"},
    {"venv/pyvenv.cfg": "", "venv/lib/python3.12/site-packages/evaluation.py": "1/0"},
    {f".ipynb_checkpoints/{PROGRAM}": WRONG_CODE, f"~${WRITE_UP}": b"\0"},
    {"assignment2/abc_assignment2.py": "print(2)", "assignment4/evaluation.py": WRONG_HELPER},
    {f"aclImdb/train/pos/{n}_9.txt": "good" for n in range(120)},
    {"counts.txt": "good 4018\n", "why so low?.txt": "", "README.md": "My homework."},
    inside("starter", STARTER),
]
PACKERS = {
    ".zip": zipped,
    ".ZIP": zipped,
    ".tar": tarred,
    ".tar.gz": lambda files: tarred(files, "gz"),
    ".tar.bz2": lambda files: tarred(files, "bz2"),
}


def wrapped(seed):
    """The files, and whether a different version of one of them is among them."""
    rng = random.Random(seed)

    def sometimes(share=0.3):
        return rng.random() < share

    def disguised(name, content):
        stem, extension = name.rsplit(".", 1)
        if extension == "py" and sometimes(0.15):
            extension, content = "ipynb", notebook("%load_ext autoreload", content)
        elif sometimes():
            content = "\ufeff" + content.replace("\n", "\r\n")
        if extension != "ipynb":
            extension = rng.choice([extension] * 4 + [extension.upper(), extension + ".txt"])
        if name != "evaluation.py" and sometimes():
            stem = rng.choice([stem.upper(), stem.replace("_", " "), stem.replace("_", "-")])
        marks = "".join(rng.choices(MARKS, k=rng.choice([0, 0, 1, 2])))
        return {f"{stem}{marks}.{extension}": content}

    def packed(files, name):
        extension = rng.choice(list(PACKERS))
        return {name + rng.choice(["", " (1)", "-2"]) + extension: PACKERS[extension](files)}

    parts = [disguised(name, content) for name, content in RIGHT.items()]
    rng.shuffle(parts)
    depth = 3
    if sometimes():
        parts[0], depth = packed(parts[0], "more"), 2
    files = parts[0] | parts[1] | parts[2]
    rival = {}
    if sometimes(0.25):
        rival = rng.choice([{f"old/{PROGRAM}": WRONG_CODE}, {"evaluation (9).py": WRONG_HELPER}])
    files |= rival
    for _ in range(rng.randint(0, depth)):
        if sometimes(0.5):
            files = rng.choice(CLUTTER) | files
        if sometimes(0.5):
            files = inside(rng.choice(FOLDERS), files)
        if sometimes(0.7):
            files = packed(files, rng.choice(["hw", "upload", "abc_assignment3"]))
    if any("/" in name for name in files):  # Canvas has no folders
        files = packed(files, "all")
    return files, bool(rival)


def download(folder, seeds):
    rivals = {}
    for seed in seeds:
        files, rivals[f"s{seed}"] = wrapped(seed)
        names = {
            name: f"s{seed}_{4000 + seed}_{90000 + at}_{name}" for at, name in enumerate(files)
        }
        write(folder, {names[name]: content for name, content in files.items()})
    return rivals


def test_the_right_files_are_picked_or_the_choice_is_flagged(tmp_path):
    rivals = download(tmp_path, range(400))
    uploads, notices = read_roster(tmp_path, FILES["program"], tmp_path / "out")
    assert (len(uploads), notices) == (400, [])
    for upload in uploads:
        work = read_work(upload, rules(), STARTER)
        if rivals[upload.student]:
            assert "More than one file could be" in " ".join(work.flags), upload.student
            continue
        assert (work.flags, work.write_up_text) == ([], RIGHT[WRITE_UP]), upload.student
        assert CODE.strip() in work.files[work.program].decode().replace("\r", ""), upload.student
        assert HELPER.strip() in beside_program(work, "evaluation.py").replace("\r", ""), (
            upload.student
        )


@pytest.mark.slow
def test_each_gets_full_marks_or_review_with_the_cause(quick, tmp_path):
    rivals = download(tmp_path / "download", range(60))
    autograder("grade", tmp_path / "download", "--rubric", quick, "--out", tmp_path / "out")
    rows = grades(tmp_path / "out")
    assert rows.keys() == rivals.keys()
    for name, row in rows.items():
        if rivals[name]:
            assert row["status"] == "review", name
            assert "More than one file could be" in row["flags"], name
        else:
            assert (row["auto_score"], row["status"]) == (str(AUTO_MAX), "graded"), name
