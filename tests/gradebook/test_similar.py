import ast
import random
import re
from itertools import combinations

import pytest

from autograder.gradebook.similar import fingerprint, notices
from tests.programs import PROGRAM, SHAPES, program
from tests.support import ROOT, SAMPLE_CLASS

STARTER = {
    path.name: path.read_bytes() for path in (ROOT / "student_template").iterdir() if path.is_file()
}
REFERENCE = (SAMPLE_CLASS / "reference" / "ref_assignment3.py").read_text()
EVALUATION = (SAMPLE_CLASS / "reference" / "evaluation.py").read_text()


def mark(code, starter=STARTER, **others):
    files = {f"{name}.py": text.encode() for name, text in {"main": code, **others}.items()}
    return fingerprint("main.py", files, starter)


def renamed(code, **names):
    return re.sub(r'(?<![".\w])\w+', lambda word: names.get(word[0], word[0]), code)


def test_names_comments_and_layout_hide_no_copy():
    original = mark(REFERENCE, evaluation=EVALUATION)
    copy = renamed(REFERENCE, counts="split", main="go", NONE="TIE", good="g", review="encoding")
    copy = renamed(copy, evaluation="scores", computeAccuracy="acc").replace(
        "encoding=", "encoding ="
    )
    # A name changed in one function only.
    copy = copy.replace("countTokens(text):", 'countTokens(s):\n    """Counts."""')
    copy = copy.replace("in text.split()", "in s.split()")
    copy = "# All my own work\n" + ast.unparse(ast.parse(copy)).replace("\n", "  # so\r\n")
    assert original
    assert mark(copy, scores=renamed(EVALUATION, computeAccuracy="acc")) == original
    assert mark(copy, scores=EVALUATION.replace("==", "!=")) != original


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if good > bad", "if good >= bad"),
        ("if good > bad", "if bad > good"),
        ("text.split()", "text.splitlines()"),
        ("round(accuracy, 4)", "max(accuracy, 4)"),
        ("            gold_labels.append", "        gold_labels.append"),
    ],
)
def test_another_program_is_no_copy(old, new):
    assert old in REFERENCE
    assert mark(REFERENCE.replace(old, new)) not in ("", mark(REFERENCE))


def test_programs_written_apart_are_not_alike():
    marks = []
    for shape in SHAPES:
        files = {name: code.encode() for name, code in program(shape).items()}
        marks.append(fingerprint(PROGRAM, files, STARTER))
    assert sum(map(bool, marks)) > 3
    assert not any(one and one == other for one, other in combinations(marks, 2))


def test_the_starter_and_short_programs_are_never_reported():
    starter = STARTER["netid_assignment3.py"].decode()
    half = REFERENCE.partition("def main")[0] + "def main" + starter.partition("def main")[2]
    assert [mark(code) for code in (starter, half, "print(0.5)\n" * 5, "")] == [""] * 4
    assert mark(half, evaluation=EVALUATION) == ""
    # However much the starter holds, and whatever its names became.
    generous = {"given.py": REFERENCE.encode()}
    assert mark(renamed(REFERENCE, counts="n") + "print('done')\n", generous) == ""


def test_a_short_program_is_judged_with_the_files_that_it_imports():
    one = mark("import work\nwork.main([])\n", work=REFERENCE)
    assert one
    assert mark("import hw\nhw.go([])\n", hw=renamed(REFERENCE, main="go")) == one
    assert mark("import work\nwork.main([])\n", work=REFERENCE.replace(">", ">=")) != one
    assert mark("import a", a="import b", b="import a, main") == ""


@pytest.mark.parametrize("code", ["def f(:", "\0", "(" * 5000, "x = 1\n" * 100_000], ids=len)
def test_what_python_cannot_read_is_passed_over(code):
    assert mark(REFERENCE + code) == ""


def test_deep_syntax_and_long_numbers_are_read():
    assert mark("x = " + " + ".join(["0x" + "f" * 5000, *["y"] * 400]))


def test_a_notice_names_each_set_of_copies_but_not_a_group_alone():
    programs = [("a", "", "1"), ("b", "", "2"), ("c", "", "1"), ("d", "", ""), ("e", "", "")]
    programs += [("f", "g1", "3"), ("g", "g1", "3"), ("h", "g2", "4"), ("i", "g3", "4")]
    assert [re.search(r": (.*)\. No score", text)[1] for text in notices(programs)] == [
        "a; c",
        "h; i",
    ]


@pytest.mark.slow
def test_400_programs_made_of_common_idioms_give_no_notice_but_one_copy_does():
    chance = random.Random(471)

    def function(name, way):
        lines = "".join(f"    x = sorted(x)[{way}:] + [len(x) * {n}]\n" for n in range(4))
        return f"def {name}(x):\n{lines}    return x\n"

    def written_alone(first_way=None):
        ways = [first_way or chance.randrange(4), *chance.choices(range(4), k=3)]
        code = "import evaluation\n" + "".join(map(function, "abc", ways))
        return mark(code, evaluation=function("d", ways[3]))

    programs = [(f"s{n}", "", written_alone()) for n in range(400)]
    assert 100 < len({each for *_, each in programs}) < 300
    assert notices(programs) == []
    copied = written_alone(first_way=77)
    [notice] = notices([*programs, ("one", "", copied), ("other", "", copied)])
    assert "one; other" in notice
