"""Edits that undo a mistake in the formulas, or in which number is printed where."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from autograder.mends.code import Code, called_name
from autograder.reviews.locate.probes import (
    LABEL,
    Probe,
    Propose,
    atoms,
    calls,
    classes_near,
    compared,
    fewer_parts,
    fewer_steps,
    other_labels,
    swap,
    variables_near,
)

PRECISION = re.compile(r"(?i).*prec|(.*_)?p(_.*|\d)?$")
RECALL = re.compile(r"(?i).*rec(?!is)|(.*_)?r(_.*|\d)?$")
MISSES = re.compile(r"(?i)\bfn|false_?neg|gold|true_lab|actual")
GOLD = re.compile(r"(?i)gold|true|truth|actual")
OTHER_CLASS = {"pos": "neg", "positive": "negative", "good": "bad", "p": "n", "1": "2"}


def divisions(code: Code) -> list[ast.BinOp]:
    return [node for node in code.find(ast.BinOp) if isinstance(node.op, ast.Div)]


def is_equality(test: ast.Compare, code: Code) -> bool:
    return isinstance(test.ops[-1], ast.Eq | ast.NotEq) and "__name__" not in code.source(test)


def other_tests(code: Code) -> Iterator[Probe]:
    """With three labels, "is bad" and "is not good" differ."""
    for test in code.find(ast.Compare):
        if is_equality(test, code):
            sign = "!=" if isinstance(test.ops[-1], ast.Eq) else "=="
            for name in classes_near(code, test):
                if name != code.source(test.comparators[-1]):
                    yield [compared(code, test, len(test.ops) - 1, sign, name)]
    for branch in code.find(ast.If):
        if branch in getattr(code.parents[branch], "orelse", []):
            yield [code.replace(branch.test, "True")]


def of_one_class(code: Code) -> Iterator[Probe]:
    for test in code.find(ast.Compare):
        if len(test.ops) == 1 and isinstance(test.ops[0], ast.Eq) and is_equality(test, code):
            for name in classes_near(code, test):
                yield [code.replace(test, f"{code.source(test)} == {name}")]


def lengths_below(code: Code) -> Iterator[Probe]:
    """A denominator that is the size of one of the program's lists, or of a class in it."""
    for division in divisions(code):
        names = variables_near(code, division)
        lists = [name for name in names if is_list(code, name)][:8]
        sizes = [f"len({name})" for name in lists]
        sizes += [
            f"{name}.count({c})" for name in lists[:4] for c in classes_near(code, division)[:2]
        ]
        sizes += [f"({one} + {other})" for one, other in combinations(sizes[: len(lists)][:4], 2)]
        yield from ([code.replace(division.right, size)] for size in sizes)


def sums_below(code: Code) -> Iterator[Probe]:
    """A denominator that takes in one more of the program's counts."""
    for division in divisions(code):
        counts = [n for n in variables_near(code, division) if not is_list(code, n)][:12]
        for start in dict.fromkeys(map(code.source, (division.left, division.right))):
            yield from ([code.replace(division.right, f"({start} + {name})")] for name in counts)


def is_list(code: Code, name: str) -> bool:
    """By how it is used."""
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


def at_fixed_sizes(propose: Propose) -> Propose:
    """Only where the denominator is a typed number, or a variable that was set to one."""

    def only_there(code: Code) -> Iterator[Probe]:
        def is_typed(node: ast.expr) -> bool:
            values = [a.value for a in code.assignments(getattr(node, "id", ""))] or [node]
            return not any(code.find(ast.Call, value) for value in values) and any(
                isinstance(part.value, int | float) and part.value > 1
                for value in values
                for part in code.find(ast.Constant, value)
            )

        starts = {code.span(d.right)[0] for d in divisions(code) if is_typed(d.right)}
        return (probe for probe in propose(code) if probe[0].start in starts)

    return only_there


