"""Shows each mistake on the way from the labels to the output, on a public set."""

from typing import NamedTuple

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.printed import Reading
from autograder.classification.diagnose.tokens import lines_of, without_prompt
from autograder.classification.explain.examples import Illustration
from autograder.classification.explain.sums import is_same, worked_out
from autograder.classification.mixes import formula_mixes
from autograder.classification.numbers import value, written
from autograder.classification.task import Output
from autograder.text import last_lines, listed, shorten

ONLY_UNSEEN = (
    "It does so only on {noun}s that you have not seen, so we cannot show you that output. "
    "Look for something that your program prints only for some files or some numbers."
)


class SpoiltNumber(NamedTuple):
    dataset: LabelledSet
    output: Output
    # Whether another of the program's mistakes changes it too.
    is_mixed: bool


def spoilt_by(assignment: ClassificationAssignment, mix: str, mistake: str) -> list[SpoiltNumber]:
    """The numbers of the public sets that this one of a mix's mistakes changes."""
    of_labels = assignment.part(mix, "classifier")
    with_mistake = assignment.part(mix, "classifier", also=(mistake,))
    spoilt = []
    for dataset in (each for each in assignment.public_sets if each.load_key):
        right, alone, printed = map(dataset.numbers, (of_labels, with_mistake, mix))
        spoilt += [
            SpoiltNumber(dataset, output, alone[name] != printed[name])
            for name, output in assignment.task.by_name.items()
            if not is_same(alone[name], right[name], assignment.task)
        ]
    return spoilt


def of_number_mistake(assignment: ClassificationAssignment, mix: str, mistake: str) -> Illustration:
    """A sum that this one of a mix's mistakes spoils, and if possible no other does."""
    if mistake == "reads-non-txt":
        return _of_stray_files(assignment)
    task, spoilt = assignment.task, spoilt_by(assignment, mix, mistake)
    if not spoilt:
        return Illustration()
    dataset, output, is_mixed = min(spoilt, key=lambda each: (each.dataset.large, each.is_mixed))
    of_labels = assignment.part(mix, "classifier")
    top, bottom = dataset.fractions(assignment.part(mix, "classifier", also=(mistake,)))[
        output.name
    ]
    got = written(value((top, bottom)), task.places)
    if assignment.stage_of(mistake) == "printing":
        other = formula_mixes(task).formulas(assignment.part(mix, also=(mistake,))).prints(output)
        right = written(dataset.numbers(of_labels)[output.name], task.places)
        who = "This mistake puts" if is_mixed else "You print"
        sentence = (
            f"line {task.outputs.index(output) + 1} should be your {task.title(output)}, {right}. "
            f"{who} your {task.title(other)} there, {got}."
        )
    else:
        made = f"{top}/{bottom} = {got}" if output.is_one_fraction else got
        who = "this mistake makes it" if is_mixed else "you computed"
        working = worked_out("your classifier", output, dataset.matrices(of_labels), task)
        sentence = f"{working}; {who} {made}."
    return Illustration(dataset.id, f"On {dataset.title}, {sentence}")


def _of_stray_files(assignment: ClassificationAssignment) -> Illustration:
    nouns = f"{assignment.task.noun}s"
    for dataset in assignment.public_sets:
        if len(dataset.paths) > len(dataset.examples):
            strays = sorted(set(dataset.paths) - set(dataset.examples))
            return Illustration(
                dataset.id,
                f"There are {len(dataset.examples):,} {nouns} in {dataset.title}, and your "
                f"program counts {len(dataset.paths):,}. It also takes {listed(strays[:3])}.",
            )
    return Illustration(example=f"If a folder holds 4 {nouns} and notes.md, your program counts 5.")


def of_format_mistake(diagnosis: Diagnosis, mistake: str) -> Illustration:
    """The part of the output that shows a mistake of format, on the smallest public set."""
    reading = diagnosis.facts.reading
    sets = [
        dataset
        for dataset in diagnosis.assignment.public_sets
        if mistake in diagnosis.format_mistakes_on([dataset.id])
        if reading and dataset.id in reading.tokens
    ]
    if not (reading and sets):
        return Illustration(example=ONLY_UNSEEN.format(noun=diagnosis.task.noun))
    for dataset in sets:
        if mistake == "one-line" and (shown := _shared_line(diagnosis, reading, dataset)):
            return shown
        is_of_a_number = mistake in ("percentages", "wrong-rounding")
        if is_of_a_number and (shown := _misprinted_number(diagnosis, reading, dataset, mistake)):
            return shown
    # A quote of the student's output names no set, which tells the lecture's page to mask it.
    output = without_prompt(diagnosis.seen.runs[sets[0].id])
    return Illustration("", f"On {sets[0].title} it prints:", last_lines(output))


def _shared_line(
    diagnosis: Diagnosis, reading: Reading, dataset: LabelledSet
) -> Illustration | None:
    lines = [token.line for token in reading.tokens[dataset.id].values()]
    for line in (line for line in lines if lines.count(line) > 1):
        text = lines_of(diagnosis.seen.runs[dataset.id].stdout)[line]
        sentence = f"On {dataset.title}, this line has {lines.count(line)} of the numbers:"
        return Illustration("", sentence, shorten(text, 160))
    return None


def _misprinted_number(
    diagnosis: Diagnosis, reading: Reading, dataset: LabelledSet, mistake: str
) -> Illustration | None:
    task = diagnosis.task
    for name, number in (diagnosis.facts.sets[dataset.id].printed or {}).items():
        token, wanted = reading.tokens[dataset.id][name], written(number, task.places)
        shows_it = (name in reading.percent) == (mistake == "percentages")
        if number and shows_it and token.text and float(token.text) != float(wanted):
            printed = f"{token.text}%" if token.percent_sign else token.text
            return Illustration(
                dataset.id,
                f"On {dataset.title}, you print {printed} for {task.title(task.by_name[name])}. "
                f"Print it as {wanted}.",
            )
    return None
