import zipfile
from datetime import datetime

import pytest

from autograder.canvas.pull import pull
from autograder.errors import GraderError
from autograder.gradebook.lateness import lateness
from autograder.rubric.schema import LatePolicy
from autograder.submissions.roster import read_roster
from tests.support import autograder, zipped

FILES = {"a_assignment3.py": "pass"}
HOUR = 3600


def read(path):
    uploads, notices = read_roster(path, ["*_assignment3.py"], path.with_name("out"))
    assert notices == []
    return {upload.student: upload for upload in uploads}


def late(upload):
    due = datetime.fromisoformat("2026-01-01 00:00+00:00")
    found = lateness(upload, LatePolicy(percent_per_day=10, due=due))
    return found.days, found.words, found.flag


@pytest.fixture
def pulled(api, tmp_path):
    def pulled():
        pull(api, api.submissions(), tmp_path / "pulled.zip")
        return read(tmp_path / "pulled.zip")

    return pulled


def test_a_pull_has_the_students_and_files_of_a_download(canvas, pulled, tmp_path):
    canvas.submit(11, "Núñez, Jo", FILES | {"2_notes-1.txt": "é"}, seconds_late=60)
    canvas.submit(12, "O'Text, Al", body="<p>a link</p>")
    canvas.enrol(13, "Absent, A")

    def summary(uploads):
        return [
            (
                u.student,
                u.key,
                u.attachments,
                [(e.name, e.read()) for e in u.entries + u.link_texts],
            )
            for u in uploads.values()
        ]

    uploads = pulled()
    assert list(uploads) == ["núñezjo", "otextal"]
    assert summary(uploads) == summary(read(canvas.download_submissions(tmp_path / "web.zip")))


def test_lateness_is_canvass_own(canvas, pulled):
    canvas.submit(1, "early", FILES)
    canvas.submit(2, "late", FILES, seconds_late=49 * HOUR)
    canvas.submit(3, "extended", FILES, seconds_late=49 * HOUR, late=False)
    canvas.submit(4, "excused", FILES, seconds_late=49 * HOUR, late=False, excused=True)
    canvas.submit(5, "section", FILES, seconds_late=49 * HOUR)["seconds_late"] = HOUR
    uploads = pulled()
    assert {name: late(upload) for name, upload in uploads.items()} == {
        **dict.fromkeys(["early", "extended", "excused"], (0, "", "")),
        "late": (3, "2 d 1 h late", ""),
        "section": (1, "1 h late", ""),
    }
    assert [name for name, upload in uploads.items() if upload.flags] == ["excused"]


def test_the_courses_time_zone_tells_when_the_clocks_went_back(canvas, pulled):
    canvas.due = datetime.fromisoformat("2026-10-31 20:00-07:00")
    canvas.submit(1, "jo", FILES, seconds_late=24 * HOUR + 1800)
    assert late(pulled()["jo"]) == (1, "1 d 30 min late", "")


def test_without_a_due_date_in_canvas_the_rubrics_counts(canvas, pulled):
    canvas.settings["due_at"] = None
    canvas.submit(1, "jo", FILES)
    assert pulled()["jo"].due is None


def test_links_groups_and_awkward_names(canvas, pulled):
    canvas.submit(1, "link", {"websnappr.png": "x"}, url='https://example.test/?a=1&b="')
    canvas.submit(2, "007", {"../../a_assignment3.py": "pass"}, group=4)
    canvas.submit(3, "nothing")
    link, nothing, unnamed = pulled().values()
    assert (link.entries, b"a=1&amp;b=&quot;" in link.link_texts[0].read()) == ([], True)
    assert [entry.name for entry in unnamed.entries] == [".._.._a_assignment3.py"]
    assert (unnamed.key, unnamed.group, link.group) == ("canvas:2", "canvas-4", "")
    assert "no file, text or link" in nothing.problem


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"url": None}, "no address"),
        ({"size": 2_000_000_000}, "1 GB"),
        ({"size": 5}, "Only part"),
        ({"size": 3}, "larger than Canvas said"),
    ],
)
def test_a_file_that_fails_is_one_students_trouble(canvas, pulled, change, cause):
    [file] = canvas.submit(1, "unlucky", FILES)["attachments"]
    canvas.submit(2, "fine", FILES)
    whole = dict(file)
    file |= change
    uploads = pulled()
    assert (cause in uploads["unlucky"].problem, uploads["fine"].problem) == (True, "")
    file |= whole
    canvas.requests.clear()
    assert [upload.entries[0].read() for upload in pulled().values()] == [b"pass"] * 2
    assert [r.path for r in canvas.requests if not r.on_canvas] == [f"/{file['id']}"]


def test_a_pull_that_fails_or_is_of_something_else_replaces_nothing(canvas, api, pulled, tmp_path):
    path = tmp_path / "pulled.zip"
    canvas.submit(1, "jo", FILES)
    pulled()
    before = path.read_bytes()
    canvas.submit(2, "al", FILES)
    canvas.intercept = lambda request: None if request.on_canvas else (429, b"")
    with pytest.raises(GraderError, match="too busy"):
        pulled()
    api.address += "0"
    with pytest.raises(GraderError, match="not an earlier pull"):
        pulled()
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize(("text", "cause"), [("[]", "damaged"), ('{"version": 2}', "newer")])
def test_a_record_that_cannot_be_read_is_named(tmp_path, text, cause):
    (tmp_path / "p.zip").write_bytes(zipped({"canvas_submissions.json": text}))
    with pytest.raises(GraderError, match=cause):
        read(tmp_path / "p.zip")


def test_the_command_says_what_is_missing_and_keeps_no_token(canvas, tmp_path):
    canvas.submit(1, "One, A", FILES)
    canvas.submit(2, "Two, B", FILES)["attachments"][0]["url"] = f"{canvas.site}/gone?verifier=v1"
    canvas.enrol(3, "Three, C")
    canvas.late_deduction = 5
    path = tmp_path / "p.zip"
    said = autograder(
        "canvas", "pull", canvas.address, "--to", path, code=2, CANVAS_TOKEN=canvas.token
    )
    for words in ("Nothing from: Three, C", "twob: a_assignment3.py could not", "policy is on"):
        assert words in said
    with zipfile.ZipFile(path) as archive:
        kept = said + "".join(archive.read(name).decode() for name in archive.namelist())
    assert canvas.token not in kept and "verifier" not in kept


def test_anonymous_students_get_neutral_names_and_the_test_student_is_left_out(
    canvas, api, tmp_path
):
    for user, name in ((1, "Doe, Jo"), (2, "Roe, Al"), (3, "Student, Test")):
        canvas.submit(user, name, FILES)
    assert [row.name for row in api.submissions()] == ["Doe, Jo", "Roe, Al"]
    canvas.settings["anonymous_grading"] = True
    pull(api, api.submissions(), tmp_path / "pulled.zip")
    uploads = read(tmp_path / "pulled.zip")
    assert [(name.isalpha(), name[:7], each.flags) for name, each in uploads.items()] == [
        (True, "student", [])
    ] * 3
