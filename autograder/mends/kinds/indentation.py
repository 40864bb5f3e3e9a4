"""Lines that are indented too little, too much, or with a mix of tabs and spaces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..code import Code, Token
from ..edits import Edit
from ..fault import SYNTAX, Fault, Kind, Proposal
from .punctuation import CLOSER, OPENER

MAX_BLOCK = 30
CONTINUATIONS = ("else", "elif", "except", "finally")


@dataclass
class Statement:
    """A statement or a block's first line, with any lines that it runs on to."""

    line: int
    depth: int
    tokens: list[Token]

    @property
    def opens(self) -> bool:
        """Whether the statement opens a block."""
        return self.tokens[-1].text == ":"

    @property
    def names(self) -> set[str]:
        """The names in the statement, without a comprehension's own variable."""
        own = {b.text for a, b in pairwise(self.tokens[1:]) if a.text == "for"}
        return {token.text for token in self.tokens if token.is_name} - own

    @property
    def sets(self) -> set[str]:
        """The names that the statement gives a value."""
        texts = [token.text for token in self.tokens]
        end = next((n for n, text in enumerate(texts) if text in ("=", "in")), 0)
        if texts[0] == "with" and "as" in texts:
            return {texts[texts.index("as") + 1]} if texts[-1] != "as" else set()
        if texts[0] == "for" or (texts[end] == "=" and not {"(", "[", "."} & set(texts[:end])):
            return {token.text for token in self.tokens[:end] if token.is_name}
        return set()


def _statements_of(code: Code) -> list[Statement]:
    """The file's statements, found from its tokens, since the file does not compile."""
    rows, brackets = list[Statement](), 0
    for token in code.tokens:
        above = rows[-1].tokens[-1] if rows else None
        gap = code.text[above.end : token.start] if above else "\n"
        if "\n" in gap and not gap.strip().startswith("\\") and brackets <= 0:
            rows.append(Statement(token.line, len(code.indent(token.line)), []))
            brackets = 0
        rows[-1].tokens.append(token)
        if token.kind == "OP":
            brackets += (token.text in CLOSER) - (token.text in OPENER)
    return rows


def _shift(code: Code, rows: Sequence[Statement], by: int) -> list[Edit]:
    """The edits that indent these statements by so many more columns, or fewer."""
    space = "\t" if any(line.startswith("\t") for line in code.lines) else " "
    return [
        Edit(code.file, code.starts[row.line - 1], row.tokens[0].start, space * (row.depth + by))
        for row in rows
        if by
    ]


def _tabs_and_spaces(fault: Fault) -> Iterator[Proposal]:
    """Proposes to indent with only tabs or only spaces, whichever the file has more of."""
    code = fault.code
    indents = {row.line: code.indent(row.line) for row in _statements_of(code)}
    if {"\t", " "} <= set("".join(indents.values())):
        with_tabs = [n for n, indent in indents.items() if "\t" in indent]
        with_spaces = [n for n, indent in indents.items() if " " in indent]
        for rank, width in enumerate((4, 8, 2)):
            if len(with_tabs) <= len(with_spaces):
                new = {n: indents[n].expandtabs(width) for n in with_tabs}
            else:
                new = {
                    n: "\t" * round(len(indents[n].expandtabs(width)) / width) for n in with_spaces
                }
            edits = [code.replace_line(n, new[n] + code.lines[n - 1].lstrip()) for n in new]
            yield Proposal(edits, rank)


def _wrong_depth(fault: Fault) -> Iterator[Proposal]:
    """Proposes other depths for the refused line, or for a line that leads up to it."""
    code, rows = fault.code, _statements_of(fault.code)
    at = max((n for n, row in enumerate(rows) if row.line <= fault.line), default=None)
    if at is None:
        return
    about_indentation = any(
        word in fault.message for word in ("indent", "outside", "in loop", "'except'")
    )
    if not about_indentation and rows[at].tokens[0].text not in CONTINUATIONS:
        return
    if any(_tabs_and_spaces(fault)):
        return  # depths cannot be compared yet
    steps = [b.depth - a.depth for a, b in pairwise(rows) if a.opens]
    step = max(sorted({s for s in steps if s > 0}) or [4], key=steps.count)
    # The line that is out of place may be the one refused, or one that led up to it.
    outer = [n for n in range(at) if all(r.depth > rows[n].depth for r in rows[n + 1 : at])]
    starts = [n for n in range(at) if n and rows[n].depth != rows[n - 1].depth][-3:]
    for index in dict.fromkeys([at, *outer[::-1][:4], *starts]):
        row, above = rows[index], rows[:index]
        for depth in _fitting_depths(above, step) - {row.depth}:
            by = depth - row.depth
            # A line that is a space or two out belongs to the level that it is nearest.
            rank = 0 if abs(by) * 2 < step else 1 if abs(by) <= step else 2
            # A line that is on a level is less suspect than a later line that is between two.
            if row.depth % step == 0 and any(r.depth % step for r in rows[index : at + 1]):
                rank += 1
            following = _run_from(rows, index)
            if above and above[-1].opens and row.depth <= above[-1].depth:
                if _is_unwritten(code, above[-1], row):
                    continue
                likely = _likely_block(above, following)
                for count in range(1, min(len(following), MAX_BLOCK) + 1):
                    edits = _shift(code, following[:count], by)
                    yield Proposal(edits, rank if count in likely else rank + 2)
                continue
            yield Proposal(_shift(code, [row], by), rank)
            under = next((n for n, r in enumerate(following) if n and r.depth == row.depth), None)
            yield Proposal(_shift(code, following[:under], by), rank + 1)
            yield Proposal(_shift(code, following, by), rank + 1)
            if index < at:
                yield Proposal(_shift(code, following[: at - index + 1], by), rank + 1)


