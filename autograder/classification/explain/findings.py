"""What to tell the student about each stage. With no known mistake, it is only the evidence."""

from collections.abc import Iterator

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.explain import examples, working
from autograder.classification.explain.examples import Bisection, Illustration
from autograder.classification.explain.sums import wrong_sum
from autograder.classification.lecture import labels_in
from autograder.classification.numbers import agree, written
from autograder.classification.observations import CarriedOver
from autograder.classification.task import Output
from autograder.classification.words import WORDS
from autograder.feedback.result import Finding
from autograder.text import one_line

LONGEST_LIST_SHOWN = 10


def of_labels(
    assignment: ClassificationAssignment, mix: str, ids: list[str], labels: dict[str, str]
) -> Iterator[Finding]:
    """The classifier's named mistakes, each with an example, and then the bare evidence.

    `labels` are the program's own letters, by set, where they are known.
    """
    for mistake in ids:
        shown = examples.of_mistake(assignment, mix, mistake, list(labels))
        yield assignment.finding(mistake, **shown._asdict())
    if shown_bare := examples.shortest_disagreement(assignment, labels):
        yield assignment.finding("labels-disagree", **shown_bare._asdict())


def of_classifier(diagnosis: Diagnosis) -> Iterator[Finding]:
    """The findings about the labels of a program that prints numbers."""
    assignment, labels = diagnosis.assignment, diagnosis.own_labels
    if carried := diagnosis.seen.carried_over:
        yield _of_carrying_over(assignment, carried)
        return
    yield from of_labels(assignment, diagnosis.facts.mix, diagnosis.mistakes("classifier"), labels)
    if not labels and (shown := _disagreement_by_running(diagnosis)):
        yield assignment.finding("labels-disagree", **shown._asdict())


def _of_carrying_over(assignment: ClassificationAssignment, carried: CarriedOver) -> Finding:
    """The finding for a classifier whose label depends on the example before."""
    dataset, labels = assignment.public_sets[0], assignment.task.by_letter
    first, second = dataset.name_of(carried.first), dataset.name_of(carried.second)
    texts = [dataset.text(dataset.examples[at]) for at in (carried.first, carried.second)]
    return assignment.finding(
        "carries-over",
        dataset=dataset.id,
        example=f"In {dataset.title}, your classifier calls {second} {labels[carried.alone].name} "
        f"when it gets only that. After {first}, it calls it {labels[carried.after].name}.",
        quote=f"{first}: {one_line(texts[0], 300)}\n{second}: {one_line(texts[1], 300)}",
    )


def of_numbers(diagnosis: Diagnosis) -> Iterator[Finding]:
    """The findings about the way from the labels to the printed numbers."""
    assignment = diagnosis.assignment
    if mistakes := diagnosis.mistakes("files", "metrics", "printing"):
        for mistake in mistakes:
            shown = working.of_number_mistake(assignment, diagnosis.facts.mix, mistake)
            yield assignment.finding(mistake, **shown._asdict())
    elif wrong_functions := list(_of_functions(diagnosis)):
        yield from wrong_functions
    elif found := next(_wrong_sums(diagnosis), None):
        output, wrong = found
        function = diagnosis.functions.get(output.metric)
        terms = diagnosis.task.terms | {
            "right_formula": output.metric if function and function.right else "",
            "smallest_set": assignment.public_sets[0].title,
        }
        yield WORDS["numbers-do-not-follow"].finding(terms, **wrong._asdict())


def of_format(diagnosis: Diagnosis) -> Iterator[Finding]:
    """The findings about how the numbers are written."""
    for mistake in diagnosis.format_mistakes:
        shown = working.of_format_mistake(diagnosis, mistake)
        yield diagnosis.assignment.finding(mistake, **shown._asdict())


def beyond_the_lecture(diagnosis: Diagnosis, metric: str) -> str:
    """Says why a formula's check passes, though a finding says that its number is wrong."""
    assignment, mix = diagnosis.assignment, diagnosis.facts.mix
    rubric = assignment.rubric
    for mistake in diagnosis.mistakes("metrics"):
        shown_on = working.of_number_mistake(assignment, mix, mistake).dataset
        # The title must not give away a finding that the student may not see yet.
        is_seen = any(
            (item.visibility or rubric.defaults.visibility) == "visible"
            for item in rubric.items
            if item.check == "program" and item.dataset == shown_on
        )
        spoilt = {each.output.metric for each in working.spoilt_by(assignment, mix, mistake)}
        if metric in spoilt and is_seen:
            title = assignment.finding(mistake).title
            return f'The mistake "{title}" does not show there, so it costs nothing here.'
    return ""


def _disagreement_by_running(diagnosis: Diagnosis) -> Illustration | None:
    assignment = diagnosis.assignment
    if diagnosis.failure or diagnosis.facts.reproduced or not assignment.conventions.samples:
        return None
    for dataset in assignment.public_sets:
        printed = diagnosis.printed(dataset.id)
        if printed and not agree(printed, dataset.numbers(), dataset.task.half_a_place):
            return Bisection(assignment, diagnosis.submission, dataset).disagreement()
    return None


def _wrong_sums(diagnosis: Diagnosis) -> Iterator[tuple[Output, Illustration]]:
    for dataset in diagnosis.assignment.public_sets:
        for output in diagnosis.task.outputs:
            if sentence := wrong_sum(diagnosis.facts.sets[dataset.id], output, diagnosis.task):
                yield output, Illustration(dataset.id, f"On {dataset.title}, {sentence}")


def _of_functions(diagnosis: Diagnosis) -> Iterator[Finding]:
    """For each metric function that is wrong: the shortest lists that show it."""
    task = diagnosis.task
    shown = [
        (metric, function, miss)
        for metric, function in diagnosis.functions.items()
        for miss in function.short_misses or function.lecture_misses
        if function.sure and len(miss.lists.gold) <= LONGEST_LIST_SHOWN
    ]
    # One function may give two metrics, and a crash does not tell which of them is wrong.
    shown.sort(key=lambda each: isinstance(each[2].got, str))
    told = set()
    for metric, function, (lists, got, (top, bottom)) in shown:
        if function.name in told:
            continue
        told.add(function.name)
        [relevant] = labels_in(task, lists.relevant)
        number = task.title(Output(metric, "" if metric == "accuracy" else relevant.name))
        given = got if isinstance(got, str) else written(got)
        yield WORDS["wrong-on-a-short-list"].finding(
            {"metric": metric, "function": one_line(function.name, 60)},
            example=f"Here {number} is {top}/{bottom}. Your function gives {given}.",
            quote="\n".join(
                f"{name}: {', '.join(label.name for label in labels_in(task, letters))}"
                for name, letters in (("true labels", lists.gold), ("predictions", lists.predicted))
            ),
        )
