"""Takes the checks that no public item uses out of an instructor's file."""

import ast
from collections.abc import Collection


def only_public(code: bytes, checks: Collection[str]) -> bytes:
    """The file with only these checks. The rest become blank lines, so line numbers hold."""
    lines = code.splitlines(keepends=True)
    for node in ast.parse(code).body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            start = min([node.lineno, *(each.lineno for each in node.decorator_list)]) - 1
            if node.name.removeprefix("test_") not in checks:
                lines[start : node.end_lineno] = [b"\n"] * len(lines[start : node.end_lineno])
    return b"".join(lines)
