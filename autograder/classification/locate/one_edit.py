"""Searches for the one small edit that makes a program right, whatever its mistake is."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import chain

from autograder.classification.locate.edits import BORNE_OUT_BY_NAMES, Change, KindOfChange
from autograder.classification.locate.general import KINDS
from autograder.classification.locate.places import Files
from autograder.classification.locate.screening import RIGHT_FORMAT, Screen, Screening
from autograder.grading.one_fault import ProvedEdit, ShortfallOf
from autograder.grading.submission import Submission
from autograder.mends.code import string_value
from autograder.mends.edits import Draft, Edit
from autograder.runner.records import Run
from autograder.source import FUNCTIONS, parse

# These are counts and not times, so that the same files get the same line.
MOST_CHANGES = 1800
# Changes are tried this many at a time, and the search ends with the first lot of which one works.
LOT = 300
# Each of these goes through every check on the quick public sets.
MOST_COMPARED = 6
# Brackets count for nothing, since a change adds them only to be safe.
WORD_OR_SIGN = re.compile(r"""'[^']*'|"[^"]*"|\w+|[^\w\s()'"]+""")
# No small edit answers these: work that is not written, and what our machine lacks or refuses.
BEYOND_AN_EDIT = ("NotImplementedError", "PermissionError", "ModuleNotFoundError", "MemoryError")


def can_be_searched(runs: Sequence[Run]) -> bool:
    """Whether these runs ended in a way that is worth a search. Each try costs as much as one."""
    kinds = {run.crash.kind for run in runs if run.crash}
    is_stopped = any(run.stopped or run.kept_asking for run in runs)
    return not (is_stopped or kinds & {*BEYOND_AN_EDIT, "SyntaxError", "IndentationError"})


