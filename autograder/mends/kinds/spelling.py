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


def _respell_use_or_definition(
    fault: Fault, typed: str, known: str, home: Code, at_use: list[Edit], distance: int
) -> Proposal:
    """Respells the uses of a name, or its definition in `home` if that is the odd one out."""

    def commonness(name: str) -> tuple[int, int]:
        names = [each for code in fault.in_use for each in code.names]
        text = words(" ".join(code.text for code in fault.in_use))
        return names.count(name), min(map(text.count, words(name)), default=0)

    alone = sum(code.names.count(known) for code in fault.in_use) == 1
    if alone and distance <= 2 and commonness(typed) > commonness(known):
        return Proposal(home.rename(known, typed, attribute=None), distance, typed)
    return Proposal(at_use, distance, known)


class _UnknownName:
    """A name that Python could not find, and what surrounds it in the statement that failed."""

    def __init__(self, fault: Fault, uses: list[ast.Name]) -> None:
        self.fault = fault
        self.code = code = fault.code
        self.uses = uses
        self.typed = uses[0].id
        self.scope = code.scope(uses[0])
        scopes = [n for n in code.around(uses[0]) if isinstance(n, (*FUNCTIONS, ast.Module))]
        # The names that the student has defined, and that can be seen from here.
        self.visible = {name for scope in scopes for name in code.bound(scope)}
        # A name that another function sets is wrong in this scope only.
        others = [function for function in code.find(ast.FunctionDef) if function is not self.scope]
        self.is_set_elsewhere = any(self.typed in code.bound(function) for function in others)

    def respelt(self, new: str) -> list[Edit]:
        """The edits that put another name wherever this name is wrong."""
        code = self.code
        edits = code.rename(self.typed, new)
        if not self.is_set_elsewhere:
            return edits
        if isinstance(self.scope, FUNCTIONS):
            start, end = code.span(self.scope)
            return [edit for edit in edits if start <= edit.start < end]
        lines = {node.lineno for node in code.uses(self.typed) if code.scope(node) is self.scope}
        return [edit for edit in edits if code.line_at(edit.start) in lines]


def _misspelt_name(fault: Fault) -> Iterator[Proposal]:
    """Proposes each name that the student may have meant by one that Python could not find."""
    if fault.statement and (uses := fault.code.uses(fault.quoted[0], fault.statement)):
        unknown = _UnknownName(fault, uses)
        yield from _like_an_own_name(unknown)
        yield from _like_a_built_in(unknown)
        yield from _from_another_language(unknown)


def _like_an_own_name(unknown: _UnknownName) -> Iterator[Proposal]:
    """Proposes the student's own names that look like the unknown name."""
    fault, code, typed = unknown.fault, unknown.code, unknown.typed
    candidates = (unknown.visible | _imported_with_a_star(fault)) - _first_set_here(unknown)
    is_certainly_wrong = unknown.is_set_elsewhere or typed not in unknown.visible
    for distance, known in near(typed, candidates):
        if _has_a_telling_word(code, typed, known):
            continue
        # A word more or less often means another thing, unless that name has no other use.
        if distance < 4 or is_certainly_wrong or not code.reads(known, unknown.scope):
            yield _respell_use_or_definition(
                fault, typed, known, code, unknown.respelt(known), distance
            )


def _has_a_telling_word(code: Code, typed: str, known: str) -> bool:
    """Whether the typed name has a word more, which the program uses to tell things apart.

    `recall_bad` is then a value that was never worked out, and no slip for `recall`.
    """
    if "".join(words(typed)) == "".join(words(known)):
        return False  # the same letters, as in `all_pos` for `allpos`
    extra = set(words(typed)) - set(words(known))
    others = {word for name in set(code.names) - {typed} for word in words(name)}
    return len(words(typed)) > len(words(known)) and bool(extra & others)


