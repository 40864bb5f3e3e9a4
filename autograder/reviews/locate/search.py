"""Tries edits, a limited number of them, until one is shown to make a mistake go away."""

from collections.abc import Callable, Sequence

from autograder.feedback.result import Location
from autograder.grading.submission import Submission
from autograder.mends.code import Code
from autograder.mends.edits import Draft
from autograder.reviews.locate import classifier, numbers
from autograder.reviews.locate.format import format_probes
from autograder.reviews.locate.probes import ANY_MISTAKE, Probe, Propose
from autograder.source import FUNCTIONS, excerpt
from autograder.text import one_line

# For each mistake. A count and not a time, so that the same files get the same line.
MAX_TRIES = 150
MAX_TOGETHER = 12

# Whether these files are free of the mistake, and have no new one.
Works = Callable[[dict[str, bytes]], bool]


class LineSearch:
    def __init__(self, submission: Submission, works: Works) -> None:
        self.files = submission.portable.files
        self.codes = {n: Code(n, self.files[n]) for n in submission.source.names if n in self.files}
        self.works = works
        self.tried: dict[tuple[object, ...], bool] = {}

    def locate(self, mistake: str, places: int) -> Location | None:
        """The line that an edit proves. If edits at several lines work, only their function."""
        kinds = classifier.PROBES | staff_probes() | numbers.PROBES | format_probes(places)
        for propose in kinds.get(mistake, ANY_MISTAKE):
            if found := self.working(propose):
                return self.location(found)
        return None

    def working(self, propose: Propose) -> list[Probe]:
        probes = [probe for code in self.codes.values() for probe in propose(code) if probe]
        found: dict[tuple[str, int], Probe] = {}
        for probe in probes:
            if self.place(probe) not in found and self.attempt([probe]):
                found[self.place(probe)] = probe
        if found or not 1 < len(probes) <= MAX_TOGETHER or not self.attempt(probes):
            return list(found.values())
        # The same mistake is often made twice, for good and for bad. Keep the edits that it takes.
        for probe in list(probes):
            fewer = [other for other in probes if other is not probe]
            if len(self.tried) >= MAX_TRIES:
                return []
            if self.attempt(fewer):
                probes = fewer
        return [[edit for probe in probes for edit in probe]]

    def attempt(self, probes: Sequence[Probe]) -> bool:
        edits = tuple(edit for probe in probes for edit in probe)
        if edits not in self.tried and len(self.tried) < MAX_TRIES:
            files = dict(Draft(self.files).edited(edits)[0].files)
            changed = [Code(name, files[name]) for name in {edit.file for edit in edits}]
            is_new = any(code.text != self.codes[code.file].text for code in changed)
            if not is_new or any(code.refusal for code in changed):
                return False
            self.tried[edits] = self.works(files)
        return self.tried.get(edits, False)

    def place(self, probe: Probe) -> tuple[str, int]:
        return probe[0].file, self.codes[probe[0].file].line_at(probe[0].start)

    def location(self, found: list[Probe]) -> Location | None:
        functions = {(file, self.function_at(file, line)) for file, line in map(self.place, found)}
        file, line = self.place(found[0])
        function = self.function_at(file, line)
        if len(found) > 1:
            return Location(file, function=function) if len(functions) == 1 and function else None
        changes = Draft(self.files).edited(found[0])[1]
        texts = [(c.line, one_line(c.before), one_line(c.after)) for c in changes[:3]]
        edit = "; ".join(
            f"line {n}: {a or 'nothing'} becomes {b or 'nothing'}" for n, a, b in texts
        )
        return Location(file, line, function, excerpt(self.codes[file].lines, line), edit)

    def function_at(self, file: str, line: int) -> str:
        code = self.codes[file]
        statement = code.statement_at(line)
        scope = statement and code.scope(statement)
        return scope.name if isinstance(scope, FUNCTIONS) else ""


def staff_probes() -> dict[str, list[Propose]]:
    try:
        from autograder.reviews.solution.probes import PROBES
    except ModuleNotFoundError:  # in the student kit
        return {}
    return PROBES
