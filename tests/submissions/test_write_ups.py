import pytest

from tests.programs import PROGRAM
from tests.submissions.uploads import CODE, STARTER, WRITE_UP, notebook, work_of
from tests.support import zipped

TEMPLATE = STARTER["netid_EA_assignment3.md"].decode()
PROSE = "The café review says “not good”, and my program counts that as praise.\n"
NUMBER = "9fceb02d0ae598e95dc970b74767f19372d61af8"
SCHEMAS = "http://schemas.openxmlformats.org"
DOCX = zipped(
    {
        "word/document.xml": f'<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main">'
        f"<w:body><w:p><w:r><w:t>{PROSE}</w:t></w:r></w:p></w:body></w:document>"
    }
)


def with_files(files):
    return work_of({PROGRAM: CODE} | files)


@pytest.mark.parametrize(
    ("content", "state"),
    [
        (" \r\n", "empty"),
        (TEMPLATE.replace("\n", "\r\n").encode("utf-16"), "template"),
        ("Sam Lee\n" + TEMPLATE, "template"),
        (TEMPLATE.replace("Error analysis", "Error analysis by sam lee (slee3)"), "template"),
        ("Name: Sam Lee\nNetID: slee3\nLING 471, April 28, 2026\n" + TEMPLATE, "template"),
        (TEMPLATE + PROSE, "fine"),
        (TEMPLATE + "这个程序不能理解否定和讽刺，所以把很多好评判断成了差评。" * 5, "fine"),  # noqa: RUF001
        ("Sarcasm misleads it.", "fine"),
        (DOCX, "fine"),
    ],
    ids=range(9),
)
def test_the_state_of_a_write_up(content, state):
    work = with_files({WRITE_UP: content})
    assert (work.write_up_state, work.flags) == (state, [])


def test_a_template_with_very_little_more_is_for_a_person_to_judge():
    work = with_files({WRITE_UP: TEMPLATE + "It cannot see sarcasm."})
    assert "the template with a few words added" in work.flags[0]


@pytest.mark.parametrize(
    ("content", "state", "said"),
    [
        (PROSE * 3000, "too-long", "more than 200,000 characters"),
        (b"x" * 20_000_001, "too-long", "larger than 20 MB"),
        (b"%PDF-1.4 plain", "unreadable", "could not be read as text"),
        (rb"{\rtf1\ansi words}", "unreadable", "could not be read as text"),
    ],
    ids=range(4),
)
def test_what_cannot_be_shown_whole_is_said(content, state, said):
    work = with_files({WRITE_UP: content})
    assert (work.write_up, work.write_up_state) == (WRITE_UP, state)
    assert said in work.flags[0]


@pytest.mark.parametrize(
    "files",
    [
        {"abc_EA_assignment3 (1)-1.txt.txt": PROSE.encode("cp1252")},
        {"abc_EA_assignment3": PROSE},
        {"abc_EA_assignment3.docx": DOCX},
        {"abc_EA_assignment3.ipynb": notebook(prose=PROSE)},
        {"netid_EA_assignment3.md": TEMPLATE, "error analysis.txt": PROSE},
        {WRITE_UP: PROSE, "assignment3_output.txt": "0.2751\n0.5558\n"},
        {WRITE_UP: PROSE, "abc_EA_assignment3.docx": DOCX},
    ],
    ids=lambda files: list(files)[-1],
)
def test_the_write_up_is_found(files):
    work = with_files(files)
    assert (work.write_up_text.strip(), work.flags) == (PROSE.strip(), [])


@pytest.mark.parametrize(
    "files",
    [
        {"counts.txt": "good 4018\nbad 3211\n"},
        {"log.txt": "The prediction for this file is POSITIVE\n" * 50},
        {"commit.txt": NUMBER},
        {"assignment3_commit.txt": f"My commit number is {NUMBER[:7]}."},
        {"abc_assignment3.py.pdf": b"%PDF", "README.md": PROSE},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_is_no_write_up_is_not_suggested_as_one(files):
    work = with_files(files)
    assert (work.write_up_state, work.flags) == ("missing", [])


@pytest.mark.parametrize("template", [{}, {"netid_EA_assignment3.md": TEMPLATE}])
def test_prose_under_another_name_is_suggested(template):
    assert "It might be thoughts.txt" in with_files(template | {"thoughts.txt": PROSE}).flags[0]


def test_the_newer_of_two_write_ups_is_read():
    work = with_files({WRITE_UP: "A first try at it.", "abc_EA_assignment3-1.txt": PROSE})
    assert work.write_up_text == PROSE
    assert f"not {WRITE_UP}" in work.flags[0]


def test_a_write_up_in_a_readme_or_another_folder_is_suggested():
    essay = " ".join(f"Review {'x' * n} has irony in it." for n in range(2, 40))
    for name in ("README.md", "docs/thoughts.md"):
        assert f"It might be {name}" in with_files({name: essay}).flags[0]
    assert with_files({f"tiny/pos/g{n}.txt": PROSE for n in range(4)}).flags == []


def test_the_handout_is_no_rival_and_accents_read_alike():
    work = with_files({WRITE_UP: "A cafe\u0301 review.", "Assignment 3.pdf": b"%PDF"})
    assert (work.write_up_text, work.flags) == ("A caf\u00e9 review.", [])


@pytest.mark.parametrize(
    ("more", "told"),
    [("", ""), ("<m:oMath/>", "equations"), ("<w:r><w:drawing/></w:r>", "pictures")],
)
def test_a_docx_keeps_its_lines_and_staff_are_told_what_its_text_lacks(more, told):
    spaces = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:m="{SCHEMAS}/math"'
    lines = f"<w:r><w:t>{PROSE.strip()}</w:t><w:br/><w:t>good &lt; bad</w:t></w:r>"
    body = f"<w:document {spaces}><w:body><w:p>{lines}{more}</w:p></w:body></w:document>"
    work = with_files({"abc_EA_assignment3.docx": zipped({"word/document.xml": body})})
    assert work.write_up_text.strip() == f"{PROSE}good < bad"
    assert [f"has {told}" in flag for flag in work.flags] == ([True] if told else [])
