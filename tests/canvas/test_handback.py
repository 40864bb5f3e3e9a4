import io
import zipfile

import pytest

from autograder.canvas.graded import FeedbackFiles, Graded
from autograder.canvas.handback import handback_files
from tests.support import zipped

MARKDOWN = "# A \\[3\\]\n\n**80** &lt;b> \\*\\*my\\_file\n\n````text\n```\na\\_b **2 &lt;\n````\n"


def test_each_student_gets_a_form_that_opens_under_their_own_files_name(canvas):
    feedback = FeedbackFiles(b"<p>80", MARKDOWN.encode())
    uploads = {
        1: ["a.py", "EA.TXT", "b.md"],
        2: ["a.zip", "b.md"],
        3: ["a.py", "a.zip"],
        4: ["a.py", "b.pdf"],
        5: ["a.ipynb"],
        6: [],
    }
    students = []
    for user, names in uploads.items():
        row = canvas.submit(user, "S", dict.fromkeys(names, ""))
        files = {str(file["id"]): file["display_name"] for file in row["attachments"]}
        students.append(Graded(f"lab_2_{user}", feedback, 80, str(user), attachments=files))
    students += [
        Graded("folder", feedback, 80),
        Graded("broken", feedback, None, "7", status="error"),
    ]
    files, left_out = handback_files(students)
    assert canvas.reupload(io.BytesIO(zipped(files))) == []
    assert canvas.feedback(1) == [
        ("EA.TXT", "A [3]\n\n80 <b> **my_file\n\n    ```\n    a\\_b **2 &lt;\n\n")
    ]
    assert canvas.feedback(2) == [("b.md", MARKDOWN)]
    [packed] = [content for name, content in files.items() if name.endswith(".zip")]
    assert zipfile.ZipFile(io.BytesIO(packed)).read("feedback.html") == b"<p>80"
    [(name, text)] = canvas.feedback(4)
    assert (name, {line[:2] for line in text.splitlines()}) == ("a.py", {"# "})
    causes = {"lab_2_5": "no .txt", "lab_2_6": "link", "folder": "Canvas", "broken": "graded"}
    assert {name: causes[name] for name, why in left_out.items() if causes[name] in why} == causes


def test_an_anonymous_download_is_handed_back_by_its_own_ids():
    feedback = FeedbackFiles(b"", b"")
    student = Graded("anon_a8Xk", feedback, 80, anonymous_id="a8Xk", attachments={"55": "a.md"})
    assert list(handback_files([student])[0]) == ["anon_a8Xk_55_feedback.md"]


@pytest.mark.parametrize("group", ["canvas-1", ""], ids=["pulled", "downloaded"])
def test_no_member_of_a_group_is_sent_anothers_feedback(canvas, group):
    row = canvas.submit(1, "S", {"a.txt": ""}, group=1)
    canvas.submit(2, "T", group=1, attachments=row["attachments"])
    files = {str(row["attachments"][0]["id"]): "a.txt"}
    students = [
        Graded(f"s{n}", FeedbackFiles(b"", b"Marks"), 80, str(n), attachments=files, group=group)
        for n in (1, 2)
    ]
    for only in ((), ["s1"]):
        packed, left_out = handback_files(students, only)
        canvas.reupload(io.BytesIO(zipped(packed)))
        assert canvas.feedback(1) == canvas.feedback(2) == []
        assert "whole group" in left_out["s1"]
