"""Code that is written as in another language, or as in an older Python."""

import keyword
import re
from collections.abc import Iterator
from itertools import pairwise

from ..edits import Edit
from ..fault import SYNTAX, Fault, Kind, Proposal
from ..likeness import near

# What was typed, and Python's way to write the same thing.
NOTATIONS = {
    "=>": ">=",
    "=<": "<=",
    "=!": "!=",
    "<>": "!=",
    "===": "==",
    "!==": "!=",
    "<-": "=",
    "&&": " and ",
    "||": " or ",
    "!": "not ",
    "++": " += 1",
    "= =": "==",
    "+ =": "+=",
    "> =": ">=",
    "< =": "<=",
    "! =": "!=",
    "else if": "elif",
    "elseif": "elif",
    "elsif": "elif",
    "function": "def",
    "for each": "for",
    "foreach": "for",
    "of": "in",
    "catch": "except",
    "then": "",
    "var": "",
    "let": "",
    "is in": "in",
    "is not in": "not in",
}
NEVER_FIRST = ("and", "or", "is", "in", "as")
# Keywords that beginners take for names.
TEMPTING = ("class", "lambda", "pass", "global", "del")


def _foreign_notation(fault: Fault) -> Iterator[Proposal]:
    """Proposes Python's notation for another language's. Throughout a file, that is one slip."""
    code, tokens = fault.code, fault.code.tokens
    found: dict[str, list[Edit]] = {}
    for index, token in enumerate(tokens):
        for last in tokens[index : index + 3]:
            if (typed := code.text[token.start : last.end]) in NOTATIONS:
                new = NOTATIONS[typed]
                end = last.end
                if not new and code.text[end] == " ":  # a word that goes takes its space along
                    end += 1
                found.setdefault(typed, []).append(Edit(code.file, token.start, end, new))
    for edits in found.values():
        if here := [edit for edit in edits if code.line_at(edit.start) == fault.line]:
            yield Proposal(edits)
            yield Proposal(here, 1)


def _wrong_condition(fault: Fault) -> Iterator[Proposal]:
    """Proposes `==` for `=` in a condition, `elif` for `else`, or `else` for `elif`."""
    code = fault.code
    for tokens in fault.suspects[:1]:
        test = next((n for n, t in enumerate(tokens) if t.text in ("if", "elif", "while")), None)
        if test is not None:
            signs = [code.replace(token, "==") for token in tokens[test:] if token.text == "="]
            yield Proposal(signs)
            yield from (Proposal([sign], 1) for sign in signs)
        if tokens[0].text == "else" and len(tokens) > 2 and tokens[1].text not in (":", "if"):
            signs = [code.replace(token, "==") for token in tokens if token.text == "="]
            is_a_test = tokens[-1].text == ":"
            yield Proposal([code.replace(tokens[0], "elif"), *(signs if is_a_test else [])])
        if tokens[0].text == "elif" and len(tokens) == 2:
            yield Proposal([code.replace(tokens[0], "else")])


def _bare_pattern(fault: Fault) -> Iterator[Proposal]:
    """Proposes quotes around a pattern such as *.txt."""
    code = fault.code
    found = list(re.finditer(r"(?<=\()\*?\.[a-z]{2,4}(?=\))", code.text))
    if any(code.line_at(each.start()) == fault.line for each in found):
        yield Proposal([Edit(code.file, *each.span(), f'"{each[0]}"') for each in found])


def _old_print(fault: Fault) -> Iterator[Proposal]:
    """Proposes brackets for Python 2's `print` statement."""
    code, edits = fault.code, []
    for token, following in pairwise(code.tokens):
        if token.text == "print" and following.line == token.line and following.text != "(":
            last = code.tokens_on(token.line)[-1]
            edits += [Edit(code.file, token.end, following.start, "("), code.insert(last.end, ")")]
    if any(code.line_at(edit.start) == fault.line for edit in edits):
        yield Proposal(edits)


def _wrong_keyword(fault: Fault) -> Iterator[Proposal]:
    """Proposes a keyword that is misspelt, missing or out of order."""
    code = fault.code
    for tokens in fault.suspects[:1]:
        for token in tokens[:40]:
            if token.is_name and token.text not in ("true", "false", "none"):
                for far, word in near(token.text, keyword.kwlist, within=2):
                    rare = code.names.count(token.text) == 1 or far == 0
                    yield Proposal([code.replace(token, word)], 0 if rare else 3, word)
                for word in ("def", "return", "import", "for", "if", "elif"):
                    if token is tokens[0] and token.text.startswith(word) and token.text != word:
                        yield Proposal([code.insert(token.start + len(word), " ")], 1, word)
        texts = [token.text for token in tokens]
        if tokens[0].is_name and texts[1:2] == ["("] and texts[-1] == ":":
            yield Proposal([code.insert(tokens[0].start, "def ")], 1, "def")
        if texts[0] == "for" and "in" not in texts and len(tokens) > 3:
            yield Proposal([code.insert(tokens[1].end, " in")], 1, "in")
        if texts[0] == "import" and texts[-2:-1] == ["from"]:
            names = code.text[tokens[1].start : tokens[-2].start].strip()
            yield Proposal(
                [
                    Edit(
                        code.file,
                        tokens[0].start,
                        tokens[-1].end,
                        f"from {texts[-1]} import {names}",
                    )
                ],
                name="import",
            )


