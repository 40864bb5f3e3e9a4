"""What the kinds of change to a student's code share, and the kinds that suit any mistake."""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import combinations

from autograder.classification.task import Task
from autograder.mends.code import Code, called_name
from autograder.mends.edits import Edit
from autograder.source import FUNCTIONS

SYMBOLS = {ast.Eq: "==", ast.NotEq: "!=", ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "<="}
NEIGHBOURS = {">": ">=", ">=": ">", "<": "<=", "<=": "<", "==": "!=", "!=": "=="}
TEXT_METHODS = ("lower", "upper", "casefold", "title", "strip", "replace", "translate")


class TaskCode(Code):
    """One of a student's files, with the task that it is written for."""

    def __init__(self, file: str, data: bytes, task: Task) -> None:
        super().__init__(file, data)
        self.task = task
        classes = "|".join(re.escape(word) for label in task.labels for word in label.spellings)
        none = "|".join(map(re.escape, task.abstain.spellings if task.abstain else ["none"]))
        # These match a name or a constant that stands for a class, and one that stands for none.
        self.label = re.compile(
            rf"(?i)['\"]?(\w*_)?({classes})(_?({task.noun}|label|class))?['\"]?"
        )
        self.no_label = re.compile(rf"(?i)['\"]?(\w*_)?({none})(_\w*)?['\"]?")


# Edits that are tried together. The first is at the line that they would prove.
Change = list[Edit]
# Proposes every change of one kind that could be made to a file.
KindOfChange = Callable[[TaskCode], Iterator[Change]]


def calls(code: TaskCode, *names: str) -> list[ast.Call]:
    """The calls of functions or methods with these names."""
    return [call for call in code.find(ast.Call) if called_name(call) in names]


def subject_of(call: ast.Call) -> ast.expr | None:
    """The text that a string's method, or a function of `re`, works on."""
    if not isinstance(call.func, ast.Attribute):
        return None
    if called_name(call) in ("sub", "findall") or getattr(call.func.value, "id", "") in (
        "re",
        "str",
    ):
        plain = [each for each in call.args if not isinstance(each, ast.Attribute | ast.Constant)]
        return plain[-1] if plain else None
    return call.func.value


def without_call(code: TaskCode, call: ast.Call) -> Iterator[Change]:
    """Takes out a call, so that the text goes on as it was."""
    if subject := subject_of(call):
        yield [code.replace(call, code.source(subject))]


def atoms(code: TaskCode, inside: ast.AST | None = None) -> list[ast.expr]:
    """The names that are read, and the constants, outside f-strings and docstrings."""
    return [
        node
        for node in code.find(ast.expr, inside)
        if isinstance(node, ast.Constant) or isinstance(getattr(node, "ctx", None), ast.Load)
        if isinstance(node, ast.Name | ast.Constant)
        if not isinstance(code.parents[node], ast.Expr | ast.JoinedStr)
    ]


def spellings_of(
    code: TaskCode, pattern: re.Pattern[str], inside: ast.AST | None = None
) -> list[str]:
    """The different names and constants that fit a pattern."""
    texts = (ast.unparse(node) for node in atoms(code, inside))
    return list(dict.fromkeys(text for text in texts if pattern.fullmatch(text)))


def classes_near(code: TaskCode, node: ast.AST) -> list[str]:
    """What may stand for a class here: a function's last argument, a loop's variable, a label."""
    scope, names = code.scope(node), []
    if isinstance(scope, FUNCTIONS):
        names += [arg.arg for arg in scope.args.args[-1:]]
    loops = (each.target for each in code.around(node) if isinstance(each, ast.For))
    names += [target.id for target in loops if isinstance(target, ast.Name)]
    return list(dict.fromkeys(names + spellings_of(code, code.label, scope)))[:6]


