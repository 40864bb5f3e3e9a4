"""A name that is spelt one way here and another way there."""

import ast
from collections.abc import Iterator

from autograder.source import FUNCTIONS

from ..code import Code, called_name, string_value
from ..edits import Edit
from ..fault import Fault, Kind, Proposal
from ..likeness import near, words
from .standard import BUILTINS, COMMON, TYPES, names_in, public

# Other languages' words for the same thing.
FOREIGN = {"null": "None", "nil": "None", "println": "print", "length": "len", "raw_input": "input"}
FOREIGN |= {"xrange": "range", "push": "append", "add": "append", "iteritems": "items"}
KEYWORD_ARGUMENTS = (
    "encoding",
    "errors",
    "mode",
    "newline",
    "sep",
    "end",
    "key",
    "reverse",
    "ndigits",
)
ENCODINGS = ("utf-8", "latin-1", "ascii")


def either_end(
    fault: Fault, typed: str, known: str, home: Code, at_use: list[Edit], far: int
) -> Proposal:
    """Respells the uses of a name, or its definition if that is the odd one out."""

    def commonness(name: str) -> tuple[int, int]:
        names = [each for code in fault.in_use for each in code.names]
        text = words(" ".join(code.text for code in fault.in_use))
        return names.count(name), min(map(text.count, words(name)), default=0)

    alone = sum(code.names.count(known) for code in fault.in_use) == 1
    if alone and far <= 2 and commonness(typed) > commonness(known):
        return Proposal(home.rename(known, typed, attribute=None), far, typed)
    return Proposal(at_use, far, known)


