"""Each kind of mend, tried with real runs on the tricky set, and the search's limits."""

from itertools import islice

import pytest

from autograder.grading import engine, mending, trials
from autograder.mends.edits import Draft
from autograder.mends.fault import Trial
from autograder.mends.kinds import KINDS
from autograder.mends.search import MAX_TRIES, Copy, Search
from autograder.runner.records import Request
from autograder.submissions.work import Work
from tests.mends.cases import MENDED, NOT_SLIPS, listdir
from tests.mends.right_programs import RIGHT
from tests.mends.slips import slipped
from tests.programs import PROGRAM


def as_bytes(files):
    return {name: t.encode() if isinstance(t, str) else t for name, t in files.items()}


@pytest.fixture(scope="module")
def mend(grade):
    """Gives the copies that run, and the numbers that the first of them prints."""
    request = Request({}, PROGRAM, grade.assignment.datasets["tiny"].folders)

    def search(files):
        work = Work(files=as_bytes(files), program=PROGRAM)
        original = mending.CheckedCopy(engine.submission_of(grade.assignment, grade.runner, work))
        return Search().run(
            Copy(Draft(work.files)),
            PROGRAM,
            trials.arguments_of(request),
            lambda files: trials.trial_of(request, original.run(request, files)),
        )

    return search


def one_quick_case_of_each_kind():
    seen = set()
    for kinds, files in MENDED:
        yield pytest.param(kinds, files, id=kinds, marks=[pytest.mark.slow] * (kinds in seen))
        seen.add(kinds)


@pytest.mark.parametrize(("kinds", "files"), list(one_quick_case_of_each_kind()))
def test_a_slip_is_mended(mend, kinds, files):
    copies = mend(files)
    assert sorted(each.id for each in copies[0].mends) == sorted(kinds.split())
    for copy in copies:
        assert list(map(float, copy.trial.stdout.split())) == [0.625, 1, 0.5, 0.75, 0.75]


def test_every_kind_has_a_case():
    assert {kind.id for kind in KINDS} == {kind for kinds, _ in MENDED for kind in kinds.split()}


@pytest.mark.parametrize("name", NOT_SLIPS)
def test_what_is_no_slip_is_not_mended(mend, name):
    assert mend(NOT_SLIPS[name]) == []


def test_where_a_bracket_decides_the_formula_both_readings_are_kept(mend):
    copies = mend(
        listdir("true_pos / (true_pos + false_pos)", "(true_pos / true_pos + false_pos / 2")
    )
    assert len({copy.trial.stdout for copy in copies}) > 1


def test_the_search_ends_after_a_count_of_tries():
    names = [f"value{letter * 3}" for letter in "abcdefghijkl"]
    code = "".join(f"{name}x = {name}y = {name}z = 1\nprint({name})\n" for name in names)

    def crash(files):
        lines = files[PROGRAM].decode().split("\n")
        tried.append(files)
        n, name = next((n, m) for n, line in enumerate(lines, 1) for m in names if f"({m})" in line)
        return Trial("", 0, "NameError", f"name '{name}' is not defined", ((PROGRAM, n),))

    tried, search = [], Search()
    assert search.run(Copy(Draft({PROGRAM: code.encode()})), PROGRAM, [], crash) == []
    assert len(tried) == MAX_TRIES + 1
    assert search.furthest.mends


@pytest.mark.parametrize(
    "code",
    [
        b"",
        b"(" * 50_000,
        b"x = (\n" + b"(\n" * 300,
        b"x = (1\n" + b"+ 1\n" * 4000 + b")\nprint(y)\n",
        b"if x:\n" + b"".join(b" " * n + b"if x:\n" for n in range(1, 200)),
        b"f'{" * 600 + b"\n",
        b"a = 1\n" * 100_000 + b"if a\n",
        b"\0\xff\xfe" * 50,
        b"# coding: hex\nprint(1)\n",
        b"# coding: ascii\nprint('\xe9')\n",
        b"\\\n",
    ],
    ids=lambda code: repr(code[:12]),
)
@pytest.mark.parametrize(
    "fault",
    [
        "SyntaxError",
        *(pytest.param(f, marks=pytest.mark.slow) for f in ("NameError", "did nothing")),
    ],
)
def test_a_source_that_is_hard_on_a_parser_gives_no_mend_and_no_error(code, fault):
    trial = Trial("", 0, fault, "name 'y' is not defined", ((PROGRAM, 3), ("gone.py", 10**9)))
    assert Search(5).run(Copy(Draft({PROGRAM: code})), PROGRAM, [], lambda files: trial) == []


@pytest.mark.slow
def test_no_mend_adds_a_comparison_or_arithmetic(mend):
    def formulas(files):
        code = b"".join(files[name] for name in files if name.endswith(".py")).decode()
        return [code.count(sign) for sign in (" > ", " < ", " / ", " * ", " - ", ".count(")]

    for case in islice(slipped(seed=7), 22):
        right = as_bytes(RIGHT[case.label.split()[-1]])
        for copy in mend(case.files):
            assert formulas(copy.draft.files) == formulas(right), case.label
