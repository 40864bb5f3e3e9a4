"""Works out what kind of download the SUBMISSIONS path is, and splits it into students' uploads."""

import atexit
import math
import re
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from autograder.errors import GraderError, UnreadableSubmission
from autograder.sheets import fold
from autograder.submissions import exports
from autograder.submissions.allowance import Allowance, TooLarge
from autograder.submissions.archives import (
    archive_entries,
    archive_stem,
    open_archive,
)
from autograder.submissions.canvas_download import (
    from_canvas,
    is_canvas_download,
    parse_file_name,
    without_canvas_names,
)
from autograder.submissions.documents import DOCUMENTS, PLAIN_TEXT
from autograder.submissions.entries import Entry, by_top_folder, file_entry, folder_entries
from autograder.submissions.link_sheet import add_repos, from_link_sheet
from autograder.submissions.names import is_code, is_program, split_extension, strip_copy_marks
from autograder.submissions.pulled import PULL_FILE, add_pulled
from autograder.submissions.student_names import make_unique
from autograder.submissions.upload import Person, Upload
from autograder.text import one_line

MAX_CLASS_FILES = 1_000_000
MAX_CLASS_BYTES = 50_000_000_000
MAX_ARCHIVES_TO_LOOK_IN = 10
COURSE_FOLDER = r"(assignment|homework|hw)[ _-]*\d|(a\d|src|code|assignments|homework|\.?venv)$"
COURSEWORK = re.compile(r"(assignment|homework|hw|a)[ _-]*\d*", re.IGNORECASE)


def read_roster(
    path: Path, patterns: Sequence[str], out: Path, repos: Path | None = None, title: str = ""
) -> tuple[list[Upload], list[str]]:
    """An upload for each student at `path`, and notices about files that belong to no student.

    `patterns` are the rubric's patterns for the program's name. `title` is the rubric's title,
    which may start with the course's code. `out` is the output folder, which is not read. `repos`
    is a CSV of the students' repos.
    """
    if not path.exists():
        raise GraderError(f"There is nothing at {path}.")
    notices: list[str] = []
    if (
        path.is_file()
        and path.suffix.lower() in (".csv", ".tsv", ".txt")
        and not is_code(path.name)
    ):
        uploads = from_link_sheet(path, notices)
    else:
        name = path.resolve().name if path.is_dir() else _student_name_in(path.name) or path.stem
        try:
            uploads, strays = _uploads_in_files(path, name, patterns, out, title)
        except UnreadableSubmission as error:
            uploads, strays = [Upload(name, Person(name), problem=str(error))], []
        notices = [
            f"{one_line(stray)} is no student's submission, and was not graded."
            for stray in strays
            if not (repos and (path / stray).resolve() == repos.resolve())
        ]
    if not uploads:
        raise GraderError(f"{path} lists no students.")
    if repos:
        add_repos(uploads, repos)
    _restore_old_names(uploads, path)
    make_unique(uploads)
    return sorted(uploads, key=lambda upload: fold(upload.student)), notices


def _uploads_in_files(
    path: Path, name: str, patterns: Sequence[str], out: Path, title: str
) -> tuple[list[Upload], list[str]]:
    """The uploads in a folder or an archive, and the names of files that belong to no student.

    `name` is used as the student's name if all the files turn out to be one student's.
    """
    entries = _without_wrapping_folder(_list_files(path, patterns, out), path)
    folders = by_top_folder(entries)
    loose = folders.pop("", [])
    if _has_gradescope_metadata(loose):
        return exports.from_gradescope(loose, folders), []
    pulled = next((entry for entry in loose if entry.name == PULL_FILE), None)
    if pulled or is_canvas_download(loose):
        uploads, others = from_canvas([entry for entry in loose if entry is not pulled])
        if pulled:
            uploads = add_pulled(uploads, pulled)
        return uploads, [*(entry.name for entry in others), *folders]
    if not patterns and not folders and loose and all(_is_document(e.name) for e in loose):
        # With no program to hand in, each loose document is somebody's whole work.
        return [_upload_of_document(entry) for entry in loose], []
    is_repo = (path / ".git").exists()
    if _is_whole_class(loose, folders, patterns, is_repo, title) or (
        not is_repo and _has_archives_of_other_students(loose, patterns)
    ):
        return _uploads_of_class(loose, folders)
    return [Upload(name, Person(name), entries)], []


def _without_wrapping_folder(entries: list[Entry], path: Path) -> list[Entry]:
    """The entries, taken out of a single top folder that only wraps the download."""
    groups = by_top_folder(entries)
    if len(groups) == 1 and "" not in groups:
        [inner] = groups.values()
        top = by_top_folder(inner).get("", [])
        # Archives and exports wrap everything in one folder, and so may unzipping a download.
        if path.is_file() or _has_gradescope_metadata(top) or is_canvas_download(top):
            return inner
    return entries


def _upload_of_document(entry: Entry) -> Upload:
    student = split_extension(entry.name)[0]
    return Upload(student, Person(student), [entry], found_at=entry.name)


def _uploads_of_class(
    loose: list[Entry], folders: dict[str, list[Entry]]
) -> tuple[list[Upload], list[str]]:
    """An upload for each folder, loose archive, program or link, and the other files' names."""
    uploads = [
        Upload(top, Person(top), without_canvas_names(files), found_at=top + "/")
        for top, files in folders.items()
    ]
    strays = []
    for entry in loose:
        if student := _student_name_in(entry.name) or (entry.name if entry.is_link else ""):
            uploads.append(Upload(student, Person(student), [entry], found_at=entry.name))
        else:
            strays.append(entry.name)
    return uploads, strays


