"""Changes that undo a mistake in the formulas, or in which number is printed where."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from autograder.classification.locate.edits import (
    Change,
    KindOfChange,
    TaskCode,
    atoms,
    borne_out_by_names,
    calls,
    classes_near,
    compared,
    fewer_parts,
    fewer_steps,
    other_labels,
    swap,
    variables_near,
)
from autograder.mends.code import called_name

PRECISION = re.compile(r"(?i).*prec|(.*_)?p(_.*|\d)?$")
RECALL = re.compile(r"(?i).*rec(?!is)|(.*_)?r(_.*|\d)?$")
MISSES = re.compile(r"(?i)\bfn|false_?neg|gold|true_lab|actual")
GOLD = re.compile(r"(?i)gold|true|truth|actual")


def _divisions(code: TaskCode) -> list[ast.BinOp]:
    return [node for node in code.find(ast.BinOp) if isinstance(node.op, ast.Div)]


def _is_equality(test: ast.Compare, code: TaskCode) -> bool:
    return isinstance(test.ops[-1], ast.Eq | ast.NotEq) and "__name__" not in code.source(test)


def _other_tests(code: TaskCode) -> Iterator[Change]:
    """Turns "is one class" into "is not another", which differ once there is a third label."""
    for test in code.find(ast.Compare):
        if _is_equality(test, code):
            sign = "!=" if isinstance(test.ops[-1], ast.Eq) else "=="
            for name in classes_near(code, test):
                if name != code.source(test.comparators[-1]):
                    yield [compared(code, test, len(test.ops) - 1, sign, name)]
    for branch in code.find(ast.If):
        if branch in getattr(code.parents[branch], "orelse", []):
            yield [code.replace(branch.test, "True")]


def _of_one_class(code: TaskCode) -> Iterator[Change]:
    """Makes a test for a right label ask for one class as well."""
    for test in code.find(ast.Compare):
        if len(test.ops) == 1 and isinstance(test.ops[0], ast.Eq) and _is_equality(test, code):
            for name in classes_near(code, test):
                yield [code.replace(test, f"{code.source(test)} == {name}")]


def _lengths_below(code: TaskCode) -> Iterator[Change]:
    """Makes a denominator the size of one of the program's lists, or of a class in it."""
    for division in _divisions(code):
        names = variables_near(code, division)
        lists = [name for name in names if _is_list(code, name)][:8]
        sizes = [f"len({name})" for name in lists]
        sizes += [
            f"{name}.count({c})" for name in lists[:4] for c in classes_near(code, division)[:2]
        ]
        sizes += [f"({one} + {other})" for one, other in combinations(sizes[: len(lists)][:4], 2)]
        yield from ([code.replace(division.right, size)] for size in sizes)


def _sums_below(code: TaskCode) -> Iterator[Change]:
    """Adds one more of the program's counts to a denominator."""
    for division in _divisions(code):
        counts = [n for n in variables_near(code, division) if not _is_list(code, n)][:12]
        for start in dict.fromkeys(map(code.source, (division.left, division.right))):
            yield from ([code.replace(division.right, f"({start} + {name})")] for name in counts)


def _is_list(code: TaskCode, name: str) -> bool:
    """Whether a variable is used as a list is."""
    for use in code.reads(name):
        parent = code.parents[use]
        if (
            getattr(parent, "attr", "") in ("append", "count")
            or (isinstance(parent, ast.For | ast.comprehension) and parent.iter is use)
            or (isinstance(parent, ast.Call) and called_name(parent) in ("len", "zip", "enumerate"))
            or (isinstance(parent, ast.Subscript) and parent.value is use)
        ):
            return True
    return False


def _at_fixed_sizes(kind: KindOfChange) -> KindOfChange:
    """The same kind of change, but only where the denominator is a typed-in number."""

    def only_there(code: TaskCode) -> Iterator[Change]:
        def is_typed(node: ast.expr) -> bool:
            values = [a.value for a in code.assignments(getattr(node, "id", ""))] or [node]
            return not any(code.find(ast.Call, value) for value in values) and any(
                isinstance(part.value, int | float) and part.value > 1
                for value in values
                for part in code.find(ast.Constant, value)
            )

        starts = {code.span(d.right)[0] for d in _divisions(code) if is_typed(d.right)}
        return (change for change in kind(code) if change[0].start in starts)

    return only_there


