"""An example for each mistake on the way from the labels to the output."""

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.diagnose.format import without_prompt
from autograder.reviews.diagnose.printed import PrintedNumber, Reading, lines_of
from autograder.reviews.explain.examples import Evidence
from autograder.reviews.explain.tables import is_same, worked
from autograder.reviews.metrics import NUMBER_NAMES, metric_of, value, written
from autograder.reviews.wording import listed
from autograder.text import last_lines, shorten

STRAYS = "reads-non-txt"
ONLY_UNSEEN = (
    "It does so only on reviews that you have not seen, so we cannot show you that output. "
    "Look for something that your program prints only for some files or some numbers."
)


def example_of_number_mistake(
    assignment: ReviewAssignment, mix: str, mistake: str
) -> tuple[Evidence, set[str]]:
    """A sum that it spoils, if possible one that no other does; and the numbers that it changes."""
    key, task = assignment.key, assignment.rubric.task
    labeller = key.part(mix, "classifier")
    rows = [
        key.rows[each] for each in (labeller, key.part(mix, "classifier", also=(mistake,)), mix)
    ]
    spoilt = []
    for dataset in assignment.public_sets:
        right, alone, printed = map(dataset.numbers, rows)
        spoilt += [
            (alone[name] != printed[name], dataset, name)
            for name in task.outputs
            if not is_same(alone[name], right[name], task)
        ]
    changed = {name for _, _, name in spoilt}
    if mistake == STRAYS:
        return example_of_strays(assignment), changed
    if not spoilt:
        return Evidence(), changed
    is_mixed, dataset, name = min(spoilt, key=lambda each: (each[1].large, each[0]))
    matrix = dataset.matrix(dataset.key.labels(labeller))
    top, bottom = fraction = dataset.fractions(rows[1])[name]
    got = written(value(fraction), task.places)
    if key.mistakes[mistake].stage == "printing":
        every = matrix.fractions([*NUMBER_NAMES])
        alike = [each for each in every if every[each] == fraction]
        other = min(alike, key=lambda each: metric_of(each) != metric_of(name))
        sentence = (
            f"line {task.outputs.index(name) + 1} should be your {NUMBER_NAMES[name]}, "
            f"{written(value(every[name]), task.places)}. "
            f"{'This mistake puts' if is_mixed else 'You print'} your {NUMBER_NAMES[other]} "
            f"there, {got}."
        )
    else:
        # No student would know F1 by its one fraction.
        made = got if name.startswith("f1") else f"{top}/{bottom} = {got}"
        who = "this mistake makes it" if is_mixed else "you computed"
        sentence = f"{worked('your classifier', name, matrix, task)}; {who} {made}."
    return Evidence(dataset.id, f"On {dataset.title}, {sentence}"), changed


def example_of_strays(assignment: ReviewAssignment) -> Evidence:
    for dataset in assignment.public_sets:
        if len(dataset.paths) > len(dataset.reviews):
            strays = sorted(set(dataset.paths) - set(dataset.reviews))
            return Evidence(
                dataset.id,
                f"There are {len(dataset.reviews):,} reviews in {dataset.title}, and your "
                f"program counts {len(dataset.paths):,}. It also takes {listed(strays[:3])}.",
            )
    return Evidence(sentence="If a folder holds 4 reviews and notes.md, your program counts 5.")


def example_of_format(assignment: ReviewAssignment, found: Diagnosis, mistake: str) -> Evidence:
    """The part of the output that shows it, for the smallest public set where any does."""
    reading = found.facts.reading
    sets = [d for d in assignment.public_sets if mistake in found.format_mistakes_on([d.id])]
    sets = [dataset for dataset in sets if reading and dataset.id in reading.tokens]
    if not (reading and sets):
        return Evidence(sentence=ONLY_UNSEEN)
    shown = (on_one_set(dataset, found, reading, mistake) for dataset in sets)
    return next(filter(None, shown), None) or whole_output(sets[0], found)


def whole_output(dataset: Reviews, found: Diagnosis) -> Evidence:
    # A quote of the student's output names no set, which tells the lecture's page to mask it.
    output = without_prompt(found.seen.runs[dataset.id])
    return Evidence("", f"On {dataset.title} it prints:", last_lines(output))


def on_one_set(
    dataset: Reviews, found: Diagnosis, reading: Reading, mistake: str
) -> Evidence | None:
    task, title, row = dataset.task, dataset.title, reading.tokens[dataset.id]
    output = without_prompt(found.seen.runs[dataset.id])
    if mistake == "extra-text":
        return whole_output(dataset, found)
    if mistake == "one-line":
        lines = [token.line for token in row.values()]
        for line in (line for line in lines if lines.count(line) > 1):
            sentence = f"On {title}, this line has {lines.count(line)} of the numbers:"
            return Evidence("", sentence, shorten(lines_of(output)[line], 160))
    else:
        for name, number in (found.facts.sets[dataset.id].printed or {}).items():
            token, wanted = row[name], written(number, task.places)
            is_percent = name in reading.percent
            if number and is_percent == (mistake == "percentages") and differs(token, wanted):
                return Evidence(
                    dataset.id,
                    f"On {title}, you print {token.text}{'%' * token.percent_sign} for "
                    f"{NUMBER_NAMES[name]}. Print it as {wanted}.",
                )
    return None


def differs(token: PrintedNumber, wanted: str) -> bool:
    return bool(token.text) and float(token.text) != float(wanted)
