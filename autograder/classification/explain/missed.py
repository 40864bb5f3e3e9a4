"""Picks examples for the error analysis: short ones, and not the same ones for everybody.

The choice follows from the program's file name. Most got the opposite label, since those have most
to teach.
"""

import random

from autograder.classification.dataset import LabelledSet
from autograder.classification.details import ShownExample
from autograder.classification.task import NO_LABEL
from autograder.text import with_article

IN_ALL = 10
SHORT_EXAMPLE = 700
# They are shown whole, and all must fit in Gradescope's output.
LONG_EXAMPLE = 4000
PICKED_FROM = 400


def missed_examples(
    dataset: LabelledSet, own_labels: str | None, seed: str
) -> tuple[list[ShownExample], list[str]]:
    """Some examples that these letters, or else the handout's, get wrong, and the names of more."""
    lengths, chance = dataset.key.lengths, random.Random(seed)
    labels = own_labels or dataset.key.labels()
    shown, more = list[int](), list[int]()
    each_class = max(1, IN_ALL // len(dataset.task.labels))
    for gold in dataset.task.letters:
        wrong = [at for at, true in enumerate(dataset.gold) if true == gold != labels[at]]
        # Neighbours are often about one thing, so take steps through them.
        first = int(chance.random() * len(wrong))
        wrong = (wrong[first:] + wrong[:first])[:: max(1, len(wrong) // PICKED_FROM)]
        wrong = [index for index in wrong if lengths[index] <= LONG_EXAMPLE]
        wrong.sort(key=lambda index: max(lengths[index], SHORT_EXAMPLE))
        # Another class's label has most to teach; then a tie, and then nothing to go on.
        misled = [index for index in wrong if labels[index] != NO_LABEL]
        undecided = [index for index in wrong if labels[index] == NO_LABEL]
        tied = [index for index in undecided if not dataset.is_blank(index)]
        blank = [index for index in undecided if dataset.is_blank(index)]
        picked = [*misled[:3], *tied[:1], *blank[:1], *misled[3:6], *undecided, *misled]
        picked = list(dict.fromkeys(picked))
        shown += picked[:each_class]
        more += picked[each_class : 2 * each_class]
    examples = [example_at(dataset, index, labels[index], not own_labels) for index in shown]
    return examples, [dataset.name_of(index) for index in more]


def example_at(dataset: LabelledSet, index: int, letter: str, by_handout: bool) -> ShownExample:
    """One example, with its true class and its label in words. Its text has no marks yet."""
    task, path, gold = dataset.task, dataset.examples[index], dataset.gold[index]
    who = "the handout's classifier" if by_handout else "the program"
    did = f"called {task.by_letter[letter].name}" if letter in task.by_letter else "gave no label"
    verdict = f"{with_article(task.by_letter[gold].name)} {task.noun} that {who} {did}"
    return ShownExample(
        dataset.name_of(index), verdict, dataset.text(path), letter != gold, by_handout
    )
