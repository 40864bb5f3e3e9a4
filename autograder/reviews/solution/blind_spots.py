"""Finds where a rubric's sets cannot tell a right program from a wrong one."""

from collections import defaultdict
from collections.abc import Iterator

from autograder.classification.formula_mistakes import effect, formula_mistakes
from autograder.classification.formulas import Formulas
from autograder.classification.lecture import wrong_in_the_lecture
from autograder.classification.mixes import formula_mixes, ids_of
from autograder.classification.numbers import Numbers, agree
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.solution.build_key import ways as classifier_ways
from autograder.reviews.solution.labelling import label_texts
from autograder.reviews.solution.recipe import recipe
from autograder.reviews.task import DEFAULT, classification_task
from autograder.text import listed, quoted

# These seldom change a number, whatever the sets.
SLIGHT = ("strips-ends-only", "keeps-only-letters", "f1-from-rounded")
FEWEST_DECIDED = 0.05


def blind_spots(assignment: ReviewAssignment) -> list[str]:
    """A warning for each weak point of the rubric's sets, with what to do about it."""
    finders = (
        _unseen_mistakes,
        _unseen_words,
        _unseen_formulas,
        _typed_numbers,
        _ties,
        _alike_mistakes,
    )
    return [warning for find in finders for warning in find(assignment)]


def _passes(assignment: ReviewAssignment, check: str, dataset: Reviews, got: Numbers) -> bool:
    """Whether these numbers lose nothing to this check on this set."""
    rubric = assignment.rubric
    items = [item for item in rubric.items if (item.check, item.dataset) == (check, dataset.id)]
    return all(agree(_printed(dataset, got), _printed(dataset), rubric.tolerance(i)) for i in items)


def _is_free(assignment: ReviewAssignment, way: str) -> bool:
    """Whether one way to make a mistake loses no points."""
    # Wrong labels are charged by the `classifier` items alone, and the rest by `program`.
    check = "classifier" if assignment.part(way, "classifier") else "program"
    numbers = [(each, each.numbers(way)) for each in assignment.datasets.values()]
    # Once some set's numbers name a mistake, labels that cancel out are charged too.
    if check == "classifier":
        judged = {item.dataset for item in assignment.rubric.items if item.check == check}
        same = [each for each, got in numbers if got == each.numbers()]
        small = [each for each in same if each.id in judged and not each.large]
        is_named = any(_printed(each, got) != _printed(each) for each, got in numbers)
        if is_named and any(each.key.labels(way) != each.key.labels() for each in small):
            return False
    return all(_passes(assignment, check, each, got) for each, got in numbers)


def _printed(dataset: Reviews, numbers: Numbers | None = None) -> Numbers:
    exact = numbers or dataset.numbers()
    return {name: round(number or 0, dataset.task.places) for name, number in exact.items()}


def _charged(assignment: ReviewAssignment) -> list[str]:
    """Each way to make one mistake that ought to cost points."""
    free = {*SLIGHT, *assignment.rubric.accept}
    ways = [*classifier_ways(assignment.rubric.task), *formula_mixes(assignment.task).ways]
    return [way for way in ways if ids_of(way)[0] not in free]


def _ticked(ways: list[str], last: str = "and") -> str:
    return listed([f"`{name}`" for name in dict.fromkeys(ids_of("+".join(ways)))], last)


def _unseen_mistakes(assignment: ReviewAssignment) -> Iterator[str]:
    if free := [way for way in _charged(assignment) if _is_free(assignment, way)]:
        yield (
            f"A program with {_ticked(free, 'or')} can get every number right. Ask for more "
            "`outputs` or `places`, lower the `tolerance`, or add an item on a set that shows it."
        )


def _unseen_words(assignment: ReviewAssignment) -> Iterator[str]:
    task = assignment.rubric.task
    words = task.words.all
    for dataset in sorted(assignment.datasets.values(), key=lambda each: len(each.paths)):
        if not words:
            return
        recipes = [
            recipe(task, {"words": tuple(tuple(set(side) - {word}) for side in recipe(task).words)})
            for word in words
        ]
        groups, _, labels = label_texts(map(dataset.text, dataset.examples), recipes)
        words = [
            word
            for word, said in zip(words, labels, strict=True)
            if _passes(
                assignment,
                "classifier",
                dataset,
                dataset.numbers_for("".join(said[g] for g in groups)),
            )
        ]
    if words:
        yield (
            f"A program that leaves out {quoted(words, 'or')} gets every number right. "
            "Use fewer or commoner `words`, or add a `classifier` item on a set that has them."
        )


def _unseen_formulas(assignment: ReviewAssignment) -> Iterator[str]:
    """A metric item is passed by a program whose output is right, whatever its function does."""
    rubric, task = assignment.rubric, assignment.task
    judged = {item.metric for item in rubric.items}
    if hidden := [
        mistake.id
        for mistake in formula_mistakes(classification_task(DEFAULT))
        if mistake.stage == "metrics"
        and mistake.id not in rubric.accept
        and all(effect(task, steps) == effect(task, {}) for steps in mistake.ways)
        and judged.intersection(wrong_in_the_lecture(Formulas(**mistake.ways[0])))
    ]:
        yield (
            f"These `outputs` are the same with {_ticked(hidden, 'or')}, so a wrong formula can "
            "pass its `metric` item. Print a precision or a recall too."
        )


def _typed_numbers(assignment: ReviewAssignment) -> Iterator[str]:
    unseen = [dataset for dataset in assignment.datasets.values() if dataset.unseen]
    if any(
        all(_passes(assignment, "program", dataset, public.numbers()) for dataset in unseen)
        for public in assignment.public_sets
    ):
        yield (
            "No unseen set has numbers other than the published ones, so typing those in may "
            "pass. Add a generated set with a `program` item, or change its `seed`."
        )


def _ties(assignment: ReviewAssignment) -> Iterator[str]:
    for dataset in assignment.datasets.values():
        counts = list(map(dataset.counts, range(len(dataset.examples))))
        decided = sum(good != bad for good, bad in counts)
        if decided < FEWEST_DECIDED * len(counts):
            yield (
                f"The words decide only {decided:,} of the {len(counts):,} reviews of "
                f"{dataset.title}, so most wrong classifiers come close there. "
                "Choose commoner `words`."
            )


def _alike_mistakes(assignment: ReviewAssignment) -> Iterator[str]:
    sets, alike = assignment.datasets.values(), defaultdict(list)
    for way in _charged(assignment):
        if not _is_free(assignment, way):
            alike[tuple(n for d in sets for n in _printed(d, d.numbers(way)).values())].append(way)
    for ways in alike.values():
        if len(set(ids_of("+".join(ways)))) > 1:
            yield (
                f"{_ticked(ways)} can give the same numbers on every set. They lose their points, "
                "but may go unnamed. More `outputs` or `places` would tell them apart."
            )
