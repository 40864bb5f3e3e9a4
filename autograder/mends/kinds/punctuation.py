"""Colons, brackets, quotes and commas."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..code import Code, Token
from ..edits import Edit
from ..fault import SYNTAX, Fault, Kind, Proposal

HEADERS = {"if", "elif", "else", "for", "while", "def", "class", "with", "try", "except", "finally"}
CLOSER = {"(": ")", "[": "]", "{": "}"}
OPENER = {closer: opener for opener, closer in CLOSER.items()}
ARITHMETIC = {"+", "-", "*", "/", "//", "%", "**"}
MAX_PLACES = 40


def _ends_a_value(token: Token) -> bool:
    return (
        token.is_name
        or token.kind in ("STRING", "NUMBER", "FSTRING_END")
        or token.text in (*OPENER, "True", "False", "None")
    )


def _starts_a_value(token: Token) -> bool:
    return token.is_name or token.kind in ("STRING", "NUMBER", "FSTRING_START")


def _missing_colon(fault: Fault) -> Iterator[Proposal]:
    """Proposes a colon for a line that opens a block."""
    code = fault.code
    lacking = [
        tokens[-1]
        for tokens in map(code.tokens_on, range(1, len(code.lines)))
        if tokens and tokens[0].text in HEADERS and _is_whole_header(code, tokens)
    ]
    if len(lacking) > 1 and fault.line in [token.line for token in lacking]:
        yield Proposal([code.insert(token.end, ":") for token in lacking], -1)
    for tokens in fault.suspects:
        last = tokens[-1]
        if last.text in (";", ".", ",") and tokens[0].text in HEADERS:
            yield Proposal([code.replace(last, ":")])
        elif last.text != ":" and (tokens[0].text in HEADERS or _ends_a_value(last)):
            yield Proposal([code.insert(last.end, ":")], 0 if tokens[0].text in HEADERS else 2)
        if tokens[0].text in HEADERS and all(token.text != ":" for token in tokens):
            for before, token in pairwise(tokens):
                if before.text == "else" or (_ends_a_value(before) and token.kind == "NAME"):
                    yield Proposal([code.insert(before.end, ":")], 2)


def _is_whole_header(code: Code, tokens: list[Token]) -> bool:
    """Whether these tokens are all of a block's first line, but for its colon."""
    texts, line = [token.text for token in tokens], tokens[0].line
    following = next((n for n in range(line + 1, len(code.lines) + 1) if code.tokens_on(n)), line)
    is_balanced = sum(text in CLOSER for text in texts) == sum(text in OPENER for text in texts)
    is_ended = _ends_a_value(tokens[-1]) or len(tokens) == 1
    opens_a_block = len(code.indent(following)) > len(code.indent(line))
    return ":" not in texts and is_balanced and is_ended and opens_a_block


def _unpaired_brackets(code: Code) -> Iterator[tuple[Token | None, Token | None]]:
    """Yields the brackets that do not pair: an opener and a wrong closer, or either alone."""
    waiting: list[Token] = []
    for token in code.tokens:
        if token.kind == "OP" and token.text in CLOSER:
            waiting.append(token)
        elif token.kind == "OP" and token.text in OPENER:
            opener = waiting.pop() if waiting else None
            if not opener or CLOSER[opener.text] != token.text:
                yield opener, token
    yield from ((opener, None) for opener in waiting)


def _unmatched_bracket(fault: Fault) -> Iterator[Proposal]:
    """Proposes ways to pair a bracket that has no partner."""
    code = fault.code
    pairs = [p for p in _unpaired_brackets(code) if any(t and t.line <= fault.line for t in p)]
    for opener, closer in pairs[:1] + pairs[1:][-1:]:
        if opener and closer:
            yield Proposal([code.replace(closer, CLOSER[opener.text])])
            yield Proposal([code.replace(opener, OPENER[closer.text])], 1)
        if opener:
            yield from _closings(code, opener, closer)
        if closer:
            yield from _openings(code, closer)


def _curly_brackets(fault: Fault) -> Iterator[Proposal]:
    """Proposes square or round brackets for curly brackets that follow a name."""
    code = fault.code
    for tokens in fault.suspects[:1]:
        for before, opener in pairwise(tokens):
            closer = next((t for t in tokens if t.text == "}" and t.start > opener.start), None)
            if before.is_name and opener.text == "{" and closer:
                for new in ("[]", "()"):
                    yield Proposal([code.replace(opener, new[0]), code.replace(closer, new[1])])


def _statement_from(code: Code, opener: Token) -> list[Token]:
    """The tokens from a bracket to where its statement seems to end."""
    tokens = code.tokens[code.tokens.index(opener) :][: MAX_PLACES * 5]
    depth = 0
    for index, (before, token) in enumerate(pairwise(tokens), 1):
        depth += (before.text in CLOSER) - (before.text in OPENER)
        goes_on = token.text in OPENER or (token.kind == "OP" and token.text not in CLOSER)
        deeper = len(code.indent(token.line)) > len(code.indent(opener.line))
        listing = before.text == "," and code.indent(token.line) >= code.indent(before.line)
        ended = before.text == ":" or not (deeper or goes_on or listing)
        if token.line > before.line and depth <= 1 and ended:
            return tokens[:index]
    return tokens