def _in_order(code: TaskCode) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Neighbours: in a tuple, a list or a call, or printed one after the other."""
    for node in code.find(ast.expr):
        yield from pairwise(node.args if isinstance(node, ast.Call) else getattr(node, "elts", []))
    yield from pairwise(call.args[-1] for call in calls(code, "print") if call.args)


def _named(code: TaskCode, pattern: re.Pattern[str], node: ast.expr) -> bool:
    return any(pattern.match(name.id) for name in code.find(ast.Name, node) if name.id != "round")


@borne_out_by_names
def _recall_named_first(code: TaskCode) -> Iterator[Change]:
    """Swaps a recall that is returned, unpacked or printed just before a precision."""
    for one, other in _in_order(code):
        is_recall = _named(code, RECALL, one) and not _named(code, PRECISION, one)
        if is_recall and _named(code, PRECISION, other):
            yield swap(code, one, other)


def _formulas_exchanged(code: TaskCode) -> Iterator[Change]:
    """Swaps two denominators, or the lists in a call that has the true labels first."""
    for one, other in combinations(_divisions(code), 2):
        target = getattr(code.statement_at(one.lineno), "targets", [None])[0]
        is_precision = target is not None and _named(code, PRECISION, target)
        if code.scope(one) is code.scope(other) and is_precision == bool(
            MISSES.search(code.source(one.right))
        ):
            yield swap(code, one.right, other.right)
    swaps = [
        swap(code, *call.args[:2])
        for call in code.find(ast.Call)
        if len(call.args) == 3 and GOLD.search(code.source(call.args[0]))
    ]
    yield from swaps
    if len(swaps) > 1:  # there is a call for each class
        yield [edit for change in swaps for edit in change]


def _errors_exchanged(code: TaskCode) -> Iterator[Change]:
    """Swaps the counters of false positives and false negatives."""
    counted: list[ast.expr] = [s.target for s in code.find(ast.AugAssign)]
    counted += [s.targets[0] for s in code.find(ast.Assign) if code.find(ast.Call, s.value)]
    errors = [t for t in counted if re.search(r"(?i)\bf[pn]|false", code.source(t))]
    yield from (swap(code, one, other) for one, other in pairwise(errors))


def _classes_exchanged(code: TaskCode) -> Iterator[Change]:
    """Swaps two labels that follow each other in calls, or in a list."""
    labels = [node for node in atoms(code) if code.label.fullmatch(ast.unparse(node))]
    for one, other in pairwise(labels):
        kinds = {type(code.parents[one]), type(code.parents[other])}
        if kinds <= {ast.Call, ast.List, ast.Tuple} and len(kinds) == 1:
            yield swap(code, one, other)


def _numbered_classes(code: TaskCode) -> list[ast.expr]:
    """The small whole numbers that may stand for a class: last in a call, or in a list."""
    lasts = [call.args[-1] for call in code.find(ast.Call) if len(call.args) == 3]
    lasts += [part for each in code.find(ast.Tuple) + code.find(ast.List) for part in each.elts]
    numbers = [str(number) for number in range(-1, len(code.task.labels) + 1)]
    return sorted((node for node in lasts if ast.unparse(node) in numbers), key=code.span)


def _numbered_classes_exchanged(code: TaskCode) -> Iterator[Change]:
    """Swaps two classes that are written as numbers, such as 1 and 0."""
    yield from (swap(code, one, other) for one, other in pairwise(_numbered_classes(code)))


def _other_numbered_class(code: TaskCode) -> Iterator[Change]:
    """Puts another class in the place of one that is written as a number."""
    for node in reversed(_numbered_classes(code)):
        loops = [each for each in code.around(node) if isinstance(each, ast.For)]
        looped = [name.id for loop in loops for name in code.find(ast.Name, loop.target)]
        others = [*looped, *classes_near(code, node), "0", "1"]
        yield from ([code.replace(node, other)] for other in dict.fromkeys(others))


def _printed_pairs_exchanged(code: TaskCode) -> Iterator[Change]:
    """Swaps two numbers with the two that are printed after them."""
    printed = [call.args[-1] for call in calls(code, "print") if call.args]
    rows = [printed, *(getattr(node, "elts", []) for node in code.find(ast.expr))]
    for row in rows:
        for a, b, c, d in zip(row, row[1:], row[2:], row[3:], strict=False):
            yield swap(code, a, c) + swap(code, b, d)


def _for_the_other_class(code: TaskCode) -> Iterator[Change]:
    """Puts a variable for another class in the place of one, such as recall_2 for recall_1."""
    # Each group has a word for every class.
    groups = list(zip(*(label.spellings for label in code.task.labels), strict=False))
    initials = tuple(word[0] for word in groups[0])
    numbers = tuple(str(at + 1) for at in range(len(initials)))
    longest_first = sorted((word for group in groups for word in group), key=len, reverse=True)
    words, letters = "|".join(map(re.escape, longest_first)), re.escape("".join(initials))
    pattern = re.compile(rf"(?i){words}|(?<=_)[{letters}]$|[{''.join(numbers)}]$")
    for node in reversed(atoms(code)):
        for part in pattern.finditer(getattr(node, "id", "")):
            word, name = part[0].lower(), part.string
            others = [o for group in (*groups, initials, numbers) if word in group for o in group]
            for other in (form for o in others if o != word for form in (o, o.title(), o.upper())):
                new = name[: part.start()] + other + name[part.end() :]
                if new in code.names and not code.label.fullmatch(new):
                    yield [code.replace(node, new)]


def _argument_for_label(code: TaskCode) -> Iterator[Change]:
    """Makes a function use the class that it is given, and not one of its own."""
    for function in code.find(ast.FunctionDef):
        if function.args.args:
            given = function.args.args[-1].arg
            labels = [n for n in atoms(code, function) if code.label.fullmatch(ast.unparse(n))]
            if labels and not code.reads(given, function):
                yield [code.replace(node, given) for node in labels]


COUNTING: list[KindOfChange] = [fewer_parts, _other_tests, fewer_steps, _lengths_below, _sums_below]
REPEATED: list[KindOfChange] = [
    _argument_for_label,
    other_labels,
    _for_the_other_class,
    _other_numbered_class,
    fewer_steps,
]

# For each mistake, the likeliest kind of change first.
CHANGES: dict[str, list[KindOfChange]] = {
    "none-dropped-from-accuracy": COUNTING,
    "none-dropped-from-recall": COUNTING,
    "none-as-false-positive": [_other_tests, fewer_parts, _lengths_below],
    "precision-recall-swapped": [_recall_named_first, _formulas_exchanged, _errors_exchanged],
    "all-correct-as-true-positive": [_of_one_class],
    "fixed-dataset-size": [_at_fixed_sizes(_lengths_below), _at_fixed_sizes(_sums_below)],
    "classes-swapped": [_classes_exchanged, _numbered_classes_exchanged, _printed_pairs_exchanged],
    "same-class-twice": REPEATED,
    "repeats-positive-recall": [_for_the_other_class, fewer_steps, other_labels],
}
