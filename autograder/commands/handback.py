"""`autograder handback`: writes the zip that Canvas's Re-Upload Submissions takes."""

from pathlib import Path

from autograder.canvas.graded import check_names, read_class
from autograder.canvas.handback import handback_files
from autograder.commands.archive import write_zip
from autograder.errors import GraderError
from autograder.gradebook.store import Store
from autograder.text import one_line


def run(out: Path, student: list[str]) -> None:
    """Writes handback.zip for the students named in `student`, or for the whole class."""
    students = read_class(Store(out))
    check_names(student, students)
    chosen = [graded for graded in students if not student or graded.student in student]
    files, left_out = handback_files(students, student)
    for why in dict.fromkeys(left_out.values()):
        names = [one_line(name) for name, reason in left_out.items() if reason == why]
        print(f"Not reached, since {why}: {'; '.join(names)}")
    path = out / "handback.zip"
    if not files:
        path.unlink(missing_ok=True)  # an earlier one must not pass for this one
        raise GraderError(f"Nobody can be reached this way. The feedback is in {out / 'students'}.")
    write_zip(path, files)
    unmarked = [g for g in chosen if g.total is None and not (g.excused or g.student in left_out)]
    if unmarked:
        print(
            f"In the zip, but not fully marked: {'; '.join(one_line(g.student) for g in unmarked)}"
        )
    print(
        f"Wrote {path}, for {len(files)} of {len(chosen)} students. On the assignment's page in "
        "Canvas, give it to Re-Upload Submissions, once: each upload adds a comment."
    )
