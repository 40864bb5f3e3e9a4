"""The one place that decides which of a student's files are graded."""

import os
import posixpath
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field

from autograder.errors import UnreadableSubmission
from autograder.submissions.account import FileUse, shorten_account
from autograder.submissions.code import MAX_NOTEBOOK_BYTES, PythonFile, read_code
from autograder.submissions.entries import Entry
from autograder.submissions.link_text import link_only_flags
from autograder.submissions.names import Files, is_notebook, is_program, original_name, portable
from autograder.submissions.programs import ProgramChooser, newest_first
from autograder.submissions.side_files import pick_side_files, seems_to_read
from autograder.submissions.unpack import Fetch, Unpacked, unpack
from autograder.submissions.upload import Upload
from autograder.submissions.write_ups import NOT_TEXT, State, WriteUp, find_write_up


@dataclass
class Work:
    """One student's work, as plain data.

    The scratch copy is the temporary folder of files in which the program is run.
    """

    # What was handed in, without what tools and systems left there.
    listing: list[str] = field(default_factory=list)
    # What the program's scratch copy holds.
    files: dict[str, bytes] = field(default_factory=dict)
    # A key of `files`, or empty if there is no program.
    program: str = ""
    write_up: str = ""
    write_up_bytes: bytes = b""
    # None if only a person can read the write-up.
    write_up_text: str | None = ""
    advice: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    write_up_state: State = "missing"
    # Like `program`, for each short name in the rubric's `other_programs`.
    programs: dict[str, str] = field(default_factory=dict)
    # For each key of `files`, the name of the file as it was handed in.
    origins: dict[str, str] = field(default_factory=dict)
    # The programs, the helpers that they import and the write-up, as they were handed in.
    graded: list[str] = field(default_factory=list)
    account: list[FileUse] = field(default_factory=list)
    # Files that were left out although the code names them. The program may not report that.
    named_but_left_out: list[str] = field(default_factory=list)

    def left_out(self) -> list[FileUse]:
        """The lines of the account for what the scratch copy does not hold."""
        there = set(self.origins.values())
        return [use for use in self.account if use.state != "used" and use.name not in there]

    def left_out_flags(self, missed: Iterable[str]) -> list[str]:
        """A flag for each path or module that a run missed, if it was handed in but left out."""
        left_out = self.left_out()
        flags = []
        for name in filter(None, missed):
            module = name.replace(".", "/")
            spellings = (name, module + ".py", module + ".ipynb")
            if use := next((use for use in left_out if any(map(use.covers, spellings))), None):
                flags.append(
                    f"The program needs {use.name}, which was handed in but left out, "
                    f"since {use.reason}."
                )
        return list(dict.fromkeys(flags))

    def put(self, name: str, content: bytes, entry: Entry) -> str:
        """Adds a file to the scratch copy, and returns its name, made valid on any system."""
        safe = portable(name)
        self.files[safe], self.origins[safe] = content, entry.origin
        return safe


def read_work(
    upload: Upload,
    rules: Files,
    starter: dict[str, bytes],
    fetch: Fetch | None = None,
    program: str = "",
) -> Work:
    """Unpacks an upload and picks out this assignment's files. Raises UnreadableSubmission.

    `starter` holds the starter files by name. `fetch` gets a linked commit's files. `program` names
    the main program, in place of the rubric's patterns.
    """
    with ExitStack() as cleanup:
        return _pick_work(unpack(upload, rules, fetch, cleanup), rules, starter, program)


