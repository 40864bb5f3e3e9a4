"""Changes to a student's code that undo a mistake in labelling a review."""

import ast
from collections.abc import Iterator
from functools import partial

from autograder.classification.locate.edits import (
    Change,
    KindOfChange,
    TaskCode,
    atoms,
    borne_out_by_names,
    calls,
    fewer_steps,
    other_constants,
    other_signs,
    spellings_of,
    subject_of,
    without_call,
)
from autograder.mends.code import called_name

CLEANERS = ("replace", "translate", "sub", "strip")
ORDERINGS = (ast.Gt, ast.GtE, ast.Lt, ast.LtE)


def _case_kept(code: TaskCode) -> Iterator[Change]:
    for node in code.find(ast.Attribute):
        parent = code.parents[node]
        if node.attr in ("I", "IGNORECASE"):
            yield [code.replace(node, "0")]
        elif node.attr in ("lower", "casefold"):
            if isinstance(parent, ast.Call) and parent.func is node:
                yield from without_call(code, parent)
            else:
                yield [code.replace(node, "str")]


def _case_folded(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "lower", "casefold"):
        yield from _result_kept(code, call)


def _result_kept(code: TaskCode, call: ast.Call) -> Iterator[Change]:
    """Puts what a string's method gives back into the variable that it came from."""
    statement, subject = code.parents[call], subject_of(call)
    if isinstance(statement, ast.Expr | ast.Assign) and isinstance(subject, ast.Name):
        also = [code.source(each) for each in getattr(statement, "targets", [])]
        if subject.id not in also:
            yield [code.replace(statement, " = ".join([subject.id, *also, code.source(call)]))]


def cleaned_text_used(code: TaskCode) -> Iterator[Change]:
    """Makes a later line read the cleaned text, in place of the raw one."""
    for statement in code.find(ast.Assign):
        target, value = statement.targets[0], statement.value
        if isinstance(target, ast.Name) and isinstance(value, ast.Call):
            for raw in dict.fromkeys(name.id for name in code.find(ast.Name, value)):
                for use in code.reads(raw, code.scope(statement)):
                    later = use.lineno > (statement.end_lineno or 0)
                    if later and not code.reads(target.id, code.scope(statement)):
                        yield [code.replace(use, target.id)]


def cleaning_kept(code: TaskCode) -> Iterator[Change]:
    """Keeps what a cleaning step gives back."""
    for call in calls(code, *CLEANERS):
        yield from _result_kept(code, call)


def split_with(pattern: str, code: TaskCode) -> Iterator[Change]:
    """Changes the text just where it is split, for a step that is missing altogether."""
    for call in calls(code, "split"):
        if subject := subject_of(call):
            yield [code.replace(subject, pattern % code.source(subject)), *code.needing("re")]


@borne_out_by_names
def _tags_kept(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "replace", "sub"):
        texts = [code.source(each) for each in call.args[:1]] + [code.source(call.func)]
        if called_name(call) == "sub" or any("<" in text or "br" in text for text in texts):
            yield from without_call(code, call)


def _any_white_space(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "split"):
        if (subject := subject_of(call)) and (call.args or call.keywords):
            yield [code.replace(call, f"{code.source(subject)}.split()")]


def _labels_given(code: TaskCode) -> Iterator[tuple[ast.expr, list[ast.Compare]]]:
    """Each place where a label may be given, with the comparisons of size in its function."""
    for node in atoms(code):
        parent, text = code.parents[node], ast.unparse(node)
        gives = isinstance(parent, ast.Return | ast.Assign | ast.IfExp | ast.Tuple) or (
            isinstance(parent, ast.Call) and called_name(parent) == "append"
        )
        tests = [
            t for t in code.find(ast.Compare, code.scope(node)) if isinstance(t.ops[0], ORDERINGS)
        ]
        near = [test for test in tests if abs(test.lineno - node.lineno) <= 8]
        if (
            gives
            and near
            and (code.label.fullmatch(text) or code.no_label.fullmatch(text) or text in ("0", "1"))
        ):
            yield node, sorted(near, key=lambda test: abs(test.lineno - node.lineno))


def _other_label_given(code: TaskCode) -> Iterator[Change]:
    for node, _ in _labels_given(code):
        for label in [
            *(spellings_of(code, code.no_label) or ["'NONE'"])[:2],
            *spellings_of(code, code.label, code.scope(node))[:4],
        ]:
            yield [code.replace(node, label)]


def _third_case(code: TaskCode) -> Iterator[Change]:
    none = (spellings_of(code, code.no_label) or ["'NONE'"])[0]
    for node, (test, *_) in _labels_given(code):
        tie = f"{code.source(test.left)} == {code.source(test.comparators[0])}"
        yield [code.replace(node, f"({none} if {tie} else {code.source(node)})")]


TIE: list[KindOfChange] = [other_signs, _other_label_given, _third_case]

# For each mistake, the likeliest kind of change first. solution/edits.py has more.
CHANGES: dict[str, list[KindOfChange]] = {
    "lowercases": [_case_kept],
    "keeps-case": [_case_folded, partial(split_with, "%s.lower()")],
    "keeps-punctuation": [cleaned_text_used, cleaning_kept],
    "keeps-white-space": [cleaning_kept, cleaned_text_used],
    "strips-html": [_tags_kept, fewer_steps],
    "presence-not-count": [fewer_steps],
    "count-starts-at-zero": [other_constants],
    "splits-on-space-only": [_any_white_space],
    "tie-to-positive": TIE,
    "tie-to-negative": TIE,
    "tie-to-none": TIE,
}
