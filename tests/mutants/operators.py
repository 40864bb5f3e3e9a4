"""Mutation operators that imitate the errors of beginners.

A mutant differs from the right program in one statement, and every line keeps its number.
Some mutants behave like the right program: only running them can tell which.
"""

import ast
import copy
import difflib
import warnings
from collections.abc import Iterator
from typing import NamedTuple


class Mutant(NamedTuple):
    """A file with one error in it, and the place of that error."""

    file: str
    code: str
    lines: range
    function: str
    kind: str


class Site(NamedTuple):
    """A statement, the block that holds it, and the names and strings that are at hand there."""

    statement: ast.stmt
    block: list[ast.stmt]
    parent: ast.AST
    function: str
    names: list[str]
    strings: list[str]


FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BOUNDARIES = {ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt}
OPPOSITES = {
    ast.Gt: ast.Lt,
    ast.Lt: ast.Gt,
    ast.GtE: ast.LtE,
    ast.LtE: ast.GtE,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
ARITHMETIC = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.FloorDiv,
}
CONFUSED = {
    "append": "extend",
    "extend": "append",
    "read": "readline",
    "split": "splitlines",
    "endswith": "startswith",
    "count": "index",
    "sub": "findall",
    "transform": "fit_transform",
    "fit_transform": "transform",
    "values": "keys",
    "items": "keys",
    "sum": "len",
    "max": "min",
}
SLIPS = {"": " ", " ": "", "*.txt": "*", ".txt": "txt", r"\s+": "s+"}


def changed(node, **fields):
    """Return a copy of the node with other values in these fields."""
    new = copy.copy(node)
    for field, value in fields.items():
        setattr(new, field, value)
    return new


def most_alike(word, others):
    """Return a list of the one other word that looks most like this one, if there is any."""
    return difflib.get_close_matches(word, sorted(set(others) - {word}), n=1, cutoff=0)


def is_string(node):
    """Say whether the node is a string literal."""
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


# Each operator of the first group takes a node and its site, and yields nodes to replace it.


def boundary(node, site):
    """Mix up a strict comparison and one that allows a tie."""
    if isinstance(node, ast.Compare) and type(node.ops[0]) in BOUNDARIES:
        yield changed(node, ops=[BOUNDARIES[type(node.ops[0])](), *node.ops[1:]])


def reversed_condition(node, site):
    """Test for the opposite of what was meant."""
    if isinstance(node, ast.Compare) and type(node.ops[0]) in OPPOSITES:
        yield changed(node, ops=[OPPOSITES[type(node.ops[0])](), *node.ops[1:]])
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand


def and_or(node, site):
    """Mix up "and" and "or"."""
    if isinstance(node, ast.BoolOp):
        yield changed(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())


def wrong_arithmetic(node, site):
    """Use another arithmetic operator."""
    if isinstance(node, (ast.BinOp, ast.AugAssign)) and type(node.op) in ARITHMETIC:
        yield changed(node, op=ARITHMETIC[type(node.op)]())


def missing_term(node, site):
    """Leave out the last part of a sum, a difference or a compound condition."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        yield node.left
    elif isinstance(node, ast.BoolOp):
        yield changed(node, values=node.values[:-1])


def missing_brackets(node, site):
    """Forget the brackets around a sum that is part of a division."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        top, bottom = node.left, node.right
        if isinstance(top, ast.BinOp):
            yield changed(top, right=changed(node, left=top.right))
        if isinstance(bottom, ast.BinOp):
            yield changed(bottom, left=changed(node, right=bottom.left))


def off_by_one(node, site):
    """Write a whole number that is one off, or start a range at 1."""
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield ast.Constant(node.value - 1 if node.value else 1)
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "range" and len(node.args) == 1:
        yield changed(node, args=[ast.Constant(1), *node.args])


def wrong_variable(node, site):
    """Use the variable with the most similar name, as happens after copying a line."""
    if isinstance(node, ast.Name) and node.id in site.names:
        for name in most_alike(node.id, site.names):
            yield changed(node, id=name)


def misspelt_name(node, site):
    """Add or drop a final "s" in the first variable that a statement reads."""
    read = (
        part
        for part in parts(site.statement)
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load) and part.id in site.names
    )
    if node is next(read, None):
        yield changed(node, id=node.id[:-1] if node.id[1:].endswith("s") else node.id + "s")


def wrong_string(node, site):
    """Get a pattern wrong, change a word's case, or write another of the file's words."""
    if is_string(node) and node.value in SLIPS:
        yield ast.Constant(SLIPS[node.value])
    elif is_string(node) and node.value.isalpha():
        word = node.value
        yield ast.Constant(word.capitalize() if word.islower() else word.lower())
        for other in most_alike(word, site.strings):
            yield ast.Constant(other)


