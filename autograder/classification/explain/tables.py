"""The student's numbers beside the expected ones, with the working for each that differs."""

from autograder.classification.dataset import LabelledSet
from autograder.classification.details import NumberLine, SetReport
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.facts import SetFacts
from autograder.classification.explain.sums import is_same, worked_out, wrong_sum
from autograder.classification.formulas import RIGHT
from autograder.classification.mixes import choices_among
from autograder.classification.numbers import value, written
from autograder.classification.task import Output


def set_report(diagnosis: Diagnosis, dataset: LabelledSet) -> SetReport | None:
    """The table for a set that has no splits. None if the program has no numbers for it."""
    task, mix, facts = dataset.task, diagnosis.facts.mix, diagnosis.facts.sets[dataset.id]
    theirs = facts.printed or (facts.matrices and RIGHT.numbers(facts.matrices, task.outputs))
    if not theirs:
        return None
    with_only = {
        ids: dataset.numbers(diagnosis.assignment.part(mix, also=ids))
        for ids in choices_among(mix)[1:]
    }
    lines = []
    for name, output in task.by_name.items():
        got, expected = theirs.get(name), dataset.expected[name]
        right = is_same(got, expected, task)
        working = wrong_sum(facts, output, task) or _by_the_handout(facts, output, dataset)
        lines.append(
            NumberLine(
                task.title(output),
                written(got, task.places),
                written(expected, task.places),
                right,
                "" if right else working,
                [[*ids] for ids, numbers in with_only.items() if is_same(got, numbers[name], task)],
            )
        )
    return SetReport(
        dataset.id,
        dataset.title,
        bool(facts.printed),
        lines,
        facts.matrices[""] if facts.labels and facts.matrices else None,
        dataset.matrices()[""],
        task.noun,
        task.abstain.name if task.abstain else "",
    )


def _by_the_handout(facts: SetFacts, output: Output, dataset: LabelledSet) -> str:
    text = worked_out("the handout's classifier", output, dataset.matrices(), dataset.task)
    if facts.labels and facts.matrices:
        top, bottom = RIGHT.fraction(facts.matrices[output.split], output)
        mean = written(value((top, bottom)), dataset.task.places)
        return f"{text}; your labels give {mean if output.label == 'macro' else f'{top}/{bottom}'}."
    return f"{text}."
