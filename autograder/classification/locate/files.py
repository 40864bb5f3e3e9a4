"""Changes that undo a mistake in going through a folder's files."""

import ast
from collections.abc import Iterator

from autograder.classification.locate.edits import (
    Change,
    KindOfChange,
    TaskCode,
    atoms,
    calls,
    fewer_steps,
)
from autograder.mends.code import string_value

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


# For each mistake, the likeliest kind of change first.
CHANGES: dict[str, list[KindOfChange]] = {
    "reads-non-txt": [_only_text_files, _listing_filtered],
    "last-file-only": [_moved_in_or_out_of_a_loop, fewer_steps],
}
