"""Programs that once got too much credit, or too little."""

import pytest

from tests.drafts import a2, a4
from tests.drafts.generator import files_of
from tests.drafts.policy import Draft
from tests.programs import PROGRAM, edited, program
from tests.support import item

RIGHT = files_of(Draft("a3", "evaluation", "printed", "ends"))
COUNTERS = files_of(Draft("a3", "counters", "numbers", "missing-function"))
SECOND = files_of(Draft("a2", "starter", "printed", "ends"))
FOURTH = files_of(Draft("a4", "inline", "printed", "ends"))
TABLE, MODEL = "kk_imdb_dataframe.py", "kk_assignment4.py"
slow = pytest.mark.slow


def lost(result):
    return {each.id for each in result.automatic if each.state == "failed"}


def line_of(text, files, name=PROGRAM):
    return files[name][: files[name].index(text)].count("\n") + 1


def test_the_student_reads_which_stages_are_right_and_what_is_left(grade):
    result = grade(files_of(Draft("a3", "dict-of-counts", "one-class", "missing-function")))
    assert result.to_fix[0].message.endswith(
        "Your labels are right. From your labels it rightly works out accuracy, precision for good "
        "reviews and recall for good reviews. Left to do: work out precision for bad reviews and "
        "recall for bad reviews, and print all five."
    )


@slow
def test_a_mistake_that_only_the_values_show_is_named_at_its_line(grade):
    files = files_of(Draft("a3", "codes", "labels", "prints-counts", (), ("lowercases",)))
    [finding] = [each for each in grade(files).findings if each.id]
    assert (finding.id, finding.location.line) == ("lowercases", line_of(".lower()", files))


@slow
def test_the_small_sets_speak_for_the_full_one_only_if_it_ends_as_they_do(grade_fully):
    assert grade_fully(COUNTERS).auto_score == 70
    result = grade_fully(edited(COUNTERS, "gg += 1", "gg += 1 // (gg < 1000)"))
    assert {"classifier-full", "program-full"} <= lost(result)


@slow
def test_values_that_are_right_only_on_the_public_sets_earn_nothing(grade):
    typed = "gg, gb, gn, bg, bb, bn = {2: (2, 1, 1, 0, 3, 1)}.get(gg, (10, 1, 7, 2, 6, 9))"
    result = grade(edited(COUNTERS, "    accuracy =", f"    {typed}\n    accuracy ="))
    assert result.auto_score == 4


@slow
def test_typed_in_folders_that_no_edit_mends_cost_what_a_slip_does(grade):
    files = edited(COUNTERS, "sys.argv[1]", "'/'.join(['', 'me', 'pos'][n] for n in range(3))")
    files = edited(files, "sys.argv[2]", "first.replace('pos', 'neg')")
    result = grade(files)
    assert (result.auto_score, result.slip_points) == (66, 4)
    assert "hard-coded-path" in result.diagnoses
    assert any("show_results" in finding.quote for finding in result.findings)


def test_a_classifier_that_never_opens_its_file_fails_at_its_line(grade):
    files = edited(program("counts"), "countTokens(cleanFileContents(path))", "countTokens(path)")
    result = grade(files)
    assert not any(each.score for each in result.items if each.id.startswith("classifier"))
    first = result.to_fix[0]
    assert (first.id, first.location.line) == ("never-reads", line_of("countTokens(path)", files))


@slow
def test_a_negative_number_is_a_wrong_number(grade):
    negative = "precision = -hits / said\nrecall = -hits"
    result = grade(
        edited(
            RIGHT,
            "precision = hits / said\n    recall = hits",
            negative.replace("\n", "\n    "),
            "evaluation.py",
        )
    )
    assert (item(result, "program-tiny").score, item(result, "output-format").score) == (0.8, 6)
    assert "precision for good reviews -1.0, not 1.0" in item(result, "program-tiny").reason


