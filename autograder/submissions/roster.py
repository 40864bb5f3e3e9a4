"""Works out what SUBMISSIONS is, and who is in it."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from autograder.errors import GraderError, UnreadableSubmission
from autograder.sheets import fold
from autograder.submissions import exports
from autograder.submissions.entries import (
    Entry,
    by_top_folder,
    file_entry,
    folder_entries,
    zip_entries,
)
from autograder.submissions.names import is_program
from autograder.submissions.upload import MAX_ZIPS, Person, Upload, inner_zip
from autograder.text import one_line

COURSE_FOLDER = re.compile(
    r"(assignment|homework|hw)[ _-]*\d|ling[ _-]*471|(a\d|src|code|assignments|homework)$", re.I
)
OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|tar\.[gx]z)$", re.I)
UNSAFE_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^\.|[. ]$')


def read_roster(path: Path, patterns: Sequence[str], out: Path) -> tuple[list[Upload], list[str]]:
    """The submissions, and notices about anything that belongs to nobody."""
    if not path.exists():
        raise GraderError(f"There is nothing at {path}.")
    notices: list[str] = []
    if path.is_file() and path.suffix.lower() in (".csv", ".tsv", ".txt"):
        submissions = exports.from_link_sheet(path)
    else:
        name = path.resolve().name if path.is_dir() else path.stem
        try:
            submissions = from_entries(path, name, patterns, out, notices)
        except UnreadableSubmission as error:
            submissions = [Upload(name, Person(name), problem=str(error))]
    if not submissions:
        raise GraderError(f"{path} lists no students.")
    give_unique_names(submissions)
    return sorted(submissions, key=lambda submission: fold(submission.student)), notices


def from_entries(
    path: Path, name: str, patterns: Sequence[str], out: Path, notices: list[str]
) -> list[Upload]:
    if path.is_dir():
        entries = folder_entries(path, skip=out.resolve())
    elif path.suffix.lower() == ".py":
        entries = [file_entry(path), *neighbours(path, patterns)]
    else:
        entries = zip_entries(path, path.name, of_class=True)
    groups = by_top_folder(entries)
    if len(groups) == 1 and "" not in groups:
        [inner] = groups.values()
        # Zips and exports wrap everything in one folder.
        if path.is_file() or any(entry.name == exports.METADATA for entry in inner):
            entries, groups = inner, by_top_folder(inner)

    loose = groups.pop("", [])
    if any(entry.name == exports.METADATA for entry in loose):
        return exports.from_gradescope(loose, groups)
    if exports.is_canvas_download(loose):
        submissions, strays = exports.from_canvas(loose)
        notices += [not_graded(stray) for stray in (*strays, *groups)]
        return submissions
    is_repo = (path / ".git").exists()
    if not (
        is_class(loose, groups, patterns, is_repo)
        or (not is_repo and has_others_zips(loose, patterns))
    ):
        return [Upload(name, Person(name), entries)]
    submissions = [Upload(folder, Person(folder), files) for folder, files in groups.items()]
    for entry in loose:
        if entry.is_link or entry.name.lower().endswith((".zip", ".py")):
            student = re.sub(r"(?i)\.(zip|py)$", "", entry.name)
            submissions.append(Upload(student, Person(student), [entry]))
        elif other := OTHER_ARCHIVE.search(entry.name):
            student = entry.name[: other.start()]
            problem = f"{entry.name} is not a zip. Unpack it into a folder beside the others."
            submissions.append(Upload(student, Person(student), problem=problem))
        else:
            notices.append(not_graded(entry.name))
    return submissions


def not_graded(name: str) -> str:
    return f"{one_line(name)} is no student's submission, and was not graded."


def neighbours(program: Path, patterns: Sequence[str]) -> list[Entry]:
    return [
        file_entry(path)
        for path in program.parent.iterdir()
        if path != program
        and path.is_file()
        and not path.is_symlink()
        and path.suffix in (".py", ".txt", ".md")
        and not is_program(path.name, patterns)
    ]


def is_class(
    loose: list[Entry], folders: dict[str, list[Entry]], patterns: Sequence[str], is_repo: bool
) -> bool:
    """A class and one student's repo are both folders of folders."""
    programs = {
        folder: names
        for folder, entries in {"": loose, **folders}.items()
        if (names := authors_in(entries, patterns))
    }
    authors = set().union(*programs.values()) - {"netid"}
    has_code = is_repo or any(entry.name.endswith(".py") for entry in loose)
    if "" in programs:
        return len(programs) > 2 and len(authors) > 2
    if any(map(COURSE_FOLDER.match, programs or folders)):
        return len(authors) > 1 and len(programs) > 1
    if len(programs) > 1:
        return True
    return not has_code and (bool(folders) or any(e.name.lower().endswith(".zip") for e in loose))


def has_others_zips(loose: list[Entry], patterns: Sequence[str]) -> bool:
    """A loose program may be one student's among zips, and not the whole submission."""
    zipped: set[str] = set()
    for entry in [entry for entry in loose if entry.name.lower().endswith(".zip")][:MAX_ZIPS]:
        with suppress(UnreadableSubmission), ExitStack() as cleanup:
            zipped |= authors_in(inner_zip(entry, cleanup), patterns)
    return bool(zipped) and len((zipped | authors_in(loose, patterns)) - {"netid"}) > 1


def authors_in(entries: list[Entry], patterns: Sequence[str]) -> set[str]:
    return {e.base.lower().split("_")[0] for e in entries if is_program(e.name, patterns)}


def give_unique_names(submissions: list[Upload]) -> None:
    for submission in submissions:
        submission.student = safe_name(submission.student)
    uses = Counter(fold(submission.student) for submission in submissions)
    taken = set(uses)
    for submission in submissions:
        name = submission.student
        if uses[fold(name)] > 1:
            candidates = [submission.person.id, *map(str, range(1, len(submissions) + 2))]
            submission.student = next(
                unique
                for suffix in filter(None, candidates)
                if fold(unique := f"{name} ({safe_name(suffix)})") not in taken
            )
            taken.add(fold(submission.student))
            submission.flags.append(f"More than one submission has the name {name}.")


def safe_name(name: str) -> str:
    short = one_line(name).encode()[:120].decode(errors="ignore")
    return UNSAFE_IN_A_NAME.sub("_", short) or "unnamed"
