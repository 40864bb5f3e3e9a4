"""One review on which the student's classifier goes astray."""

from collections.abc import Callable
from typing import NamedTuple

from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews, in_memory
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.diagnose.printed import readings
from autograder.reviews.key import RARE, REFERENCE, ids_of
from autograder.reviews.metrics import BAD, GOOD, LABEL_NAMES, agree
from autograder.reviews.rubric import RARE_SPEC
from autograder.reviews.wording import one_side
from autograder.text import printable, shorten

MOST_SEARCHED = 400


class Evidence(NamedTuple):
    dataset: str = ""
    sentence: str = ""
    quote: str = ""


def example_of_mistake(
    assignment: ReviewAssignment, mix: str, mistake: str, labels: dict[str, str]
) -> Evidence:
    """A short public review that shows this one of a mix's mistakes, and if possible no other."""
    key, whole = assignment.key, assignment.key.part(mix, "classifier")
    alone = key.part(whole, also=(mistake,))
    rest = key.part(whole, also=tuple(set(ids_of(whole)) - {mistake}))
    sets = [*assignment.public_sets, *filter(None, [assignment.rare_set])]
    seen = [d for d in sets if d.id in labels or (d is assignment.rare_set and mistake in RARE)]
    # Each takes a review's labels: the handout's, the program's, with only this, and without it.
    tests: list[tuple[list[Reviews], str, Callable[[str, str, str, str], bool]]] = [
        (seen, whole, lambda right, own, only, without: own == only != right == without),
        (seen, whole, lambda right, own, only, without: own != right == without),
        (sets, alone, lambda right, own, only, without: only != right),
    ]
    for datasets, shown, fits in tests:
        for dataset in datasets:
            columns = [dataset.key.group_labels[each] for each in (REFERENCE, whole, alone, rest)]
            groups = {at for at, row in enumerate(zip(*columns, strict=True)) if fits(*row)}
            places = [at for at, group in enumerate(dataset.key.groups) if group in groups]
            if places:
                index = min(places, key=dataset.key.lengths.__getitem__)
                label = dataset.key.group_labels[shown][dataset.key.groups[index]]
                says = "Your program says" if datasets is seen else "This mistake makes it"
                return described(dataset, index, label, says)
    return Evidence()


def shortest_disagreement(assignment: ReviewAssignment, labels: dict[str, str]) -> Evidence | None:
    """The shortest public review to which these labels, by set, give another than the handout's."""
    found = []
    for dataset in assignment.public_sets:
        key, right = dataset.key, dataset.key.labels()
        own = labels.get(dataset.id, right)
        pairs = zip(own, right, strict=True) if own != right else ()
        found += [
            (key.lengths[index], dataset.id, index, theirs)
            for index, (theirs, expected) in enumerate(pairs)
            if theirs != expected
        ]
    if not found:
        return None
    _, name, index, theirs = min(found)
    return described(assignment.datasets[name], index, theirs)


def disagreement_by_running(
    assignment: ReviewAssignment, submission: Submission, found: Diagnosis
) -> Evidence | None:
    """For a classifier that cannot be called: runs the program on ever fewer reviews."""
    if found.failed or found.facts.reproduced or found.seen.redirected:
        return None
    for dataset in assignment.public_sets:
        printed = found.printed(dataset.id)
        if printed and not agree(printed, dataset.numbers(), dataset.task.half_a_place):
            return Bisection(submission, dataset).example()
    return None


class Bisection:
    """Halves a set, keeping a half for which the program's numbers are not the handout's."""

    def __init__(self, submission: Submission, dataset: Reviews) -> None:
        self.submission = submission
        self.dataset = dataset
        self.right = dataset.key.labels()

    def example(self) -> Evidence | None:
        key = self.dataset.key
        places = sorted(range(len(self.right)), key=key.lengths.__getitem__)[:MOST_SEARCHED]
        if not self.trial([])(""):  # so more is wrong than a few labels
            return None
        while len(places) > 1:
            half = places[: len(places) // 2]
            is_right = self.trial(half)("".join(self.right[at] for at in sorted(half)))
            places = places[len(half) :] if is_right else half
        fits = list(filter(self.trial(places), LABEL_NAMES))
        if len(fits) != 1 or fits[0] == self.right[places[0]]:
            return None
        return described(self.dataset, places[0], fits[0])

    def trial(self, places: list[int]) -> Callable[[str], bool]:
        """Runs the program on these reviews. Tells whether some labels for them fit its output."""
        dataset, words = self.dataset, self.dataset.task.words
        good, bad = dataset.folder_names
        folders: dict[str, dict[str, bytes]] = {good: {}, bad: {}}
        # Plain reviews, some of them misfiled, keep every denominator from being zero.
        plain = {good: GOOD * 3 + BAD, bad: BAD * 5 + GOOD * 2}
        for folder, labels in plain.items():
            for number, label in enumerate(labels):
                word = (words.good if label == GOOD else words.bad)[0]
                folders[folder][f"{number}_0.txt"] = f"it is {word} {word} {word} in all".encode()
        for path in (dataset.reviews[at] for at in places):
            folder, _, name = path.partition("/")
            folders[folder][name] = dataset.text(path).encode()
        made = in_memory(dataset.spec, folders)
        run = self.submission.try_copy(self.submission.work.files, *made.folders)
        read = [r for r in readings({"": run.stdout}, dataset.task) if r.fewest_places >= 2]

        def fits(labels: str) -> bool:
            of_good = sum(dataset.gold[at] == GOOD for at in places)
            matrix = made.matrix(plain[good] + labels[:of_good] + plain[bad] + labels[of_good:])
            wanted = matrix.numbers(dataset.task.outputs)
            return any(reading.agree(reading.numbers(""), wanted) for reading in read)

        return fits


def described(
    dataset: Reviews, index: int, label: str, says: str = "Your program says"
) -> Evidence:
    key, path, words = dataset.key, dataset.reviews[index], dataset.task.words
    good, bad = key.counts[key.groups[index]]
    right = key.group_labels[REFERENCE][key.groups[index]]
    which = "this text" if dataset.id == RARE_SPEC.id else f"{path} in {dataset.title}"
    sentence = (
        f"By the handout's rules, {which} has "
        f"{good} {one_side(words.good)} and {bad} {one_side(words.bad)}, "
        f"so its label is {LABEL_NAMES[right]}. {says} {LABEL_NAMES[label]}."
    )
    text = printable(dataset.text(path)).replace("\t", "[tab]").replace("\n", "[end of line]")
    return Evidence(dataset.id, sentence, shorten(text, 2000))
