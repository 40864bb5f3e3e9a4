"""Everything that is the same for all students."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.dataset import DataPath, Dataset
from autograder.feedback.result import Result
from autograder.rubric.schema import Rubric


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """What the core needs to know. A subclass adds the right answers for the sets."""

    rubric: Rubric
    # The files of pytest checks. Of two checks with one name, the later counts.
    checks: list[Path]
    # What the assignment's folder supplies besides the checks. The kit gets none that is secret.
    own_files: list[Path] = field(default_factory=list)
    secret_files: list[Path] = field(default_factory=list)
    # The starter's files, and those of any other starter that students may have had, by name.
    starter: dict[str, bytes]
    other_starters: dict[str, bytes] = field(default_factory=dict)
    templates: Path | None = None
    # The kit lacks the large sets until the student says where they are.
    datasets: Mapping[str, Dataset] = field(default_factory=dict)
    # What staff or students give the program to run it by hand. Empty if no set will do.
    example_arguments: list[DataPath] = field(default_factory=list)
    # For the kit: something that --explain takes, and how to get the large sets, if any.
    example_to_explain: str = ""
    large_data_help: str = ""
    # Whose data this is, for the foot of the class report.
    credit: str = ""

    @property
    def given(self) -> dict[str, bytes]:
        """Every file that a student may have started from, to tell their own work from it."""
        return self.starter | self.other_starters

    @property
    def quick_sets(self) -> Sequence[Dataset]:
        """The sets that are worth several runs."""
        return [dataset for dataset in self.datasets.values() if not dataset.large]

    def columns(self, result: Result | None) -> dict[str, str]:
        """Extra cells, by heading, for a student's line in the terminal."""
        return {}

    @property
    def columns_note(self) -> str:
        """A sentence that says what the extra cells are."""
        return ""