def _is_grouping(code: Code, opener: Token) -> bool:
    """Whether the bracket groups part of a formula, and does not start a call."""
    index = code.tokens.index(opener)
    return opener.text == "(" and not (index and _ends_a_value(code.tokens[index - 1]))


def _closings(code: Code, opener: Token, closer: Token | None) -> Iterator[Proposal]:
    """Proposes each place to close a bracket that is left open, or to take the bracket out."""
    tokens = _statement_from(code, opener)
    if closer in tokens:
        tokens = tokens[: tokens.index(closer)]
    elif tokens[-1].text == ":":
        tokens = tokens[:-1]
    # In "(a + b / c" the place decides the formula, so no place is likelier than another.
    doubtful = _is_grouping(code, opener) and any(token.text in ARITHMETIC for token in tokens)
    for count, token in list(enumerate(tokens))[-MAX_PLACES:]:
        if _ends_a_value(token) or token is opener or token is tokens[-1]:
            likely = token is tokens[-1] or (doubtful and count > 1)
            yield Proposal([code.insert(token.end, CLOSER[opener.text])], 0 if likely else 1)
    index = code.tokens.index(opener)
    doubled = opener.text in [token.text for token in code.tokens[index + 1 : index + 2]]
    yield Proposal([code.replace(opener, "")], 0 if doubled else 2)


def _openings(code: Code, closer: Token) -> Iterator[Proposal]:
    """Proposes each place to open a bracket that only closes, or to take the bracket out."""
    line = code.tokens_on(closer.line)
    tokens = line[: line.index(closer) + 1][-MAX_PLACES:]
    # In "a + b) / c" it is the opening bracket that is missing.
    doubtful = any(token.text in ARITHMETIC for token in line[line.index(closer) :])
    yield Proposal([code.replace(closer, "")], 1 if doubtful else 0)
    for token in tokens[:-1]:
        if token.text == closer.text:
            yield Proposal([code.replace(token, "")], 1 if doubtful else 0)
    for before, token in pairwise(tokens):
        if _starts_a_value(token) or token is closer or token.text in CLOSER:
            call = before.is_name and token.text not in CLOSER
            gap = Edit(
                code.file, before.end if call else token.start, token.start, OPENER[closer.text]
            )
            yield Proposal([gap], 0 if (call and token is not closer) else 1)


def _unmatched_quote(fault: Fault) -> Iterator[Proposal]:
    """Proposes ways to end a string that Python cannot read."""
    code, line = fault.code, fault.line
    text, start = code.lines[line - 1], code.starts[line - 1]
    marks = [n for n, character in enumerate(text) if character in "'\""][:MAX_PLACES]
    if "unicodeescape" in fault.message:
        typed = [t for t in code.tokens if t.text[0] in "'\"" and "\\u" in t.text.lower()]
        yield Proposal([code.replace(token, token.text.replace("\\", "/")) for token in typed])
    elif "triple" in fault.message:
        yield from _triple_quote(code, line)
    elif "string" in fault.message and marks:
        if "\\" in text:
            yield Proposal([code.replace_line(line, text.replace("\\", "/"))])
        for n in marks:
            other = "'" if text[n] == '"' else '"'
            if other in text:
                yield Proposal([Edit(code.file, start + n, start + n + 1, other)], 1)
            if text[n - 1 : n].isalpha() and text[n + 1 : n + 2].isalpha():
                yield Proposal([code.insert(start + n, "\\")])
            if text[n + 1 : n + 2] == text[n]:
                yield Proposal([Edit(code.file, start + n, start + n + 1, "")], 3)
        places = [
            n
            for n in range(1, len(text) + 1)
            if text[n : n + 1] in ")],:}" or text[n - 1] in "([={" or " " in text[n - 1 : n + 1]
        ]
        for mark in sorted({text[n] for n in marks}):
            # The likeliest reading leaves the least of the line inside quotes.
            inside = {
                n: "".join((text[:n] + mark + text[n:]).split(mark)[1::2])
                for n in places[: MAX_PLACES * 2]
            }
            inside = {
                n: inside[n] for n in inside if _stands_apart(text[:n] + mark + text[n:], mark)
            }
            for n, quoted in inside.items():
                extra = len(quoted) - min(map(len, inside.values()))
                # Nothing says whether a space before a comma was inside the string.
                if text[n - 1 : n + 1] in (" ,", " )") and n - 1 in inside:
                    extra -= 1
                yield Proposal([code.insert(start + n, mark)], 1 + extra)


def _stands_apart(line: str, mark: str) -> bool:
    """Whether no string on the line runs straight into a word or another string."""
    outside = line.partition(" # ")[0].split(mark)[::2]
    return not any(
        not after or after[0].isalnum() or re.search(r"\w\w\w$|\b[^rfb\W]\w?$", before)
        for before, after in pairwise([*outside[:-1], outside[-1] + " "])
    )


