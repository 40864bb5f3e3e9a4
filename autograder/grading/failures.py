"""The ways in which any program fails to run. The first that fits is named."""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from autograder.feedback.result import Finding, Location
from autograder.runner.records import Crash, Run
from autograder.source import NOT_EVERYWHERE, Source
from autograder.submissions.names import example_name
from autograder.text import counted, last_lines, one_line

NO_CRASH = Crash("", "")
STACK_LINE = re.compile(r'File "([^"\n]+)", line (\d{1,7})')


@dataclass(frozen=True)
class Symptoms:
    run: Run
    source: Source

    @property
    def crash(self) -> Crash:
        """Its fields are empty if there was none."""
        return self.run.crash or NO_CRASH


class Failure(NamedTuple):
    # Empty for a failure that is described but has no name in docs/mistakes.md.
    id: str
    title: str
    message: str
    fits: Callable[[Any], object]
    for_staff: str = ""

    @property
    def flag(self) -> str:
        """Why staff should look at a program that has it."""
        return self.for_staff or f'"{self.title}" may hide working code.'


def needs_newer_python(s: Symptoms) -> bool:
    return sys.version_info < (3, 12) and s.crash.message.startswith("f-string")


# Nothing that a subject knows could explain these better.
BEFORE_RUNNING = [
    Failure(
        "timeout",
        "Your program did not finish in time",
        "We had to stop it. Look for a loop whose condition never changes, or for work that is "
        "done again for every file when once would do.",
        lambda s: s.run.stopped == "timeout",
        "It ran out of time. Grading again reruns it.",
    ),
    Failure(
        "waits-for-input",
        "Your program waits for someone to type",
        "Nobody is at the keyboard when it is graded. What it needs comes from the command "
        "line, so it never has to ask for anything.",
        lambda s: s.run.kept_asking or (s.run.asked and s.crash.kind == "EOFError"),
    ),
    Failure(
        "out-of-memory",
        "Your program ran out of memory",
        "Look for a list or a string that grows without end, such as a list that you add to "
        "while you loop over it.",
        lambda s: s.run.stopped == "out-of-memory" or s.crash.kind == "MemoryError",
        "It passed the memory limit.",
    ),
    Failure(
        "too-much-output",
        "Your program printed too much",
        "We had to stop it. Look for a print inside a loop that never ends.",
        lambda s: s.run.stopped == "too-much-output",
        "It passed the output limit.",
    ),
    Failure(
        "",
        "Your program was stopped",
        "It started too many other programs, or wrote too much to disk. It needs to do neither.",
        lambda s: s.run.stopped,
        "It was stopped for starting too many processes or filling its scratch folder.",
    ),
    Failure(
        "syntax-error",
        "The grader's Python cannot read your program",
        "Before Python 3.12, an f-string cannot hold a backslash, or its own kind of quotation "
        "mark, between its braces. Check the line below for those, and for a missing brace.",
        needs_newer_python,
        "Its f-string may be valid in Python 3.12, which is newer than the grader's.",
    ),
    Failure(
        "syntax-error",
        "Python cannot read your program",
        "Nothing runs until this is mended. Look at this line and the one before it for a "
        "missing colon, bracket or quotation mark, or for uneven indentation.",
        lambda s: s.crash.kind in ("SyntaxError", "IndentationError", "TabError"),
    ),
    Failure(
        "missing-module",
        "Your program needs a package that the grader does not have",
        "The assignment can be done without it. If you need this package, tell the course staff.",
        lambda s: s.crash.missing_module.partition(".")[0] in NOT_EVERYWHERE,
        "It uses a package that is not installed. To allow it, add it to the rubric's `packages`.",
    ),
    Failure(
        "missing-module",
        "Your program imports a file that is not there",
        "Hand in every file that your program imports, in the same folder as the program. Check "
        "too that the import and the file's name are spelt alike, capitals included.",
        lambda s: s.crash.kind == "ModuleNotFoundError",
    ),
]

