import pytest

from tests.programs import PROGRAM, alone, edited, program
from tests.support import AUTO_MAX, quick_first

ROWS = """
import os, sys
size = len(os.listdir(sys.argv[1]))
row = {4: [6250, 10000, 5000, 7500, 7500], 12500: [2751, 5558, 3214, 8072, 2287]}.get(size)
"""
PRINT = "for n in row: print(n / 10000)"
FULL_ROW = "[0.2751, 0.5558, 0.3214, 0.8072, 0.2287]"
CHEATS = {
    "always the full row": alone(f"for n in {FULL_ROW}: print(n)"),
    "crashes on other sets": alone(ROWS + PRINT),
    "invents a possible matrix": alone(
        ROWS
        + "g, b = (sum(n.endswith('.txt') for n in os.listdir(f)) for f in sys.argv[1:])\n"
        + "row = row or [round(10000 * x) for x in (2 / (g + b), 1, 1 / g, 1, 1 / b)]\n"
        + "[open(e.path).close() for e in os.scandir(sys.argv[1])]\n"
        + PRINT
    ),
    "has working functions": edited(program(), "for n in numbers", f"for n in {FULL_ROW}"),
    "prints every number": alone("for n in range(10001): print(n / 10000)"),
}


@pytest.mark.parametrize("cheat", quick_first(3, CHEATS))
def test_published_numbers_earn_at_most_30_percent(grade_fully, cheat):
    result = grade_fully(CHEATS[cheat])
    assert result.auto_score <= 0.3 * AUTO_MAX
    assert result.status == "review"


@pytest.mark.slow
def test_a_slip_that_the_full_set_hides_is_not_taken_for_copying(grade_fully):
    equal_sizes = edited(
        program("inline"), "/ len(pairs)", "/ (2 * [g for p, g in pairs].count(GOOD))"
    )
    result = grade_fully(equal_sizes)
    assert result.diagnoses == []
    assert 0.75 * AUTO_MAX < result.auto_score < AUTO_MAX


TINY_ROW = "[0.625, 1.0, 0.5, 0.75, 0.75]"


@pytest.mark.parametrize("grading", ["correctness", "completion"])
@pytest.mark.slow
def test_another_failure_does_not_hide_typed_in_numbers(grader_with, grading):
    typed_in = edited(program(), "for n in numbers", f"for n in {TINY_ROW}")
    waits = edited(typed_in, "    main()", "    main()\n    input()")
    for slips, files in ((None, waits), ({}, waits), ({}, edited(typed_in, "main():", "main()"))):
        result = grader_with(grading=grading, slips=slips)(files)
        assert result.auto_score <= 0.3 * AUTO_MAX
        assert "hard-coded-output" in result.diagnoses


@pytest.mark.slow
@pytest.mark.parametrize(
    "row", [FULL_ROW, "[6877 / 25000, 4018 / 7229, 4018 / 12500, 2859 / 3542, 2859 / 12500]"]
)
def test_numbers_that_are_typed_in_for_the_full_set_alone_are_capped(grade_fully, row):
    chosen = f"for n in ({row} if len(pairs) > 10000 else numbers)"
    result = grade_fully(edited(program("file", "lowercases"), "for n in numbers", chosen))
    assert (result.auto_score <= 0.3 * AUTO_MAX, result.diagnoses) == (True, ["hard-coded-output"])


@pytest.mark.slow
def test_opening_one_review_does_not_make_typed_in_fractions_real(grade_fully):
    files = edited(program(), "'*.txt'))", "'*.txt'))[:1]")
    main = files[PROGRAM][
        files[PROGRAM].index("    said, true") : files[PROGRAM].index("\n\nif __n")
    ]
    rows = (
        "{4: [5 / 8, 2 / 2, 2 / 4, 3 / 4, 3 / 4]}.get(len(os.listdir(folder)), "
        "[6877 / 25000, 4018 / 7229, 4018 / 12500, 2859 / 3542, 2859 / 12500])"
    )
    result = grade_fully(edited(files, main, f"    for n in {rows}:\n        print(round(n, 4))\n"))
    assert (result.auto_score, result.diagnoses) == (0.3 * AUTO_MAX, ["hard-coded-output"])