def _pick_work(
    unpacked: Unpacked, rules: Files, starter: dict[str, bytes], program: str = ""
) -> Work:
    """Picks the programs, their helpers, the write-up and the side files out of unpacked files."""
    chooser = ProgramChooser(read_code(unpacked.files, rules), rules, starter)
    main = chooser.program_named(program) if program else chooser.program()
    others = {role: chooser.program(role, near=main) for role in rules.other_programs}
    programs = [each for each in (main, *others.values()) if each]
    problems = [*unpacked.problems, *_unread_notebook_problems(unpacked, chooser.code, rules, main)]
    if len(problems) > 5:
        problems[4:] = [f"{len(problems) - 4} more files were not read."]
    if problems and not programs and rules.program:
        raise UnreadableSubmission(" ".join(problems))
    for each in programs:
        chooser.find_helpers(each)
    used = [*programs, *chooser.helpers.values()]
    source = "\n".join(each.text for each in used)
    folders = [each.folder for each in programs]

    code = {each.entry.name for each in chooser.code}
    # A notebook may hold the write-up as well as code.
    rest = [e for name, e in unpacked.files.items() if name not in code or is_notebook(name)]
    write_up = find_write_up(rest, folders[0] if folders else "", source, rules, starter)
    rest = [entry for entry in rest if entry.name not in code]
    spare = [entry for entry in rest if entry not in write_up.candidates]
    side = pick_side_files(spare, folders, source, rules)

    flags = [*unpacked.flags, *problems, *chooser.flags, *side.notes, *write_up.flags]
    if not rules.program:
        flags = _flags_for_prose_alone(flags, write_up, rules)
    if not programs:
        flags += link_only_flags(rest)
    work = Work(
        listing=sorted(entry.origin for entry in unpacked.files.values())[:1000],
        program=portable(main.name) if main else "",
        programs={role: portable(each.name) if each else "" for role, each in others.items()},
        write_up=write_up.entry.name if write_up.entry else "",
        write_up_bytes=write_up.content,
        write_up_text=write_up.text,
        write_up_state=write_up.state,
        advice=list(dict.fromkeys([*chooser.advice, *side.notes, *write_up.advice])),
        flags=list(dict.fromkeys(flags)),
    )
    _add_side_files(work, side.copied, source)
    _add_code(work, chooser, used)
    _drop_files_named_like_folders(work)

    uses = _code_and_write_up_uses(chooser, programs, write_up)
    work.graded = [use.name for use in uses if use.state == "used"]
    work.account = shorten_account([*unpacked.left_out, *side.account, *uses])
    work.named_but_left_out = [u.name for u in work.left_out() if seems_to_read(source, u.name)]
    return work


def _flags_for_prose_alone(flags: list[str], write_up: WriteUp, rules: Files) -> list[str]:
    """The flags for an assignment that asks for a write-up and no program.

    A missing write-up is flagged. An unreadable write-up is not, since a person opens it anyway.
    """
    if not write_up.entry:
        return [*flags, f"No file with a name like {rules.write_up[0]} was found."]
    return [flag for flag in flags if flag != NOT_TEXT.format(write_up.entry.origin)]


def _add_side_files(work: Work, copied: dict[str, Entry], code: str) -> None:
    """Adds the side files to the scratch copy. `code` is the text of the programs and helpers."""
    for name, entry in copied.items():
        safe = work.put(name, entry.read(), entry)
        # A name that only Windows forbids must still work for the program that uses it.
        if safe != name and entry.base in code and os.name != "nt" and len(name.encode()) < 240:
            work.files[name], work.origins[name] = work.files[safe], entry.origin


def _add_code(work: Work, chooser: ProgramChooser, used: list[PythonFile]) -> None:
    """Adds the Python files to the scratch copy, each also under its name without copy marks.

    Files that seem unused come too, since an import can be written in many ways. Unused notebooks
    do not.
    """
    code = [each for each in chooser.code if not each.from_notebook or each in used]
    for each in code:
        work.put(each.name, each.content, each.entry)
    for each in sorted(code, key=newest_first):
        if portable(original_name(each.name)) not in work.files:
            work.put(original_name(each.name), each.content, each.entry)
    for name, each in chooser.helpers.items():
        work.put(name, each.content, each.entry)


def _code_and_write_up_uses(
    chooser: ProgramChooser, programs: list[PythonFile], write_up: WriteUp
) -> list[FileUse]:
    """The account's lines for the code and the write-up candidates, with graded files first."""
    uses = [FileUse(each.entry.origin, "used", "it is the program") for each in programs]
    for each in chooser.helpers.values():
        uses.append(FileUse(each.entry.origin, "used", "the program imports it"))
    if write_up.entry:
        uses.append(FileUse(write_up.entry.origin, "used", "it is the write-up"))
        reason = f"{write_up.entry.origin} was used in its place"
        uses += [FileUse(entry.origin, "ignored", reason) for entry in write_up.candidates]
    for each in chooser.code:
        reason = chooser.passed_over.get(each.name, "it is not the program, nor imported by it")
        uses.append(FileUse(each.entry.origin, "ignored", reason))
    first: dict[str, FileUse] = {}
    for use in uses:
        first.setdefault(use.name, use)
    return list(first.values())


def _unread_notebook_problems(
    unpacked: Unpacked, code: list[PythonFile], rules: Files, main: PythonFile | None
) -> list[str]:
    """If no main program was found, why each notebook with the program's name was not read."""
    read = {each.entry.name for each in code}
    return [
        f"{entry.origin} is "
        + ("larger than 50 MB." if entry.size > MAX_NOTEBOOK_BYTES else "not a readable notebook.")
        for name, entry in unpacked.files.items()
        if not main and is_notebook(name) and is_program(name, rules.program) and name not in read
    ]


def _drop_files_named_like_folders(work: Work) -> None:
    """Removes each file that has a folder's name. An archive can hold both, but a disk cannot."""
    for name in list(work.files):
        while name := posixpath.dirname(name):
            work.files.pop(name, None)
            work.origins.pop(name, None)