def swapped_order(node, site):
    """Swap the first two arguments, the halves of a pair, or the sides of a division."""
    if isinstance(node, ast.Call) and len(node.args) >= 2:
        yield changed(node, args=[node.args[1], node.args[0], *node.args[2:]])
    elif isinstance(node, ast.Tuple) and len(node.elts) == 2:
        yield changed(node, elts=node.elts[::-1])
    elif isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Div, ast.Sub)):
        yield changed(node, left=node.right, right=node.left)


def missing_argument(node, site):
    """Leave out the last argument of a call that has several, or has it by keyword."""
    if isinstance(node, ast.Call) and node.keywords:
        yield changed(node, keywords=node.keywords[:-1])
    elif isinstance(node, ast.Call) and len(node.args) >= 2:
        yield changed(node, args=node.args[:-1])


def missing_call(node, site):
    """Forget the brackets of a call, or skip a step that transforms a value."""
    if not isinstance(node, ast.Call):
        return
    if not node.args and not node.keywords:
        yield node.func
    elif isinstance(node.func, ast.Name) and node.func.id != "print" and len(node.args) == 1:
        yield node.args[0]


def wrong_function(node, site):
    """Call a function or method that is easily taken for the right one."""
    if isinstance(node, ast.Call):
        field = "attr" if isinstance(node.func, ast.Attribute) else "id"
        name = getattr(node.func, field, None)
        if name in CONFUSED:
            yield changed(node, func=changed(node.func, **{field: CONFUSED[name]}))


def overwritten_total(node, site):
    """Assign to a variable instead of adding to it."""
    if isinstance(node, ast.AugAssign):
        yield ast.copy_location(ast.Assign([node.target], node.value), node)
    elif isinstance(node, ast.Assign) and isinstance(node.value, ast.BinOp):
        total = ast.unparse(node.targets[0])
        if total == ast.unparse(node.value.left):
            yield changed(node, value=node.value.right)


def lost_result(node, site):
    """Print a result instead of returning it, or expect a call to change a value in place."""
    if isinstance(node, ast.Return) and node.value:
        yield ast.Expr(ast.Call(ast.Name("print"), [node.value], []))
    elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
        inputs = [ast.unparse(part) for part in parts(node.value)]
        if ast.unparse(node.targets[0]) in inputs:
            yield ast.Expr(node.value)


# Each operator of the second group takes a site and the file's lines, and yields the lines
# that replace those of the statement, or of its header.


def missing_statement(site, lines):
    """Leave out a simple statement."""
    if not is_compound(site.statement):
        first = " " * site.statement.col_offset + "pass" if len(site.block) == 1 else ""
        yield [first] + [""] * (len(extent(site.statement)) - 1)


def if_for_elif(site, lines):
    """Start a new "if" where "elif" was meant."""
    if is_elif(site.statement, lines):
        first, *rest = (lines[number - 1] for number in header(site.statement))
        yield [first.replace("elif", "if", 1), *rest]


def wrong_indentation(site, lines):
    """Move a statement out of the block that it ends, or into the block before it."""
    statement, block = site.statement, site.block
    if is_elif(statement, lines) or isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        return
    position = block.index(statement)
    columns = []
    if position > 0 and isinstance(block[position - 1], (ast.For, ast.While, ast.If)):
        columns.append(block[position - 1].body[0].col_offset)
    if 0 < position == len(block) - 1 and isinstance(site.parent, (ast.For, ast.While, ast.If)):
        columns.append(site.parent.col_offset)
    old = [lines[number - 1] for number in extent(statement)]
    margin = " " * statement.col_offset
    for column in columns:
        yield [" " * column + line.removeprefix(margin) if line else line for line in old]


NODE_OPERATORS = (
    boundary,
    reversed_condition,
    and_or,
    wrong_arithmetic,
    missing_term,
    missing_brackets,
    off_by_one,
    wrong_variable,
    misspelt_name,
    wrong_string,
    swapped_order,
    missing_argument,
    missing_call,
    wrong_function,
    overwritten_total,
    lost_result,
)
LINE_OPERATORS = (missing_statement, if_for_elif, wrong_indentation)


def is_compound(statement):
    """Say whether the statement has a block of its own."""
    return hasattr(statement, "body")


def is_elif(statement, lines):
    """Say whether the statement is written with "elif"."""
    return isinstance(statement, ast.If) and lines[statement.lineno - 1].lstrip().startswith("elif")


def is_exempt(statement):
    """Say whether the statement is an import, a docstring or the main guard."""
    if isinstance(statement, ast.If):
        return ast.unparse(statement.test).startswith("__name__")
    if isinstance(statement, ast.Expr):
        return is_string(statement.value)
    return isinstance(statement, (ast.Import, ast.ImportFrom))


def parts(node):
    """Return the node and all that is in it, parents first, but no nested statement."""
    found = [node]
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.stmt, ast.ExceptHandler)):
            found += parts(child)
    return found


def extent(statement):
    """Return the numbers of all the statement's lines."""
    return range(statement.lineno, statement.end_lineno + 1)