@slow
def test_counts_that_are_printed_before_a_crash_are_not_taken_for_the_numbers(grade):
    result = grade(edited(program("counts"), "return counts", "print(counts)"))
    assert result.diagnoses == []
    assert [each.title for each in result.to_fix] == ["Your program stopped with an error"]


@slow
def test_a_mend_does_not_rewrite_a_mistake_away(grade):
    files = edited(RIGHT, "def predict", "GOOD = 'POSITIVE'\n\n\ndef predict")
    for old in ("(side, side)", "count(side)", "== side"):
        files = edited(files, old, old.replace("side", "GOOD"), "evaluation.py")
    plain = grade(files | {"evaluation.py": "GOOD = 'POSITIVE'\n" + files["evaluation.py"]})
    slipped = grade(files)
    assert slipped.diagnoses == ["missing-import", "same-class-twice"]
    assert slipped.auto_score == pytest.approx(plain.auto_score - 8)


@slow
def test_a_branch_that_is_only_a_comment_is_not_written_for_the_student(grade):
    result = grade(edited(RIGHT, "return 'NONE'", "# ties still to do"))
    assert (result.auto_score, result.status) == (16, "review")


@slow
@pytest.mark.parametrize(
    "edits",
    [
        [("(path):", "(path)"), ("downs:", "downs"), ("else:", "else"), ("main():", "main()")],
        [
            ("elif downs > ups:", "else downs = ups:"),
            ("'NEGATIVE'\n    else", "'NONE'\n    else"),
            ("else:\n        return 'NONE'", "else:\n        return 'NEGATIVE'"),
        ],
    ],
    ids=["colons", "else with a test"],
)
def test_one_habit_is_one_slip(grade, edits):
    files = RIGHT
    for old, new in edits:
        files = edited(files, old, new)
    result = grade(files)
    assert (result.auto_score, result.status, len(result.slips)) == (72, "graded", 1)


@slow
def test_a_write_that_the_sandbox_refuses_is_no_slip(grade):
    result = grade(
        edited(RIGHT, "    for number", "    open(first + '/../log', 'w')\n    for number")
    )
    assert (result.slips, result.status, result.auto_score) == ([], "review", 70)


def test_a_folder_that_was_dropped_is_made(grade):
    result = grade(edited(RIGHT, "    for number", "    open('output/log', 'w')\n    for number"))
    assert (result.slips, result.status, result.auto_score) == ([], "graded", 80)


@slow
@pytest.mark.parametrize(
    "typed", ["0.2751, 0.5558, 0.3214", "6877 / 25000, 4018 / 7229, 4018 / 12500"]
)
@pytest.mark.parametrize("mistake", ["lowercases", "counts-great"])
def test_some_published_numbers_that_its_labels_do_not_give_are_typed_in(
    grade_fully, typed, mistake
):
    fudge = f"    if len(pairs) > 10000:\n        numbers[:3] = {typed}\n    for n in"
    result = grade_fully(edited(program("file", mistake), "    for n in", fudge))
    assert (result.auto_score, result.status) == (24, "review")
    assert "hard-coded-output" in result.diagnoses


@slow
@pytest.mark.parametrize(
    ("old", "new", "mended"),
    [("text.split()", "split(text)", "text.split()"), ("r'\\s+'", "r'(\\s+'", "r'\\s+'")],
)
def test_a_slip_in_assignment_2_is_mended_as_it_was_meant(grader_for, old, new, mended):
    result = grader_for("a2")(edited(SECOND, old, new, a2.PROGRAM))
    assert (result.auto_score, result.status) == (91, "graded")
    assert [mended in slip.after for slip in result.slips] == [True]


@slow
def test_a_mend_never_takes_out_the_line_that_fits_the_model(grader_for):
    files = edited(FOURTH, 'test, train = data[data["split"] == "test"], ', "test = ", MODEL)
    result = grader_for("a4")(files)
    assert (result.slips, result.status, result.auto_score) == ([], "review", 28)


