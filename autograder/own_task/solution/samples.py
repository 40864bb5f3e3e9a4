"""Draws the small sets that an instructor's own may lack.

Finding a mistake's line takes many runs, so it needs a small public set. Telling typed-in numbers
takes a second public set in the kit, and a small unseen one in the grading.
"""

import random
from dataclasses import replace

from autograder.classification.formulas import RIGHT
from autograder.classification.numbers import Numbers, agreeing
from autograder.classification.task import Task
from autograder.dataset import LARGE
from autograder.errors import GraderError
from autograder.own_task.rubric import OwnSpec
from autograder.own_task.solution.data_files import Example, SavedSet

Sets = list[tuple[OwnSpec, SavedSet]]
# The least that a sample has of each class, if there are enough.
PUBLIC_SIZE, UNSEEN_SIZE = 6, 30
DRAWS = 20


def with_samples(sets: Sets, task: Task) -> Sets:
    """The sets, and then a sample for each kind of small set that is not among them."""
    sets = list(sets)
    public = [saved for spec, saved in sets if not spec.hidden]
    hidden = [saved for spec, saved in sets if spec.hidden]
    if len(public) < 2 or not any(map(_is_small, public)):
        spec = OwnSpec(id=_unused("sample", sets), title="the short sample")
        sets.append((spec, _sample(public, PUBLIC_SIZE, sets, task)))
    if not any(map(_is_small, hidden)):
        spec = OwnSpec(id=_unused("unseen-sample", sets), title="an unseen set", hidden=True)
        sets.append((spec, _sample(hidden or public, UNSEEN_SIZE, sets, task)))
    return sets


def said_by_class(examples: list[Example], task: Task, classifier: int = 0) -> list[str]:
    """The letters that one classifier gives each class's examples. The first is the right one."""
    said: list[list[str]] = [[] for _ in task.labels]
    for example in examples:
        said[example.true].append(example.letters[classifier])
    return list(map("".join, said))


def right_numbers(examples: list[Example], task: Task) -> Numbers:
    """What a right program prints for these examples."""
    return RIGHT.numbers({"": task.matrix(said_by_class(examples, task))}, task.outputs)


def _is_small(saved: SavedSet) -> bool:
    return len(saved.examples) <= LARGE


def _unused(name: str, sets: Sets) -> str:
    taken = {spec.id.lower() for spec, _ in sets}
    return _unused(f"{name}-2", sets) if name in taken else name


def _sample(sources: list[SavedSet], size: int, sets: Sets, task: Task) -> SavedSet:
    """Of several draws from the largest source, the one whose numbers are least like any set's."""
    source = max(sources, key=lambda saved: len(saved.examples))
    others = [right_numbers(saved.examples, task) for _, saved in sets]

    def likeness(examples: list[Example]) -> int:
        own = right_numbers(examples, task)
        return max(len(agreeing(own, other, task.half_a_place * 2)) for other in others)

    # The sources seed it, so a hidden one's sample cannot be drawn again from the kit.
    chance = random.Random(f"{size} {source.examples[0].text}")
    best = min((_draw(source.examples, size, task, chance) for _ in range(DRAWS)), key=likeness)
    if likeness(best) == len(task.outputs):
        raise GraderError(
            "The reference's numbers are the same for any part of the data, so typed-in numbers "
            "could not be told from real ones. Add examples, some of which it gets wrong."
        )
    return replace(source, examples=best, file=source.file and "sample.csv")


def _draw(examples: list[Example], size: int, task: Task, chance: random.Random) -> list[Example]:
    """Some of the examples, in their order. Each class has a size of its own."""
    # Only random() is promised to be the same in every version of Python.
    order = sorted(range(len(examples)), key=lambda _: chance.random())
    # The first example of each kind is always taken, so that the sample shows what the source does.
    firsts: dict[object, int] = {}
    by_class: list[list[int]] = [[] for _ in task.labels]
    for at in order:
        example = examples[at]
        right, wrong = example.letters[0], example.letters[1:]
        is_hit = right == task.letters[example.true]
        firsts.setdefault((example.true, is_hit, right in task.letters), at)
        for mistake, letter in enumerate(wrong):
            if letter != right and is_hit != (letter == task.letters[example.true]):
                firsts.setdefault(mistake, at)
        by_class[example.true].append(at)
    taken = set(firsts.values())
    for own in by_class:
        most = min(size * (1 + chance.random()), len(own) * (0.4 + 0.4 * chance.random()))
        taken.update(own[: int(most)])
    return [examples[at] for at in sorted(taken)]
