import csv
import io
import random

import pytest

from autograder.errors import GraderError
from autograder.gradebook.manual import ManualGrades
from autograder.grading.checked import Checked
from autograder.grading.scoring import score
from autograder.sheets import as_text
from autograder.submissions.upload import Person, Upload
from tests.support import item

CLEAN = (
    "student,item,points,comment\n"
    'Zoë,analysis-reviews,10.5,"Très bien, thanks"\n'
    "Zoë,analysis-metrics,0,\n"
)


@pytest.fixture
def merge(grade, tmp_path):
    rubric = grade.assignment.rubric

    def run(content, names=("Zoë",)):
        path = tmp_path / "manual.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        manual = ManualGrades(path, rubric, [Upload(n, Person(n, n[0] + "7")) for n in names])
        manual.add_missing_rows()
        result = score(rubric, names[0], Checked())
        manual.merge_into(result)
        return result, manual

    return run


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip().replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        "sep=;\nMarks;;;\n\n Comment ;POINTS;Item;Student\n"
        "Très bien, thanks;10,5;Analysis-Reviews;ZOË\n;;;\n;0;analysis-metrics; Zoë \n",
        CLEAN.replace(",", "\t").replace("bien\t", "bien,").encode("utf-16"),
    ],
    ids=["clean", "old mac", "excel utf-8", "excel", "rearranged", "unicode text"],
)
def test_any_save_gives_the_same_marks_and_survives_a_late_student(merge, content):
    _, manual = merge(content, names=("Zoë", "学生"))
    result, again = merge(manual.path.read_bytes(), names=("Zoë", "学生"))
    assert (result.manual_score, result.flags, again.notices) == (10.5, [], [])
    assert item(result, "analysis-reviews").comment == "Très bien, thanks"
    assert [row.points for row in again.typed["学生"]] == ["", ""]
    assert again.sheet.text.startswith(manual.sheet.text)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Zoë,analysis-reviews,13,", "from 0 to 12"),
        ("Zoë,analysis-reviews,-1,", "from 0 to 12"),
        ("Zoë,analysis-reviews,nan,", "from 0 to 12"),
        ("Zoë,analysis-reviews,10,5,good", "too many cells"),
        ("Zoë,analysis-review,3,", "Did you mean `analysis-reviews`?"),
        ("Zoë,analysis-reviews,3,\nZoë,analysis-reviews,4,", "filled in twice"),
        ("Zoë,output-format,6,", "needs its reason"),
    ],
)
def test_a_bad_row_is_named_and_not_used(merge, row, cause):
    result, _ = merge(f"student,item,points,comment\n{row}\n")
    assert "line 2" in result.flags[0]
    assert cause in result.flags[0]
    assert all(entry.score is None for entry in result.items)


def test_an_unknown_student_is_named_and_kept(merge):
    _, manual = merge(CLEAN, names=("other",))
    assert 'no submission is from "Zoë"' in manual.notices[0]
    assert manual.path.read_text().startswith(CLEAN)


def test_marks_follow_a_student_whose_name_gained_an_id(merge):
    rows = "Zoë,analysis-reviews,9,,Z7\nZoë,output-format,3,Typed with no id,\n"
    result, _ = merge(f"student,item,points,comment,id\n{rows}", ["Zoë (Z7)"])
    assert (item(result, "analysis-reviews").score, item(result, "output-format").score) == (9, 3)


def test_a_row_with_one_students_name_and_anothers_id_is_not_used(merge):
    result, _ = merge(
        "student,item,points,comment,id\nZoë,analysis-reviews,9,,o7\n", ["Zoë", "other"]
    )
    assert item(result, "analysis-reviews").score is None
    assert "the id is that of other" in result.flags[0]


def test_a_name_that_lost_its_leading_zeros_is_still_known(merge):
    result, _ = merge(CLEAN.replace("Zoë", "123"), ["0123"])
    assert result.manual_score == 10.5


def test_a_file_is_kept_as_it_was_before_its_encoding_changes(merge, tmp_path):
    saved = CLEAN.replace("Zoë", "Zoe").replace("è", "é").encode("mac_roman")
    _, manual = merge(saved, ["Zoe", "late"])
    [copy] = tmp_path.glob("manual.before-*.csv")
    assert copy.read_bytes() == saved
    assert copy.name in manual.notices[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("who,what\n", "needs a header row"),
        (CLEAN + 'Zoë,x,1,"never closed\n', "stray quotation mark"),
        ("student,item,points,comment,version\nZoë,x,,,2\n", "not 2"),
        ("student,item,points,comment,Points\n", "two columns"),
    ],
)
def test_an_unreadable_sheet_is_refused_and_left_alone(merge, tmp_path, content, cause):
    with pytest.raises(GraderError, match=cause):
        merge(content)
    assert (tmp_path / "manual.csv").read_text() == content


def test_no_cell_is_a_formula_whatever_the_separator():
    chance = random.Random(6)
    cells = ["".join(chance.choices("=+-@;,\t\r\n a1", k=6)) for _ in range(500)]
    text = as_text([cell, cell] for cell in cells)
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)
