"""The ways in which a program fails to give numbers of its own. The first that fits is named."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from autograder.runner.records import Crash, Run
from autograder.source import NOT_EVERYWHERE, Source

LOOKS_LIKE_A_FOLDER = re.compile(r"[\\/].*(pos|neg)|(pos|neg)[\\/]", re.IGNORECASE)


@dataclass(frozen=True)
class Symptoms:
    # The first run that went wrong or, if none did, the first run.
    run: Run
    crash: Crash
    source: Source
    read_every_review: bool
    # It read them only once we led its own paths to our folders.
    redirected: bool
    printed_numbers: bool
    # Its numbers differ between sets, so they depend on the input.
    numbers_vary: bool
    printed_anything: bool
    copied: bool


class Failure(NamedTuple):
    # Empty for a failure that is described but has no name in the catalogue.
    id: str
    title: str
    message: str
    fits: Callable[[Symptoms], object]
    for_staff: str = ""


def uses_own_folder(s: Symptoms) -> bool:
    if s.redirected:
        return not s.copied
    if s.read_every_review or s.crash.kind in ("NameError", "NotImplementedError"):
        return False
    strings = [value for value in s.source.constants() if isinstance(value, str)]
    looked_in = [part for path in s.run.report.elsewhere for part in re.findall(r"[\w-]{3,}", path)]
    if any(part in text for part in looked_in if part != "txt" for text in strings):
        return True
    reads_arguments = bool({"argv", "parse_args"} & s.source.used_names())
    return not reads_arguments and any(map(LOOKS_LIKE_A_FOLDER.search, strings))


def is_unfilled(s: Symptoms) -> bool:
    if s.crash.kind == "NotImplementedError" or s.source.program == []:
        return True
    # A function that gives nothing back leads to these errors, or to no error at all.
    return (
        s.crash.kind in ("", "TypeError", "AttributeError")
        and not (s.numbers_vary or s.copied)
        and s.source.calls_a_stub()
    )


def needs_newer_python(s: Symptoms) -> bool:
    return sys.version_info < (3, 12) and s.crash.message.startswith("f-string")


FAILURES = [
    Failure(
        "timeout",
        "Your program did not finish in time",
        "We had to stop it. Look for a loop whose condition never changes, or for work that is "
        "done again for every review when once would do.",
        lambda s: s.run.stopped == "timeout",
        "It ran out of time. A busy machine can cause that; grading again reruns it.",
    ),
    Failure(
        "waits-for-input",
        "Your program waits for someone to type",
        "Nobody is at the keyboard when it is graded. The two folders come from the command "
        "line, so it never needs to ask for anything.",
        lambda s: s.run.report.kept_asking or (s.run.report.asked and s.crash.kind == "EOFError"),
    ),
    Failure(
        "out-of-memory",
        "Your program ran out of memory",
        "Look for a list or a string that grows without end, such as a list that you add to "
        "while you loop over it. Only the label of each review needs to be kept.",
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
        "The assignment can be done with what comes with Python. If you need this package, tell "
        "the course staff.",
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
    Failure(
        "hard-coded-path",
        "Your program looks in a folder of its own choosing",
        "It does not read the two folders that it is given on the command line. A path that is "
        "typed into the program works on your computer only; elsewhere it finds the wrong "
        "reviews, or none, which often ends in a division by zero.",
        uses_own_folder,
    ),
    Failure(
        "opens-directory",
        "Your program opens a folder as if it were a file",
        "Each argument is a folder of reviews. Go through the files inside it, and open those one "
        "at a time. The lecture's Path.glob lists them.",
        lambda s: s.crash.kind == "IsADirectoryError",
    ),
    Failure(
        "unfilled-starter",
        "Part of the starter is not filled in yet",
        "Take one function at a time, from the top. Try it on one "
        "file of the tiny set, and go on to the next when it does what you expect.",
        is_unfilled,
    ),
    Failure(
        "hard-coded-output",
        "Your numbers do not depend on the reviews",
        "Your program prints numbers that are published for one set, and does not work them out "
        "from the folders that it is given. If you typed them in while testing, take them out.",
        lambda s: s.copied,
        "It prints the published numbers without working them out. Its score is capped.",
    ),
    Failure(
        "",
        "Your program tried something that the grader does not allow",
        "It may read the reviews that it is given, and write files in its own folder. It may not "
        "change the reviews, use other folders or use the network.",
        lambda s: s.crash.kind == "PermissionError",
        "The sandbox refused something that it tried. It may work on the student's own computer.",
    ),
    Failure(
        "",
        "Your program divides by zero",
        "It read the reviews, and then a total came to zero. That happens when it never says one "
        "of the classes, or when the labels that it compares are not spelt alike. Print how many "
        "reviews got each label.",
        lambda s: s.crash.kind == "ZeroDivisionError" and s.read_every_review,
    ),
    Failure("", "Your program stopped with an error", "", lambda s: s.crash.kind),
    Failure(
        "",
        "Your program was ended by the system",
        "It stopped without a message from Python. If it runs on your computer, tell the staff.",
        lambda s: s.run.exit_code < 0,
        "It was killed by a signal. Grading again reruns it.",
    ),
    Failure(
        "",
        "Your program quit before it printed the five numbers",
        "It is run with two arguments: the folder of good reviews, then the folder of bad ones. "
        "Look for a place where it exits early.",
        lambda s: s.run.exit_code and not s.printed_numbers,
    ),
    Failure(
        "no-output",
        "Your program prints nothing",
        "Working out a number, or returning it, does not show it. Print the five numbers, and "
        "check that the function which does so is really called.",
        lambda s: not s.printed_anything,
    ),
]

NO_PROGRAM = Failure(
    "", "We could not find your program", "", lambda s: False, "No program was found."
)

PLAIN_WORDS = {
    "NameError": "Python does not know a name on this line. Check its spelling and capitals, and "
    "that it gets a value before this line runs.",
    "UnboundLocalError": "A variable is used here before this function has given it a value.",
    "TypeError": "A value on this line is not the kind of thing that is needed, or a function got "
    "the wrong number of arguments. A function with no return gives back None.",
    "AttributeError": "The value before the dot has nothing of that name. Check the spelling, and "
    "that the value is the kind of thing that you think it is.",
    "KeyError": 'The dictionary does not have that key. Many reviews never say "good" or "bad".',
    "IndexError": "The list is shorter than this line expects. Positions start at 0.",
    "ValueError": "A value on this line is the right kind of thing, but cannot be used like this.",
    "ZeroDivisionError": "This line divides by zero. Check that your program found the reviews.",
    "FileNotFoundError": "There is no such file. A review's path is its folder joined to its name.",
    "ImportError": "The file is there, but has nothing of that name. Check the spelling in both.",
    "UnicodeDecodeError": "The reviews are in UTF-8, and this line reads them as something else.",
    "RecursionError": "A function keeps calling itself and never stops.",
}
ANY_ERROR = "Python stopped at the line below. Its message says what it could not do there."
