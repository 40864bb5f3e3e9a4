"""Grades right programs with one statement changed, and counts where each student is sent.

python -m tests.mutants.benchmark a3 200              # the shapes that the search was built on
python -m tests.mutants.benchmark a3 80 --held-back   # the others
"""

import argparse
import ast
import random
import re
import tempfile
import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from autograder.grading import engine
from tests.drafts.conftest import open_grader
from tests.mutants.operators import Mutant, mutants
from tests.programs import WRITE_UP

HOME = Path(__file__).parent
SEED = 471
# Where Python stopped, as a finding quotes it.
QUOTED_PLACE = re.compile(r"^(\S+\.py), line (\d+)$", re.MULTILINE)


class Case(NamedTuple):
    shape: str
    right: dict
    mutant: Mutant

    @property
    def files(self):
        return self.right | {self.mutant.file: self.mutant.code}

    def __str__(self):
        mutant, at = self.mutant, self.mutant.lines[0]
        old, new = (f[mutant.file].split("\n")[at - 1].strip() for f in (self.right, self.files))
        return f"{self.shape}/{mutant.file}:{at} {mutant.kind}: {old} => {new}"


class Verdict(NamedTuple):
    # "line", "function", "nothing" or "elsewhere".
    shown: str
    is_graded: bool
    keeps_half: bool


def cases(assignment, folder, seed):
    """Mutants in a seeded order, with each shape and each kind of error equally likely."""
    chance, by_shape = random.Random(seed), {}
    for shape in sorted((HOME / folder / assignment).iterdir()):
        right = {file.name: file.read_text() for file in sorted(shape.glob("*.py"))}
        by_kind = by_shape[shape.name] = {}
        for mutant in mutants(right):
            by_kind.setdefault(mutant.kind, []).append(Case(shape.name, right, mutant))
    while any(by_shape.values()):
        by_kind = chance.choice([each for each in by_shape.values() if each])
        kind = chance.choice(list(by_kind))
        yield by_kind[kind].pop(chance.randrange(len(by_kind[kind])))
        if not by_kind[kind]:
            del by_kind[kind]


def output_of(grader, assignment, files):
    """What a program prints and writes on the quick public sets, and whether it ends well."""
    program = engine.submission_of(grader.assignment, grader.runner, grader.work(files))
    sets = [each for each in grader.assignment.quick_sets if not each.unseen]
    if assignment == "a4":
        first = program.other("table").run(*sets[0].folders, check=False, keep_files=True)
        runs = [first, *(program.run(file, check=False) for file in first.files[:1])]
    else:
        commands = [[file] for file in sets[0].files]
        commands = commands if assignment == "a2" else [each.folders for each in sets]
        runs = (program.run(*command, check=False) for command in commands)
    for run in runs:
        yield run.stdout, run.ended_well, [file.digest for file in run.files]


def changing_the_output(grader, assignment, candidates):
    right = {}
    for case in candidates:
        if case.shape not in right:
            right[case.shape] = list(output_of(grader, assignment, case.right))
        pairs = zip(output_of(grader, assignment, case.files), right[case.shape], strict=False)
        if any(one != other for one, other in pairs):
            yield case


def places_shown(result):
    """Each file, line and function that the student's feedback points to."""
    seen = result.as_seen(["visible"])
    for finding in seen.to_fix:
        if place := finding.location:
            yield place.file, place.line, place.function
        yield from ((file, int(line), "") for file, line in QUOTED_PLACE.findall(finding.quote))
    yield from ((each.file, each.line, "") for s in seen.slips for each in (s, *s.also))


def verdict_on(case, result):
    mutant, places = case.mutant, list(places_shown(result))
    own = [place for place in places if place[0] == mutant.file]
    functions = [n for n in ast.walk(ast.parse(case.right[mutant.file])) if _is(n, mutant.function)]
    inside = {line for node in functions for line in range(node.lineno, node.end_lineno + 1)}
    if any(line in mutant.lines for _, line, _ in own):
        shown = "line"
    elif any(line in inside if line else name == mutant.function for _, line, name in own):
        shown = "function"
    else:
        shown = "elsewhere" if places else "nothing"
    return Verdict(shown, result.status == "graded", result.auto_score >= result.auto_max / 2)


def _is(node, function):
    return isinstance(node, ast.FunctionDef) and node.name == function


def graded(grader, assignment, count, folder="programs", seed=SEED):
    """That many cases, each with its result."""
    chosen = changing_the_output(grader, assignment, cases(assignment, folder, seed))
    for case in islice(chosen, count):
        yield case, grader(case.files | (WRITE_UP if assignment == "a3" else {}))


def shares(verdicts):
    """The figures in the manual, each as a share of the mutants."""
    tests = {
        "the line": lambda each: each.shown == "line",
        "the line or its function": lambda each: each.shown in ("line", "function"),
        "only another place": lambda each: each.shown == "elsewhere",
        "graded": lambda each: each.is_graded,
        "half of the points": lambda each: each.keeps_half,
    }
    return {name: sum(map(test, verdicts)) / len(verdicts) for name, test in tests.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", choices=["a2", "a3", "a4"])
    parser.add_argument("count", type=int)
    parser.add_argument("--held-back", action="store_true")
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    folder, verdicts = "held_back" if options.held_back else "programs", []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        grader = open_grader(options.assignment, Path(scratch), stack)
        began = time.monotonic()
        for case, result in graded(grader, options.assignment, options.count, folder, options.seed):
            verdicts.append(verdict_on(case, result))
            lines = [line or function for _, line, function in places_shown(result)]
            print(
                f"{verdicts[-1].shown:9} {result.status:6} {result.auto_score:5.1f} "
                f"{time.monotonic() - began:4.1f}s {case} {lines} {result.diagnoses}",
                flush=True,
            )
            began = time.monotonic()
    for name, share in shares(verdicts).items():
        print(f"{name}: {round(share * len(verdicts))} of {len(verdicts)} ({share:.0%})")


if __name__ == "__main__":
    main()
