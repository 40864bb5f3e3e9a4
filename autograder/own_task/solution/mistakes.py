"""The instructor's own mistakes: each is a file with a wrong version of the classifier."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from autograder.classification.words import WORDS
from autograder.errors import GraderError
from autograder.grading.mistake import Mistake
from autograder.own_task.rubric import OwnTaskRubric
from autograder.rubric.source import RubricFile
from autograder.source import parse

MOST_MISTAKES = 30
# A wrong version that imports from the reference gets this unchanged copy of that file.
UNCHANGED = "unchanged"


@dataclass(frozen=True)
class WrongVersion:
    # As the rubric's folder has it, such as "mistakes/no-lowercase.py".
    file: str
    mistake: Mistake
    code: bytes


def read_mistakes(file: RubricFile, rubric: OwnTaskRubric) -> list[WrongVersion]:
    """The files in the rubric's `mistakes` folder, by name."""
    if not rubric.mistakes:
        return []
    paths = sorted(file.folder(rubric.mistakes, ("mistakes",)).glob("[!._]*.py"))
    if len(paths) > MOST_MISTAKES:
        raise file.error(("mistakes",), f"this folder may hold {MOST_MISTAKES} mistakes at most.")
    return [_read(path, str(PurePosixPath(rubric.mistakes, path.name))) for path in paths]


def _read(path: Path, name: str) -> WrongVersion:
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", path.stem, re.ASCII):
        raise GraderError(f"{name}: its name is the mistake's id, so use letters, digits and -.")
    if path.stem in WORDS or any(path.stem == each.id for each in WORDS.values()):
        raise GraderError(f"{name}: the grader has a mistake with this id already. Rename it.")
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise GraderError(f"{name}, line {line}: Python cannot read this: {problem}.") from None
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    if not functions:
        raise GraderError(f"{name} needs a function: a wrong version of the reference's.")
    docstring = ast.get_docstring(tree) or ast.get_docstring(functions[-1]) or ""
    title, *message = (" ".join(part.split()) for part in re.split(r"\n\s*\n", docstring))
    if not (title and message):
        raise GraderError(
            f"{name} needs a docstring with a title for the student, an empty line, and a message."
        )
    words = _without_placeholders(title.rstrip(".")), _without_placeholders(" ".join(message))
    return WrongVersion(name, Mistake(path.stem, "classifier", *words), path.read_bytes())


def _without_placeholders(text: str) -> str:
    """A mistake's words are a template, in which the instructor's brackets must stay brackets."""
    return text.replace("{", "{{ '{' }}")


def with_mistake(reference: dict[str, bytes], wrong: WrongVersion) -> dict[str, bytes]:
    """The reference's files, with the wrong version's functions in the place of their namesakes.

    The wrong code goes just after them, in their file, so it can use whatever that file has.
    """
    tree = ast.parse(wrong.code)
    names = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for file, code in reference.items():
        own = parse(code) if file.endswith(".py") else None
        functions = [node for node in own.body if isinstance(node, ast.FunctionDef)] if own else []
        if own and names & {function.name for function in functions}:
            home = PurePosixPath(file)
            last = max(at for at, node in enumerate(own.body) if getattr(node, "name", 0) in names)
            imports_it = _import_unchanged_copy(tree, home.stem)
            added = [node for node in tree.body if getattr(node, "module", "") != "__future__"]
            own.body[last + 1 : last + 1] = added
            copy = {str(home.with_stem(UNCHANGED)): code} if imports_it else {}
            return reference | copy | {file: ast.unparse(own).encode() + b"\n"}
    raise GraderError(
        f"{wrong.file} defines {', '.join(sorted(names))}, and the reference has no such function. "
        "Give the wrong version the name of the right one."
    )


def _import_unchanged_copy(tree: ast.Module, module: str) -> bool:
    """Turns each import of a module into one of its unchanged copy. Gives whether there was any."""
    found = False
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == module:
            node.module, found = UNCHANGED, True
        for alias in node.names if isinstance(node, ast.Import) else ():
            if alias.name == module:
                alias.name, alias.asname, found = UNCHANGED, alias.asname or module, True
    return found
