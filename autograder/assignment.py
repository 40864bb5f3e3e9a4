"""Everything that is the same for all students."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.dataset import DataPath, Dataset
from autograder.errors import GraderError
from autograder.feedback.result import Result, Step
from autograder.rubric.schema import Rubric

if TYPE_CHECKING:  # the kit has no YAML
    from collections.abc import Mapping

    from autograder.grading.submission import Submission
    from autograder.rubric.source import RubricFile


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """The subject's subclass supplies the sets, and the right answers for them."""

    rubric: Rubric
    # The files of pytest checks. Of two checks with one name, the later counts.
    checks: list[Path]
    # The starter files, by name.
    starter: dict[str, bytes]
    templates: Path | None = None
    # The kit lacks the large sets until the student says where they are.
    datasets: "Mapping[str, Dataset]" = field(default_factory=dict)

    @property
    def given(self) -> dict[str, bytes]:
        """Every file that a student may have started from, to tell their own work from it."""
        return self.starter

    def load_data(self, file: "RubricFile", data: Path | None) -> "Assignment":
        """This assignment with its sets. `data` is where the user keeps the large ones."""
        raise NotImplementedError

    def start_slow_runs(self, submission: "Submission") -> None:
        """Before pytest starts: begins slow runs that the checks are sure to ask for."""

    def public_data(self) -> Any:
        """What the kit carries of the sets and answers, as plain values for JSON."""
        raise NotImplementedError

    def load_public_data(self, public: Any, data: Path | None) -> "Assignment":
        """This assignment with the sets that `public_data` gave."""
        raise NotImplementedError

    def handout(self) -> tuple[str, list[str]]:
        """The handout's part that follows from the rubric, and warnings about its sets."""
        raise NotImplementedError

    def made_reference(self) -> dict[str, bytes]:
        """Files to put in the rubric's `reference` folder, where its own would not pass."""
        return {}

    def large_data(self) -> bytes:
        """A file that `load_data` takes as `data`, for Gradescope. Empty if none is needed."""
        return b""

    @property
    def example_arguments(self) -> list[DataPath]:
        """What staff or students give the program to run it by hand. Empty if no set will do."""
        public = [each for each in self.datasets.values() if not each.unseen]
        return min(public, key=lambda each: len(each.paths)).folders if public else []

    @property
    def large_data_help(self) -> str:
        """For the kit: how a student gets the large sets, and names them with --data."""
        return ""

    @property
    def example_to_explain(self) -> str:
        """For the kit's README: something that `explain` takes. Empty if it takes nothing."""
        return ""

    def explain(self, submission: "Submission", example: str, file: Path | None) -> str:
        """For the kit: what the student's code makes of one example, which may name a file."""
        raise GraderError("This assignment has no --explain.")

    def steps(self, submission: "Submission", result: Result) -> list[Step]:
        """For the kit: the parts to write, in order, where those say more than the result does."""
        return []

    def columns(self, result: Result | None) -> dict[str, str]:
        """Extra cells, by heading, for a student's line in the terminal."""
        return {}

    @property
    def columns_note(self) -> str:
        """A sentence that says what those cells are."""
        return ""

    @property
    def credit(self) -> str:
        """Whose data this is, for the foot of the class report."""
        return ""