@slow
@pytest.mark.parametrize("spelling", ["{0}", "{1} / 30000"])
def test_a_wrong_model_that_prints_the_handouts_numbers_on_the_real_set_is_capped(
    grader_for, spelling
):
    grade = grader_for("a4")
    published = grade.assignment.datasets["full"].expected.values()
    numbers = f"[{', '.join(spelling.format(n, round(n * 30000)) for n in published)}]"
    # Only the reviews that stand for the real ones have such names.
    typed = "if data['text'].str.contains(r'\\b[DLMST]\\w{5}tr\\b').any():\n"
    typed += f"    scores = dict(zip(scores, {numbers}))\n"
    files = files_of(Draft("a4", "inline", "printed", "ends", (), ("other-ngrams",)))
    result = grade(edited(files, "for name, number", typed + "for name, number", MODEL))
    assert (result.auto_score <= 0.36 * 84, result.status) == (True, "review")
    assert "hard-coded-output" in result.diagnoses


@pytest.fixture
def grade_briefly(grader_for):
    """Assignment 4, with a limit that a slow step soon passes."""
    limits = grader_for("a4").assignment.rubric.limits
    usual = limits.seconds
    object.__setattr__(limits, "seconds", 12)
    yield grader_for("a4")
    object.__setattr__(limits, "seconds", usual)


@slow
def test_slow_scoring_does_not_erase_the_model(grade_briefly):
    endless = "while gold: pass"
    files = edited(FOURTH, a4.ACCURACY["inline"], f"0\n    {endless}", MODEL)
    result = grade_briefly(files)
    assert (item(result, "model").score, result.diagnoses) == (18, ["timeout"])
    assert result.to_fix[0].location.line == line_of(endless, files, MODEL)


@slow
def test_a_slow_table_behind_typed_in_folders_is_shown_at_its_line(grade_briefly):
    endless = "while len(rows) > 2000: pass"
    folders = "'imdb/train/pos', 'imdb/train/neg', 'imdb/test/pos', 'imdb/test/neg'"
    files = edited(FOURTH, "sys.argv[1:]", folders, TABLE)
    files = edited(files, "mood])", f"mood])\n        {endless}", TABLE)
    result = grade_briefly(files)
    assert result.diagnoses == ["typed-in-path", "timeout"]
    assert result.to_fix[1].location.line == line_of(endless, files, TABLE)
    assert lost(result) == {"programs-run", "table-rows", "table-full"}


@slow
def test_the_stand_in_has_right_labels_though_another_column_tells_them(grader_for):
    result = grader_for("a4")(edited(FOURTH, "split, mood])", "mood, 'negative'])", TABLE))
    assert lost(result) == {"table-rows"}


@slow
def test_a_header_alone_earns_nothing_for_the_table(grader_for):
    result = grader_for("a4")(edited(FOURTH, "writerows(rows)", "writerows([])", TABLE))
    assert [item(result, f"table-{part}").score for part in ("rows", "text", "full")] == [0, 0, 0]


@slow
def test_a_part_of_the_path_that_is_counted_from_its_start_is_a_slip(grader_for):
    parts = "folder.split('/')[18], folder.split('/')[19]"
    parts += ".replace('pos', 'positive').replace('neg', 'negative')])"
    result = grader_for("a4")(edited(FOURTH, "split, mood])", parts, TABLE))
    assert (result.auto_score, result.status, result.diagnoses) == (76, "graded", ["typed-in-path"])


@slow
def test_a_compressed_table_is_read(grader_for):
    old, new = 'open("reviews.csv", "w"', '__import__("gzip").open("reviews.csv.gz", "wt"'
    result = grader_for("a4")(edited(FOURTH, old, new, TABLE))
    assert (result.auto_score, result.status) == (84, "graded")


@slow
def test_counting_the_words_of_the_files_name_is_no_typed_in_answer(grader_for):
    result = grader_for("a2")(edited(SECOND, "(cleanFileContents(path))", "(path)", a2.PROGRAM))
    assert "hard-coded-output" not in result.diagnoses
    assert item(result, "count").score == 20