def name(fault: Fault) -> Iterator[Proposal]:
    code, typed = fault.code, fault.quoted[0]
    if not fault.statement or not (used := code.uses(typed, fault.statement)):
        return
    scope = code.scope(used[0])
    scopes = [n for n in code.around(used[0]) if isinstance(n, (*FUNCTIONS, ast.Module))]
    own = [each for outer in scopes for each in code.bound(outer)]
    starred = [
        each
        for statement in code.find(ast.ImportFrom)
        if statement.names[0].name == "*" and (module := fault.module(statement.module or ""))
        for each in module.bound(module.tree)
    ]
    # A name that another function sets is wrong in this one only.
    elsewhere = any(typed in code.bound(f) for f in code.find(ast.FunctionDef) if f is not scope)
    start, end = code.span(scope) if isinstance(scope, FUNCTIONS) else (0, len(code.text))

    def at_use(new: str) -> list[Edit]:
        edits = code.rename(typed, new)
        if elsewhere and scope is code.tree:
            lines = {node.lineno for node in code.uses(typed) if code.scope(node) is scope}
            return [edit for edit in edits if code.line_at(edit.start) in lines]
        return [edit for edit in edits if not elsewhere or start <= edit.start < end]

    # In "right = wrong / total", the name being set is not the one that was meant.
    setting = {
        n.id for n in fault.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    fresh = {
        each
        for each in setting
        if isinstance(fault.statement, ast.Assign)
        and code.uses(each, scope)[0].lineno >= fault.line
    }
    for far, known in near(typed, {*own, *starred} - fresh):
        # A word more or less often means another thing, unless that name has no other use.
        if far < 4 or not code.reads(known, scope) or elsewhere or typed not in own:
            yield either_end(fault, typed, known, code, at_use(known), far)
    called = any(getattr(code.parents[node], "func", None) is node for node in used)
    for far, known in near(typed, [*BUILTINS, "True", "False", "None"], within=2):
        if known.islower() and known[0] != "_" and (elsewhere or not called):
            continue
        edits = at_use(known)
        if known == "__name__":
            edits += [code.replace(n, '"__main__"') for n in fault.nodes if is_almost_main(n)]
        yield Proposal(edits, far + 1, known)
    if typed in FOREIGN:
        yield Proposal(at_use(FOREIGN[typed]), 1, FOREIGN[typed])
    # A parameter or a loop's variable that was renamed in one place only.
    given = [node.arg for node in code.find(ast.arg, scope) if code.scope(node) is scope]
    for outer in code.around(used[0]):
        if isinstance(outer, ast.For):
            given += [node.id for node in code.find(ast.Name, outer.target)]
    given += [
        item.optional_vars.id
        for item in code.find(ast.withitem, scope)
        if isinstance(item.optional_vars, ast.Name)
    ]
    for known in given:
        if not code.reads(known, scope) and typed not in own and known not in ("_", "self"):
            yield Proposal(at_use(known), 4, known)


def is_almost_main(node: ast.AST) -> bool:
    """Whether this is a string such as "_main_"."""
    text = string_value(node) or ""
    return bool(near(text, ["__main__"], within=1))


def attribute(fault: Fault) -> Iterator[Proposal]:
    code = fault.code
    if len(fault.quoted) < 2 or "has no attribute" not in fault.message:
        return
    owner, typed = fault.quoted[:2]
    home = fault.module(owner)
    if home:
        for far, known in near(typed, home.bound(home.tree)):
            yield either_end(fault, typed, known, home, code.rename(typed, known, True), far)
        return
    known_names = names_in(owner) if "module" in fault.message else public(TYPES.get(owner))
    for each in fault.in_use:
        for definition in each.find(ast.ClassDef):
            if definition.name == owner:
                known_names += [node.name for node in each.find(ast.FunctionDef, definition)]
                known_names += [node.attr for node in each.find(ast.Attribute, definition)]
    found = near(typed, known_names, within=3 if owner in TYPES or owner in COMMON else 4)
    if FOREIGN.get(typed) in known_names:
        found.append((1, FOREIGN[typed]))
    for far, known in found:
        edits = code.rename(typed, known, attribute=True)
        yield Proposal(edits, far, known)
        yield Proposal([e for e in edits if code.line_at(e.start) == fault.line], far + 1, known)


def wrong_module(fault: Fault) -> Iterator[Proposal]:
    """As in `os.join` for `os.path.join`, and `str.punctuation` for `string.punctuation`."""
    code, typed = fault.code, fault.quoted[-1]
    if fault.message.startswith(("module", "type object")):
        owners = [node.value for node in code.find(ast.Attribute) if node.attr == typed]
        owners = [node for node in owners if code.source(node) in (*COMMON, "str")]
        for module in [each for each in COMMON if typed in names_in(each)][:1]:
            edits = [code.replace(node, module) for node in owners]
            yield Proposal(edits + code.needing(module.split(".")[0]), 2, f"{module}.{typed}")


def constructor(fault: Fault) -> Iterator[Proposal]:
    if "takes no arguments" in fault.message:
        for code in fault.in_use:
            for _, typed in near("__init__", code.names, within=1):
                yield Proposal(code.rename(typed, "__init__"), name="__init__")


def imported_name(fault: Fault) -> Iterator[Proposal]:
    code = fault.code
    if "cannot import name" not in fault.message or len(fault.quoted) < 2:
        return
    typed, module = fault.quoted[:2]
    home = fault.module(module)
    for far, known in near(typed, home.bound(home.tree) if home else names_in(module)):
        edits = code.rename(typed, known)
        yield (
            either_end(fault, typed, known, home, edits, far)
            if home
            else Proposal(edits, far, known)
        )


def keyword_argument(fault: Fault) -> Iterator[Proposal]:
    code, typed = fault.code, fault.quoted[0]
    if "keyword argument" in fault.message:
        own = [node.arg for each in fault.in_use for node in each.find(ast.arg)]
        for far, known in near(typed, [*own, *KEYWORD_ARGUMENTS], within=3):
            pairs = zip(code.tokens, code.tokens[1:], strict=False)
            edits = [code.replace(a, known) for a, b in pairs if (a.text, b.text) == (typed, "=")]
            yield Proposal(edits, far, known)
    if fault.message.startswith("unknown encoding: "):
        typed = fault.message.partition(": ")[2]
        for far, known in near(typed, ENCODINGS, within=2):
            strings = [n for n in code.find(ast.Constant) if string_value(n) == typed]
            yield Proposal([code.replace(node, f'"{known}"') for node in strings], far, known)
    for call in fault.nodes:
        if isinstance(call, ast.Call) and called_name(call) == "open":
            for node in call.args[1:]:
                if (string_value(node) or "").lower().startswith("utf"):
                    yield Proposal([code.insert(code.span(node)[0], "encoding=")], name="encoding")


def key(fault: Fault) -> Iterator[Proposal]:
    """Only for a key that the program itself put in a dictionary."""
    code, typed = fault.code, fault.quoted[0]
    keys = [string_value(k) or "" for node in code.find(ast.Dict) for k in node.keys if k]
    for far, known in near(typed, keys, within=1) if typed not in keys else []:
        strings = [node for node in fault.nodes if string_value(node) == typed]
        yield Proposal([code.replace(node, repr(known)) for node in strings], far, known)


def unquoted(fault: Fault) -> Iterator[Proposal]:
    code, typed = fault.code, fault.quoted[0]
    uses = code.uses(typed)
    if not uses or any(isinstance(node.ctx, ast.Store) for node in uses):
        return
    strings = {string_value(node) for each in fault.in_use for node in each.find(ast.Constant)}

    for node in code.find(ast.keyword):
        if node.arg == "encoding" and code.source(node.value).startswith(f"{typed}-"):
            yield Proposal([code.replace(node.value, f'"{code.source(node.value)}"')], name=typed)

    def stands_for_text(node: ast.Name) -> bool:
        match code.parents[node]:
            case ast.Subscript(slice=index):
                return index is node
            case ast.Call(func=ast.Attribute(attr="get" | "count"), args=[first, *_]):
                return first is node
            case ast.keyword(arg="encoding" | "mode"):
                return True
            case ast.Call(func=ast.Name(id="open"), args=[_, *rest]):
                return node in rest
            case ast.Compare(left=ast.Name(id="__name__")):
                return True
            case ast.Return() | ast.Compare() | ast.Call() | ast.Assign():
                return typed in strings or typed.isupper()
        return False

    if all(map(stands_for_text, uses)):
        yield Proposal(code.rename(typed, f'"{typed}"'), 0 if typed in strings else 2, typed)


SPELT = "A name must be spelt the same way everywhere, capitals included. This one is `{name}`."

KINDS = [
    Kind("misspelt-name", ("NameError", "UnboundLocalError"), name, SPELT),
    Kind("misspelt-name", ("AttributeError",), attribute, SPELT),
    Kind("misspelt-name", ("AttributeError",), wrong_module, SPELT),
    Kind("misspelt-name", ("TypeError",), constructor, SPELT),
    Kind("misspelt-name", ("ImportError",), imported_name, SPELT),
    Kind("misspelt-name", ("TypeError", "LookupError", "ValueError"), keyword_argument, SPELT),
    Kind("misspelt-name", ("KeyError",), key, SPELT),
    Kind(
        "missing-quotes",
        ("NameError",),
        unquoted,
        "Without quotes, Python takes `{name}` for the name of a variable.",
        rank=2,
    ),
]
