"""What a kit shows students, and whether that includes a solution or unseen data."""

import ast
from collections.abc import Iterator

from autograder.assignment import Assignment
from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.numbers import written
from autograder.kit.bundle import BUNDLE_FILE
from autograder.source import FUNCTIONS, decode_source, parse
from autograder.submissions.entries import KIT_FOLDER
from autograder.text import counted

Files = dict[str, bytes]
# The kit's folders for the instructor's files.
FOLDERS = ("checks", "templates")
# These are the same in every kit.
OURS = tuple(f"{KIT_FOLDER}/{name}" for name in ("autograder/", "packages/", "licences/"))
# Shorter lines of code, and shorter texts, are found anywhere by chance.
SHORTEST_LINE, SHORTEST_TEXT = 12, 20
SHARE_OF_A_FUNCTION = 0.8
MOST_TEXTS_LOOKED_FOR = 200


def revealed(assignment: Assignment, kit: Files) -> Iterator[str]:
    """A line for each thing of the instructor's that a student can read in the kit."""
    yield "the rubric, without its unseen sets and the items that are not public"
    if assignment.starter:
        yield f"the starter: {', '.join(assignment.starter)}"
    for folder in FOLDERS:
        prefix = f"{KIT_FOLDER}/{folder}/"
        if names := [name.removeprefix(prefix) for name in kit if name.startswith(prefix)]:
            yield f"from your {folder}: {', '.join(names)}"
    if isinstance(assignment, ClassificationAssignment):
        for dataset in assignment.public_sets:
            numbers = ", ".join(written(n, dataset.task.places) for n in dataset.expected.values())
            size = counted(len(dataset.examples), dataset.task.noun)
            yield f"{dataset.title} ({size}), its right labels, and its numbers: {numbers}"
        yield (
            f"the words for {counted(len(assignment.mistakes), 'mistake')}, and what each gives on "
            "those sets, but none of their code"
        )


def leaks(assignment: Assignment, kit: Files, reference: Files) -> list[str]:
    """A sentence for each part of the solution, and each unseen set, that is in the kit."""
    of_sets = (f"{KIT_FOLDER}/{BUNDLE_FILE}", *(f"{name}-test/" for name in assignment.datasets))
    texts = {
        name: content.decode(errors="replace")
        for name, content in kit.items()
        if not name.startswith((*OURS, *of_sets, f"{KIT_FOLDER}/starter/"))
    }
    found = list(_solution_in(texts, reference, assignment.starter))
    if isinstance(assignment, ClassificationAssignment):
        found += _unseen_data_in(texts, assignment)
    return found


def _solution_in(texts: dict[str, str], reference: Files, starter: Files) -> Iterator[str]:
    """Looks for each function's lines, but for those that the starter gives as code."""
    given = {_squeezed(line) for code in starter.values() for line in _lines_of(code)}
    squeezed = {name: _squeezed(text) for name, text in texts.items()}
    for file, code in reference.items():
        tree, lines = parse(code) if file.endswith(".py") else None, _lines_of(code)
        for node in ast.walk(tree) if tree else ():
            if not isinstance(node, FUNCTIONS):
                continue
            body = node.body[bool(ast.get_docstring(node)) :] or node.body
            own = {*map(_squeezed, lines[body[0].lineno - 1 : node.end_lineno])} - given
            own = {line for line in own if len(line) >= SHORTEST_LINE and line[0] != "#"}
            for name, text in squeezed.items() if len(own) > 1 else ():
                if sum(line in text for line in own) >= SHARE_OF_A_FUNCTION * len(own):
                    yield f"{name} holds the function {node.name} of the reference's {file}."


def _unseen_data_in(texts: dict[str, str], assignment: ClassificationAssignment) -> Iterator[str]:
    in_kit = [each for each in assignment.public_sets if each.contents]
    public = {each.text(path) for each in in_kit for path in each.examples}
    for dataset in filter(_is_secret, assignment.datasets.values()):
        step = max(1, len(dataset.examples) // MOST_TEXTS_LOOKED_FOR)
        own = [dataset.text(path) for path in dataset.examples[::step]]
        secret = [text.strip() for text in own if text not in public]
        if 2 * len(secret) < len(own):
            yield f"Most examples of the hidden set `{dataset.id}` are in a public set too."
        for name, text in texts.items():
            if any(each in text for each in secret if len(each) >= SHORTEST_TEXT):
                yield f"{name} holds examples of the hidden set `{dataset.id}`."


def _is_secret(dataset: LabelledSet) -> bool:
    """False for a sample that the grader drew: only which examples it has is unseen."""
    return dataset.unseen and not dataset.spec.is_sample


def _lines_of(code: bytes) -> list[str]:
    return decode_source(code).text.split("\n")


def _squeezed(text: str) -> str:
    return "".join(text.split())
