"""Chooses the programs among a student's Python files, and the helpers that they import."""

import posixpath
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from autograder.errors import UnreadableSubmission
from autograder.given import own_lines
from autograder.submissions.code import PythonFile
from autograder.submissions.entries import KIT_FILES
from autograder.submissions.names import (
    Files,
    belongs_to_another_assignment,
    copy_number,
    example_name,
    in_another_assignment,
    is_set_aside,
    names_another_assignment,
    original_name,
    pattern_rank,
)

# The role of the main program.
MAIN = ""
# The rank of a file whose name fits no pattern.
UNNAMED = 99


@dataclass
class ProgramChooser:
    """Chooses one student's programs and helpers, and collects advice and flags on the choices.

    A role is MAIN, or a key of the rubric's `other_programs`. A file's rank is the index of the
    role's pattern that its name fits, so a lower rank is better.
    """

    code: list[PythonFile]
    rules: Files
    starter: dict[str, bytes]
    # Each imported file, by the path at which the program will look for it.
    helpers: dict[str, PythonFile] = field(default_factory=dict)
    # The reason why each losing candidate was not used, by the candidate's name.
    passed_over: dict[str, str] = field(default_factory=dict)
    advice: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.patterns = {**self.rules.other_programs, MAIN: list(self.rules.program)}
        # For each role, the files whose names fit that role best, with their ranks.
        self.named: dict[str, dict[PythonFile, int]] = {role: {} for role in self.patterns}
        for each in self.code:
            ranks = {role: self._rank(each, patterns) for role, patterns in self.patterns.items()}
            role = min(ranks, key=ranks.__getitem__)
            if ranks[role] != UNNAMED:
                self.named[role][each] = ranks[role]

    def _rank(self, code: PythonFile, patterns: Sequence[str]) -> int:
        """The index of the pattern that the file's name fits, or UNNAMED.

        A file of another assignment is UNNAMED unless it has the handout's own name.
        """
        rank = pattern_rank(code.name, patterns)
        if rank and (
            belongs_to_another_assignment(code.name, self.rules.program)
            or names_another_assignment(code.module, self.rules.program)
        ):
            return UNNAMED
        return UNNAMED if rank is None else rank

    def _is_for_another_assignment(self, code: PythonFile) -> bool:
        """Whether the file's name or folder is that of another assignment."""
        patterns = self.rules.program
        if in_another_assignment(code.name, patterns):
            return True
        return names_another_assignment(code.module, patterns)

    def _has_own_code(self, code: PythonFile) -> bool:
        """Whether the file has any code that is not the starter's. Comments do not count."""
        return bool(own_lines(code.text, self.starter))

    def _has_real_work(self, code: PythonFile) -> bool:
        """Whether the student wrote more than three different lines, or most of the file."""
        own = len(set(own_lines(code.text, self.starter)))
        return own > 3 or 2 * own > len(code.lines)

    def program_named(self, name: str) -> PythonFile:
        """The Python file that was handed in under this name. Raises UnreadableSubmission."""
        for each in self.code:
            if each.entry.origin.casefold() == name.replace("\\", "/").casefold():
                return each
        raise UnreadableSubmission(f"There is no Python file called {name}.")

    def program(self, role: str = MAIN, near: PythonFile | None = None) -> PythonFile | None:
        """The best candidate for a role, or None. Files beside `near` are preferred."""
        ranks = _without_helpers_and_tests(self.named[role])
        if role == MAIN and self.rules.program and not any(map(self._has_real_work, ranks)):
            ranks = ranks | dict.fromkeys(self._unnamed_programs(), UNNAMED)

        def preference(code: PythonFile) -> tuple[object, ...]:
            return (
                is_set_aside(code.name) or self._is_for_another_assignment(code),
                code.from_notebook,
                ranks[code],
                posixpath.basename(code.name) in self.starter,
                near is not None and code.folder != near.folder,
                -copy_number(code.entry.name),
                -code.entry.upload_number,
                code.name.count("/"),
                code.name,
            )

        def is_rival(chosen: PythonFile, other: PythonFile) -> bool:
            """Whether `other` may be the file that the student meant, so that a note is needed.

            Next to a file with the handout's own name, only another version of that file leaves a
            doubt.
            """
            if ranks[chosen] or self._is_for_another_assignment(chosen):
                return True
            chosen_name = _letters_and_digits(chosen.module)
            is_a_version = _letters_and_digits(other.module).startswith(chosen_name)
            is_beside = ranks[other] and other.folder == chosen.folder
            return not self._is_for_another_assignment(other) and (is_a_version or not is_beside)

        chosen = self._choose(sorted(ranks, key=preference), f"the {role or 'program'}", is_rival)
        if chosen and ranks[chosen]:
            self._note_wrong_name(chosen, role, ranks[chosen])
        return chosen

    def _note_wrong_name(self, chosen: PythonFile, role: str, rank: int) -> None:
        """Tells the student the handout's name, and flags a file whose name fits no pattern."""
        wanted = example_name(self.patterns[role][0])
        self.advice.append(
            f"We used {chosen.entry.origin}. The handout asks for a name like {wanted}."
        )
        if rank == UNNAMED:
            lacking = "No finished file" if self.named[role] else "No file"
            self.flags.append(
                f"{lacking} has the program's name, so {chosen.entry.origin} was graded."
            )

    def _unnamed_programs(self) -> list[PythonFile]:
        """The files that look like the main program, though their names fit no pattern."""
        taken = {each for ranks in self.named.values() for each in ranks}
        words = [word.lower() for word in self.rules.program_words]
        fitting = [
            each
            for each in self.code
            if each not in taken
            and self._has_own_code(each)
            and not self._is_for_another_assignment(each)
            and posixpath.basename(each.name) not in KIT_FILES
            and ("argv" in each.text or "argparse" in each.text)
            and (not words or any(word in each.text.lower() for word in words))
        ]
        imported = {name for each in fitting for name in each.imports}
        return [each for each in fitting if each.module not in imported] or fitting

    def _choose(
        self,
        candidates: list[PythonFile],
        what: str,
        is_rival: Callable[[PythonFile, PythonFile], bool] = lambda chosen, other: True,
    ) -> PythonFile | None:
        """The first candidate with real work, else the first with any own code, else the first.

        The student and staff are told if a rival has different code. `what` is the note's name for
        the thing being chosen.
        """
        written = list(filter(self._has_own_code, candidates))
        rivals = sorted(written, key=lambda each: not self._has_real_work(each))
        chosen = next(iter(rivals or candidates), None)
        if chosen is None:
            return None
        for each in candidates:
            if each is not chosen:
                self.passed_over[each.name] = f"{chosen.entry.origin} was used in its place"
        different = [each for each in rivals if each.lines != chosen.lines]
        if other := next((each for each in different if is_rival(chosen, each)), None):
            self._tell_student_and_staff(choice_note(what, chosen.entry.origin, other.entry.origin))
        return chosen

    def _tell_student_and_staff(self, note: str) -> None:
        self.advice.append(note)
        self.flags.append(note)

    def find_helpers(self, program: PythonFile) -> None:
        """Fills `helpers` with the files that the program imports, directly or through others."""
        waiting = [program]
        for importer in waiting:
            self._advise_on_file_type(importer)
            for name in importer.imports:
                path = posixpath.join(program.folder, name.replace(".", "/") + ".py")
                if path in self.helpers or path == original_name(program.name):
                    continue
                if "." in name:
                    place, helper = self._dotted_helper(name, program)
                else:
                    place, helper = path, self._plain_helper(name, program)
                if helper and place not in self.helpers:
                    self.helpers[place] = helper
                    waiting.append(helper)

    def _dotted_helper(self, name: str, program: PythonFile) -> tuple[str, PythonFile | None]:
        """The path at which `import a.b` needs its file, and the file chosen, if there is any."""
        ending = "/" + name.replace(".", "/") + ".py"
        found = [each for each in self.code if f"/{original_name(each.name)}".endswith(ending)]
        if not found:
            return "", None
        nearest = max(found, key=lambda c: len(posixpath.commonpath([c.name, program.name])))
        place = original_name(nearest.name)
        copies = [each for each in found if original_name(each.name) == place]
        return place, self._choose(sorted(copies, key=newest_first), posixpath.basename(place))

    def _plain_helper(self, module: str, program: PythonFile) -> PythonFile | None:
        """The student's file that `import module` means, or None if no file is meant."""
        found = [each for each in self.code if each.module == module and each is not program]
        beside = [each for each in found if each.folder == program.folder]
        if not beside and module in sys.stdlib_module_names:
            return None
        if beside:
            rivals = [each for each in found if self._goes_with(each, program)]
        else:
            # The program may add the helper's folder to sys.path, by a path from another computer.
            text = program.text.lower()
            named = [c for c in found if c.folder and posixpath.basename(c.folder).lower() in text]
            rivals = (
                named
                or [each for each in found if not self._is_for_another_assignment(each)]
                or found
            )

        def preference(code: PythonFile) -> tuple[object, ...]:
            sent_later = code.entry.upload_number > program.entry.upload_number
            # A loose file sent after the program's archive is a correction to that archive.
            is_correction = sent_later and bool(program.entry.archive) and not code.entry.archive
            return (not is_correction, code.folder != program.folder, *newest_first(code))

        chosen = self._choose(sorted(rivals, key=preference), f"{module}.py")
        if chosen and not beside and chosen.entry.archive == program.entry.archive:
            self.advice.append(
                f"There is no {module}.py beside {program.entry.origin}, "
                f"so we used {chosen.entry.origin}."
            )
        return chosen

    def _goes_with(self, helper: PythonFile, program: PythonFile) -> bool:
        """Whether the helper may be meant for this program, and not for a neighbour."""
        if helper.folder == program.folder:
            return True
        has_program = any(each.folder == helper.folder for each in self.named[MAIN])
        sent_apart = helper.entry.archive != program.entry.archive
        return not self._is_for_another_assignment(helper) and (has_program or sent_apart)

    def _advise_on_file_type(self, code: PythonFile) -> None:
        """Advises the student if the code came as a notebook or with a wrong extension."""
        origin = code.entry.origin
        if code.from_notebook:
            self.advice.append(
                f"{origin} is a notebook, so we ran its code cells in order, as one file. "
                "Line numbers count through those cells. Next time, hand in a .py file."
            )
        elif code.entry.base != posixpath.basename(code.name):
            self.advice.append(
                f"We ran {origin} as Python code. Its name should end in .py, once; your "
                "computer may be hiding the real ending."
            )