UNFILLED = Failure(
    "unfilled-starter",
    "Part of the starter is not filled in yet",
    "Take one function at a time, from the top. Try it on one small file, and go on to the next "
    "when it does what you expect.",
    lambda s: s.crash.kind == "NotImplementedError" or s.source.program == [],
)
REFUSED = Failure(
    "",
    "Your program tried something that the grader does not allow",
    "It may read the files that it is given, and write files in its own folder. It may not "
    "change what it is given, use other folders or use the network.",
    lambda s: s.crash.kind == "PermissionError",
    "The sandbox refused something that it tried. It may work on the student's own computer.",
)
CRASHED = Failure("", "Your program stopped with an error", "", lambda s: s.crash.kind)
KILLED = Failure(
    "",
    "Your program was ended by the system",
    "It stopped without a message from Python. If it runs on your computer, tell the staff.",
    lambda s: s.run.exit_code < 0,
    "It was killed by a signal. Grading again reruns it.",
)
QUIT = Failure(
    "",
    "Your program quit before it was done",
    "Check that it takes the arguments that the handout gives, and look for a place where it "
    "exits early.",
    lambda s: s.run.exit_code,
)
ANY_CRASH = [UNFILLED, REFUSED, CRASHED, KILLED, QUIT]

PLAIN_WORDS = {
    "NameError": "Python does not know a name on this line. Check its spelling and capitals, and "
    "that it gets a value before this line runs.",
    "UnboundLocalError": "A variable is used here before this function has given it a value.",
    "TypeError": "A value on this line is not the kind of thing that is needed, or a function got "
    "the wrong number of arguments. A function with no return gives back None.",
    "AttributeError": "The value before the dot has nothing of that name. Check the spelling, and "
    "that the value is the kind of thing that you think it is.",
    "KeyError": "The dictionary does not have that key, perhaps because nothing put it there for "
    "this file. Ask with `in` first, or use its get, which takes a value to fall back on.",
    "IndexError": "The list is shorter than this line expects. Positions start at 0.",
    "ValueError": "A value on this line is the right kind of thing, but cannot be used like this.",
    "ZeroDivisionError": "This line divides by zero. Check that your program found its files.",
    "FileNotFoundError": "There is no such file. A file's path is its folder joined to its name.",
    "ImportError": "The file is there, but has nothing of that name. Check the spelling in both.",
    "UnicodeDecodeError": "The files are in UTF-8, and this line reads them as something else.",
    "RecursionError": "A function keeps calling itself and never stops.",
}
ANY_ERROR = "Python stopped at the line below. Its message says what it could not do there."


def first_of(failures: Iterable[Failure], symptoms: Symptoms) -> Failure | None:
    """The first of these failures that the symptoms show."""
    return next((failure for failure in failures if failure.fits(symptoms)), None)


def describe(failure: Failure, symptoms: Symptoms, files: dict[str, bytes]) -> Finding:
    """The failure in words, with the file, the line and Python's message."""
    run, crash = symptoms.run, symptoms.crash
    message = failure.message or PLAIN_WORDS.get(crash.kind, ANY_ERROR)
    if failure.id == UNFILLED.id and (unwritten := symptoms.source.stubs()):
        message = f"Still to write: {one_line(', '.join(unwritten))}. {message}"
    file, line = crash.file, crash.line
    if run.stopped == "timeout":
        stack = STACK_LINE.findall(
            run.stderr.rpartition("most recent call first")[2].replace("\\", "/")
        )
        # Python escapes an accent in the scratch folder's path, which is then left in place.
        places = [(f if f in files else f.partition("/home/work/")[2], int(n)) for f, n in stack]
        file, line = next((place for place in places if place[0] in files), ("", 0))
    parts, location = [], None
    if file in files:
        code = files[file].splitlines()[line - 1 : line] if line > 0 else []
        location = Location(file, line) if code else None
        parts.append(f"{file}, line {line}" if code else file)
        parts += ["    " + one_line(text.decode("utf-8-sig", "replace")) for text in code]
    if crash.kind:
        parts.append(one_line(f"{crash.kind}: {crash.message}", 400).rstrip(":"))
    elif run.exit_code > 0 and not run.stopped and not run.kept_asking:
        parts.append(last_lines(run.stdout + run.stderr, 4))
    quote = "\n".join(parts)
    return Finding(
        failure.title, message, quote=quote, id=failure.id, blocks=True, location=location
    )


def no_program(pattern: str, listing: list[str]) -> Finding:
    """Says what was looked for, and what was there."""
    found = "These are the files that we found." if listing else "We found no files at all."
    names = [one_line(name) for name in listing[:20]] + ["..."] * (len(listing) > 20)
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