def _wrong_parameters(fault: Fault) -> Iterator[Proposal]:
    """Proposes to mend the brackets of a `def` line, or to take those of an import out."""
    code = fault.code
    for tokens in fault.suspects[:1]:
        texts = [token.text for token in tokens]
        if texts[0] == "def" and len(texts) == 3:
            yield Proposal([code.insert(tokens[1].end, "()")])
        if texts[0] in ("from", "import"):
            calls = [(a, b) for a, b in pairwise(tokens) if a.text + b.text == "()"]
            yield Proposal([Edit(code.file, a.start, b.end, "") for a, b in calls])
        if texts[0] == "def" and texts[3:6] == ["sys", ".", "argv"]:
            yield Proposal([Edit(code.file, tokens[3].start, tokens[5].start, "")])


def _bad_name(fault: Fault) -> Iterator[Proposal]:
    """Proposes a valid name for one that has a space in it, or is a keyword."""
    code = fault.code
    for tokens in fault.suspects[:1]:
        for a, b in pairwise(tokens):
            for joined in (f"{a.text}_{b.text}", a.text + b.text, a.text + b.text.title()):
                if a.is_name and b.is_name and joined in code.names:
                    yield Proposal([Edit(code.file, a.start, b.end, joined)], name=joined)
        for word in TEMPTING:
            if any(token.text == word for token in tokens):
                edits = [
                    code.replace(token, f"{word}_")
                    for before, token, after in zip(
                        code.tokens, code.tokens[1:], code.tokens[2:], strict=False
                    )
                    if token.text == word and not (before.line < token.line and after.is_name)
                ]
                yield Proposal(edits, 2, f"{word}_")


def _unmarked_comment(fault: Fault) -> Iterator[Proposal]:
    """Proposes `#` before a line of prose, or in place of another language's comment mark."""
    code = fault.code

    def is_prose(line: int) -> bool:
        text = code.lines[line - 1].strip() if 0 < line <= len(code.lines) else ""
        words = text.split()
        return text.startswith(("//", "/*", "* ", "*/", "---", "===", "***")) or (
            len(words) > 1
            and words[0].rstrip(":,.").isalnum()
            and (words[0] in NEVER_FIRST or not keyword.iskeyword(words[0]))
            and not near(words[0], ("return", "import", "print", "global"), within=2)
            and not set("=[") & set(text)
            and not any("(" in word[1:] for word in words)
        )

    if is_prose(fault.line):
        last = fault.line
        while is_prose(last + 1):
            last += 1
        lines = {*range(fault.line, last + 1)}
        lines |= {n for n, text in enumerate(code.lines, 1) if text.strip().startswith("//")}
        yield Proposal([code.insert(code.starts[n - 1] + len(code.indent(n)), "# ") for n in lines])
    for tokens in fault.suspects[:1]:
        yield from (Proposal([code.replace(t, "#")], 1) for t in tokens[1:] if t.text == "//")


def _unfinished_line(fault: Fault) -> Iterator[Proposal]:
    """Proposes to stop at a line that cannot be read, so that the lines before it can run."""
    code, line = fault.code, fault.line
    stop = f'raise SyntaxError("unfinished line")  # {code.lines[line - 1].strip()}'
    yield Proposal([code.replace_line(line, code.indent(line) + stop)])


KINDS = [
    Kind("notation", (SYNTAX,), _foreign_notation, "Python writes this in another way."),
    Kind(
        "condition",
        (SYNTAX,),
        _wrong_condition,
        "A condition comes after `if` or `elif`, never after `else`. In one, `=` is written `==`.",
        is_habit=True,
    ),
    Kind("missing-quotes", (SYNTAX,), _bare_pattern, "Text needs quotes around it."),
    Kind("print-brackets", (SYNTAX,), _old_print, "`print` needs brackets around what it prints."),
    Kind(
        "keyword",
        (SYNTAX,),
        _wrong_keyword,
        "Python needs the word `{name}` here, written just so.",
    ),
    Kind(
        "parameters",
        (SYNTAX,),
        _wrong_parameters,
        "A `def` line has brackets, with plain names or nothing in them. An import has none.",
    ),
    Kind(
        "not-a-name",
        (SYNTAX,),
        _bad_name,
        "A name cannot hold a space, or be one of Python's own words. `{name}` works.",
    ),
    Kind("comment-mark", (SYNTAX,), _unmarked_comment, "A comment must start with `#`.", rank=1),
    Kind(
        "unfinished-line",
        (SYNTAX,),
        _unfinished_line,
        "Python cannot read this line, and we cannot tell what you meant. Our copy stops there.",
        rank=10,
        last_resort=True,
    ),
]
