"""Imports that are missing, misspelt or of no use."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from autograder.source import NOT_EVERYWHERE

from ..code import Code, bound_name
from ..edits import Edit
from ..fault import Fault, Kind, Proposal
from ..likeness import near
from .standard import COMMON, METHODS, MODULES, names_in


def _missing_import(fault: Fault) -> Iterator[Proposal]:
    """Proposes an import that would supply an unknown name."""
    code, name = fault.code, fault.quoted[0]
    uses = [code.parents[node] for node in code.reads(name)]
    dotted = {use.attr for use in uses if isinstance(use, ast.Attribute)}
    if not uses:
        return
    # An import that nothing uses may be this one, misspelt.
    for alias in code.find(ast.alias):
        if near(alias.name, [name], within=2) and not code.reads(bound_name(alias)):
            yield Proposal(code.rename(alias.name, name), -1, name)
    offered = set(names_in(name))
    if dotted and (name in fault.modules or name in MODULES):
        sure = name in fault.modules or bool(dotted & offered)
        yield Proposal([code.add_import(f"import {name}")], 0 if sure else 3, name)
    for module in list(fault.modules)[:30]:
        own = fault.module(module)
        if own and own is not fault.program and name in own.bound(own.tree):
            # Whatever else the file takes from there was lost with the same line.
            known = {
                n for scope in [code.tree, *code.find(ast.FunctionDef)] for n in code.bound(scope)
            }
            lost = [n for n in own.bound(own.tree) if code.reads(n) and n not in known | MODULES]
            line = f"from {module} import {', '.join(lost or [name])}"
            yield Proposal([code.add_import(line)], 0 if module in code.names else 1, name)
    # `split(text)` is meant for text, and os.path's function of that name is another thing.
    for module in COMMON if name not in METHODS - {"join"} else ():
        if name in names_in(module) and len(name) > 2:
            likely = module in code.names or name[0].isupper() or module == "collections"
            line = f"from {module} import {name}"
            yield Proposal([code.add_import(line)], 1 if likely else 3, name)
            break


def _constant_of_the_program(fault: Fault) -> Iterator[Proposal]:
    """Proposes to copy into a helper the program's constants that it uses.

    It cannot import them, since the program imports it.
    """
    code, program = fault.code, fault.program
    own = {n for scope in [code.tree, *code.find(ast.FunctionDef)] for n in code.bound(scope)}
    lacking = [
        statement
        for statement in program.tree.body
        if isinstance(statement, ast.Assign) and not program.find(ast.Name, statement.value)
        if any(code.reads(n.id) and n.id not in own for n in program.find(ast.Name, statement))
    ]
    if code is not program and any(program.uses(fault.quoted[0], each) for each in lacking):
        lines = "\n".join(map(program.source, lacking))
        yield Proposal([code.add_import(lines)], name=fault.quoted[0])


def _misspelt_module(fault: Fault) -> Iterator[Proposal]:
    """Proposes the module that a failed import may have meant."""
    code, statement = fault.code, fault.statement
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return
    typed = fault.quoted[0]
    tokens = code.tokens_on(statement.lineno)
    if typed.endswith(".py"):
        ends = pairwise(tokens)
        edits = [Edit(code.file, a.start, b.end, "") for a, b in ends if a.text + b.text == ".py"]
        yield Proposal(edits, name=typed[:-3])
    elif isinstance(statement, ast.ImportFrom) and statement.level == 1 and statement.module:
        yield Proposal([code.replace(tokens[1], "")], name=statement.module)
    elif "No module" in fault.message:
        for far, module in near(typed, fault.modules) + near(typed, COMMON, within=2):
            if isinstance(statement, ast.Import):
                yield Proposal(code.rename(typed, module), far, module)
            else:
                yield Proposal([code.replace(t, module) for t in tokens[1:2]], far, module)
        # The file has another name altogether, but holds all that is asked of it.
        wanted = {alias.name for alias in statement.names}
        if isinstance(statement, ast.Import):
            uses = (code.parents[node] for node in code.reads(typed))
            wanted = {use.attr for use in uses if isinstance(use, ast.Attribute)}
        for module in list(fault.modules)[:30]:
            own = fault.module(module)
            if own and own is not fault.program and wanted and wanted <= set(own.bound(own.tree)):
                yield Proposal(code.rename(typed, module), 5, module)


def _not_a_module(fault: Fault) -> Iterator[Proposal]:
    """Proposes to import the module that holds a name which was imported as if it were one."""
    if isinstance(statement := fault.statement, ast.Import) and len(statement.names) == 1:
        stated, _, name = statement.names[0].name.rpartition(".")
        for module in [stated] if stated else [*list(fault.modules)[:30], *COMMON]:
            own = fault.module(module)
            if name in (own.bound(own.tree) if own else names_in(module)):
                line = (
                    f"from {module} import {name}"
                    if fault.code.reads(name) and not fault.code.reads(module)
                    else f"import {module}"
                )
                yield Proposal([fault.code.replace(statement, line)], name=name)


def _remove_from_import(
    code: Code, statement: ast.Import | ast.ImportFrom, gone: list[ast.alias]
) -> list[Edit]:
    """The edits that take these names out of an import statement."""
    kept = [alias for alias in statement.names if alias not in gone]
    if not kept:
        return code.remove(statement)
    start = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
    return [code.replace(statement, f"{start}import {', '.join(map(ast.unparse, kept))}")]


def _not_imported(fault: Fault, statement: ast.Import | ast.ImportFrom) -> list[ast.alias]:
    """The names that a failed import statement could not bring."""
    whole = isinstance(statement, ast.ImportFrom) and "cannot import name" not in fault.message
    typed = fault.quoted[0]
    return [a for a in statement.names if whole or typed in (a.name, a.name.partition(".")[0])]


def _useless_import(fault: Fault) -> Iterator[Proposal]:
    """Proposes to take out a failed import that the program does not need."""
    code, statement, typed = fault.code, fault.statement, fault.quoted[0]
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return
    gone = _not_imported(fault, statement)
    defined = {node.name for node in code.find(ast.FunctionDef)}
    idle = [function for function in code.find(ast.FunctionDef) if not code.reads(function.name)]
    uses = [
        use for name in map(bound_name, gone) if name not in defined for use in code.reads(name)
    ]
    # A use in a function that is never called does not count.
    if gone and all(code is fault.program and code.scope(use) in idle for use in uses):
        yield Proposal(_remove_from_import(code, statement, gone), name=typed)


def _import_when_needed(fault: Fault) -> Iterator[Proposal]:
    """Proposes to move a failed import down to its uses, so that the lines before those can run."""
    code, statement, typed = fault.code, fault.statement, fault.quoted[0]
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return
    if typed.partition(".")[0] in NOT_EVERYWHERE | MODULES:
        return  # it works on the student's own computer
    gone, edits = _not_imported(fault, statement), []
    for alias in gone:
        start = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
        users = (code.statement_at(use.lineno) for use in code.reads(bound_name(alias)))
        line = f"{start}import {ast.unparse(alias)}"
        edits += [code.insert_before(user, line) for user in users if user]
    if edits:
        yield Proposal([*_remove_from_import(code, statement, gone), *edits], name=typed)


IMPORT_ERRORS = ("ModuleNotFoundError", "ImportError")

KINDS = [
    Kind(
        "missing-import",
        ("NameError",),
        _missing_import,
        "`{name}` must be imported before it is used.",
    ),
    Kind(
        "missing-import",
        ("NameError",),
        _constant_of_the_program,
        "`{name}` is set in your program's file, and this file cannot see it.",
    ),
    Kind("misspelt-module", IMPORT_ERRORS, _misspelt_module, "The module is called `{name}`."),
    Kind("not-a-module", IMPORT_ERRORS, _not_a_module, "`{name}` is in a module, but is not one."),
    Kind(
        "useless-import",
        IMPORT_ERRORS,
        _useless_import,
        "`{name}` is not among the files that you handed in, and your program does not need it.",
        rank=2,
    ),
    Kind(
        "missing-helper",
        IMPORT_ERRORS,
        _import_when_needed,
        "`{name}` is not in what you handed in. Our copy goes on as far as it can without it.",
        last_resort=True,
        is_habit=True,
    ),
]
