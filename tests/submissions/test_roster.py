import stat
import zipfile

import pytest

from autograder.submissions.roster import read_roster
from tests.programs import PROGRAM, program
from tests.support import autograder, grades, inside, quick_rubric, write, zipped

RIGHT = program("inline")
METADATA = """---
submission_11:
  :submitters:
  - :name: Student One
    :sid: '0071'
    :email: one@example.edu
  :created_at: 2026-04-28 23:00:00.000000000 -07:00
  :results: !ruby/hash:Something
    score: 3
...
submission_12:
  :submitters:
  - :name: Student Two
    :email: two@example.edu
  :created_at: 2026-04-30 08:30:00.000000000 Z
submission_13:
  :submitters:
  - :name: Student Three
"""


def students(path):
    submissions, _ = read_roster(path, ["*_assignment3.py"], path / "out")
    return [submission.student for submission in submissions]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, ["given"]),
        ({PROGRAM: "", "tiny/a.txt": ""}, ["given"]),
        ({f"assignment3/{PROGRAM}": "", "assignment2/x.py": ""}, ["given"]),
        ({f"hw3/{PROGRAM}": "", f"old/{PROGRAM}": ""}, ["given"]),
        ({f"mine/{PROGRAM}": "", ".git/HEAD": ""}, ["given"]),
        ({f"one/{PROGRAM}": ""}, ["one"]),
        ({f"one/{PROGRAM}": "", f"two/hw3/{PROGRAM}": "", "README.md": ""}, ["one", "two"]),
        ({f"one/{PROGRAM}": "", "two.zip": "", "three/.keep": ""}, ["one", "three", "two"]),
        ({"a.zip": zipped(RIGHT), "z_assignment3.py": ""}, ["a", "z_assignment3"]),
        ({"old.zip": zipped(RIGHT), "data.zip": "", PROGRAM: ""}, ["given"]),
        ({"a.zip": "", "b.rar": "", "c.tar.gz": ""}, ["a", "b", "c"]),
        ({"hw3-a/a_assignment3.py": "", "hw3-b/b_assignment3.py": ""}, ["hw3-a", "hw3-b"]),
        (
            {"de_la_ré_LATE_12_345_a_1_2_b.py": "", "one_13_link.html": "", "one_13_346_x.txt": ""},
            ["de_la_ré", "one"],
        ),
        ({"LATE_anon_a8Xk_345_a.py": "", "anon_77_text.html": ""}, ["anon_77", "anon_a8Xk"]),
        ({"same_12_345_a.py": "", "same_13_346_a.py": ""}, ["same (12)", "same (13)"]),
    ],
)
def test_who_is_in_a_folder(tmp_path, files, expected):
    assert students(write(tmp_path / "given", files)) == expected


def test_a_zip_may_be_one_student_or_a_class(tmp_path):
    one = zipped(inside("repo-main", RIGHT))
    both = zipped(inside("all/one", RIGHT) | inside("all/two", RIGHT))
    write(tmp_path, {"one.zip": one, "both.zip": both})
    assert students(tmp_path / "one.zip") == ["one"]
    assert students(tmp_path / "both.zip") == ["one", "two"]


def test_bad_uploads_are_flagged_and_the_rest_are_graded(quick, tmp_path):
    secret = write(tmp_path / "elsewhere", RIGHT) / PROGRAM
    folder = write(
        tmp_path / "class",
        {
            "fine.zip": zipped(RIGHT),
            "corrupt.zip": zipped(RIGHT)[:-30],
            "escapes.zip": zipped(inside("../..", RIGHT)),
            "twin.zip": zipped(RIGHT),
            "=cmd|x.zip": zipped(RIGHT),
            **inside("Twin", RIGHT),
            "linked/notes.md": "",
        },
    )
    (folder / "linked" / PROGRAM).symlink_to(secret)
    with zipfile.ZipFile(folder / "zip-link.zip", "w") as archive:
        info = zipfile.ZipInfo(PROGRAM)
        info.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(info, str(secret))
    with zipfile.ZipFile(folder / "huge.zip", "w") as archive:
        archive.writestr(PROGRAM, "")
        archive.filelist[0].file_size = 3 * 10**9

    autograder("grade", folder, "--rubric", quick, "--out", tmp_path / "out")
    rows = grades(tmp_path / "out")
    assert {name: (row["auto_score"], row["status"]) for name, row in rows.items()} == {
        **dict.fromkeys(["fine", "'=cmd_x"], ("80", "graded")),
        **dict.fromkeys(["Twin (1)", "twin (2)"], ("80", "review")),
        **dict.fromkeys(["corrupt", "escapes", "linked", "zip-link", "huge"], ("", "error")),
    }
    assert "2 GB" in rows["huge"]["flags"]
    assert "leads outside" in rows["linked"]["flags"]


def test_a_gradescope_export_gives_names_and_lateness(tmp_path):
    files = inside("submission_11", RIGHT) | inside("submission_12", RIGHT)
    export = zipped(inside("assignment_5_export", files | {"submission_metadata.yml": METADATA}))
    late = {"percent_per_day": 10, "due": "2026-04-28T23:59:00-07:00"}
    rubric = quick_rubric(tmp_path / "r.yaml", late=late)
    write(tmp_path, {"export.zip": export})
    autograder("grade", tmp_path / "export.zip", "--rubric", rubric, "--out", tmp_path / "out")
    columns = "auto_score", "late", "penalty", "id"
    assert {n: [row[c] for c in columns] for n, row in grades(tmp_path / "out").items()} == {
        "Student One": ["80", "", "0", "0071"],
        "Student Two": ["80", "1 d 1 h 31 min late", "16", "two@example.edu"],
        "Student Three": ["", "", "0", ""],
    }
