"""`autograder grade`: reads the rubric and the download, and has the class graded."""

from pathlib import Path

from autograder.commands.grade_class import grade_class, settings_of
from autograder.gradebook.canvas import Gradebook
from autograder.gradebook.folder import RECORDS, open_out
from autograder.gradebook.store import Store
from autograder.prepare import prepare
from autograder.storage import write_atomically
from autograder.submissions.roster import read_roster


def run(
    path: Path,
    out: Path,
    rubric: Path | None,
    data: Path | None,
    jobs: int,
    gradebook: Path | None,
    add: bool = False,
    repos: Path | None = None,
) -> None:
    """Grades what is at `path` as the whole class or, with `add`, into the class in `out`."""
    if add:
        earlier = Store(out).settings
        rubric, data = rubric or earlier.rubric_path, data or earlier.data
    assert rubric
    assignment = prepare(rubric, data)

    kept_repos = out / RECORDS / "repos.csv"
    if not repos and kept_repos.exists():
        repos = kept_repos
    files, title = assignment.rubric.files, assignment.rubric.title
    uploads, notices = read_roster(path, files.program, out, repos, title)
    canvas = Gradebook(gradebook, assignment.rubric) if gradebook else None

    open_out(out)
    if repos:
        write_atomically(kept_repos, repos.read_bytes())
    settings = settings_of(assignment, rubric, data, notices)
    grade_class(assignment, settings, uploads, jobs, out, add, canvas)
