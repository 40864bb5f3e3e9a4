"""Remarks on what the handout does not ask for. They cost nothing."""

import ast
from collections.abc import Iterator

from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.source import Source
from autograder.text import one_line


def advice(diagnosis: Diagnosis) -> Iterator[str]:
    """The remarks for a program that reads folders of examples and prints its numbers."""
    task, source = diagnosis.task, diagnosis.submission.source
    yield from _accuracy_paradox(diagnosis)
    if diagnosis.undefined_on or any(f.divides_by_zero for f in diagnosis.functions.values()):
        first, last = task.labels[0].name, task.labels[-1].name
        yield (
            f"If no {task.noun} were called {first}, or none {last}, your precision would divide "
            "by zero. The handout does not ask you to handle that, but a test before the division "
            "would."
        )
    if source.opens_without_encoding():
        yield (
            f'Open the {task.noun}s with encoding="utf-8". '
            "Without it, Windows cannot read some of them."
        )
    if _has_no_main_guard(source):
        yield (
            "Your program runs as soon as it is imported. A main guard would let other programs "
            "use your functions."
        )
    run = diagnosis.seen.runs.get(diagnosis.assignment.public_sets[0].id)
    if run and (warning := next((t for t in run.stderr.split("\n") if "Warning: " in t), "")):
        yield f"Python printed a warning: {one_line(warning)}"


def _accuracy_paradox(diagnosis: Diagnosis) -> Iterator[str]:
    facts, task = diagnosis.facts, diagnosis.task
    known = [each for each in diagnosis.assignment.public_sets if facts.sets[each.id].matrices]
    if not known or not (facts.labels_sure or facts.reading or diagnosis.undefined_on):
        return
    others = "the other class" if len(task.labels) == 2 else "each other class"
    for matrix in (facts.sets[known[-1].id].matrices or {}).values():
        for name, counts in zip(matrix.labels, matrix, strict=True):
            if counts.right + counts.false_alarms == counts.total:
                yield (
                    f"Your program calls every {task.noun} {name}. On {known[-1].title} that is "
                    f"right {counts.size:,} times out of {counts.total:,} without telling any two "
                    f"{task.noun}s apart. This is the lecture's accuracy paradox: like the system "
                    f"that calls nobody ill, it looks fair on accuracy, and its recall for "
                    f"{others} is 0."
                )


def _has_no_main_guard(source: Source) -> bool:
    has_functions = any(isinstance(node, ast.FunctionDef) for node in source.program or ())
    return has_functions and "__name__" not in source.used_names()
