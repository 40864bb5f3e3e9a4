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
    copy_number,
    example_name,
    fits_by_chance,
    in_another_assignment,
    is_set_aside,
    names_another_assignment,
    original_name,
    pattern_rank,
)

MAIN = ""
UNNAMED = 99


@dataclass
class Chooser:
    """Makes the choices for one student, and keeps what to tell them and staff."""

    code: list[PythonFile]
    rules: Files
    starter: dict[str, bytes]
    # By the name under which each must be for the program to find it.
    helpers: dict[str, PythonFile] = field(default_factory=dict)
    # The names of files that lost to another, with the reason.
    passed_over: dict[str, str] = field(default_factory=dict)
    advice: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.patterns = {**self.rules.other_programs, MAIN: list(self.rules.program)}
        self.named: dict[str, dict[PythonFile, int]] = {role: {} for role in self.patterns}
        for each in self.code:
            ranks = {role: self.rank(each, patterns) for role, patterns in self.patterns.items()}
            role = min(ranks, key=ranks.__getitem__)
            if ranks[role] != UNNAMED:
                self.named[role][each] = ranks[role]

    def rank(self, code: PythonFile, patterns: Sequence[str]) -> int:
        rank = pattern_rank(code.name, patterns)
        if rank and (
            fits_by_chance(code.name, self.rules.program)
            or names_another_assignment(code.module, self.rules.program)
        ):
            return UNNAMED
        return UNNAMED if rank is None else rank

    def is_elsewhere(self, code: PythonFile) -> bool:
        """Whether its name or its folder is that of another assignment."""
        ours = self.rules.program
        return in_another_assignment(code.name, ours) or names_another_assignment(code.module, ours)

    def is_written(self, code: PythonFile) -> bool:
        """False for an empty file, and for a starter with nothing but comments changed."""
        return bool(own_lines(code.text, self.starter))

    def is_begun(self, code: PythonFile) -> bool:
        """False also for a starter in which only a line or two were tried out."""
        own = len(set(own_lines(code.text, self.starter)))
        return own > 3 or 2 * own > len(code.lines)

    def asked_for(self, name: str) -> PythonFile:
        """The program that the student named."""
        for each in self.code:
            if each.entry.origin.casefold() == name.replace("\\", "/").casefold():
                return each
        raise UnreadableSubmission(f"There is no Python file called {name}.")

    def program(self, role: str = MAIN, near: PythonFile | None = None) -> PythonFile | None:
        """The best candidate for one of the rubric's programs."""
        ranks = without_companions(self.named[role])
        if role == MAIN and self.rules.program and not any(map(self.is_begun, ranks)):
            ranks = ranks | dict.fromkeys(self.unnamed_programs(), UNNAMED)

        def preference(code: PythonFile) -> tuple[object, ...]:
            return (
                is_set_aside(code.name) or self.is_elsewhere(code),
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
            """Beside the handout's own name, only another version of that file leaves a doubt."""
            if ranks[chosen] or self.is_elsewhere(chosen):
                return True
            is_a_version = letters(other.module).startswith(letters(chosen.module))
            is_beside = ranks[other] and other.folder == chosen.folder
            return not self.is_elsewhere(other) and (is_a_version or not is_beside)

        chosen = self.choose(sorted(ranks, key=preference), f"the {role or 'program'}", is_rival)
        if chosen and ranks[chosen]:
            wanted = example_name(self.patterns[role][0])
            self.advice.append(
                f"We used {chosen.entry.origin}. The handout asks for a name like {wanted}."
            )
        if chosen and ranks[chosen] == UNNAMED:
            lacking = "No finished file" if self.named[role] else "No file"
            self.flags.append(
                f"{lacking} has the program's name, so {chosen.entry.origin} was graded."
            )
        return chosen

    def unnamed_programs(self) -> list[PythonFile]:
        taken = {each for ranks in self.named.values() for each in ranks}
        words = [word.lower() for word in self.rules.program_words]
        fitting = [
            each
            for each in self.code
            if each not in taken
            and self.is_written(each)
            and not self.is_elsewhere(each)
            and posixpath.basename(each.name) not in KIT_FILES
            and ("argv" in each.text or "argparse" in each.text)
            and (not words or any(word in each.text.lower() for word in words))
        ]
        imported = {name for each in fitting for name in each.imports}
        return [each for each in fitting if each.module not in imported] or fitting

    def choose(
        self,
        candidates: list[PythonFile],
        what: str,
        is_rival: Callable[[PythonFile, PythonFile], bool] = lambda chosen, other: True,
    ) -> PythonFile | None:
        """The first that is written. Staff are told if a rival differs from it."""
        written = list(filter(self.is_written, candidates))
        rivals = sorted(written, key=lambda each: not self.is_begun(each))
        chosen = next(iter(rivals or candidates), None)
        if chosen is None:
            return None
        for each in candidates:
            if each is not chosen:
                self.passed_over[each.name] = f"{chosen.entry.origin} was used in its place"
        different = [each for each in rivals if each.lines != chosen.lines]
        if other := next((each for each in different if is_rival(chosen, each)), None):
            self.tell_both(choice_note(what, chosen.entry.origin, other.entry.origin))
        return chosen

    def tell_both(self, note: str) -> None:
        self.advice.append(note)
        self.flags.append(note)

    def find_helpers(self, program: PythonFile) -> None:
        """Settles which file each import means, in the program and in the helpers themselves."""
        waiting = [program]
        for importer in waiting:
            self.note_disguise(importer)
            for name in importer.imports:
                path = posixpath.join(program.folder, name.replace(".", "/") + ".py")
                if path in self.helpers or path == original_name(program.name):
                    continue
                if "." in name:
                    place, helper = self.dotted_helper(name, program)
                else:
                    place, helper = path, self.plain_helper(name, program)
                if helper and place not in self.helpers:
                    self.helpers[place] = helper
                    waiting.append(helper)

    def dotted_helper(self, name: str, program: PythonFile) -> tuple[str, PythonFile | None]:
        ending = "/" + name.replace(".", "/") + ".py"
        found = [each for each in self.code if f"/{original_name(each.name)}".endswith(ending)]
        if not found:
            return "", None
        nearest = max(found, key=lambda c: len(posixpath.commonpath([c.name, program.name])))
        place = original_name(nearest.name)
        copies = [each for each in found if original_name(each.name) == place]
        return place, self.choose(sorted(copies, key=newest_first), posixpath.basename(place))

    def plain_helper(self, module: str, program: PythonFile) -> PythonFile | None:
        found = [each for each in self.code if each.module == module and each is not program]
        beside = [each for each in found if each.folder == program.folder]
        if not beside and module in sys.stdlib_module_names:
            return None
        rivals = [each for each in found if self.goes_with(each, program)] if beside else []
        if not beside:
            # It may add the helper's folder to sys.path, by a path that only works at home.
            text = program.text.lower()
            named = [c for c in found if c.folder and posixpath.basename(c.folder).lower() in text]
            rivals = named or [each for each in found if not self.is_elsewhere(each)] or found

        def preference(code: PythonFile) -> tuple[object, ...]:
            sent_later = code.entry.upload_number > program.entry.upload_number
            mends_archive = sent_later and bool(program.entry.archive) and not code.entry.archive
            return (not mends_archive, code.folder != program.folder, *newest_first(code))

        chosen = self.choose(sorted(rivals, key=preference), f"{module}.py")
        if chosen and not beside and chosen.entry.archive == program.entry.archive:
            self.advice.append(
                f"There is no {module}.py beside {program.entry.origin}, "
                f"so we used {chosen.entry.origin}."
            )
        return chosen

    def goes_with(self, helper: PythonFile, program: PythonFile) -> bool:
        """Whether the helper may be meant for this program, and not for a neighbour."""
        if helper.folder == program.folder:
            return True
        has_program = any(each.folder == helper.folder for each in self.named[MAIN])
        sent_apart = helper.entry.archive != program.entry.archive
        return not self.is_elsewhere(helper) and (has_program or sent_apart)

    def note_disguise(self, code: PythonFile) -> None:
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


def without_companions(ranks: dict[PythonFile, int]) -> dict[PythonFile, int]:
    """A program's helper or its tests may have a name that fits the patterns too."""
    imports = {code: set(code.imports) - {code.module} for code in ranks}
    modules = {code.module for code in ranks}
    tests = {code for code in ranks if "test" in code.module.lower() and imports[code] & modules}
    best: dict[str, int] = {}
    for code in ranks.keys() - tests:
        for name in imports[code]:
            best[name] = min(ranks[code], best.get(name, UNNAMED))
    kept = [c for c in ranks if c not in tests and best.get(c.module, UNNAMED) >= ranks[c]]
    return {code: ranks[code] for code in kept or ranks}


def letters(name: str) -> str:
    """A name without its capitals and separators."""
    return "".join(filter(str.isalnum, name.lower()))


def newest_first(code: PythonFile) -> tuple[object, ...]:
    """Sorts the copies of one file, with the likeliest first."""
    name = code.entry.name
    newness = -copy_number(name), -code.entry.upload_number
    return is_set_aside(name), code.from_notebook, *newness, len(name), name


def choice_note(what: str, chosen: str, other: str) -> str:
    """What the student and staff are told of a choice between two files."""
    return f"More than one file could be {what}. We chose {chosen}, not {other}."