def _is_unwritten(code: Code, header: Statement, row: Statement) -> bool:
    """Whether a block has no code, so that the next row is not its first, indented too little."""
    between = range(header.tokens[-1].line + 1, row.line)
    has_a_comment = any(
        code.lines[n - 1].strip() and len(code.indent(n)) > header.depth for n in between
    )
    starts_a_function = row.tokens[0].text == "def" and header.tokens[0].text != "class"
    return starts_a_function or (has_a_comment and row.depth < header.depth)


def _fitting_depths(above: Sequence[Statement], step: int) -> set[int]:
    """The depths that a line may have after these statements."""
    if above and above[-1].opens:
        return {above[-1].depth + step}
    depths = [row.depth for row in reversed(above)]
    return {0} | {depth for n, depth in enumerate(depths[:200]) if depth == min(depths[: n + 1])}


def _run_from(rows: Sequence[Statement], index: int) -> list[Statement]:
    """A row and those after it, up to one that is less deep or starts another function."""
    run = [rows[index]]
    for row in rows[index + 1 :]:
        another = row.tokens[0].text in ("def", "class") or "__name__" in row.names
        if row.depth < run[0].depth or (another and row.depth == run[0].depth == 0):
            break
        run.append(row)
    return run


def _likely_block(above: Sequence[Statement], following: Sequence[Statement]) -> set[int]:
    """How many of the rows after a block's first line may belong to it, if none is indented."""
    header, first = above[-1], following[0]
    if any(row.depth > header.depth for row in following[1:2]) and not first.opens:
        return {1}
    own = header.sets
    earlier = {name for row in above[:-1] if row.depth >= header.depth for name in row.sets}
    count = 1
    for n, row in enumerate(following, 1):
        if n > 1 and row.sets & header.sets:
            break
        if n == 1 or (row.names & own and header.tokens[0].text == "for"):
            own, count = own | (row.sets - earlier), n
    whole = next(
        (
            n
            for n, row in enumerate(following[count:], count)
            if row.depth <= first.depth and row.tokens[0].text not in CONTINUATIONS
        ),
        len(following),
    )
    if header.tokens[0].text == "def" or "__name__" in header.names:
        return {1, len(following)}
    return {count, whole} | ({1} if first.opens else set())


def _empty_block(fault: Fault) -> Iterator[Proposal]:
    """Proposes a line for a block that has no code.

    Where the block was to give a value, `pass` would give None in its place, and so do that work.
    """
    code, rows = fault.code, _statements_of(fault.code)
    if "expected an indented block" in fault.message:
        above = [at for at, row in enumerate(rows) if row.line <= fault.line and row.opens]
        for at in above[-2:]:
            filler = "raise NotImplementedError" if _owes_a_value(rows, at) else "pass"
            yield Proposal([code.insert(rows[at].tokens[-1].end, f" {filler}")])


def _owes_a_value(rows: Sequence[Statement], at: int) -> bool:
    """Whether a row opens a function, or a branch beside one that returns or keeps a value."""
    first = rows[at].tokens[0].text
    if first not in ("if", "elif", "else"):
        return first == "def"
    beside = rows[at + 2 : at + 3] if first == "if" else rows[at - 1 : at]
    return any(
        row.sets or row.tokens[0].text == "return" or "append" in row.names
        for row in beside
        if row.depth > rows[at].depth
    )


KINDS = [
    Kind(
        "tabs-and-spaces",
        (SYNTAX,),
        _tabs_and_spaces,
        "Some lines are indented with tabs and others with spaces. Use one of the two throughout.",
    ),
    Kind(
        "indentation",
        (SYNTAX,),
        _wrong_depth,
        "The lines of a block must start in one column, further in than the line that opens it.",
    ),
    Kind(
        "empty-block",
        (SYNTAX,),
        _empty_block,
        "A block needs at least one line of code, and a comment is none. Write what belongs there,"
        " or `pass` if there is nothing to do.",
        rank=3,
    ),
]
