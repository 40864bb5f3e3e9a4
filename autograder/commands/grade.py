"""`autograder grade`: reads what it was given, and has the first student's checks begin.

Imports are slow, so each waits until a worker has something to do meanwhile.
"""

from contextlib import closing
from pathlib import Path

from autograder import resources
from autograder.gradebook.folder import CACHE, RECORDS, open_out
from autograder.grading.workers import Workers, start_early
from autograder.storage import write_atomically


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
        from autograder.gradebook.store import Store

        store = Store(out)
        rubric, data = rubric or store.settings.rubric_path, data or store.settings.data
    rubric = rubric or resources.RUBRIC
    with closing(Workers(jobs)) as workers:
        from autograder.prepare import prepare
        from autograder.submissions.reader import Reader
        from autograder.submissions.roster import read_roster

        assignment = prepare(rubric, data)
        files, title = assignment.rubric.files, assignment.rubric.title
        kept_repos = out / RECORDS / "repos.csv"
        repos = repos or (kept_repos if kept_repos.exists() else None)
        uploads, notices = read_roster(path, files.program, out, repos, title)
        canvas = None
        if gradebook:
            from autograder.gradebook.canvas import Gradebook

            canvas = Gradebook(gradebook, assignment.rubric)
        open_out(out)
        if repos:
            write_atomically(kept_repos, repos.read_bytes())
        reader = Reader(assignment.rubric, assignment.given, out / CACHE / "links")
        if jobs > 1 and not add:  # what is added may need the repo that the gradebook knows
            start_early(assignment, reader.read_ahead(uploads[0]), workers, out / CACHE)

        from autograder.commands.grade_class import grade_class, settings_of

        settings = settings_of(assignment, rubric, data, notices)
        grade_class(assignment, settings, uploads, reader, workers, out, add, canvas)