class OneEditSearch:
    """`wrong` and `right` name functions that were seen to be so, which orders the search."""

    def __init__(
        self,
        submission: Submission,
        screens: Sequence[Screen],
        wrong: Collection[str] = (),
        right: Collection[str] = (),
    ) -> None:
        self.files = Files(submission)
        self.screening = Screening(submission, self.files.codes, screens)
        self.wrong = self.files.with_what_they_use(wrong)
        self.right = self.files.with_what_they_use(right) - self.wrong
        self.for_a_named_mistake: set[tuple[Edit, ...]] = set()
        self.borne_out_by_names: set[tuple[Edit, ...]] = set()

    def find(
        self, known: Sequence[KindOfChange], shortfall_of: ShortfallOf, general: bool = True
    ) -> ProvedEdit | None:
        """The edit and its place. `known` are the kinds of change for any named mistake."""
        if self.screening.own_merit == RIGHT_FORMAT:
            return None
        suspect, other, sound = self._by_suspicion(known, KINDS if general else [])
        # Only a function that was seen to be wrong rules the rest of the program out.
        left = MOST_CHANGES
        for changes in (suspect, other + sound):
            for start in range(0, min(len(changes), left), LOT):
                if found := self.screening.best(changes[start : start + LOT]):
                    untried = changes[start + LOT :]
                    rivals = self._rivals(found, untried) + self._smaller(found, untried)
                    found = self.screening.best([*found, *rivals]) if rivals else found
                    return self._proved(self._likeliest(found, shortfall_of)) if found else None
            left -= len(changes)
        return None

    def _by_suspicion(
        self, known: Sequence[KindOfChange], general: Sequence[KindOfChange]
    ) -> list[list[Change]]:
        """The changes in wrong functions, then those elsewhere, and last those in right ones."""
        groups: list[list[Change]] = [[], [], []]
        seen = set()
        for kind in (*known, *general):
            for change in chain.from_iterable(map(kind, self.files.codes.values())):
                if change and tuple(change) not in seen and self._can_matter(change):
                    seen.add(tuple(change))
                    if kind in known:
                        self.for_a_named_mistake.add(tuple(change))
                    if kind in BORNE_OUT_BY_NAMES:
                        self.borne_out_by_names.add(tuple(change))
                    owner = self.files.owner(change)
                    # Our calls may not show a named mistake, so they cannot rule out its edits.
                    is_sound = owner in self.right and kind not in known
                    at = 0 if owner in self.wrong else 2 if is_sound else 1
                    groups[at].append(change)
        return groups

    def _rivals(self, found: list[Change], untried: list[Change]) -> list[Change]:
        """The untried changes that could do as well: those at other lines with its variables."""

        def names_at(change: Change) -> set[str]:
            file, line = self.files.place(change)
            code = self.files.codes[file]
            words = re.findall(r"\w+", code.lines[line - 1].partition("#")[0])
            return {word for word in words if code.assignments(word)}

        places = set(map(self.files.place, found))
        names = set[str]().union(*map(names_at, found))
        others = (change for change in untried if self.files.place(change) not in places)
        return [change for change in others if names & names_at(change)][:LOT]

    def _smaller(self, found: list[Change], untried: list[Change]) -> list[Change]:
        """The untried changes that are smaller than those found at the same line.

        Lines are compared by the size of their changes, so each must be seen at its smallest.
        """
        by_size = sorted(found, key=self._size, reverse=True)
        smallest = {self.files.place(change): self._size(change) for change in by_size}
        if len(smallest) == 1:
            return []
        there = (change for change in untried if self.files.place(change) in smallest)
        return [c for c in there if self._size(c) < smallest[self.files.place(c)]][:LOT]

    def _proved(self, found: list[Change]) -> ProvedEdit:
        file, line = self.files.place(found[0])
        divides = "/" in self.files.codes[file].lines[line - 1].partition("#")[0]
        is_in_a_formula = divides or self.files.owner(found[0]) in self.wrong
        only_indents = all(map(self.files.only_indents, found))
        draft, place = self.files.edited(found[0]), self.files.location(found)
        return ProvedEdit(draft, place, is_in_a_formula, only_indents)

    def _can_matter(self, change: Change) -> bool:
        """False for a change to a statement that the program neither runs nor comes next to."""
        file, line = self.files.place(change)
        statement = self.files.statement_at(file, line)
        if statement is None:
            return True
        code = self.files.codes[file]
        block = code.block(statement)
        before = block[max(block.index(statement) - 1, 0)]
        lines = range(before.lineno, (statement.end_lineno or line) + 1)
        return any((file, each) in self.screening.lines_that_run for each in lines)

    def _likeliest(self, found: list[Change], shortfall_of: ShortfallOf) -> list[Change]:
        """One change for each line that is likeliest to be at fault."""
        named = {self.files.owner(c) for c in found if tuple(c) in self.for_a_named_mistake}
        merits = [self._doubts(change, named) for change in found]
        best = [change for change, merit in zip(found, merits, strict=True) if merit == min(merits)]
        if len(set(map(self.files.place, best))) > 1 and len(best) <= MOST_COMPARED:
            lost = [shortfall_of(self.files.edited(change)) for change in best]
            best = [change for change, own in zip(best, lost, strict=True) if own == min(lost)]
        return list({self.files.place(change): change for change in reversed(best)}.values())

    def _doubts(self, change: Change, named: set[str]) -> tuple[int, ...]:
        """The signs that a change only cancels a fault made elsewhere, the strongest first.

        `named` are the functions in which a named mistake's own edit works.
        """
        return (
            _oddities(self.files.edited(change)),
            self.files.owner(change) not in named,
            self.files.owner(change) in self.right,
            tuple(change) not in self.borne_out_by_names,
            self._size(change),
        )

    def _size(self, change: Change) -> int:
        """How many words and signs a change touches."""
        size = 0
        for edit in change:
            old = self.files.codes[edit.file].text[edit.start : edit.end]
            before, after = WORD_OR_SIGN.findall(old), WORD_OR_SIGN.findall(edit.new)
            steps = SequenceMatcher(None, before, after).get_opcodes()
            size += sum(max(b - a, d - c) for step, a, b, c, d in steps if step != "equal")
        return max(size, 1)


def _oddities(draft: Draft) -> int:
    """How many names are given a value that nothing reads, or stand in quotation marks."""
    trees = [parse(code) for name, code in draft.files.items() if name.endswith(".py")]
    count = 0
    everywhere: Counter[str] = Counter()
    for tree in filter(None, trees):
        everywhere.update(_read_in(tree))
    for tree in filter(None, trees):
        functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
        count += sum(function.name not in everywhere for function in functions)
        top = [each for each in tree.body if not isinstance(each, (*FUNCTIONS, ast.ClassDef))]
        count += len(_set_in(ast.Module(top, [])) - everywhere.keys())
        count += sum(len(_set_in(function) - _read_in(function)) for function in functions)
        # A constant is often its own name, as in NONE = "NONE".
        constants = {each.value for each in tree.body if isinstance(each, ast.Assign)}
        names = _set_in(tree)
        count += sum(string_value(n) in names for n in ast.walk(tree) if n not in constants)
    return count


def _read_in(code: ast.AST) -> set[str]:
    reads = (n for n in ast.walk(code) if isinstance(getattr(n, "ctx", None), ast.Load))
    return {getattr(node, "id", getattr(node, "attr", "")) for node in reads}


def _set_in(code: ast.AST) -> set[str]:
    names = {node.arg for node in ast.walk(code) if isinstance(node, ast.arg)}
    variables = (node for node in ast.walk(code) if isinstance(node, ast.Name))
    return names | {node.id for node in variables if isinstance(node.ctx, ast.Store)}
