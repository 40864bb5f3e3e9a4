"""Changes that undo a mistake in going through a folder's files."""

import ast
from collections.abc import Iterable, Iterator

from autograder.classification.locate.edits import (
    Change,
    KindOfChange,
    TaskCode,
    atoms,
    calls,
    fewer_steps,
    subject_of,
)
from autograder.mends.code import called_name, string_value

# What a list or a count starts as.
EMPTY = ("[]", "list()", "0", "{}")


def _only_text_files(code: TaskCode) -> Iterator[Change]:
    for node in atoms(code):
        if (text := string_value(node)) and text.endswith(("*", "*.*")):
            yield [code.replace(node, repr(text.removesuffix(".*") + ".txt"))]


def _listing_filtered(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "listdir", "iterdir", "scandir", "glob", "iglob", "rglob"):
        test = "str(getattr(p, 'name', p)).endswith('.txt')"
        yield [code.replace(call, f"[p for p in {code.source(call)} if {test}]")]


def _moved_in_or_out_of_a_loop(code: TaskCode) -> Iterator[Change]:
    def shifted(statements: list[ast.stmt], indent: str) -> Change:
        old = code.indent(statements[0].lineno)
        lines = range(statements[0].lineno, (statements[-1].end_lineno or 0) + 1)
        return [code.replace_line(n, indent + code.lines[n - 1].removeprefix(old)) for n in lines]

    for loop in code.find(ast.For):
        block, last = code.block(loop), loop.body[-1]
        after = block[block.index(loop) + 1 :]
        for size in range(1, min(len(after), 6) + 1):
            yield shifted(after[:size], code.indent(last.lineno))
        if isinstance(last, ast.Return | ast.Break) and len(loop.body) > 1:
            yield shifted([last], code.indent(loop.lineno))
        starts = [
            s for s in loop.body if isinstance(s, ast.Assign) and ast.unparse(s.value) in EMPTY
        ]
        choices = [[start] for start in starts]
        for chosen in [*choices, starts] if len(starts) > 1 else choices:
            yield code.remove(*chosen) + [code.insert_before(loop, code.source(s)) for s in chosen]


def _read_first(code: TaskCode, names: Iterable[ast.expr | None]) -> Iterator[Change]:
    for node in names:
        if isinstance(node, ast.Name):
            yield [code.replace(node, f"open({node.id}, encoding='utf-8').read()")]


def _own_reader_called(code: TaskCode) -> Iterator[Change]:
    """Passes an argument through a function of the student's that reads a file, and is unused."""
    for reader in code.find(ast.FunctionDef):
        reads = {"open", "read_text"} & set(map(called_name, code.find(ast.Call, reader)))
        if reads and not calls(code, reader.name):
            for given in (each for call in code.find(ast.Call) for each in call.args):
                if isinstance(given, ast.Name):
                    yield [code.replace(given, f"{reader.name}({given.id})")]


def _parameter_read_first(code: TaskCode) -> Iterator[Change]:
    for function in code.find(ast.FunctionDef):
        parameters = {parameter.arg for parameter in function.args.args}
        given = [each for call in code.find(ast.Call, function) for each in call.args]
        yield from _read_first(code, (n for n in given if getattr(n, "id", "") in parameters))


def _variable_read_first(code: TaskCode) -> Iterator[Change]:
    yield from _read_first(code, (each.value for each in code.find(ast.Assign)))
    for call in code.find(ast.Call):
        yield from _read_first(code, [subject_of(call), *call.args])


# For each mistake, the likeliest kind of change first.
CHANGES: dict[str, list[KindOfChange]] = {
    "reads-non-txt": [_only_text_files, _listing_filtered],
    "never-reads": [_own_reader_called, _parameter_read_first, _variable_read_first],
    "last-file-only": [_moved_in_or_out_of_a_loop, fewer_steps],
}
