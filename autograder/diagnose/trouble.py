"""Finds the one failure to report, and its place in the student's own code."""

import builtins
import re
from dataclasses import dataclass

from autograder.assignment import Assignment
from autograder.diagnose.failures import ANY_ERROR, FAILURES, PLAIN_WORDS, Failure, Symptoms
from autograder.diagnose.numbers import Account
from autograder.diagnose.reproduce import ended_well, varies
from autograder.runner.records import Crash, Observations, Run
from autograder.source import Source
from autograder.submissions.work import Work
from autograder.text import last_lines, one_line

NO_CRASH = Crash("", "")
LED_TO_OUR_FOLDERS = "To check the rest of your work, we made those paths lead to our folders."
STACK_LINE = re.compile(r'File "([^"\n]+)", line (\d{1,7})')


@dataclass(frozen=True)
class Trouble:
    failure: Failure
    message: str
    dataset: str = ""
    # The file, the line and Python's message, ready to show as they are.
    detail: str = ""


def find_trouble(
    assignment: Assignment,
    work: Work,
    source: Source,
    seen: Observations,
    account: Account,
    copied: bool,
    excused: set[str],
) -> Trouble | None:
    public = [dataset.id for dataset in assignment.public_sets]
    order = [name for name in dict.fromkeys([*public, *seen.runs]) if name in seen.runs]
    failed = [
        name
        for name in order
        if name not in excused
        and (
            not ended_well(seen.runs[name])
            or (seen.runs[name].exit_code and not account.sets[name].printed)
        )
    ]
    redirected = seen.paths == "redirected"
    if account.reproduced and account.reading and not (failed or redirected):
        return None
    name = (failed or order)[0]
    run = seen.runs[name]
    crash = (run.report.crash if failed else None) or NO_CRASH
    if name not in public:
        # Any text from such a run could carry the unseen set's contents.
        crash = Crash(known_kind(crash.kind), "", crash.file, crash.line)
        run = Run("", "", run.exit_code, run.stopped, run.seconds, run.report)
    first = seen.runs[order[0]].report
    symptoms = Symptoms(
        run=run if failed else Run(report=run.report),
        crash=crash,
        source=source,
        read_every_review=account.reproduced
        or first.opened >= len(assignment.datasets[order[0]].reviews),
        redirected=redirected,
        printed_numbers=account.sets[name].printed is not None,
        numbers_vary=account.reproduced or bool(account.reading and varies(account.reading)),
        printed_anything=bool(excused) or any(r.stdout.strip() for r in seen.runs.values()),
        copied=copied,
    )
    failure = next((failure for failure in FAILURES if failure.fits(symptoms)), None)
    if failure is None:
        return None
    message = failure.message or PLAIN_WORDS.get(crash.kind, ANY_ERROR)
    if failure.id == "unfilled-starter" and (unwritten := source.stubs()):
        message = f"Still to write: {one_line(', '.join(unwritten))}. {message}"
    if failure.id == "hard-coded-path" and redirected:
        return Trouble(failure, f"{message} {LED_TO_OUR_FOLDERS}", order[0])
    return Trouble(failure, message, name if failed else "", locate(work, run, crash))


def known_kind(kind: str) -> str:
    return kind if not kind or isinstance(vars(builtins).get(kind), type) else "Exception"


def locate(work: Work, run: Run, crash: Crash) -> str:
    file, line = crash.file, crash.line
    if run.stopped == "timeout":
        stack = STACK_LINE.findall(run.stderr.rpartition("Timeout (")[2].replace("\\", "/"))
        file, line = next(((f, int(n)) for f, n in stack if f in work.files), ("", 0))
    parts = []
    if file in work.files:
        code = work.files[file].splitlines()[line - 1 : line] if line > 0 else []
        parts.append(f"{file}, line {line}" if code else file)
        parts += ["    " + one_line(text.decode("utf-8-sig", "replace")) for text in code]
    if crash.kind:
        parts.append(one_line(f"{crash.kind}: {crash.message}", 400).rstrip(":"))
    elif run.exit_code > 0 and not run.stopped and not run.report.kept_asking:
        parts.append(last_lines(run.stdout + run.stderr, 4))
    return "\n".join(parts)