def _triple_quote(code: Code, line: int) -> Iterator[Proposal]:
    """Proposes each place to close a string in triple quotes."""
    # With one left open, every later one pairs wrongly, and Python blames the last.
    for n, text in enumerate(code.lines[:line], 1):
        for mark in ('"""', "'''"):
            if mark not in text:
                continue
            for last in range(n, min(n + 12, len(code.lines) + 1)):
                whole = code.lines[last - 1].rstrip()
                yield Proposal([code.replace_line(last, whole.rstrip(mark[0]) + mark)], last - n)


def _missing_punctuation(fault: Fault) -> Iterator[Proposal]:
    """Proposes a comma, or another mark, between two values that have none."""
    code = fault.code
    tokens = [token for line in reversed(fault.suspects) for token in line]
    tokens += code.tokens_on(fault.line + 1)[:1]
    for before, token in pairwise(tokens):
        if _ends_a_value(before) and _starts_a_value(token):
            yield Proposal([code.insert(before.end, ",")])
            if before.line == token.line:
                for rank, mark in enumerate(_marks_between(code, before, token), 1):
                    yield Proposal([Edit(code.file, before.end, token.start, mark)], rank)
        elif before.text in OPENER and token.text in CLOSER and before.end < token.start:
            yield Proposal([code.insert(before.end, ",")])
        elif token.text in (".", ";") or (before.kind == "NUMBER" and before.text[0] == "."):
            stop = token if token.text in (".", ";") else before
            yield Proposal([Edit(code.file, stop.start, stop.start + 1, ",")], 2)


def _marks_between(code: Code, before: Token, after: Token) -> list[str]:
    """What may be missing between two values on one line, if not a comma, likeliest first."""
    marks = []
    is_variable = code.names.count(after.text) > 1 and f".{after.text}" not in code.text
    if not is_variable:
        marks.append(".")
    # Only after a line's first name, or "=" could go on to be mended into a comparison.
    if before is code.tokens_on(before.line)[0]:
        marks.append(" = ")
    return [*marks, ": "]


def _stray_character(fault: Fault) -> Iterator[Proposal]:
    """Proposes to take out a character that is doubled, or has no place in the line."""
    for tokens in fault.suspects:
        for before, token in zip([None, *tokens], tokens, strict=False):
            doubled = before is not None and before.text == token.text and token.kind != "STRING"
            at_an_end = token in (tokens[0], tokens[-1])
            if token.kind == "ERRORTOKEN" and token.text in ("'", '"'):
                if token is tokens[-1]:
                    yield Proposal([fault.code.replace(token, "")], 2)
            elif token.kind == "ERRORTOKEN" or token.text in (".", ",", ":", ";", "`"):
                yield Proposal([fault.code.replace(token, "")], 0 if doubled or at_an_end else 2)
            elif doubled and token.text not in (*CLOSER, *OPENER):
                yield Proposal([fault.code.replace(token, "")])


def _broken_line(fault: Fault) -> Iterator[Proposal]:
    """Proposes to join a statement that runs over two lines without brackets."""
    code = fault.code
    for tokens in fault.suspects:
        last, following = tokens[-1], code.tokens_on(tokens[-1].line + 1)[:1]
        for token in following:
            hanging = last.text in (*ARITHMETIC, "and", "or", "=", "==", "in", "\\")
            carried = token.text in (*ARITHMETIC, "and", "or", ".")
            deeper = len(code.indent(token.line)) > len(code.indent(last.line))
            if (hanging and deeper) or carried:
                start = last.start if last.text == "\\" else last.end
                yield Proposal([Edit(code.file, start, token.start, " ")])


KINDS = [
    Kind(
        "missing-colon",
        (SYNTAX,),
        _missing_colon,
        "A line that opens a block must end with a colon.",
        is_habit=True,
    ),
    Kind(
        "unmatched-bracket",
        (SYNTAX,),
        _unmatched_bracket,
        "Each bracket that opens needs one of the same shape that closes it.",
    ),
    Kind(
        "wrong-brackets",
        (SYNTAX,),
        _curly_brackets,
        "Curly brackets only make a dictionary or a set.",
    ),
    Kind(
        "unmatched-quote",
        (SYNTAX,),
        _unmatched_quote,
        "Python cannot read this string. It must end with the quote that it starts with, and a"
        " backslash in it has a meaning of its own.",
    ),
    Kind(
        "missing-punctuation",
        (SYNTAX,),
        _missing_punctuation,
        "Python needs a mark between these two things.",
        rank=2,
    ),
    Kind(
        "stray-character",
        (SYNTAX,),
        _stray_character,
        "Something was typed here by accident.",
        rank=1,
    ),
    Kind(
        "broken-line",
        (SYNTAX,),
        _broken_line,
        "A statement can go on to the next line only inside brackets.",
    ),
]
