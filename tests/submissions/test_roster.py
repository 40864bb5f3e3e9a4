import stat
import zipfile

import pytest

from autograder.errors import UnreadableSubmission
from autograder.submissions import entries
from autograder.submissions.roster import read_roster
from autograder.submissions.upload import Attachment
from autograder.submissions.work import read_work
from tests.programs import PROGRAM, program
from tests.submissions.uploads import rules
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
        ({"hw.zip": "", "hw-1.zip": "", "notes.txt": ""}, ["given"]),
        ({"s.zip": "", "s-1.zip": ""}, ["s", "s-1"]),
        ({"submissions/a_1_10_a.py": "", "submissions/b_2_11_a.py": ""}, ["a", "b"]),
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


@pytest.mark.slow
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


def uploads_in(path, **options):
    return read_roster(path, ["*_assignment3.py"], path / "out", **options)[0]


@pytest.mark.parametrize(
    ("name", "key", "attachment"),
    [
        ("lab_1_4021_98765_a.py", "canvas:4021", ("98765", "a.py")),
        ("lab_1_LATE_12_34_5_a.py", "canvas:12", ("34", "5_a.py")),
        ("team_2026_4021555_98765432_a.py", "canvas:4021555", ("98765432", "a.py")),
        ("lee_4021_98765_471_a3.py", "canvas:4021", ("98765", "471_a3.py")),
        ("lee_12_345_a_2026_10_05.py", "canvas:12", ("345", "a_2026_10_05.py")),
        ("anon_a8Xk_345_a.py", "anon:a8Xk", ("345", "a.py")),
    ],
)
def test_canvas_names_give_the_user_and_the_attachment(tmp_path, name, key, attachment):
    [upload] = uploads_in(write(tmp_path, {name: ""}))
    assert (upload.key, upload.attachments) == (key, [Attachment(*attachment)])


def test_groups_whose_names_end_alike_stay_apart(tmp_path):
    names = ["lab_1_11_101_a.py", "lab_1_11_102_b.txt", "sec_1_12_103_a.py", "sec_1_12_text.html"]
    uploads = uploads_in(write(tmp_path, dict.fromkeys(names, "")))
    assert [(u.student, u.key, len(u.entries)) for u in uploads] == [
        ("lab_1", "canvas:11", 2),
        ("sec_1", "canvas:12", 1),
    ]
    assert uploads[0].old_name == "lab"


def test_a_key_does_not_depend_on_the_rest_of_the_class(tmp_path):
    two = {"Kim.zip": "", "kim.tar": "", "007.zip": "", "7.zip": ""}
    before = {u.person.name: u.key for u in uploads_in(write(tmp_path / "a", two))}
    uploads = uploads_in(write(tmp_path / "b", two | {f"KIM/{PROGRAM}": ""}))
    after = {u.person.name: u.key for u in uploads}
    assert before.items() < after.items()
    assert len(set(after.values())) == 5
    assert [u.old_name for u in uploads][2:] == ["KIM (1)", "Kim (2)", "kim (3)"]


def test_two_uploads_of_one_name_never_inherit_its_key(tmp_path):
    uploads = uploads_in(write(tmp_path, {"Kim.zip": "", f"Kim/{PROGRAM}": ""}))
    assert [u.key for u in uploads] == ["name:Kim at Kim/", "name:Kim at Kim.zip"]
    assert all(u.flags for u in uploads)


def test_accents_from_a_mac_give_the_same_key(tmp_path):
    name = "Jose\u0301".encode()
    packed = zipped({f"XXXXXX/{PROGRAM}": "", f"other/{PROGRAM}": ""}).replace(b"XXXXXX", name)
    upload = uploads_in(write(tmp_path, {"class.zip": packed}) / "class.zip")[0]
    assert (upload.key, upload.old_name) == ("name:Jos\u00e9", name.decode("cp437"))


@pytest.mark.parametrize("wrapper", ["", "assignment_5_export/"])
def test_one_students_huge_folder_is_their_own_trouble(tmp_path, monkeypatch, wrapper):
    monkeypatch.setattr(entries, "MAX_FILES", 50)
    files = {f"submission_{n}/junk/f{i}.dat": "" for n in (11, 12, 13) for i in range(30)}
    files |= {f"submission_12/more/f{i}.dat": "" for i in range(30)}
    files |= {f"submission_{n}/{PROGRAM}": "1" for n in (11, 12, 13)}
    files |= {"submission_metadata.yml": METADATA} if wrapper else {}
    uploads = uploads_in(write(tmp_path, {wrapper + name: text for name, text in files.items()}))
    first, huge, last = sorted(uploads, key=lambda upload: upload.found_at)
    assert [read_work(u, rules(), {}).program for u in (first, last)] == [PROGRAM] * 2
    with pytest.raises(UnreadableSubmission, match="holds more than"):
        read_work(huge, rules(), {})


def test_a_folder_named_for_the_course_is_not_a_student(tmp_path):
    given = write(tmp_path / "given", {f"ling471-main/{PROGRAM}": ""})
    assert [u.student for u in uploads_in(given, title="LING 471, Assignment 3")] == ["given"]


def test_part_of_a_canvas_download_keeps_to_its_student(tmp_path):
    one = {f"lee_11_10{at}_{name}": text for at, (name, text) in enumerate(program().items())}
    two = {name.replace("lee_11", "kim_12"): text for name, text in one.items()}
    write(tmp_path, inside("flat", one | two) | inside("sorted/a", one) | inside("sorted/b", two))
    [alone] = uploads_in(tmp_path / "flat" / next(name for name in one if PROGRAM in name))
    for upload in (alone, *uploads_in(tmp_path / "sorted")):
        assert sorted(read_work(upload, rules(), {}).graded) == sorted(program())
