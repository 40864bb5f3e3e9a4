"""Tells a student whose program is unfinished which stages are right, and what is left to do."""

from dataclasses import replace

from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.numbers import agreeing
from autograder.classification.words import WORDS
from autograder.feedback.result import Finding
from autograder.text import listed


def with_progress(finding: Finding, diagnosis: Diagnosis) -> Finding:
    """The finding, with how far the program got. It is unchanged if no stage is right yet."""
    task, facts = diagnosis.task, diagnosis.facts
    first = facts.sets[diagnosis.assignment.quick_sets[0].id]
    if diagnosis.suspicion.unproven or len(first.printed or ()) == len(task.outputs):
        return finding
    right = _right_on_every_set(diagnosis)
    worked_out = [task.title(output) for name, output in task.by_name.items() if name in right]
    left = [task.title(output) for name, output in task.by_name.items() if name not in right]
    shown = {task.by_name[name].metric for name in right}
    functions = [m for m, each in diagnosis.functions.items() if each.right and m not in shown]
    labels_right = _labels_are_right(diagnosis)
    if not (labels_right or right or functions):
        return finding
    terms = {
        "labels_right": labels_right,
        "worked_out": listed(worked_out) if right else "",
        "left": listed(left) if left else "",
        "functions": listed(functions) if functions else "",
    }
    progress = WORDS["progress"].worded(task.terms | terms).message
    return replace(finding, message=f"{finding.message} {progress}")


def _right_on_every_set(diagnosis: Diagnosis) -> set[str]:
    sets = [diagnosis.facts.sets[each.id] for each in diagnosis.assignment.quick_sets]
    return set.intersection(*(agreeing(each.held or {}, each.follows or {}) for each in sets))


def _labels_are_right(diagnosis: Diagnosis) -> bool:
    """Whether every matrix that we know is the handout's, or that of an accepted mistake."""
    assignment, facts = diagnosis.assignment, diagnosis.facts
    of_labels = assignment.part(facts.mix, "classifier")
    accepted = assignment.part(of_labels, also=tuple(assignment.rubric.accept))
    matrices = [(facts.sets[each.id].matrices, each) for each in assignment.quick_sets]
    return all(own in (each.matrices(), each.matrices(accepted)) for own, each in matrices)
