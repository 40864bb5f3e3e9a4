"""An assignment's own words for its mistakes, as an instructor saves them."""

import pytest

from autograder.errors import GraderError
from autograder.grading.mistake import read_mistakes

TEXT = "[naive]\nstage = classifier\ntitle = Too naïve\nmessage = Read each\n    {{ noun }}.\n"


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mistakes.ini").write_bytes(text.encode(encoding))
    return read_mistakes(tmp_path / "mistakes.ini")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_its_words_are_filled_in_however_it_was_saved(tmp_path, encoding):
    mistakes = read(tmp_path, TEXT.replace("\n", "\r\n"), encoding)
    finding = mistakes["naive"].finding({"noun": "tweet"})
    assert (finding.id, finding.title) == ("naive", "Too naïve")
    assert finding.message == "Read each tweet."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace("title", "titel"), "[naive] needs a stage, a title and a message"),
        (TEXT.replace("classifier", "Classifier."), "must be one of: files, classifier"),
        (TEXT + TEXT, "section 'naive' already exists"),
        (TEXT.replace("    {{", "{{"), "line 5"),
    ],
)
def test_a_fault_in_it_is_named(tmp_path, text, cause):
    with pytest.raises(GraderError, match=r"mistakes\.ini") as refusal:
        read(tmp_path, text)
    assert cause in str(refusal.value)
