"""Finds where a rubric's sets cannot tell a right program from a wrong one."""

from collections import defaultdict
from collections.abc import Iterator

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.key import RARE, ids_of
from autograder.reviews.metrics import Numbers, agree
from autograder.reviews.solution.build_key import variants, wrong_metrics
from autograder.reviews.solution.catalogue import catalogue, effect
from autograder.reviews.solution.labelling import label_texts
from autograder.reviews.solution.recipe import recipe
from autograder.reviews.wording import listed, quoted

# These seldom change a number, whatever the sets.
SLIGHT = (*RARE, "f1-from-rounded")
FEWEST_DECIDED = 0.05


def blind_spots(assignment: ReviewAssignment) -> list[str]:
    """A sentence for each, with what to do about it."""
    finders = (unseen_mistakes, unseen_words, unseen_formulas, typed_numbers, ties, alike_mistakes)
    return [warning for find in finders for warning in find(assignment)]


def passes(assignment: ReviewAssignment, check: str, dataset: Reviews, got: Numbers) -> bool:
    """Whether these numbers lose nothing to this check on this set."""
    rubric = assignment.rubric
    items = [item for item in rubric.items if (item.check, item.dataset) == (check, dataset.id)]
    return all(agree(printed(dataset, got), printed(dataset), rubric.tolerance(i)) for i in items)


def is_free(assignment: ReviewAssignment, way: str) -> bool:
    """Wrong labels are charged by the `classifier` items alone, and the rest by `program`."""
    key = assignment.key
    check = "classifier" if key.part(way, "classifier") else "program"
    numbers = [(each, each.numbers(key.rows[way])) for each in assignment.datasets.values()]
    # Once some set's numbers name a mistake, an edition charges for labels that cancel out.
    if check == "classifier" and assignment.rubric.task.is_edition:
        judged = {item.dataset for item in assignment.rubric.items if item.check == check}
        small = [each for each, _ in numbers if each.id in judged and not each.large]
        is_named = any(printed(each, got) != printed(each) for each, got in numbers)
        if is_named and any(each.key.labels(way) != each.key.labels() for each in small):
            return False
    return all(passes(assignment, check, each, got) for each, got in numbers)


def printed(dataset: Reviews, numbers: Numbers | None = None) -> Numbers:
    exact = numbers or dataset.numbers()
    return {name: round(number or 0, dataset.task.places) for name, number in exact.items()}


def charged(assignment: ReviewAssignment) -> dict[str, int]:
    """The key's row for each way to make one mistake that ought to cost points."""
    free = {*SLIGHT, *assignment.rubric.accept}
    ways = variants(assignment.rubric.task)
    return {way: assignment.key.rows[way] for way in ways if ids_of(way)[0] not in free}


def ticked(ways: list[str], last: str = "and") -> str:
    return listed([f"`{name}`" for name in dict.fromkeys(ids_of("+".join(ways)))], last)


def unseen_mistakes(assignment: ReviewAssignment) -> Iterator[str]:
    if free := [way for way in charged(assignment) if is_free(assignment, way)]:
        yield (
            f"A program with {ticked(free, 'or')} can get every number right. Ask for more "
            "`outputs` or `places`, lower the `tolerance`, or add an item on a set that shows it."
        )


def unseen_words(assignment: ReviewAssignment) -> Iterator[str]:
    task = assignment.rubric.task
    words = task.words.all
    for dataset in sorted(assignment.datasets.values(), key=lambda each: len(each.paths)):
        if not words:
            return
        recipes = [
            recipe(task, {"words": tuple(tuple(set(side) - {word}) for side in recipe(task).words)})
            for word in words
        ]
        groups, _, labels = label_texts(map(dataset.text, dataset.reviews), recipes)
        words = [
            word
            for word, said in zip(words, labels, strict=True)
            if passes(
                assignment,
                "classifier",
                dataset,
                dataset.numbers_of("".join(said[g] for g in groups)),
            )
        ]
    if words:
        yield (
            f"A program that leaves out {quoted(words, 'or')} gets every number right. "
            "Use fewer or commoner `words`, or add a `classifier` item on a set that has them."
        )


def unseen_formulas(assignment: ReviewAssignment) -> Iterator[str]:
    """A metric item is passed by a program whose output is right, whatever its function does."""
    rubric, task = assignment.rubric, assignment.rubric.task
    judged = {item.metric for item in rubric.items}
    if hidden := [
        record.id
        for record in catalogue()
        if record.stage == "metrics"
        and record.id not in rubric.accept
        and all(effect(task, steps) == effect(task, {}) for steps in record.ways)
        and judged.intersection(wrong_metrics(f"{record.id}/0"))
    ]:
        yield (
            f"These `outputs` are the same with {ticked(hidden, 'or')}, so a wrong formula can "
            "pass its `metric` item. Print a precision or a recall too."
        )


def typed_numbers(assignment: ReviewAssignment) -> Iterator[str]:
    unseen = [dataset for dataset in assignment.datasets.values() if dataset.unseen]
    if any(
        all(passes(assignment, "program", dataset, public.numbers()) for dataset in unseen)
        for public in assignment.public_sets
    ):
        yield (
            "No unseen set has numbers other than the published ones, so typing those in may "
            "pass. Add a generated set with a `program` item, or change its `seed`."
        )


def ties(assignment: ReviewAssignment) -> Iterator[str]:
    for dataset in assignment.datasets.values():
        counts = [dataset.key.counts[group] for group in dataset.key.groups]
        decided = sum(good != bad for good, bad in counts)
        if decided < FEWEST_DECIDED * len(counts):
            yield (
                f"The words decide only {decided:,} of the {len(counts):,} reviews of "
                f"{dataset.title}, so most wrong classifiers come close there. "
                "Choose commoner `words`."
            )


def alike_mistakes(assignment: ReviewAssignment) -> Iterator[str]:
    sets, alike = assignment.datasets.values(), defaultdict(list)
    for way, row in charged(assignment).items():
        if not is_free(assignment, way):
            alike[tuple(n for d in sets for n in printed(d, d.numbers(row)).values())].append(way)
    for ways in alike.values():
        if len(set(ids_of("+".join(ways)))) > 1:
            yield (
                f"{ticked(ways)} can give the same numbers on every set. They lose their points, "
                "but may go unnamed. More `outputs` or `places` would tell them apart."
            )