def _without_helpers_and_tests(ranks: dict[PythonFile, int]) -> dict[PythonFile, int]:
    """The candidates, less the helpers and tests whose names happen to fit the patterns too.

    If that would leave no candidate, all are kept.
    """
    imports = {code: set(code.imports) - {code.module} for code in ranks}
    modules = {code.module for code in ranks}
    tests = {code for code in ranks if "test" in code.module.lower() and imports[code] & modules}
    # For each module, the best rank among the files that import it.
    best: dict[str, int] = {}
    for code in ranks.keys() - tests:
        for name in imports[code]:
            best[name] = min(ranks[code], best.get(name, UNNAMED))
    kept = [c for c in ranks if c not in tests and best.get(c.module, UNNAMED) >= ranks[c]]
    return {code: ranks[code] for code in kept or ranks}


def _letters_and_digits(name: str) -> str:
    """A name in lower case, without its separators."""
    return "".join(filter(str.isalnum, name.lower()))


def newest_first(code: PythonFile) -> tuple[object, ...]:
    """A sort key for the copies of one file, which puts the likeliest to be current first."""
    name = code.entry.name
    newness = -copy_number(name), -code.entry.upload_number
    return is_set_aside(name), code.from_notebook, *newness, len(name), name


def choice_note(what: str, chosen: str, other: str) -> str:
    """What the student and staff are told of a choice between two files."""
    return f"More than one file could be {what}. We chose {chosen}, not {other}."
