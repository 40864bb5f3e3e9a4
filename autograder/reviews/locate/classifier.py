"""Edits that undo a mistake in labelling a review, or in going through the files."""

import ast
from collections.abc import Iterator

from autograder.mends.code import Code, called_name, string_value
from autograder.reviews.locate.probes import (
    LABEL,
    NO_LABEL,
    Probe,
    Propose,
    atoms,
    calls,
    fewer_steps,
    other_constants,
    other_signs,
    spelt,
    subject_of,
    without,
)

CLEANERS = ("replace", "translate", "sub", "strip")
ORDERINGS = (ast.Gt, ast.GtE, ast.Lt, ast.LtE)


def case_kept(code: Code) -> Iterator[Probe]:
    for node in code.find(ast.Attribute):
        parent = code.parents[node]
        if node.attr in ("I", "IGNORECASE"):
            yield [code.replace(node, "0")]
        elif node.attr in ("lower", "casefold"):
            if isinstance(parent, ast.Call) and parent.func is node:
                yield from without(code, parent)
            else:
                yield [code.replace(node, "str")]


def case_folded(code: Code) -> Iterator[Probe]:
    for call in calls(code, "lower", "casefold"):
        yield from result_kept(code, call)


def result_kept(code: Code, call: ast.Call) -> Iterator[Probe]:
    """What a string's method gives back goes into the variable that it came from."""
    statement, subject = code.parents[call], subject_of(call)
    if isinstance(statement, ast.Expr | ast.Assign) and isinstance(subject, ast.Name):
        also = [code.source(each) for each in getattr(statement, "targets", [])]
        if subject.id not in also:
            yield [code.replace(statement, " = ".join([subject.id, *also, code.source(call)]))]


def cleaned_text_used(code: Code) -> Iterator[Probe]:
    """A later line reads the cleaned text, in place of the raw one."""
    for statement in code.find(ast.Assign):
        target, value = statement.targets[0], statement.value
        if isinstance(target, ast.Name) and isinstance(value, ast.Call):
            for raw in dict.fromkeys(name.id for name in code.find(ast.Name, value)):
                for use in code.reads(raw, code.scope(statement)):
                    later = use.lineno > (statement.end_lineno or 0)
                    if later and not code.reads(target.id, code.scope(statement)):
                        yield [code.replace(use, target.id)]


def cleaning_kept(code: Code) -> Iterator[Probe]:
    """What a cleaning step gives back is kept."""
    for call in calls(code, *CLEANERS):
        yield from result_kept(code, call)


def split_with(pattern: str) -> Propose:
    """The text is changed just where it is split, for a step that is missing altogether."""

    def propose(code: Code) -> Iterator[Probe]:
        for call in calls(code, "split"):
            if subject := subject_of(call):
                yield [code.replace(subject, pattern % code.source(subject)), *code.needing("re")]

    return propose


def tags_kept(code: Code) -> Iterator[Probe]:
    for call in calls(code, "replace", "sub"):
        texts = [code.source(each) for each in call.args[:1]] + [code.source(call.func)]
        if called_name(call) == "sub" or any("<" in text or "br" in text for text in texts):
            yield from without(code, call)


def any_white_space(code: Code) -> Iterator[Probe]:
    for call in calls(code, "split"):
        if (subject := subject_of(call)) and (call.args or call.keywords):
            yield [code.replace(call, f"{code.source(subject)}.split()")]


def labels_given(code: Code) -> Iterator[tuple[ast.expr, list[ast.Compare]]]:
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
            and (LABEL.fullmatch(text) or NO_LABEL.fullmatch(text) or text in ("0", "1"))
        ):
            yield node, sorted(near, key=lambda test: abs(test.lineno - node.lineno))


def other_label_given(code: Code) -> Iterator[Probe]:
    for node, _ in labels_given(code):
        for label in [
            *(spelt(code, NO_LABEL) or ["'NONE'"])[:2],
            *spelt(code, LABEL, code.scope(node))[:4],
        ]:
            yield [code.replace(node, label)]


def third_case(code: Code) -> Iterator[Probe]:
    none = (spelt(code, NO_LABEL) or ["'NONE'"])[0]
    for node, (test, *_) in labels_given(code):
        tie = f"{code.source(test.left)} == {code.source(test.comparators[0])}"
        yield [code.replace(node, f"({none} if {tie} else {code.source(node)})")]


def only_text_files(code: Code) -> Iterator[Probe]:
    for node in atoms(code):
        if (text := string_value(node)) and text.endswith(("*", "*.*")):
            yield [code.replace(node, repr(text.removesuffix(".*") + ".txt"))]


def listing_filtered(code: Code) -> Iterator[Probe]:
    for call in calls(code, "listdir", "iterdir", "scandir", "glob", "iglob", "rglob"):
        test = "str(getattr(p, 'name', p)).endswith('.txt')"
        yield [code.replace(call, f"[p for p in {code.source(call)} if {test}]")]


def moved_in_or_out_of_a_loop(code: Code) -> Iterator[Probe]:
    def shifted(statements: list[ast.stmt], indent: str) -> Probe:
        old = code.indent(statements[0].lineno)
        lines = range(statements[0].lineno, (statements[-1].end_lineno or 0) + 1)
        return [code.replace_line(n, indent + code.lines[n - 1].removeprefix(old)) for n in lines]

    for loop in code.find(ast.For):
        block, last = code.block(loop), loop.body[-1]
        after = block[block.index(loop) + 1 :]
        for size in range(1, min(len(after), 6) + 1):
            yield shifted(after[:size], code.indent(last.lineno))
        if isinstance(last, ast.Return | ast.Break) and len(loop.body) > 1:
            yield shifted([last], code.indent(loop.lineno))
        starts = [
            s for s in loop.body if isinstance(s, ast.Assign) and ast.unparse(s.value) in EMPTY
        ]
        for chosen in [*([start] for start in starts), starts][: len(starts) + (len(starts) > 1)]:
            yield code.remove(*chosen) + [code.insert_before(loop, code.source(s)) for s in chosen]


EMPTY = ("[]", "list()", "0", "{}")
TIE: list[Propose] = [other_signs, other_label_given, third_case]

# For each mistake, the likeliest kind of edit first. solution/probes.py has more.
PROBES: dict[str, list[Propose]] = {
    "lowercases": [case_kept],
    "keeps-case": [case_folded, split_with("%s.lower()")],
    "keeps-punctuation": [cleaned_text_used, cleaning_kept],
    "strips-html": [tags_kept, fewer_steps],
    "presence-not-count": [fewer_steps],
    "count-starts-at-zero": [other_constants],
    "splits-on-space-only": [any_white_space],
    "tie-to-positive": TIE,
    "tie-to-negative": TIE,
    "tie-to-none": TIE,
    "reads-non-txt": [only_text_files, listing_filtered],
    "last-file-only": [moved_in_or_out_of_a_loop, fewer_steps],
}
