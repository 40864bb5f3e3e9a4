"""The claims that make an assignment fit to be set. Each is printed as it is tested."""

import textwrap
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import combinations

from autograder.assignment import Assignment
from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.mixes import REFERENCE
from autograder.classification.numbers import agree
from autograder.errors import GraderError
from autograder.prepare import may_give_a_starter_points
from autograder.rubric.source import RubricFile
from autograder.text import counted
from autograder.verify import places
from autograder.verify.places import Files, Grade
from autograder.verify.programs import KnownProgram, known_programs
from autograder.verify.revealed import leaks


class Proof:
    """A build makes its own part of it, and prints only what is false."""

    def __init__(self, file: RubricFile, assignment: Assignment, is_a_build: bool) -> None:
        self.assignment, self.is_a_build = assignment, is_a_build
        self.programs = known_programs(file, assignment)
        if is_a_build and may_give_a_starter_points(assignment.rubric):
            self.programs = [each for each in self.programs if each.kind != "starter"]
        self.mistakes = [each.mistake for each in self.programs if each.mistake]
        self.false_claims = 0

    def here(self) -> None:
        """Tests the claims about the sets, and about grading on this machine."""
        self._heading("Here")
        if self.mistakes:
            self._claim("the sets tell the mistakes apart", list(self._alike_mistakes()))
        self._grade(places.here(self.assignment), self.programs)

    def in_kit(self, kit: Files) -> None:
        """Tests the claims about the kit that has these files."""
        self._heading("In the kit")
        found = leaks(self.assignment, kit, self.programs[0].files)
        self._claim("it holds no solution and no unseen data", found)
        # The kit cannot name a mistake that only an unseen set shows.
        shown = [
            each for each in self.programs if not each.mistake or self._is_public(each.mistake)
        ]
        titles = {name: self._classification.finding(name).title for name in self.mistakes}
        self._grade(places.in_kit(self.assignment, kit, titles), shown)

    def in_package(self, package: Files) -> None:
        """Tests the claims about the Gradescope package that has these files."""
        self._heading("In the Gradescope package")
        self._grade(places.in_package(package), self.programs)

    def require(self, so: str) -> None:
        """Raises GraderError if any claim was false. `so` says what follows from that."""
        if self.false_claims:
            raise GraderError(f"{counted(self.false_claims, 'check')} above failed, so {so}.")

    def _grade(self, place: AbstractContextManager[Grade], programs: list[KnownProgram]) -> None:
        with place as grade:
            for program in programs:
                problems = program.problems(grade(program.files))
                self._claim(program.claim, problems)
                if problems and program.kind == "reference":
                    break  # the rest would only fail for the same reason

    def _heading(self, text: str) -> None:
        if not self.is_a_build:
            print(f"\n{text}:")

    def _claim(self, claim: str, problems: list[str]) -> None:
        self.false_claims += bool(problems)
        if problems or not self.is_a_build:
            print(f"  {'FAILED' if problems else 'ok':6} {claim}", flush=True)
        if problems:
            print(textwrap.indent("\n".join(problems), " " * 9), flush=True)

    @property
    def _classification(self) -> ClassificationAssignment:
        assert isinstance(self.assignment, ClassificationAssignment)
        return self.assignment

    def _is_public(self, mistake: str) -> bool:
        """Whether the public sets tell this mistake from the right program and from any other."""
        others = [REFERENCE, *(other for other in self.mistakes if other != mistake)]
        return not any(_alike(self._classification.public_sets, mistake, o) for o in others)

    def _alike_mistakes(self) -> Iterator[str]:
        sets = list(self._classification.datasets.values())
        for one, other in combinations([REFERENCE, *self.mistakes], 2):
            if _alike(sets, one, other):
                yield (
                    f"{other} gives the same numbers as {one or 'the reference'} on every set. "
                    "Add an example that only one of them labels rightly."
                )


def _alike(sets: list[LabelledSet], one: str, other: str) -> bool:
    """Whether two of the instructor's mistakes, or one and the reference, print the same."""
    first, second = (mistake and f"{mistake}/0" for mistake in (one, other))
    return all(agree(s.numbers(first), s.numbers(second), s.task.half_a_place) for s in sets)