def variables_near(code: TaskCode, node: ast.AST) -> list[str]:
    """The variables of the function that a node is in, and then the file's."""
    names = dict.fromkeys([*code.bound(code.scope(node)), *code.bound(code.tree)])
    others = {each.name for each in code.find(ast.FunctionDef)} | {
        each.asname or each.name for each in code.find(ast.alias)
    }
    return [name for name in names if name not in others and not code.label.fullmatch(name)][:24]


def grouped(code: TaskCode, node: ast.expr) -> str:
    """A node's text, in brackets if it could need them."""
    is_loose = isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp | ast.Compare | ast.UnaryOp)
    return f"({code.source(node)})" if is_loose else code.source(node)


def swap(code: TaskCode, one: ast.expr | ast.stmt, other: ast.expr | ast.stmt) -> Change:
    """Puts each of two nodes in the other's place."""
    return [code.replace(one, code.source(other)), code.replace(other, code.source(one))]


def compared(code: TaskCode, test: ast.Compare, at: int, symbol: str, right: str = "") -> Edit:
    """A comparison with another sign at this place, and perhaps another right side."""
    left = [test.left, *test.comparators][at]
    start, end = code.span(left)[1], code.span(test.comparators[at])[0]
    old = SYMBOLS.get(type(test.ops[at]), "in")
    between = code.text[start:end].replace(old, symbol, 1)
    if right:
        return Edit(code.file, start, code.span(test.comparators[at])[1], between + right)
    return Edit(code.file, start, end, between)


def other_signs(code: TaskCode) -> Iterator[Change]:
    """Changes a comparison's sign, such as > to >=."""
    for test in code.find(ast.Compare):
        for at, sign in enumerate(test.ops):
            if type(sign) in SYMBOLS and "__name__" not in code.source(test):
                yield [compared(code, test, at, NEIGHBOURS[SYMBOLS[type(sign)]])]


def other_constants(code: TaskCode) -> Iterator[Change]:
    """Changes a constant that may be off by one, or have a space too many or too few."""
    others = {"0": ["1"], "1": ["0"], "2": ["1"], "' '": ["''"], "''": ["' '"]}
    for node in atoms(code):
        for other in others.get(ast.unparse(node), []):
            yield [code.replace(node, other)]


def fewer_parts(code: TaskCode) -> Iterator[Change]:
    """Takes one part out of a condition, a sum or a filter."""
    for test in code.find(ast.BoolOp):
        for kept in combinations(test.values, len(test.values) - 1):
            word = " and " if isinstance(test.op, ast.And) else " or "
            yield [code.replace(test, word.join(grouped(code, each) for each in kept))]
    for loop in code.find(ast.comprehension):
        yield from ([code.replace(test, "True")] for test in loop.ifs)
    for total in code.find(ast.BinOp):
        if isinstance(total.op, ast.Add | ast.Sub):
            yield from ([code.replace(total, code.source(e))] for e in (total.left, total.right))


BORNE_OUT_BY_NAMES: set[KindOfChange] = set()


def borne_out_by_names(kind: KindOfChange) -> KindOfChange:
    """Marks a kind of change whose line, if the change works, is faulty by its very words."""
    BORNE_OUT_BY_NAMES.add(kind)
    return kind


def fewer_steps(code: TaskCode) -> Iterator[Change]:
    """Takes out one change to the text, or one statement that nothing else depends on."""
    for call in calls(code, "sub", *TEXT_METHODS):
        yield from without_call(code, call)
    for statement in code.find(ast.stmt):
        changes = isinstance(statement, ast.Assign) and isinstance(
            statement.targets[0], ast.Subscript
        )
        if changes or isinstance(statement, ast.Break | ast.Continue | ast.AugAssign):
            yield code.remove(statement)


def other_labels(code: TaskCode) -> Iterator[Change]:
    """Puts another class in the place of one."""
    for node in reversed(atoms(code)):
        if code.label.fullmatch(text := ast.unparse(node)):
            others = [*classes_near(code, node), *spellings_of(code, code.label)]
            yield from (
                [code.replace(node, o)] for o in list(dict.fromkeys(others))[:5] if o != text
            )