def in_order(code: Code) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Neighbours: in a tuple, a list or a call, or printed one after the other."""
    for node in code.find(ast.expr):
        yield from pairwise(node.args if isinstance(node, ast.Call) else getattr(node, "elts", []))
    yield from pairwise(call.args[-1] for call in calls(code, "print") if call.args)


def named(code: Code, pattern: re.Pattern[str], node: ast.expr) -> bool:
    return any(pattern.match(name.id) for name in code.find(ast.Name, node) if name.id != "round")


def recall_named_first(code: Code) -> Iterator[Probe]:
    for one, other in in_order(code):
        is_recall = named(code, RECALL, one) and not named(code, PRECISION, one)
        if is_recall and named(code, PRECISION, other):
            yield swap(code, one, other)


def formulas_exchanged(code: Code) -> Iterator[Probe]:
    """Precision is worked out from the misses, or the true labels are passed as predictions."""
    for one, other in combinations(divisions(code), 2):
        target = getattr(code.statement_at(one.lineno), "targets", [None])[0]
        is_precision = target is not None and named(code, PRECISION, target)
        if code.scope(one) is code.scope(other) and is_precision == bool(
            MISSES.search(code.source(one.right))
        ):
            yield swap(code, one.right, other.right)
    for call in code.find(ast.Call):
        if len(call.args) == 3 and GOLD.search(code.source(call.args[0])):
            yield swap(code, *call.args[:2])


def errors_exchanged(code: Code) -> Iterator[Probe]:
    """What is counted as a false positive is a false negative, and the other way round."""
    counted: list[ast.expr] = [s.target for s in code.find(ast.AugAssign)]
    counted += [s.targets[0] for s in code.find(ast.Assign) if code.find(ast.Call, s.value)]
    errors = [t for t in counted if re.search(r"(?i)\bf[pn]|false", code.source(t))]
    yield from (swap(code, one, other) for one, other in pairwise(errors))


def classes_exchanged(code: Code) -> Iterator[Probe]:
    labels = [node for node in atoms(code) if LABEL.fullmatch(ast.unparse(node))]
    for one, other in pairwise(labels):
        kinds = {type(code.parents[one]), type(code.parents[other])}
        if kinds <= {ast.Call, ast.List, ast.Tuple} and len(kinds) == 1:
            yield swap(code, one, other)


def printed_pairs_exchanged(code: Code) -> Iterator[Probe]:
    printed = [call.args[-1] for call in calls(code, "print") if call.args]
    rows = [printed, *(getattr(node, "elts", []) for node in code.find(ast.expr))]
    for row in rows:
        for a, b, c, d in zip(row, row[1:], row[2:], row[3:], strict=False):
            yield swap(code, a, c) + swap(code, b, d)


def for_the_other_class(code: Code) -> Iterator[Probe]:
    """Such as recall_neg for recall_pos, where the program has both."""
    others = OTHER_CLASS | {other: one for one, other in OTHER_CLASS.items()}
    for node in reversed(atoms(code)):
        if isinstance(node, ast.Name):
            for part in re.finditer(
                r"(?i)pos(itive)?|neg(ative)?|good|bad|(?<=_)[pn]$|[12]$", node.id
            ):
                other = others[part[0].lower()]
                for word in (other, other.title(), other.upper()):
                    name = node.id[: part.start()] + word + node.id[part.end() :]
                    if name in code.names and not LABEL.fullmatch(name):
                        yield [code.replace(node, name)]


def argument_for_label(code: Code) -> Iterator[Probe]:
    """A function uses the class that it is given, and not one of its own."""
    for function in code.find(ast.FunctionDef):
        if function.args.args:
            given = function.args.args[-1].arg
            labels = [n for n in atoms(code, function) if LABEL.fullmatch(ast.unparse(n))]
            if labels and not code.reads(given, function):
                yield [code.replace(node, given) for node in labels]


COUNTING: list[Propose] = [fewer_parts, other_tests, fewer_steps, lengths_below, sums_below]
REPEATED: list[Propose] = [argument_for_label, other_labels, for_the_other_class, fewer_steps]

# For each mistake, the likeliest kind of edit first.
PROBES: dict[str, list[Propose]] = {
    "none-dropped-from-accuracy": COUNTING,
    "none-dropped-from-recall": COUNTING,
    "none-as-false-positive": [other_tests, fewer_parts, lengths_below],
    "precision-recall-swapped": [recall_named_first, formulas_exchanged, errors_exchanged],
    "all-correct-as-true-positive": [of_one_class],
    "fixed-dataset-size": [at_fixed_sizes(lengths_below), at_fixed_sizes(sums_below)],
    "classes-swapped": [classes_exchanged, printed_pairs_exchanged],
    "same-class-twice": REPEATED,
    "repeats-positive-recall": [for_the_other_class, fewer_steps, other_labels],
}
