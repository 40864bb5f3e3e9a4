"""Recognises the ways in which any program fails to run. failures.ini has the words for them."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from autograder.feedback.result import Finding, Location
from autograder.grading.mistake import Mistake, Terms, read_mistakes
from autograder.runner.records import Crash, Run
from autograder.source import NOT_EVERYWHERE, Source, decode_source
from autograder.submissions.names import example_name
from autograder.text import counted, last_lines, one_line

NO_CRASH = Crash("", "")
STACK_LINE = re.compile(r'File "([^"\n]+)", line (\d{1,7})')
MOST_NAMES_LISTED = 20
WORDS = read_mistakes(Path(__file__).with_suffix(".ini"))


@dataclass(frozen=True)
class Symptoms:
    """What a failure is recognised by."""

    run: Run
    source: Source

    @property
    def crash(self) -> Crash:
        """The run's crash. Its fields are empty if there was none."""
        return self.run.crash or NO_CRASH


def _needs_newer_python(s: Symptoms) -> bool:
    return sys.version_info < (3, 12) and s.crash.message.startswith("f-string")


def _waits_for_input(s: Symptoms) -> bool:
    return s.run.kept_asking or (s.run.asked and s.crash.kind == "EOFError")


# The first that fits is named. Nothing that is known of a task could explain these better.
BEYOND_DOUBT = [
    *read_mistakes(Path(__file__).with_name("library_errors.ini")).values(),
    WORDS["timeout"].shown_by(lambda s: s.run.stopped == "timeout"),
    WORDS["waits-for-input"].shown_by(_waits_for_input),
    WORDS["out-of-memory"].shown_by(
        lambda s: s.run.stopped == "out-of-memory" or s.crash.kind == "MemoryError"
    ),
    WORDS["too-much-output"].shown_by(lambda s: s.run.stopped == "too-much-output"),
    WORDS["stopped"].shown_by(lambda s: s.run.stopped),
    WORDS["newer-python"].shown_by(_needs_newer_python),
    WORDS["syntax-error"].shown_by(
        lambda s: s.crash.kind in ("SyntaxError", "IndentationError", "TabError")
    ),
    WORDS["missing-package"].shown_by(
        lambda s: s.crash.missing_module.partition(".")[0] in NOT_EVERYWHERE
    ),
    WORDS["missing-module"].shown_by(lambda s: s.crash.kind == "ModuleNotFoundError"),
]


def is_unfilled(s: Symptoms) -> bool:
    """Whether the program is empty, or reached a function that the starter left to write."""
    return s.crash.kind == "NotImplementedError" or s.source.program == []


UNFILLED = WORDS["unfilled-starter"].shown_by(is_unfilled)
REFUSED = WORDS["refused"].shown_by(lambda s: s.crash.kind == "PermissionError")
CRASHED = WORDS["crashed"].shown_by(lambda s: s.crash.kind)
KILLED = WORDS["killed"].shown_by(lambda s: s.run.exit_code < 0)
QUIT = WORDS["quit"].shown_by(lambda s: s.run.exit_code)
ANY_FAILURE = [*BEYOND_DOUBT, UNFILLED, REFUSED, CRASHED, KILLED, QUIT]


def describe(
    failure: Mistake, symptoms: Symptoms, files: dict[str, bytes], terms: Terms | None = None
) -> Finding:
    """The failure in words, with the file, the line and Python's message."""
    run, crash = symptoms.run, symptoms.crash
    file, line = crash.file, crash.line
    if run.stopped == "timeout":
        file, line = _place_when_stopped(run, files)
    parts, location = [], None
    if file in files:
        lines = decode_source(files[file]).text.split("\n")[:-1]
        code = lines[line - 1 : line] if line > 0 else []
        function = crash.frames[-1].function if crash.frames else ""
        location = (
            Location(file, line, function if function.isidentifier() else "") if code else None
        )
        parts.append(f"{file}, line {line}" if code else file)
        parts += ["    " + one_line(text) for text in code]
    if crash.kind:
        parts.append(one_line(f"{crash.kind}: {crash.message}", 400).rstrip(":"))
    elif run.exit_code > 0 and not run.stopped and not run.kept_asking:
        parts.append(last_lines(run.stdout + run.stderr, 4))
    own_terms = {"error": crash.kind, "unwritten": one_line(", ".join(symptoms.source.stubs()))}
    return failure.finding(
        {**(terms or {}), **own_terms}, quote="\n".join(parts), blocks=True, location=location
    )


def _place_when_stopped(run: Run, files: dict[str, bytes]) -> tuple[str, int]:
    """The student's file and line in the stack that the child prints as its time runs out."""
    stack = run.stderr.rpartition("most recent call first")[2].replace("\\", "/")
    for path, line in STACK_LINE.findall(stack):
        # Python escapes an accent in the scratch folder's path, which is then left in place.
        file = path if path in files else path.partition("/home/work/")[2]
        if file in files:
            return file, int(line)
    return "", 0


def no_program(pattern: str, listing: list[str]) -> Finding:
    """Says which name was looked for, and which files were there."""
    found = "These are the files that we found." if listing else "We found no files at all."
    names = [one_line(name) for name in listing[:MOST_NAMES_LISTED]]
    if len(listing) > MOST_NAMES_LISTED:
        names.append("...")
    message = f"We looked for a file with a name like {example_name(pattern)}. {found}"
    return Finding("We could not find your program", message, quote="\n".join(names), blocks=True)


def no_function(name: str, arguments: int) -> Finding:
    """Says which function a check could not call."""
    return Finding(
        f"We could not call your function {name}",
        f"We looked for a function of that name which takes {counted(arguments, 'argument')}. "
        "Check its name against the handout, and that your program does not exit before the "
        "function is defined.",
    )
