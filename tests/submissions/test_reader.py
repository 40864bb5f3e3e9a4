from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import folder_entries
from autograder.submissions.reader import Reader
from autograder.submissions.upload import Person, Upload
from tests.support import write

PROGRAM = "abc_assignment3.py"


def test_what_was_read_ahead_is_given_once_and_only_for_that_upload(grade, tmp_path):
    def upload(name):
        entries = folder_entries(write(tmp_path / name, {PROGRAM: f"print('{name}')"}))
        return Upload(name, Person(name), entries, key=name)

    reader, one, two = Reader(grade.assignment.rubric, {}, tmp_path), upload("one"), upload("two")
    ahead = reader.read_ahead(one)
    assert reader.read(two).files == {PROGRAM: b"print('two')"}
    assert reader.read(one) is ahead
    assert reader.read(one) is not ahead


def test_an_upload_that_cannot_be_read_gives_its_error(grade, tmp_path):
    upload = Upload("one", Person("one"), problem="It is damaged.")
    error = Reader(grade.assignment.rubric, {}, tmp_path).read(upload)
    assert (type(error), str(error)) == (UnreadableSubmission, "It is damaged.")
