"""The student's own files, among the kit's."""

import os
from pathlib import Path

from autograder.assignment import Assignment
from autograder.errors import GraderError
from autograder.submissions.archives import archive_stem
from autograder.submissions.entries import KIT_FILES, Entry, list_folder
from autograder.submissions.names import is_code, is_ignored, is_program
from autograder.submissions.upload import Person, Upload
from autograder.submissions.work import Work, read_work

CHECKER = Path(__file__).resolve().parents[2]
KIT = CHECKER.parent
PAGE = "feedback.html"
# The kit may have been unzipped straight into a folder such as Downloads.
MAX_FOLDERS = 200


class Folder:
    """Where the work is: the kit's folder, unless the student names a program elsewhere."""

    def __init__(self, assignment: Assignment, program: Path | None = None) -> None:
        self.assignment = assignment
        self.root, self.program = KIT, ""
        if program and not self.is_helper(program.name):
            path = find_file(program)
            if not path or not is_code(path.name):
                raise GraderError(
                    f"There is no Python file called {program}. Name your program, or leave the "
                    "name out. `python check.py --help` lists what else you can ask for."
                )
            self.root = KIT if KIT in path.parents else path.parent
            self.program = path.relative_to(self.root).as_posix()

    def is_helper(self, name: str) -> bool:
        """Whether the name is that of a starter file which is checked along with the program."""
        patterns = self.assignment.rubric.files.program
        return name in self.assignment.starter and not is_program(name, patterns)

    def entries(self) -> list[Entry]:
        """The student's files, without folders of data, or archives, which hold older copies."""
        rubric = self.assignment.rubric
        ours = {*KIT_FILES, "README.md", PAGE, *(f"{spec.id}-test/" for spec in rubric.datasets)}
        found, folders = list[Entry](), [(str(self.root), "")]
        for path, prefix in folders:
            entries, inner = list_folder(path, prefix, "")
            found += [e for e in entries if e.name not in ours and archive_stem(e.name) is None]
            folders += [
                (path, name)
                for path, name in inner
                if name not in ours
                and not is_ignored(name, rubric.files.ignore)
                and (len(folders) < MAX_FOLDERS or self.program.startswith(name))
            ]
        return sorted(found, key=lambda entry: entry.name)

    def work(self) -> Work:
        """The files to check, as they are now."""
        upload, files = Upload("you", Person("you"), self.entries()), self.assignment.rubric.files
        return read_work(upload, files, self.assignment.given, program=self.program)

    def state(self) -> dict[str, tuple[int, int] | None]:
        """A value that changes whenever a file is saved, added, renamed or removed."""
        files = [e.name for e in self.entries() if not (e.left_out or e.name.endswith("/"))]
        return {name: _stamp(self.root / name) for name in files}


def find_file(path: Path) -> Path | None:
    """A file that the student named, from where their terminal is or from the kit."""
    places = [Path(os.path.expanduser(path)), KIT / path]
    return next((place.resolve() for place in places if os.path.isfile(place)), None)


def _stamp(path: Path) -> tuple[int, int] | None:
    """A file's time and size, or None if the file cannot be looked at just now."""
    try:
        status = path.stat()
    except OSError:  # an editor is in the middle of saving it
        return None
    return status.st_mtime_ns, status.st_size