def _list_files(path: Path, patterns: Sequence[str], out: Path) -> list[Entry]:
    """The entries at `path`, which may be a folder, a document, a program or an archive."""
    if path.is_dir():
        # The limit is for each folder at the top, so start where the students' folders are.
        exported = list(path.glob(f"*/{exports.METADATA}"))
        folders = [each for each in path.glob("[!._]*") if each.resolve() != out.resolve()]
        root = exported[0].parent if exported and len(folders) == 1 else path
        return folder_entries(root, skip=out.resolve())
    if not patterns and _is_document(path.name):
        return [file_entry(path)]
    if is_code(path.name):
        return [file_entry(path), *_files_beside(path, patterns)]
    # The archive stays open until exit, since its entries are read later.
    cleanup = ExitStack()
    atexit.register(cleanup.close)
    allowance = Allowance(MAX_CLASS_FILES, MAX_CLASS_BYTES, math.inf)
    try:
        return archive_entries(
            cleanup.enter_context(path.open("rb")), path.name, allowance, cleanup
        )
    except TooLarge:
        raise UnreadableSubmission(
            f"{path.name} holds more than {MAX_CLASS_FILES:,} files or 50 GB. "
            "If it is a whole class, unpack it and grade the folder."
        ) from None


def _is_document(name: str) -> bool:
    return name.lower().endswith(PLAIN_TEXT + DOCUMENTS)


def _has_gradescope_metadata(loose: list[Entry]) -> bool:
    return any(entry.name == exports.METADATA for entry in loose)


def _student_name_in(file_name: str) -> str | None:
    """The stem of a loose archive or program, as the student's name. None for other files."""
    return split_extension(file_name)[0] if is_code(file_name) else archive_stem(file_name)


def _files_beside(program: Path, patterns: Sequence[str]) -> list[Entry]:
    """The files beside a program that may go with it. In a Canvas download, only that student's."""

    def owner(path: Path) -> list[str]:
        """The Canvas id in the file's name, as a list that is empty if the name has no id."""
        return [parts.id for parts in parse_file_name(path.name)[:1]]

    return [
        file_entry(path)
        for path in sorted(program.parent.iterdir())
        if path != program
        and (not owner(program) or owner(path) == owner(program))
        and path.is_file()
        and not path.is_symlink()
        and not path.name.startswith(".")
        and path.suffix.lower() in (".py", ".csv", ".json", *PLAIN_TEXT, *DOCUMENTS)
        and not is_program(path.name, patterns)
    ]


def _is_whole_class(
    loose: list[Entry],
    folders: dict[str, list[Entry]],
    patterns: Sequence[str],
    is_repo: bool,
    title: str,
) -> bool:
    """Whether the files are a whole class's, and not one student's repo or folder.

    Both are folders of folders, so this goes by where the programs are, whose names the programs
    carry, and whether the folders are named like coursework.
    """
    programs = {
        folder: names
        for folder, entries in {"": loose, **folders}.items()
        if (names := _authors_in(entries, patterns))
    }
    # "netid" is the handout's placeholder, left in the name of a starter file.
    authors = set().union(*programs.values()) - {"netid"}
    if "" in programs:
        return len(programs) > 2 and len(authors) > 2
    course = re.match(r"([A-Za-z]+) ?(\d{3})\b", title)
    course_folder = COURSE_FOLDER + (rf"|{course[1]}[ _-]*{course[2]}" if course else "")
    if any(re.match(course_folder, folder, re.IGNORECASE) for folder in programs or folders):
        return len(authors) > 1 and len(programs) > 1
    if len(programs) > 1:
        return True
    if is_repo or any(entry.name.endswith(".py") for entry in loose):
        return False
    archives = [stem for entry in loose if (stem := archive_stem(entry.name))]
    # One student's hw.zip comes with a write-up, or with a later hw-1.zip.
    if (
        len(loose) > 1
        and not folders
        and {strip_copy_marks(stem)[0] for stem in archives} <= set(archives)
    ):
        return not all(COURSEWORK.fullmatch(strip_copy_marks(stem)[0]) for stem in archives)
    return bool(folders or archives)


def _has_archives_of_other_students(loose: list[Entry], patterns: Sequence[str]) -> bool:
    """Whether the programs in the loose archives and beside them have more than one author.

    A loose program may be one student's among other students' archives, and not the whole
    submission.
    """
    packed: set[str] = set()
    archives = [entry for entry in loose if archive_stem(entry.name)]
    allowance = Allowance()
    for entry in archives[:MAX_ARCHIVES_TO_LOOK_IN]:
        with suppress(UnreadableSubmission), ExitStack() as cleanup:
            packed |= _authors_in(open_archive(entry, allowance, cleanup), patterns)
    return bool(packed) and len((packed | _authors_in(loose, patterns)) - {"netid"}) > 1


def _authors_in(entries: list[Entry], patterns: Sequence[str]) -> set[str]:
    """The authors of the programs here, taken from each file's name up to the first underscore."""
    programs = [e for e in entries if not e.left_out and is_program(e.name, patterns)]
    return {strip_copy_marks(split_extension(e.base)[0])[0].lower().split("_")[0] for e in programs}


def _restore_old_names(uploads: list[Upload], path: Path) -> None:
    """Sets each `old_name` as release 1.0 spelt it, which garbled the accents in a Mac's zip."""
    accented = [upload for upload in uploads if not upload.old_name.isascii() and upload.entries]
    if accented and path.is_file() and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            names = "\n".join(archive.namelist())
        for upload in accented:
            garbled = upload.old_name.encode(errors="replace").decode("cp437")
            upload.old_name = garbled if garbled in names else upload.old_name
