"""Changes to a whole statement: where it stands, and what becomes of its result."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from autograder.classification.locate.edits import Change, TaskCode, spellings_of, subject_of
from autograder.classification.locate.general.names import likeliest
from autograder.mends.code import called_name

SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue)
BLOCKS = (ast.For, ast.While, ast.If, ast.With)
MOST_MOVED = 3


def _simple_statements(code: TaskCode) -> list[ast.stmt]:
    """The statements of one step each, without docstrings."""
    return [
        each
        for each in code.find(ast.stmt)
        if isinstance(each, SIMPLE)
        if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
    ]


def other_results(code: TaskCode) -> Iterator[Change]:
    """Exchanges printing with returning, and gives back a value that is dropped."""
    for statement in code.find(ast.Expr):
        value = statement.value
        if isinstance(value, ast.Call) and called_name(value) == "print":
            yield [code.replace(statement, f"return {', '.join(map(code.source, value.args))}")]
        elif not isinstance(value, ast.Constant) or code.label.fullmatch(code.source(value)):
            yield [code.replace(statement, f"return {code.source(value)}")]
            yield [code.replace(statement, f"print({code.source(value)})")]
    for result in code.find(ast.Return):
        if result.value:
            yield [code.replace(result, f"print({code.source(result.value)})")]
        else:
            yield from ([code.replace(result, f"return {n}")] for n in likeliest(code, result))
        if isinstance(result.value, ast.Tuple):
            yield from ([code.replace(result.value, code.source(e))] for e in result.value.elts)


def results_kept(code: TaskCode) -> Iterator[Change]:
    """Keeps the result of a call that stands alone, or stops keeping one that is None."""
    for statement in code.find(ast.Expr):
        call = statement.value
        if isinstance(call, ast.Call) and called_name(call) not in ("print", "append"):
            given = [each for each in (subject_of(call), *call.args) if isinstance(each, ast.Name)]
            names = [*(each.id for each in given), *likeliest(code, statement)[:3]]
            for name in dict.fromkeys(names):
                yield [code.replace(statement, f"{name} = {code.source(call)}")]
    for kept in code.find(ast.Assign):
        if isinstance(kept.value, ast.Call) and isinstance(kept.value.func, ast.Attribute):
            yield [code.replace(kept, code.source(kept.value))]


def _shifted(code: TaskCode, statements: list[ast.stmt], like: ast.stmt) -> Change:
    """Indents the statements as `like` is."""
    old, new = code.indent(statements[0].lineno), code.indent(like.lineno)
    lines = range(statements[0].lineno, (statements[-1].end_lineno or 0) + 1)
    return [code.replace_line(n, new + code.lines[n - 1].removeprefix(old)) for n in lines]


def _last_block(statement: ast.stmt) -> list[ast.stmt]:
    """The statements that a loop, a branch or a `with` ends with."""
    if not isinstance(statement, BLOCKS):
        return []
    block = getattr(statement, "orelse", None) or statement.body
    is_elif = isinstance(block[0], ast.If) and block[0].col_offset == statement.col_offset
    return _last_block(block[0]) if is_elif else block


def other_indentation(code: TaskCode) -> Iterator[Change]:
    """Moves statements into the block above them, or out of the block that they end."""
    for outer in code.find(ast.stmt):
        block, inner = code.block(outer), _last_block(outer)
        after = block[block.index(outer) + 1 :]
        while inner:
            for size in range(1, MOST_MOVED + 1):
                if size <= len(after):
                    yield _shifted(code, after[:size], inner[0])
                if size < len(inner):
                    yield _shifted(code, inner[-size:], outer)
            inner = _last_block(inner[-1])


def moved(code: TaskCode) -> Iterator[Change]:
    """Takes a first value out of its loop or into it, or exchanges a line with the next."""
    for statement in code.find(ast.Assign):
        text, block = code.source(statement), code.block(statement)
        for loop in code.around(statement):
            if isinstance(loop, ast.For | ast.While):
                yield [*code.remove(statement), code.insert_before(loop, text)]
        if not code.find(ast.Name, statement.value):
            yield from (
                [*code.remove(statement), code.insert_before(first, text)]
                for first in _starts_of_users(code, statement, block)
            )
    for one, other in pairwise(_simple_statements(code)):
        if other in code.block(one) and (one.end_lineno or 0) + 1 == other.lineno:
            yield [code.replace(one, code.source(other)), code.replace(other, code.source(one))]


def _starts_of_users(code: TaskCode, given: ast.Assign, block: list[ast.stmt]) -> list[ast.stmt]:
    """The first statement of each later loop or function that uses what a statement sets."""
    name = code.source(given.targets[0])
    return [
        each.body[0]
        for each in block[block.index(given) :]
        if isinstance(each, ast.For | ast.While | ast.FunctionDef) and code.uses(name, each)
    ]


def other_branching(code: TaskCode) -> Iterator[Change]:
    """Exchanges `if` with `elif`, and `break` with `continue`."""
    for token in code.tokens:
        other = {"if": "elif", "elif": "if", "break": "continue", "continue": "break"}
        if token.text in other and code.tokens_on(token.line)[0] is token:
            yield [code.replace(token, other[token.text])]
    for branch in code.find(ast.If):
        yield [code.replace(branch.test, "True")]


def left_out(code: TaskCode) -> Iterator[Change]:
    """Takes one statement out."""
    for statement in _simple_statements(code):
        yield [code.replace(statement, "pass")]


def added(code: TaskCode) -> Iterator[Change]:
    """Adds the return that a function lacks, or a statement where there is only `pass`."""
    for function in code.find(ast.FunctionDef):
        last = function.body[-1]
        if not isinstance(last, ast.Return | ast.Raise):
            end, indent = code.starts[last.end_lineno or 0] - 1, code.indent(last.lineno)
            for name in likeliest(code, last)[:4]:
                yield [code.insert(end, f"\n{indent}return {name}")]
    for empty in code.find(ast.Pass):
        labels = [*spellings_of(code, code.label), *spellings_of(code, code.no_label)]
        news = [f"return {label}" for label in labels]
        for name in likeliest(code, empty):
            news += [f"{name} += 1", f"return {name}", f"print(round({name}, {code.task.places}))"]
        yield from ([code.replace(empty, new)] for new in news)
