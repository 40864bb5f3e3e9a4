"""The programs whose grades are known beforehand, and what is wrong if they get another."""

from dataclasses import dataclass, field
from typing import Literal

from autograder.assignment import Assignment
from autograder.errors import GraderError
from autograder.prepare import mistaken_references, reference_files
from autograder.rubric.source import RubricFile
from autograder.text import listed, points


@dataclass(frozen=True)
class Verdict:
    """What one place made of a program."""

    # None in the kit, which gives only a part of the score.
    score: float | None
    # A line for each item that it did not pass.
    failures: list[str]
    # The ids of the mistakes that were named.
    named: list[str] = field(default_factory=list)
    # Why it could not be graded, if it could not.
    error: str = ""


@dataclass(frozen=True)
class KnownProgram:
    kind: Literal["reference", "starter", "mistake"]
    files: dict[str, bytes]
    mistake: str = ""

    @property
    def claim(self) -> str:
        """What must be true of it."""
        return {
            "reference": "the reference gets full marks",
            "starter": "the starter gets no points",
            "mistake": f"{self.mistake} is named",
        }[self.kind]

    def problems(self, verdict: Verdict) -> list[str]:
        """Lines that say why the claim is false. Empty if it is true."""
        if verdict.error:
            return [verdict.error]
        if self.kind == "reference":
            return verdict.failures
        if self.kind == "starter" and (verdict.score or not verdict.failures):
            earns = f"earns {points(verdict.score)}" if verdict.score else "passes every check"
            return [
                f"It {earns}. Take the answers out of it, or take out the items that it passes."
            ]
        if self.kind == "mistake" and self.mistake not in verdict.named:
            found = listed(verdict.named) if verdict.named else "nothing"
            return [f"The reference with this mistake in it is told of {found}."]
        return []


def known_programs(file: RubricFile, assignment: Assignment) -> list[KnownProgram]:
    """The reference, the starter, and the reference with each of the instructor's own mistakes."""
    rubric = assignment.rubric
    if not rubric.automatic_items:
        raise GraderError("Every item of this rubric is manual, so there is nothing to run.")
    if not rubric.reference:
        raise file.error(
            (), "name a folder with a solution as `reference`, to prove the checks on."
        )
    starter = [KnownProgram("starter", assignment.starter)] if assignment.starter else []
    mistaken = mistaken_references(file, rubric).items()
    return [
        KnownProgram("reference", reference_files(file, rubric)),
        *starter,
        *(KnownProgram("mistake", files, mistake) for mistake, files in mistaken),
    ]
