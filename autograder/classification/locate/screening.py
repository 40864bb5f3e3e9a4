"""Tries many changes at once, and keeps those with which the program's output looks right."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, field
from typing import Any

from autograder.classification.child.changes import try_changes
from autograder.classification.locate.edits import Change, TaskCode
from autograder.grading.submission import Submission
from autograder.runner.records import Run, value_of

CHANGES_IN_A_RUN = 300
# The merit of an output.
WRONG, RIGHT_ANSWERS, RIGHT_FORMAT = 0, 1, 2


@dataclass(frozen=True)
class Screen:
    """One test of changed copies, on public data."""

    # Runs a program on that data.
    run: Callable[[Submission], Run]
    # The merit of what a copy printed, command by command.
    merit: Callable[[list[str]], int]
    # For child/changes.py.
    options: dict[str, Any] = field(default_factory=dict)
    changes_in_a_run: int = CHANGES_IN_A_RUN


@dataclass(frozen=True)
class Tried:
    """What child/changes.py gives."""

    # The lines that the program itself runs, each with its file.
    lines: list[tuple[str, int]] = field(default_factory=list)
    outputs: list[list[str]] = field(default_factory=list)
    # For each change: its place among `outputs`, or -1 for a crash.
    printed: list[int] = field(default_factory=list)


class Screening:
    def __init__(
        self, submission: Submission, codes: dict[str, TaskCode], screens: Sequence[Screen]
    ) -> None:
        self.program = submission.for_many_trials()
        self.texts = {name: code.text for name, code in codes.items()}
        self.screens = list(screens)
        as_it_is = [self._try(screen, [[]]) for screen in screens]
        merits = [_merits(*pair, 1)[0] for pair in zip(screens, as_it_is, strict=True)]
        self.own_merit = min(merits)
        # Most changes fail at the first screen, if that is one which the program itself fails.
        first = merits.index(self.own_merit)
        self.screens.insert(0, self.screens.pop(first))
        self.lines_that_run = set(as_it_is[first].lines)

    def best(self, changes: list[Change]) -> list[Change]:
        """The changes that do best on every screen, if that is better than the program does."""
        kept = [(change, RIGHT_FORMAT) for change in changes]
        for screen in self.screens:
            merits = []
            for start in range(0, len(kept), screen.changes_in_a_run):
                some = [change for change, _ in kept[start : start + screen.changes_in_a_run]]
                merits += _merits(screen, self._try(screen, some), len(some))
            kept = [
                (change, min(so_far, merit))
                for (change, so_far), merit in zip(kept, merits, strict=True)
                if merit > self.own_merit
                if merit == RIGHT_FORMAT or not self._adds_a_print(change)
            ]
        most = max((merit for _, merit in kept), default=WRONG)
        return [change for change, merit in kept if merit == most]

    def _adds_a_print(self, change: Change) -> bool:
        """If the format is wrong with such a change, that may be the change's own doing."""
        return any(
            edit.new.count("print(") > self.texts[edit.file][edit.start : edit.end].count("print(")
            for edit in change
        )

    def _try(self, screen: Screen, changes: list[Change]) -> Tried:
        edits = [list(map(astuple, change)) for change in changes]
        driven = self.program.driven_by(
            try_changes, texts=self.texts, changes=edits, **screen.options
        )
        return value_of(screen.run(driven), Tried) or Tried()


def _merits(screen: Screen, tried: Tried, count: int) -> list[int]:
    """The merit of each of this many changes. If their run was lost, all are wrong."""
    by_output = dict(enumerate(map(screen.merit, tried.outputs)))
    printed = tried.printed if len(tried.printed) == count else [-1] * count
    return [by_output.get(at, WRONG) for at in printed]
