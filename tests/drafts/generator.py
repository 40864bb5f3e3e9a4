"""Draws drafts at random: a shape, a stage, an ending, slips and named mistakes."""

import ast
import io
import random
import re
import tokenize

import yaml

from tests.drafts import a2, a3, a4
from tests.drafts.policy import Draft

WRITERS = {"a2": a2, "a3": a3, "a4": a4}


def drawn(assignment, count, seed):
    """That many different drafts, which are the same for the same seed."""
    writer, chance, drafts = WRITERS[assignment], random.Random(seed), {}
    # One that never ends takes its whole time limit on every set.
    odds = [
        0.3 if ending == "never-ends" else 2 if ending == "ends" else 1 for ending in writer.ENDINGS
    ]

    def perhaps(choices):
        return [chance.choice(choices)] if choices and chance.random() < 0.4 else []

    while len(drafts) < count:
        draft = Draft(
            assignment,
            chance.choice(writer.SHAPES),
            chance.choice(list(writer.STAGES)),
            chance.choices(list(writer.ENDINGS), odds)[0],
            tuple(chance.sample(writer.SLIPS, chance.choice([0, 0, 0, 1, 1, 2]))),
            (*perhaps(writer.OF_CLASSIFIER), *perhaps(writer.OF_NUMBERS)),
        )
        if writer.is_possible(draft):
            drafts[draft] = None
    return list(drafts)


def files_of(draft):
    return WRITERS[draft.assignment].write(draft)


def fair_score(draft, grader):
    """What the policy gives. Of the grader, this takes only the rubric's file and the reviews."""
    items = yaml.safe_load(grader.rubric_file.read_text())["items"]
    sets = {
        name: [
            (path, "good" if path.startswith(each.folder_names[0]) else "bad", each.text(path))
            for path in each.paths
        ]
        for name, each in grader.assignment.datasets.items()
        if not each.large
    }
    automatic = [item for item in items if item["check"] != "manual"]
    return WRITERS[draft.assignment].fair_score(draft, automatic, sets)


def renamed(files):
    """The files with a name that says nothing for each function, class and variable."""
    trees = [ast.parse(code) for name, code in files.items() if name.endswith(".py")]
    own = [
        getattr(node, "name", None) or getattr(node, "arg", None) or node.id
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]
    names = {name: f"thing{at}" for at, name in enumerate(dict.fromkeys(own)) if name[0] != "_"}

    def rewritten(code):
        lines, found = code.splitlines(keepends=True), []
        tokens = list(tokenize.generate_tokens(io.StringIO(code).readline))
        for at, token in enumerate(tokens):
            is_attribute = (
                tokens[at - 1].string == "." and f"{tokens[at - 2].string}.py" not in files
            )
            if token.string in names and not is_attribute:
                found.append(token)
        for token in reversed(found):
            (row, start), (_, end) = token.start, token.end
            lines[row - 1] = lines[row - 1][:start] + names[token.string] + lines[row - 1][end:]
        # Before Python 3.12, an f-string is one token.
        return re.sub(r"\{(\w+)\}", lambda m: f"{{{names.get(m[1], m[1])}}}", "".join(lines))

    return {name: rewritten(code) if name.endswith(".py") else code for name, code in files.items()}
