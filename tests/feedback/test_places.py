"""What Chromium shows of a fault that has no name, or that stops the program elsewhere."""

import pytest

from tests.assignments.a4 import programs as a4
from tests.browser import browser, new_page  # noqa: F401
from tests.drafts import a2
from tests.drafts.conftest import grader_for  # noqa: F401
from tests.drafts.generator import files_of
from tests.drafts.policy import Draft
from tests.feedback.pages import sources
from tests.programs import PROGRAM, WRITE_UP, edited, program
from tests.support import ROOT, SAMPLE_CLASS
from tests.support import files_of as files_in

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("places")]

STARTER_SHAPE = ROOT / "tests" / "mutants" / "programs" / "a3" / "starter_functions"
RIGHT = {file.name: file.read_text() for file in STARTER_SHAPE.glob("*.py")} | WRITE_UP
COUNTS = program("counts")
SECOND = files_of(Draft("a2", "starter", "printed", "ends"))
MODEL, TABLE = "kk_assignment4.py", "kk_imdb_dataframe.py"


@pytest.fixture
def read(new_page):  # noqa: F811
    """The text of a result's page in the browser, on one line."""

    def text_of(result):
        page = new_page()
        page.set_content(sources(result)[0])
        return " ".join(page.locator("body").inner_text().split())

    return text_of


def at(text, files, name=PROGRAM):
    """The words with which a page shows the line that has this text."""
    line = files[name][: files[name].index(text)].count("\n") + 1
    return f"It is in {name}, line {line}:"


def test_a_function_that_prints_its_result_is_named_before_the_line_that_stops(grade, read):
    files = edited(COUNTS, "return counts", "print(counts)")
    result = grade(files)
    text = read(result)
    assert "uses the result of countTokens, which gives nothing back" in text
    assert text.index(at("print(counts)", files)) < text.index("Python stopped at another line")
    assert "Check the spelling" not in text
    assert (result.auto_score, result.status) == (50, "graded")


def test_a_function_with_no_result_is_named_even_if_no_edit_is_enough(grade, read):
    files = edited(edited(COUNTS, "return counts", "print(counts)"), "lead > 0", "lead > 3")
    result = grade(files)
    assert f"It is in the function countTokens, in {PROGRAM}" in read(result)
    assert result.status == "review"


