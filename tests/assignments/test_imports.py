import ast

from autograder.source import modules_in
from tests.support import ROOT


def test_the_assignments_take_from_the_core_only_what_an_instructor_is_offered():
    trees = [ast.parse(path.read_bytes()) for path in ROOT.glob("assignments/*/*.py")]
    names = [name for tree in trees for node in ast.walk(tree) for name in modules_in(node)]
    used = {name.split(".")[1] for name in names if name.startswith("autograder.")}
    assert used == {"checks", "reviews"}
