"""What gets into a file from a word processor, a notebook, a terminal or git."""

import ast
import re
import unicodedata
from collections.abc import Iterator

from ..code import Code, bound_name
from ..edits import Edit
from ..fault import SYNTAX, Fault, Kind, Proposal

LOOKALIKES = {
    **dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb", '"'),
    **dict.fromkeys("\u2018\u2019\u201a\u2032\u00b4", "'"),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad\u200e\u200f\x1a", ""),
    "\u2264": "<=",
    "\u2265": ">=",
    "\u2260": "!=",
    "\u00d7": "*",
    "\u00f7": "/",
    "\u3002": ".",
    "\u3001": ",",
    "\u3010": "[",
    "\u3011": "]",
}
STRINGS = ("STRING", "FSTRING_STRING")
NOTEBOOK_NAMES = {"get_ipython", "drive", "display"}
NOTEBOOK_MODULES = ("google", "IPython")
COMMANDS = ("pip", "pip3", "conda", "python", "python3", "py", "cd", "ls", "git", "$")


def _keyboard_character(character: str) -> str:
    """The character on a keyboard that this one stands for."""
    if character.isalnum():
        return character
    return LOOKALIKES.get(character, unicodedata.normalize("NFKC", character))


def _wrong_encoding(fault: Fault) -> Iterator[Proposal]:
    """Proposes to save the file as UTF-8."""
    # Any edit saves the file as UTF-8.
    if not fault.code.encoding and fault.code.text.strip():
        yield Proposal([fault.code.insert(0, "")])


def _lookalike_characters(fault: Fault) -> Iterator[Proposal]:
    """Proposes keyboard characters for lookalikes, such as curly quotes."""
    code = fault.code
    if all(_keyboard_character(character) == character for character in code.lines[fault.line - 1]):
        return
    odd = [
        n for n, character in enumerate(code.text) if _keyboard_character(character) != character
    ]
    quoted = {n for t in code.tokens if t.kind in STRINGS for n in range(t.start, t.end)}
    in_code = [
        n
        for n in odd
        if n not in quoted and "#" not in code.text[code.starts[code.line_at(n) - 1] : n]
    ]
    # One curly quote can make the rest of its line look like a string.
    lines = {fault.line, *map(code.line_at, in_code)}
    for rank, places in enumerate([in_code, [n for n in odd if code.line_at(n) in lines]]):
        yield Proposal(
            [Edit(code.file, n, n + 1, _keyboard_character(code.text[n])) for n in places], rank
        )


def _lines_of_code(code: Code) -> dict[int, str]:
    """Each line that starts with code, and not inside a string, without its indentation."""
    return {
        line: text.strip()
        for line, text in enumerate(code.lines, 1)
        if code.tokens_on(line)
        and code.tokens_on(line)[0].start == code.starts[line - 1] + len(code.indent(line))
    }


def _blank_out(code: Code, lines: list[int]) -> list[Edit]:
    """The edits that take out these lines, leaving `pass` inside a block."""
    return [
        code.replace_line(n, code.indent(n) + "pass") if code.indent(n) else code.remove_lines(n, n)
        for n in lines
    ]


def _notebook_lines(fault: Fault) -> Iterator[Proposal]:
    """Proposes to take out a notebook's own lines, such as `!pip install` and `%time`."""
    lines = _lines_of_code(fault.code)
    found = [n for n, text in lines.items() if re.match(r"(%%?|!\s*)[a-z.]|In ?\[[\d ]*\]:$", text)]
    if fault.line in found:
        yield Proposal(_blank_out(fault.code, found))


def _notebook_calls(fault: Fault) -> Iterator[Proposal]:
    """Proposes to take out the imports and calls that work only in a notebook."""
    code = fault.code
    imports = [
        statement
        for statement in code.find(ast.stmt)
        if isinstance(statement, ast.Import | ast.ImportFrom)
        and (getattr(statement, "module", None) or statement.names[0].name).split(".")[0]
        in NOTEBOOK_MODULES
    ]
    names = {bound_name(alias) for statement in imports for alias in statement.names}
    names |= NOTEBOOK_NAMES - set(code.bound(code.tree))
    if fault.statement not in imports and fault.quoted[0] not in names:
        return
    calls = [
        statement
        for statement in [*code.find(ast.Expr), *code.find(ast.Assign)]
        if any(code.reads(name, statement) for name in names - {"display"})
    ]
    results = [
        node.id
        for each in calls
        for node in code.find(ast.Name, each)
        if isinstance(node.ctx, ast.Store)
    ]
    if any(map(code.reads, results)):
        return
    shown = code.rename("display", "print") if "display" in names else []
    yield Proposal([*code.remove(*imports, *calls), *shown])


def _terminal_text(fault: Fault) -> Iterator[Proposal]:
    """Proposes to take out shell commands, Markdown fences and Python's prompts."""
    code, lines = fault.code, _lines_of_code(fault.code)
    found = [
        n
        for n, text in lines.items()
        if text.startswith("```") or (text.split()[0] in COMMANDS and not re.search("[=(]", text))
    ]
    if fault.line in found:
        yield Proposal(_blank_out(code, found))
    prompts = [n for n, text in enumerate(code.lines, 1) if text.startswith((">>> ", "... "))]
    if fault.line in prompts:
        yield Proposal([code.replace_line(n, code.lines[n - 1][4:]) for n in prompts])


def _merge_conflict(fault: Fault) -> Iterator[Proposal]:
    """Proposes each side of git's conflicts, or to take out marks that were left behind."""
    code = fault.code
    marks = [(text[:1], n) for n, text in enumerate(code.lines, 1) if re.match("[<=>]{7}", text)]
    lines = [n for _, n in marks]
    if marks and "".join(mark for mark, _ in marks) == "<=>" * (len(marks) // 3):
        conflicts = list(zip(lines[::3], lines[1::3], lines[2::3], strict=True))
        upper = [span for a, b, c in conflicts for span in [(a, a), (b, c)]]
        lower = [span for a, b, c in conflicts for span in [(a, b), (c, c)]]
        for spans in (upper, lower):
            yield Proposal([code.remove_lines(*span) for span in spans])
    elif marks:
        yield Proposal([code.remove_lines(n, n) for n in lines])


NOTEBOOK = "This works only in a notebook, and your program is run as a plain .py file."

KINDS = [
    Kind(
        "file-encoding",
        (SYNTAX,),
        _wrong_encoding,
        "Python cannot read the file as it was saved. Save it with the encoding UTF-8.",
        rank=-1,
    ),
    Kind(
        "pasted-character",
        (SYNTAX,),
        _lookalike_characters,
        "A character here only looks like the one that Python needs. Word processors and web"
        " pages put in curly quotes, long dashes and special spaces. Type it again in your editor.",
    ),
    Kind("notebook-line", (SYNTAX,), _notebook_lines, NOTEBOOK),
    Kind(
        "notebook-line",
        ("NameError", "ModuleNotFoundError", "ImportError"),
        _notebook_calls,
        NOTEBOOK,
        rank=-1,
        rewrites_lines=True,
    ),
    Kind(
        "pasted-text",
        (SYNTAX,),
        _terminal_text,
        "This belongs in a terminal or on a web page. It is not Python.",
    ),
    Kind(
        "merge-conflict",
        (SYNTAX,),
        _merge_conflict,
        "Git left two versions of these lines, between its marks. Keep one, and delete the marks.",
    ),
]
