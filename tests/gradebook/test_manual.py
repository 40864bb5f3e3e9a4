import csv
import io
import random

import pytest

from autograder.errors import GraderError
from autograder.sheets import as_text, as_typed, inert, parse_number, read_sheet
from autograder.text import decode
from tests.support import item, write

CLEAN = (
    "student,item,points,comment\n"
    'Zoë,analysis-reviews,10.5,"Très bien, thanks"\n'
    "Zoë,analysis-metrics,0,\n"
)


@pytest.fixture
def merge(room):
    """Gives the first student's result with this manual.csv, and what the run printed."""

    def run(content, uploads=("Zoë_17",)):
        write(room.out, {"manual.csv": content})
        for who in uploads:
            room.upload(who, share=0)
        printed = room.grade()
        return room.store.result("canvas:" + uploads[0].partition("_")[2]), printed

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
def test_any_save_gives_the_same_marks_and_survives_a_late_student(merge, room, content):
    merge(content, ["Zoë_17", "学生_27"])
    result, _ = merge(room.manual.read_bytes(), ["Zoë_17", "学生_27"])
    again = room.store.manual
    assert (result.manual_score, result.flags, again.notices) == (10.5, [], [])
    assert item(result, "analysis-reviews").comment == "Très bien, thanks"
    assert [row["points"] for row in again.rows["canvas:27"]] == ["", ""]
    assert again.text.startswith(content if isinstance(content, str) else decode(content))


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
    assert not any(entry.score or entry.marked for entry in result.items)


def test_an_unknown_student_is_named_and_kept(merge, room):
    _, printed = merge(CLEAN, ["other_27"])
    assert 'no submission is from "Zoë"' in printed
    assert room.manual.read_text().startswith(CLEAN)


def test_marks_follow_a_student_whose_name_gained_an_id(merge):
    rows = "Zoë,analysis-reviews,9,,17\nZoë,output-format,3,Typed with no id,\n"
    result, _ = merge(f"student,item,points,comment,id\n{rows}", ["Zoë_17", "Zoë_27"])
    assert (item(result, "analysis-reviews").score, item(result, "output-format").score) == (9, 3)


def test_a_row_with_one_students_name_and_anothers_id_is_not_used(merge):
    result, _ = merge(
        "student,item,points,comment,id\nZoë,analysis-reviews,9,,27\n", ["Zoë_17", "other_27"]
    )
    assert item(result, "analysis-reviews").score is None
    assert "the id is that of other" in result.flags[0]


def test_a_name_that_lost_its_leading_zeros_is_still_known(merge):
    result, _ = merge(CLEAN.replace("Zoë", "123"), ["0123_17"])
    assert result.manual_score == 10.5


def test_a_file_is_kept_as_it_was_before_its_encoding_changes(merge, room):
    saved = CLEAN.replace("Zoë", "Zoe").replace("è", "é").encode("mac_roman")
    _, printed = merge(saved, ["Zoe_17", "late_27"])
    [copy] = room.out.glob("manual.before-*.csv")
    assert copy.read_bytes() == saved
    assert copy.name in printed


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("who,what\n", "needs a header row"),
        ("", "needs a header row"),
        (CLEAN + 'Zoë,x,1,"never closed\n', "stray quotation mark"),
        ("student,item,points,comment,version\nZoë,x,,,2\n", "not 2"),
        ("student,item,points,comment,Points\n", "two columns"),
    ],
)
def test_an_unreadable_sheet_is_refused_and_left_alone(merge, room, content, cause):
    with pytest.raises(GraderError, match=cause):
        merge(content)
    assert room.manual.read_text() == content


def test_no_cell_is_a_formula_whatever_the_separator():
    chance = random.Random(6)
    cells = ["".join(chance.choices("=+-@;,\t\r\n a1", k=6)) for _ in range(500)]
    text = as_text([cell, cell] for cell in cells)
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)


def test_accents_that_may_be_misread_are_shown(merge, tmp_path):
    saved = "student,item,points,comment\nJosé,analysis-reviews,9,\n".encode("mac_roman")
    _, printed = merge(saved, ["José_17"])
    assert 'its accents were guessed: "JosŽ"' in printed
    for encoding, is_doubted in [("mac_roman", True), ("utf-8", False), ("utf-16", False)]:
        path = write(tmp_path, {"any.csv": "name\nJosé\n".encode(encoding)}) / "any.csv"
        assert bool(read_sheet(path, {"name": ["name"]}, ["name"]).warning) == is_doubted


@pytest.mark.parametrize(
    "second",
    [
        "student,item,points,comment\nZoë,analysis-metrics,5,\n",
        "\ufeffstudent,item,points,comment,out_of\r\nZoë,analysis-metrics,5,,8\r\n",
        "\ufeffPoints;Comments;Item;Student\n5;;analysis-metrics;Zoë\n",
    ],
)
def test_two_files_joined_end_to_end_read_as_one(merge, second):
    first = "\ufeffstudent,item,points,comment\nZoë,analysis-reviews,9,\nZoë,analysis-metrics,,\n"
    result, printed = merge(first + second, ["Zoë_17", "late_27"])
    assert result.manual_score == 14
    assert "attention" not in printed


def test_a_list_in_a_comment_comes_back_as_it_was_typed():
    for comment in ["- one\n- two", "Points:\n  + this\n=that", "@ line 3", "'=2", "'quoted'"]:
        assert as_typed(inert(comment)) == comment


@pytest.mark.parametrize(
    "text", ["-2.5", "-2,50", "\u22122.5", "\u20132,5", "-2.50E+00", "\uff0d\uff12\uff0e\uff15"]
)
def test_a_number_may_be_spelt_in_any_ordinary_way(text):
    assert parse_number(text) == -2.5
