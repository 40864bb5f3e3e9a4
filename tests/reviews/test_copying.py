import pytest

from tests.programs import alone, edited, program
from tests.support import AUTO_MAX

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


@pytest.mark.parametrize("cheat", CHEATS)
def test_published_numbers_earn_at_most_30_percent(grade_fully, cheat):
    result = grade_fully(CHEATS[cheat])
    assert result.auto_score <= 0.3 * AUTO_MAX
    assert result.status == "review"


def test_a_slip_that_the_full_set_hides_is_not_taken_for_copying(grade_fully):
    equal_sizes = edited(
        program("inline"), "/ len(pairs)", "/ (2 * [g for p, g in pairs].count(GOOD))"
    )
    result = grade_fully(equal_sizes)
    assert result.diagnoses == []
    assert 0.75 * AUTO_MAX < result.auto_score < AUTO_MAX
