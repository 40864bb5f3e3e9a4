"""The code and the prose of a Jupyter notebook."""

import json
import re

# Jupyter's own commands. A line that goes on with `% width` or `!= 0` is Python.
COMMAND = re.compile(r"(?m)^([ \t]*)((?:%{1,2}[A-Za-z]|![ A-Za-z./]|pip3? install ).*)$")
WRITES_FILE = re.compile(r"\s*%%(?:writefile|file) +(?:\S*/)?(\w[\w.-]*\.py) *\n")
NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun|python)")


def cell_texts(content: bytes, kind: str) -> list[str] | None:
    """The text of each cell of one kind, or None if the content is not a notebook."""
    try:
        found = json.loads(content)["cells"]
        return ["".join(cell["source"]) for cell in found if cell["cell_type"] == kind]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def code_files(content: bytes) -> dict[str, bytes] | None:
    """A notebook's Python files by name, or None if the content is not a notebook.

    The code cells are joined into one program, under the empty name. Each `%%writefile` cell that
    writes a .py file gives another file.
    """
    found = cell_texts(content, "code")
    if found is None:
        return None
    files = {"": ""}
    for cell in found:
        if writes := WRITES_FILE.match(cell):
            files[writes[1]] = cell[writes.end() :] + "\n"
        elif cell.strip() and not NOT_PYTHON.match(cell):
            files[""] += COMMAND.sub(_comment_out_command, cell).rstrip("\n") + "\n\n"
    return {name: text.encode(errors="replace") for name, text in files.items()}


def _comment_out_command(line: re.Match[str]) -> str:
    """A Jupyter command as a comment, with `pass` if it is indented, so that no block is empty."""
    indent, command = line.groups()
    if command.count(")") > command.count("("):  # the end of an expression, as in `%width)`
        return line[0]
    return f"{indent}pass  # {command}" if indent else f"# {command}"
