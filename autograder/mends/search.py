"""Proposes edits, tries them, and keeps those that get the program further."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby

from .code import Code, Refusal, refusal
from .edits import Change, Draft, apply
from .fault import NOTHING, SYNTAX, Argument, Fault, Kind, Proposal, Trial
from .kinds import KINDS

# Every limit is a count, so that the same files always get the same mends.
MAX_TRIES = 60
MAX_SLIPS = 8
MAX_COMPILED = 5_000_000  # characters, over all the edits that are checked without a run
MAX_ON_A_LINE = 2
BEAM = 5
MAX_READINGS = 10

SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError", "ValueError", "UnicodeDecodeError")

PAIRS = [("(", ")"), ("[", "]"), ("{", "}")]

Try = Callable[[Mapping[str, bytes]], Trial]


@dataclass(frozen=True)
class Mend:
    """One slip: its kind, what the student is told, and the lines that were changed."""

    id: str
    words: str
    changes: tuple[Change, ...]
    # Whether it only takes lines out, and whether others like it are the same slip.
    last_resort: bool = False
    is_habit: bool = False


@dataclass(frozen=True)
class Copy:
    """The student's files after some mends, and how they then ran."""

    draft: Draft
    mends: tuple[Mend, ...] = ()
    trial: Trial = field(default_factory=Trial)
    rank: int = 0
    # The copy that was run before this one, on the way here.
    parent: "Copy | None" = None

    @property
    def steps_so_far(self) -> list["Copy"]:
        """The copies that were run on the way here, from the first to this one."""
        return [*self.parent.steps_so_far, self] if self.parent else [self]


@dataclass(frozen=True)
class SyntaxMend:
    """One mend to a file that does not compile, and the syntax error that is left, if any."""

    copy: Copy
    left: Refusal | None
    # Whether the error is now on another line.
    moved: bool

    def order(self) -> tuple[bool, int, int]:
        """Sorts first the mends that moved the error on, and then the likelier mends."""
        return not self.moved, self.copy.rank, -self.left.line if self.left else 0


