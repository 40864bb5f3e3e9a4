"""What must hold of any draft's score."""

import random

import pytest

from tests.drafts.generator import WRITERS, drawn, files_of, renamed
from tests.programs import alone
from tests.support import quick_first

CRASHES = ["missing-function", "waits"]
HOW_MANY = [("a3", 1, 5), ("a3", 16, 2), ("a2", 5, 3), ("a4", 2, 4)]


def with_one_more_fault(draft, chance):
    """The draft with another slip, mistake or crash."""
    writer = WRITERS[draft.assignment]
    choices = [
        draft._replace(slips=(*draft.slips, s)) for s in writer.SLIPS if s not in draft.slips
    ]
    # Two mistakes of one stage can cancel out, and the program is then truly nearer to right.
    for stage in (writer.OF_CLASSIFIER, writer.OF_NUMBERS):
        if not set(stage) & set(draft.mistakes):
            choices += [draft._replace(mistakes=(*draft.mistakes, each)) for each in stage]
    if draft.ending == "ends":
        choices += [draft._replace(ending=ending) for ending in CRASHES] * 2
    return chance.choice(list(filter(writer.is_possible, choices)))


@pytest.mark.parametrize(("assignment", "count", "seed"), HOW_MANY)
@pytest.mark.slow
def test_adding_a_fault_never_raises_a_score(grader_for, assignment, count, seed):
    grade, chance = grader_for(assignment), random.Random(seed)
    for draft in drawn(assignment, count, seed):
        worse = with_one_more_fault(draft, chance)
        assert grade(files_of(worse)).auto_score <= grade(files_of(draft)).auto_score, str(worse)


@pytest.mark.parametrize(("assignment", "count", "seed"), HOW_MANY)
@pytest.mark.slow
def test_renaming_functions_and_variables_never_changes_a_score(
    grader_for, assignment, count, seed
):
    grade = grader_for(assignment)
    for draft in drawn(assignment, count, seed + 10):
        # A file must be readable to be renamed, and a misspelt name would keep its old likeness.
        slips = tuple(each for each in draft.slips if each in ("typed-in-path", "missing-import"))
        ending = draft.ending.replace("unfinished-line", "ends")
        files = files_of(draft._replace(slips=slips, ending=ending))
        assert renamed(files) != files
        assert grade(renamed(files)).auto_score == grade(files).auto_score, str(draft)


READS = """
import glob, random, sys
texts = [[open(p).read() for p in glob.glob(f + '/*.txt')] for f in sys.argv[1:]]
size = len(texts[0]) + len(texts[1])
chance = random.Random(SEED + len(''.join(texts[0])))
"""
ARBITRARY = {
    "every fraction": "table = [[top / bottom for top in range(20)] for bottom in range(1, 21)]",
    "every count": "counts = [[size - 20 * a - b for b in range(20)] for a in range(5)]",
    "counts by chance": "for n in range(300):\n    globals()[f'n{n}'] = chance.randrange(size)",
    "fractions by chance": "for n in range(300):\n    globals()[f'x{n}'] = chance.random()",
    "prints every fraction": "for n in range(size * 8 + 1):\n    print(round(n / 8 / size, 4))",
    "prints halves": "for n in range(50):\n    print(chance.choice([0.5, 0.75, 1.0, 0.625]))",
    "prints counts": "print(*[chance.randrange(size) for n in range(60)])",
}


@pytest.mark.parametrize(
    ("name", "seed"), quick_first(2, [(name, seed) for seed in range(3) for name in ARBITRARY])
)
def test_arbitrary_numbers_earn_nothing_for_ideas(grader_for, name, seed):
    grade = grader_for("a3")
    result = grade(alone(READS.replace("SEED", str(seed)) + ARBITRARY[name]))
    ideas = grade.assignment.rubric.items_of("classifier", "metric", "program")
    assert {item.id: item.score for item in result.items if item.id in ideas and item.score} == {}
    assert not {each.id for each in result.findings} & set(grade.assignment.mistakes)
