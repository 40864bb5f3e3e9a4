"""`autograder new`: writes a small working assignment, for an instructor to make their own."""

import shlex
from pathlib import Path

from autograder import resources
from autograder.dataset import files_under
from autograder.errors import GraderError
from autograder.gradebook.copies import write_files

EXAMPLE = resources.HOME / "assignments" / "tweets"


def run(folder: Path) -> None:
    """Copies the example into a folder that is new or empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise GraderError(f"{folder} is there already. Name a new folder, or an empty one.")
    write_files(folder, files_under(EXAMPLE))
    print(
        f"Wrote an assignment on political tweets into {folder}. Its README.md says how to make it "
        "your own. To try it as it is:\n",
        f"cd {shlex.quote(str(folder))}",
        "autograder verify --rubric rubric.yaml",
        "autograder grade sample_class --rubric rubric.yaml",
        sep="\n    ",
    )