class Search:
    """A search for mends: depth first, and the likeliest edits first.

    The limits are for all calls of `run` together. A `thorough` search goes on to the less likely
    edits even when a likelier edit makes the program run.
    """

    def __init__(self, limit: int = MAX_TRIES, thorough: bool = False) -> None:
        self.limit, self.thorough = limit, thorough
        self.tries = self.compiled = 0
        # The copy with the most mends that each got the program further.
        self.furthest = Copy(Draft({}))
        self.parse = lru_cache(maxsize=200)(Code)

    def run(self, copy: Copy, program: str, arguments: Sequence[Argument], try_: Try) -> list[Copy]:
        """The likeliest copies that run, with the fewest mends first. They may disagree."""
        self.program, self.arguments, self.try_ = program, arguments, try_
        self.seen: set[object] = set()
        start = self.tried(replace(copy, parent=None))
        # Like `furthest`, but for this call alone, and only of the copies that were run.
        self.furthest_run = start or Copy(copy.draft)
        running = self.explore(start) if start and start.trial.fault else []
        return sorted(running, key=lambda copy: (len(copy.mends), copy.rank))

    def explore(self, copy: Copy) -> list[Copy]:
        """The copies that run, among the likeliest that more mends make of `copy`."""
        if len(copy.mends) > len(self.furthest.mends):
            self.furthest = copy
        if len(copy.steps_so_far) > len(self.furthest_run.steps_so_far):
            self.furthest_run = copy
        if len(copy.mends) >= MAX_SLIPS:
            return []
        further: list[list[Copy]] = []
        running: list[Copy] = []
        for (last_resort, _), group in groupby(self.candidates(copy), key=lambda each: each[0]):
            if last_resort and (further or running):
                break
            tried = [each for _, new in group if (each := self.tried(replace(new, parent=copy)))]
            if self.tries > self.limit or self.compiled > MAX_COMPILED:
                return running  # an untried edit of this rank might have disagreed
            ran = [new for new in tried if not new.trial.fault]
            # With lines taken out, silence may mean that the work went with them.
            running += [
                new
                for new in ran
                if not last_resort
                or new.trial.stdout.strip()
                or new.trial.opened > copy.trial.opened
            ]
            failing = [new for new in tried if new.trial.fault]
            if last_resort:
                failing = [new for new in failing if new.trial.fault != NOTHING]
            if better := [new for new in failing if self.gains(copy, new)]:
                further.append(better)
            if running and not self.thorough:
                break
        for equals in further:
            if deeper := [each for new in equals for each in self.explore(new)]:
                return running + deeper
        return running

    def tried(self, copy: Copy) -> Copy | None:
        """Runs the copy, and returns it with its trial. None if it was seen, or tries ran out."""
        key = tuple(copy.draft.files.items())
        if key in self.seen or self.tries > self.limit:
            return None
        self.seen.add(key)
        trial = self.try_(copy.draft.files)
        self.tries += trial.cost
        return replace(copy, trial=trial)

    def fault(self, copy: Copy, trial: Trial) -> Fault:
        return Fault(copy.draft.files, self.program, self.arguments, trial, self.parse)

    def refused(self, copy: Copy) -> Code | None:
        """The file that Python would not compile, if that is why the run failed."""
        if copy.trial.fault not in SYNTAX_ERRORS:
            return None
        fault = self.fault(copy, copy.trial)
        return next((code for code in [fault.code, *fault.in_use] if code.refusal), None)

    def candidates(self, copy: Copy) -> Iterator[tuple[tuple[bool, int], Copy]]:
        """Copies that compile, in the order in which to try them."""
        if broken := self.refused(copy):
            found = self.readings(copy, broken.file) or self.readings(copy, broken.file, True)
            yield from (((False, new.rank), new) for new in found)
            return
        for kind, proposal in _proposals(self.fault(copy, copy.trial)):
            if not self.may_compile(copy, proposal):
                return
            new = _with_mend(copy, kind, proposal)
            if not any(self.code(new, edit.file).refusal for edit in proposal.edits):
                yield (kind.last_resort, new.rank), new

    def may_compile(self, copy: Copy, proposal: Proposal) -> bool:
        """Counts one more compilation, and says whether that is within the limit."""
        self.compiled += len(copy.draft.files[proposal.edits[0].file])
        return self.compiled <= MAX_COMPILED

    def code(self, copy: Copy, file: str) -> Code:
        return self.parse(file, copy.draft.files[file])

    def readings(self, start: Copy, file: str, last_resort: bool = False) -> list[Copy]:
        """The ways to make a file compile with the fewest mends. This takes no run."""
        beam, sure = [start], not last_resort
        while beam and len(beam[0].mends) < MAX_SLIPS:
            steps = sorted(
                (s for copy in beam for s in self.steps(copy, file, last_resort)),
                key=SyntaxMend.order,
            )
            if done := [step.copy for step in steps if not step.left]:
                return done[:MAX_READINGS]
            beam = [step.copy for step in steps[:BEAM]]
            # Only edits that each moved the error on are worth showing to anyone.
            sure = sure and bool(steps) and steps[0].moved
            if sure and (left := steps[0].left) and len(beam[0].mends) > len(self.furthest.mends):
                trial = Trial("", 0, "SyntaxError", left.message, ((file, left.line),))
                self.furthest = replace(beam[0], trial=trial)
        return []

    def steps(self, copy: Copy, file: str, last_resort: bool) -> Iterator[SyntaxMend]:
        """Yields each mend that changes Python's reason for refusing a file."""
        code = self.code(copy, file)
        old = code.refusal
        assert old
        was = copy.draft.original_line(file, old.line)
        touched = [c.line for mend in copy.mends for c in mend.changes if c.file == file]
        if touched.count(was) >= MAX_ON_A_LINE:
            return
        line = code.lines[old.line - 1]
        balanced = all(line.count(opener) == line.count(closer) for opener, closer in PAIRS)
        if "f-string" in old.message and balanced and sys.version_info < (3, 12):
            return  # a newer Python may accept it as it is
        trial = Trial(fault=SYNTAX, message=old.message, frames=((file, old.line),))
        for kind, proposal in _proposals(self.fault(copy, trial)):
            text = apply(code.text, proposal.edits)
            key = text, copy.mends[:-1], last_resort
            if (kind.last_resort and not last_resort) or key in self.seen:
                continue
            if not self.may_compile(copy, proposal):
                continue
            self.seen.add(key)
            if (left := refusal(text)) != old:
                new = _with_mend(copy, kind, proposal)
                at = new.draft.original_line(file, left.line) if left else 0
                edited = {change.line for change in new.mends[-1].changes}
                yield SyntaxMend(new, left, at not in {was, *edited})

    def gains(self, old: Copy, new: Copy) -> bool:
        """Whether the new copy, which still fails, got further than the old copy."""
        before, after = old.trial, new.trial
        if self.refused(old) or after.opened > before.opened:
            return True
        if after.fault in SYNTAX_ERRORS[:3]:
            return True  # it got as far as another file
        if after.opened < before.opened:
            return False
        if NOTHING in (before.fault, after.fault):
            return before.fault != after.fault
        was, now = (
            [copy.draft.original_line(*frame) for frame in copy.trial.frames] for copy in (old, new)
        )
        # A path that is still wrong is no gain, though the message quotes another.
        if before.fault == after.fault == "FileNotFoundError":
            return now != was
        if (before.fault, before.message) == (after.fault, after.message):
            return now > was
        # A loop can bring it back to an earlier line, and one line can hold two slips.
        return True


def _proposals(fault: Fault) -> list[tuple[Kind, Proposal]]:
    """What every kind proposes for a fault, the likeliest first."""
    try:
        found = [
            (kind, proposal)
            for kind in KINDS
            if fault.kind in kind.when
            for proposal in kind.propose(fault)
            if proposal.edits
        ]
    except RecursionError:
        return []
    return sorted(found, key=lambda each: (each[0].last_resort, each[0].rank + each[1].rank))


def _with_mend(copy: Copy, kind: Kind, proposal: Proposal) -> Copy:
    """A copy with one more mend."""
    draft, changes = copy.draft.edited(proposal.edits)
    earlier = list(copy.mends)
    if kind.rewrites_lines:
        redone = {(change.file, change.line) for change in changes if change.before}
        for mend in copy.mends:
            if all((change.file, change.line) in redone for change in mend.changes):
                earlier.remove(mend)
                typed = {(change.file, change.line): change.before for change in mend.changes}
                changes = [
                    replace(c, before=typed.get((c.file, c.line), c.before)) for c in changes
                ]
    # A line that was changed says more than an import that was added for it.
    changes.sort(key=lambda change: not change.before)
    words = kind.words.format(name=proposal.name)
    mend = Mend(kind.id, words, tuple(changes), kind.last_resort, kind.is_habit)
    return Copy(draft, (*earlier, mend), rank=copy.rank + kind.rank + proposal.rank)
