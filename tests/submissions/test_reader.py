from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import folder_entries
from autograder.submissions.reader import Reader
from autograder.submissions.upload import Person, Upload
from tests.support import write

PROGRAM = "abc_assignment3.py"


def test_an_upload_gives_its_work(grade, tmp_path):
    entries = folder_entries(write(tmp_path / "one", {PROGRAM: "print('one')"}))
    work = Reader(grade.assignment.rubric, {}, tmp_path).read(Upload("one", Person("one"), entries))
    assert work.files == {PROGRAM: b"print('one')"}


def test_an_upload_that_cannot_be_read_gives_its_error(grade, tmp_path):
    upload = Upload("one", Person("one"), problem="It is damaged.")
    error = Reader(grade.assignment.rubric, {}, tmp_path).read(upload)
    assert (type(error), str(error)) == (UnreadableSubmission, "It is damaged.")