def test_lists_of_two_lengths_lead_to_the_students_own_line(grade, read):
    line = "gold_labels.append(NEG_REVIEW)"
    files = edited(RIGHT, f"    {line}", line)
    text = read(grade(files))
    assert "differ in length: the first has 8, and the second 5" in text
    assert at(line, files) in text
    # With a second fault no edit is proved, and the call is what can be shown.
    text = read(grade(edited(files, "good > bad", "good > bad + 3")))
    assert at("computeAccuracy(predictions", files) in text


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        (RIGHT, "return POS_REVIEW", 'return "POS_REVIEW"'),
        (RIGHT, 'counts.get("bad", 0)', 'counts.get("Bad", 0)'),
        (COUNTS, "return counts", "    return counts"),
        (COUNTS, "(sys.argv[2], BAD)", "(sys.argv[1], BAD)"),
        (program("file"), "in [GOOD, BAD]", "in [BAD, GOOD]"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_one_wrong_statement_is_shown_its_line_and_needs_no_ta(grade, read, files, old, new):
    files = edited(files, old, new)
    result = grade(files)
    text = read(result)
    assert (at(new, files) in text, text.count("It is in")) == (True, 1)
    assert old not in result.as_seen(["visible"]).to_fix[0].location.edit
    assert (result.status, result.auto_score >= 40) == ("graded", True)


def test_a_fault_of_indentation_is_called_that(grade, read):
    text = read(grade(edited(COUNTS, "return counts", "    return counts")))
    assert "Check the indentation" in text


def test_a_crash_in_recall_is_not_told_as_a_wrong_precision(grade, read):
    text = read(grade(edited(COUNTS, "tp / (tp + fn)", "tp / tp + fn", "evaluation.py")))
    assert ("gives the wrong recall" in text, "gives the wrong precision" in text) == (True, False)


def test_the_sample_with_a_fixed_size_is_shown_its_line(grade, read):
    files = files_in(SAMPLE_CLASS / "fixed-size")
    files = {
        name: code.decode() if isinstance(code, bytes) else code for name, code in files.items()
    }
    [name] = [name for name, code in files.items() if "25000" in code]
    assert at("25000", files, name) in read(grade(files))


def test_counts_that_pile_up_are_shown_on_two_reviews(grade, read):
    files = edited(edited(RIGHT, "    counts = {}\n", ""), 'NONE = "', 'counts = {}\nNONE = "')
    text = read(grade(files))
    assert "Your classifier remembers the review before" in text
    assert "when it gets only that. After hw3-pos/g" in text


def test_an_edit_that_only_cancels_the_fault_is_not_its_place(grader_for, read):  # noqa: F811
    grade, line = grader_for("a2"), "text = re.sub(r'\\s+', ' ', text)"
    files = edited(SECOND, line, line.removeprefix("text = "), a2.PROGRAM)
    result = grade(files)
    assert result.auto_score < 100
    assert [finding.location.function for finding in result.to_fix] == ["cleanFileContents"]
    loop = "for mark in string.punctuation:\n        text = text.replace(mark, '')"
    bare = "bare = text.translate(str.maketrans('', '', string.punctuation))"
    files = edited(SECOND, loop, bare, a2.PROGRAM)
    files = edited(files, line, "bare = re.sub(r'\\s+', ' ', text)", a2.PROGRAM)
    files = edited(files, "return text", "return bare", a2.PROGRAM)
    text = read(grade(files))
    assert at("bare = text.translate", files, a2.PROGRAM) not in text
    assert "the function cleanFileContents" in text or at("re.sub", files, a2.PROGRAM) in text


def test_a_wrong_f1_is_not_told_that_its_formulas_are_right(grader_with, read):
    grade = grader_with(task={"outputs": ["accuracy", "f1_good", "f1_bad"]})
    right = "numbers += [2 * precision * recall / (precision + recall)]"
    wrong = "numbers += [2 * precision * recall / precision + recall]"
    files = edited(program("file"), "numbers += [precision, recall]", right)
    assert grade(files).auto_score == 80
    files = edited(files, right, wrong)
    text = read(grade(files))
    assert (at(wrong, files) in text, "right when we call" in text) == (True, False)


@pytest.fixture
def practise(grader_for):  # noqa: F811
    grade = grader_for("a4")
    every = grade.assignment
    grade.assignment = every.with_only(["practice"])
    yield grade
    grade.assignment = every


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        (
            'words.transform(rows["text"])',
            'words.fit_transform(rows["text"])',
            "Your vectorizer is fitted a second time",
        ),
        (
            'transform(train["text"]), train["sentiment"]',
            'transform(test["text"]), test["sentiment"]',
            "Your model is fitted on the test rows",
        ),
    ],
    ids=["refitted", "fitted on the test rows"],
)
def test_fitting_on_the_test_rows_is_named_at_its_line(practise, read, old, new, title):
    files = a4.edited((old, new))
    result = practise(files)
    text = read(result)
    assert (title in text, at(new, files, MODEL) in text) == (True, True)
    assert (result.auto_score < result.auto_max, result.status) == (True, "graded")


def test_errors_of_pandas_and_numpy_have_words_of_their_own(practise, read):
    table = a4.edited(("rows = []", "import pandas\nrows = pandas.DataFrame()"))
    assert "It was removed in pandas 2" in read(practise(table))
    dense = 'words.transform(train["text"].repeat(400)).toarray()'
    text = read(practise(a4.edited(("bayes =", f"dense = {dense}\nbayes ="))))
    assert ("makes a dense matrix" in text, "a list or a string" in text) == (True, False)
    assert f"{MODEL}, line 11" in text
