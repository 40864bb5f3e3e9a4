"""Reading a student's code: its text and its imports."""

import pytest

from autograder.source import Import, decode_source, find_imports, read_source

TEXT = "name = 'caf\u00e9'\nprint(name)\n"
IMPORTS = """import os.path, helper as h
# import commented
from .tools import clean as tidy, count
from . import sibling
def main():
    from words import *
"""


@pytest.mark.parametrize(
    ("saved_as", "read_as"),
    [("utf-8", "utf-8"), ("utf-8-sig", "utf-8-sig"), ("utf-16", None), ("cp1252", None)],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_has_the_same_text_however_it_was_saved(saved_as, read_as, line_end):
    decoded = decode_source(TEXT.rstrip().replace("\n", line_end).encode(saved_as))
    assert (decoded.text, decoded.encoding, decoded.is_garbled) == (TEXT, read_as, False)


def test_a_file_in_no_usual_encoding_keeps_what_can_be_read():
    decoded = decode_source(b"import helper  # \x81\x8d\x90\n")
    assert decoded.is_garbled
    assert [each.module for each in find_imports(decoded.text)] == ["helper"]


@pytest.mark.parametrize("ending", ["", "else print(\n"])
def test_imports_are_the_same_with_a_syntax_error_as_without(ending):
    assert find_imports(IMPORTS + ending) == [
        Import("os.path", "", "os", True),
        Import("helper", "", "h", True),
        Import("tools", "clean", "tidy", True),
        Import("tools", "count", "count", True),
        Import("sibling", "", "sibling", True),
        Import("words", "*", "*", False),
    ]


def test_a_broken_file_still_imports_a_module_whose_names_are_on_later_lines():
    found = find_imports("from helper import (\n    clean,\n)\nif x\n")
    assert [each.possible_modules for each in found] == [["helper"]]


def test_the_source_is_the_program_and_the_helpers_that_it_reaches():
    files = {
        "hw/main.py": b"'import unused'\nimport os\nfrom homework.first import f\n",
        "hw/first.py": b"def f():\n    import second\n",
        "hw/second.py": b"def g(:\n",
        "hw/unused.py": b"",
    }
    source = read_source(files, "hw/main.py")
    assert source.names == ["hw/main.py", "hw/first.py", "hw/second.py"]
    assert (source.own_packages, source.unreadable) == ({"homework"}, ["hw/second.py"])