def header(statement):
    """Return the numbers of the statement's lines, without those of its blocks."""
    if not is_compound(statement):
        return extent(statement)
    ends = [part.end_lineno for part in parts(statement)[1:] if hasattr(part, "end_lineno")]
    return range(statement.lineno, max(ends, default=statement.lineno) + 1)


def variables(scope):
    """Return the names that a module or function binds, apart from those of nested functions."""
    names = []
    for child in ast.iter_child_nodes(scope):
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            names.append(child.id)
        elif isinstance(child, ast.arg) and child.arg != "self":
            names.append(child.arg)
        elif not isinstance(child, FUNCTIONS):
            names += variables(child)
    return names


def sites(parent, function, names, strings) -> Iterator[Site]:
    """Yield a site for each statement under the parent that may be mutated."""
    if isinstance(parent, FUNCTIONS):
        function, names = parent.name, names + variables(parent)
    for field in ("body", "handlers", "orelse", "finalbody"):
        block = getattr(parent, field, [])
        for statement in block:
            if isinstance(statement, ast.stmt) and not is_exempt(statement):
                yield Site(statement, block, parent, function, names, strings)
            yield from sites(statement, function, names, strings)


def substitute(tree, old, new):
    """Return a copy of the tree with one node replaced."""
    if tree is old:
        return new
    if isinstance(tree, list):
        return [substitute(item, old, new) for item in tree]
    if isinstance(tree, ast.AST):
        fields = {name: substitute(value, old, new) for name, value in ast.iter_fields(tree)}
        return changed(tree, **fields)
    return tree


def splice(lines, node, text):
    """Return the code with the text in place of the node, on as many lines as before."""
    before = lines[node.lineno - 1].encode()[: node.col_offset].decode()
    after = lines[node.end_lineno - 1].encode()[node.end_col_offset :].decode()
    padding = "\n" * (node.end_lineno - node.lineno)
    if padding and isinstance(node, ast.expr):
        text, padding = f"({text}{padding})", ""
    middle = before + text + after + padding
    return "\n".join([*lines[: node.lineno - 1], middle, *lines[node.end_lineno :]])


def shape(code):
    """Return the code's syntax tree as text, or None if the code does not compile."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(code, "<mutant>", "exec", dont_inherit=True)
            return ast.dump(ast.parse(code))
    except SyntaxError:
        return None


def rewrite(lines, statement, node, new):
    """Return the code with a new node for the old, in brackets if its meaning needs them."""
    text = ast.unparse(new)
    if "'" in text and '"' not in text and "\\'" not in text:
        text = text.replace("'", '"')
    code = splice(lines, node, text)
    if isinstance(new, (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Tuple)):
        wanted = ast.unparse(substitute(statement, node, new))
        try:
            written = [
                ast.unparse(found)
                for found in ast.walk(ast.parse(code))
                if isinstance(found, ast.stmt) and found.lineno == statement.lineno
            ]
        except SyntaxError:
            written = []
        if wanted not in written:
            return splice(lines, node, f"({text})")
    return code


def targets(statement):
    """Yield the nodes of the statement that can be replaced, each with the node to write out.

    Before Python 3.12 the parts of an f-string have no reliable position, so the whole
    f-string is written out for them. Its literal text and its formats are left alone.
    """
    owners, literal = {}, set()
    for node in parts(statement):
        if isinstance(node, ast.JoinedStr):
            literal.update(value for value in node.values if is_string(value))
            for part in parts(node):
                owners.setdefault(part, node)
        if node not in literal and isinstance(node, (ast.expr, ast.stmt)):
            yield node, owners.get(node, node)


def attempts(site, lines) -> Iterator[tuple[str, range, str]]:
    """Yield the code, the changed lines and the kind of every mutation of one statement."""
    statement = site.statement
    for node, owner in targets(statement):
        for operator in NODE_OPERATORS:
            for new in operator(node, site):
                code = rewrite(lines, statement, owner, substitute(owner, node, new))
                yield code, header(statement), operator.__name__
    for operator in LINE_OPERATORS:
        for new_lines in operator(site, lines):
            span = range(statement.lineno, statement.lineno + len(new_lines))
            code = "\n".join(lines[: span.start - 1] + new_lines + lines[span.stop - 1 :])
            yield code, span, operator.__name__


def mutants(files: dict[str, str]) -> list[Mutant]:
    """Return every distinct mutant that compiles, of every Python file, in a fixed order."""
    found = []
    for file in sorted(name for name in files if name.endswith(".py")):
        tree = ast.parse(files[file])
        lines = files[file].split("\n")
        words = [node.value for node in ast.walk(tree) if is_string(node) and node.value.isalpha()]
        seen = {None, shape(files[file])}
        for site in sites(tree, "", variables(tree), words):
            for code, span, kind in attempts(site, lines):
                key = shape(code)
                if key not in seen:
                    seen.add(key)
                    found.append(Mutant(file, code, span, site.function, kind))
    return found
