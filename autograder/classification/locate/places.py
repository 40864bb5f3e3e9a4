"""A student's files as the searches see them: where a change is, and how to show that place."""

import ast
from collections.abc import Collection, Sequence
from typing import cast

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.locate.edits import Change, TaskCode
from autograder.feedback.result import Location
from autograder.grading.submission import Submission
from autograder.mends.edits import Draft
from autograder.source import FUNCTIONS, excerpt
from autograder.text import one_line


class Files:
    def __init__(self, submission: Submission) -> None:
        task = cast(ClassificationAssignment, submission.assignment).task
        self.draft = Draft(submission.portable.files)
        self.codes = {
            name: TaskCode(name, self.draft.files[name], task)
            for name in submission.source.names
            if name in self.draft.files
        }
        self._statements: dict[tuple[str, int], ast.stmt | None] = {}

    def edited(self, change: Change) -> Draft:
        """The files with a change."""
        return self.draft.edited(change)[0]

    def place(self, change: Change) -> tuple[str, int]:
        """The file and the line that a change would prove."""
        return change[0].file, self.codes[change[0].file].line_at(change[0].start)

    def has_line(self, file: str, line: int) -> bool:
        """Whether a line that a run speaks of is really there."""
        return file in self.codes and 0 < line <= len(self.codes[file].lines)

    def statement_at(self, file: str, line: int) -> ast.stmt | None:
        """The innermost statement at a line. Thousands of changes ask about the same few."""
        if (file, line) not in self._statements:
            self._statements[file, line] = self.codes[file].statement_at(line)
        return self._statements[file, line]

    def function_at(self, file: str, line: int) -> str:
        """The name of the function that a line is in, or begins. Empty at the top level."""
        code, statement = self.codes[file], self.statement_at(file, line)
        scope = (
            statement if isinstance(statement, FUNCTIONS) else statement and code.scope(statement)
        )
        return scope.name if isinstance(scope, FUNCTIONS) else ""

    def owner(self, change: Change) -> str:
        """The function that a change is in or, at the top level, the name that its line sets."""
        file, line = self.place(change)
        statement = self.statement_at(file, line)
        sets = ast.unparse(statement.targets[0]) if isinstance(statement, ast.Assign) else ""
        return self.function_at(file, line) or sets

    def definitions(self, name: str) -> list[tuple[TaskCode, ast.FunctionDef]]:
        """Each function of this name, with its file."""
        return [
            (code, function)
            for code in self.codes.values()
            for function in code.find(ast.FunctionDef)
            if function.name == name
        ]

    def with_what_they_use(self, functions: Collection[str]) -> set[str]:
        """These names, and those of the functions and the top-level values that they lead to."""
        names = list(functions)
        for name in names:
            for code, function in self.definitions(name):
                used = {node.id for node in code.find(ast.Name, function)}
                used |= {node.attr for node in code.find(ast.Attribute, function)}
                names += sorted(used - {*code.bound(function), *names})
        return set(names)

    def only_indents(self, change: Change) -> bool:
        """Whether a change moves lines sideways, and leaves their words."""
        return all(
            _without_indentation(each.before) == _without_indentation(each.after)
            for each in self.draft.edited(change)[1]
        )

    def function_place(self, name: str) -> Location | None:
        """The place of a function, if there is just one of that name."""
        found = self.definitions(name)
        return Location(found[0][0].file, function=name) if len(found) == 1 else None

    def line_place(self, file: str, line: int, edit: str = "") -> Location:
        """The place of a line, with its neighbours."""
        shown = excerpt(self.codes[file].lines, line)
        return Location(file, line, self.function_at(file, line), shown, edit)

    def location(self, found: Sequence[Change]) -> Location | None:
        """The line of the one change that works, or the function that holds them all."""
        file, line = self.place(found[0])
        if len(found) > 1:
            functions = {(name, self.function_at(name, n)) for name, n in map(self.place, found)}
            function = self.function_at(file, line)
            return Location(file, function=function) if len(functions) == 1 and function else None
        edit = "; ".join(
            f"line {each.line} is indented otherwise"
            if self.only_indents(found[0])
            else f"line {each.line}: {one_line(each.before) or 'nothing'} becomes "
            f"{one_line(each.after) or 'nothing'}"
            for each in self.draft.edited(found[0])[1][:3]
        )
        return self.line_place(file, line, edit)


def _without_indentation(lines: str) -> list[str]:
    return [line.lstrip() for line in lines.split("\n")]