def _imported_with_a_star(fault: Fault) -> set[str]:
    """The names that `from helper import *` brings from the student's own files."""
    names: set[str] = set()
    for statement in fault.code.find(ast.ImportFrom):
        if statement.names[0].name == "*" and (module := fault.module(statement.module or "")):
            names.update(module.bound(module.tree))
    return names


def _first_set_here(unknown: _UnknownName) -> set[str]:
    """The names that the failed statement is the first to set, and so cannot have meant to read.

    In `right = rigth / total`, the student did not mean `right` if it has no value yet.
    """
    fault, code = unknown.fault, unknown.code
    if not isinstance(fault.statement, ast.Assign):
        return set()
    names = [n.id for n in fault.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return {name for name in names if code.uses(name, unknown.scope)[0].lineno >= fault.line}


def _like_a_built_in(unknown: _UnknownName) -> Iterator[Proposal]:
    """Proposes Python's own names that look like the unknown name, such as `True` for `true`."""
    code = unknown.code
    is_called = any(getattr(code.parents[node], "func", None) is node for node in unknown.uses)
    for distance, known in near(unknown.typed, [*BUILTINS, "True", "False", "None"], within=2):
        is_function = known.islower() and not known.startswith("_")
        if is_function and (unknown.is_set_elsewhere or not is_called):
            continue
        edits = unknown.respelt(known)
        if known == "__name__":  # whoever typed _name_ has often typed "_main_" too
            strings = filter(is_almost_main, unknown.fault.nodes)
            edits += [code.replace(node, '"__main__"') for node in strings]
        yield Proposal(edits, distance + 1, known)


def _from_another_language(unknown: _UnknownName) -> Iterator[Proposal]:
    """Proposes Python's word for another language's, such as `None` for `null`."""
    if known := FOREIGN.get(unknown.typed):
        yield Proposal(unknown.respelt(known), 1, known)


def is_almost_main(node: ast.AST) -> bool:
    """Whether the node is a string such as "_main_"."""
    text = string_value(node) or ""
    return bool(near(text, ["__main__"], within=1))


def _misspelt_attribute(fault: Fault) -> Iterator[Proposal]:
    """Proposes the attributes that look like one which a module or a value lacks."""
    code = fault.code
    if len(fault.quoted) < 2 or "has no attribute" not in fault.message:
        return
    owner, typed = fault.quoted[:2]
    home = fault.module(owner)
    if home:
        for distance, known in near(typed, home.bound(home.tree)):
            yield _respell_use_or_definition(
                fault, typed, known, home, code.rename(typed, known, True), distance
            )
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
    for distance, known in found:
        edits = code.rename(typed, known, attribute=True)
        yield Proposal(edits, distance, known)
        yield Proposal(
            [e for e in edits if code.line_at(e.start) == fault.line], distance + 1, known
        )


def _wrong_module(fault: Fault) -> Iterator[Proposal]:
    """Proposes the module that has the name: `os.path.join` for `os.join`."""
    code, typed = fault.code, fault.quoted[-1]
    if fault.message.startswith(("module", "type object")):
        owners = [node.value for node in code.find(ast.Attribute) if node.attr == typed]
        owners = [node for node in owners if code.source(node) in (*COMMON, "str")]
        for module in [each for each in COMMON if typed in names_in(each)][:1]:
            edits = [code.replace(node, module) for node in owners]
            yield Proposal(edits + code.needing(module.split(".")[0]), 2, f"{module}.{typed}")


def _misspelt_constructor(fault: Fault) -> Iterator[Proposal]:
    """Proposes `__init__` for a name such as `_init_`."""
    if "takes no arguments" in fault.message:
        for code in fault.in_use:
            for _, typed in near("__init__", code.names, within=1):
                yield Proposal(code.rename(typed, "__init__"), name="__init__")


def _misspelt_imported_name(fault: Fault) -> Iterator[Proposal]:
    """Proposes a module's names that look like one which could not be imported from it."""
    code = fault.code
    if "cannot import name" not in fault.message or len(fault.quoted) < 2:
        return
    typed, module = fault.quoted[:2]
    home = fault.module(module)
    for distance, known in near(typed, home.bound(home.tree) if home else names_in(module)):
        edits = code.rename(typed, known)
        yield (
            _respell_use_or_definition(fault, typed, known, home, edits, distance)
            if home
            else Proposal(edits, distance, known)
        )


def _misspelt_keyword_argument(fault: Fault) -> Iterator[Proposal]:
    """Proposes the right spelling of a keyword argument or an encoding, or a lost `encoding=`."""
    code, typed = fault.code, fault.quoted[0]
    if "keyword argument" in fault.message:
        own = [node.arg for each in fault.in_use for node in each.find(ast.arg)]
        for distance, known in near(typed, [*own, *KEYWORD_ARGUMENTS], within=3):
            pairs = zip(code.tokens, code.tokens[1:], strict=False)
            edits = [code.replace(a, known) for a, b in pairs if (a.text, b.text) == (typed, "=")]
            yield Proposal(edits, distance, known)
    if fault.message.startswith("unknown encoding: "):
        typed = fault.message.partition(": ")[2]
        for distance, known in near(typed, ENCODINGS, within=2):
            strings = [n for n in code.find(ast.Constant) if string_value(n) == typed]
            yield Proposal([code.replace(node, f'"{known}"') for node in strings], distance, known)
    for call in fault.nodes:
        if isinstance(call, ast.Call) and called_name(call) == "open":
            for node in call.args[1:]:
                if (string_value(node) or "").lower().startswith("utf"):
                    yield Proposal([code.insert(code.span(node)[0], "encoding=")], name="encoding")


def _misspelt_key(fault: Fault) -> Iterator[Proposal]:
    """Proposes a key like the missing key, of those that the program put in a dictionary."""
    code, typed = fault.code, fault.quoted[0]
    keys = [string_value(k) or "" for node in code.find(ast.Dict) for k in node.keys if k]
    for distance, known in near(typed, keys, within=1) if typed not in keys else []:
        strings = [node for node in fault.nodes if string_value(node) == typed]
        yield Proposal([code.replace(node, repr(known)) for node in strings], distance, known)


def _missing_quotes(fault: Fault) -> Iterator[Proposal]:
    """Proposes quotes around an unknown name that is used only as text would be."""
    code, typed = fault.code, fault.quoted[0]
    uses = code.uses(typed)
    if not uses or any(isinstance(node.ctx, ast.Store) for node in uses):
        return
    if any(typed in each.bound(each.tree) for each in fault.in_use):
        return  # it is a variable in another file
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
            case ast.Call(func=ast.Name(id="print" | "round" | "str")):
                return False  # a number that was never worked out
            case ast.Return() | ast.Compare() | ast.Call() | ast.Assign():
                return typed in strings or typed.isupper()
        return False

    if all(map(stands_for_text, uses)):
        yield Proposal(code.rename(typed, f'"{typed}"'), 0 if typed in strings else 2, typed)


SPELT = "A name must be spelt the same way everywhere, capitals included. This one is `{name}`."

KINDS = [
    Kind("misspelt-name", ("NameError", "UnboundLocalError"), _misspelt_name, SPELT),
    Kind("misspelt-name", ("AttributeError",), _misspelt_attribute, SPELT),
    Kind("misspelt-name", ("AttributeError",), _wrong_module, SPELT),
    Kind("misspelt-name", ("TypeError",), _misspelt_constructor, SPELT),
    Kind("misspelt-name", ("ImportError",), _misspelt_imported_name, SPELT),
    Kind(
        "misspelt-name",
        ("TypeError", "LookupError", "ValueError"),
        _misspelt_keyword_argument,
        SPELT,
    ),
    Kind("misspelt-name", ("KeyError",), _misspelt_key, SPELT),
    Kind(
        "missing-quotes",
        ("NameError",),
        _missing_quotes,
        "Without quotes, Python takes `{name}` for the name of a variable.",
        rank=2,
    ),
]
