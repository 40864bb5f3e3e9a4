"""Finds one public example on which the student's classifier goes astray.

With no function to call, the program is run on half of a set, then on half of that, and so on. Only
the set's shortest examples are searched, and a last run must confirm the label.
"""

from collections.abc import Callable
from typing import NamedTuple

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.printed import readings
from autograder.classification.formulas import RIGHT
from autograder.classification.mixes import REFERENCE, without
from autograder.classification.task import NO_LABEL
from autograder.grading.submission import Submission
from autograder.text import printable, shorten

MOST_SEARCHED = 400
LONGEST_QUOTE = 2000


class Illustration(NamedTuple):
    """The fields of a finding that show it on a public set."""

    dataset: str = ""
    example: str = ""
    quote: str = ""


def of_mistake(
    assignment: ClassificationAssignment, mix: str, mistake: str, labelled: list[str]
) -> Illustration:
    """A short public example that shows this one of a mix's mistakes, and if possible no other.

    `labelled` are the sets on which the program is known to label as the mix does.
    """
    whole = assignment.part(mix, "classifier")
    alone, rest = assignment.part(whole, also=(mistake,)), without(whole, mistake)
    public = [each for each in assignment.public_sets if each.load_key and each.key.groups]
    seen = [each for each in public if each.id in labelled]
    everywhere = [*public, *assignment.extra_sets]
    if all(each.key.labels(alone) == each.key.labels() for each in public):
        seen += assignment.extra_sets  # only a run on one of these can have named it
    # Each takes an example's letters: the handout's, the program's, with only this, and without it.
    tests: list[tuple[list[LabelledSet], str, Callable[[str, str, str, str], bool]]] = [
        (seen, whole, lambda right, own, only, others: own == only != right == others),
        (seen, whole, lambda right, own, only, others: own != right == others),
        (everywhere, alone, lambda right, own, only, others: only != right),
    ]
    for datasets, shown, fits in tests:
        for dataset in datasets:
            key = dataset.key
            columns = [key.group_labels[each] for each in (REFERENCE, whole, alone, rest)]
            groups = {at for at, row in enumerate(zip(*columns, strict=True)) if fits(*row)}
            if places := [at for at, group in enumerate(key.groups) if group in groups]:
                index = min(places, key=key.lengths.__getitem__)
                says = "Your program says" if datasets is seen else "This mistake makes it"
                return _described(assignment, dataset, index, key.labels(shown)[index], says)
    return Illustration()


def shortest_disagreement(
    assignment: ClassificationAssignment, labels: dict[str, str]
) -> Illustration | None:
    """The shortest public example that these letters, by set, label otherwise than the handout."""
    found = []
    for dataset in (each for each in assignment.public_sets if each.id in labels):
        own, right = labels[dataset.id], dataset.key.labels()
        pairs = zip(own, right, strict=True) if own != right else ()
        found += [
            (dataset.key.lengths[index], dataset.id, index, said)
            for index, (said, expected) in enumerate(pairs)
            if said != expected
        ]
    if not found:
        return None
    _, name, index, said = min(found)
    return _described(assignment, assignment.datasets[name], index, said)


class Bisection:
    """For a classifier that cannot be called: runs the program on half of a set, keeps a half for
    which its numbers are not the handout's, and so on down to one example."""

    def __init__(
        self, assignment: ClassificationAssignment, submission: Submission, dataset: LabelledSet
    ) -> None:
        self.assignment = assignment
        self.program = submission.copy(submission.files, trial=True)
        self.dataset = dataset
        self.right = dataset.key.labels()

    def disagreement(self) -> Illustration | None:
        """The example, unless more is wrong with the program than a few labels."""
        lengths = self.dataset.key.lengths
        places = sorted(range(len(self.right)), key=lengths.__getitem__)[:MOST_SEARCHED]
        if not self._run_on([])(""):
            return None
        while len(places) > 1:
            half = places[: len(places) // 2]
            is_right = self._run_on(half)("".join(self.right[at] for at in sorted(half)))
            places = places[len(half) :] if is_right else half
        fits = list(filter(self._run_on(places), self.dataset.task.by_letter))
        if len(fits) != 1 or fits[0] == self.right[places[0]]:
            return None
        return _described(self.assignment, self.dataset, places[0], fits[0])

    def _run_on(self, places: list[int]) -> Callable[[str], bool]:
        """Runs the program on these examples. Gives a test of whether some letters for them fit."""
        dataset, task = self.dataset, self.dataset.task
        samples = dict(zip(task.letters, self.assignment.conventions.samples, strict=True))
        # Plain examples, some of them misfiled, keep every denominator from being zero.
        plain = [
            own * (3 + 2 * at) + task.letters.replace(own, "") * (1 + at)
            for at, own in enumerate(task.letters)
        ]
        folders = {
            folder: {f"{n}_0.txt": samples[letter][0].encode() for n, letter in enumerate(letters)}
            for folder, letters in zip(dataset.folder_names, plain, strict=True)
        }
        for path in (dataset.examples[at] for at in places):
            folder, _, name = path.partition("/")
            folders[folder][name] = dataset.text(path).encode()
        run = self.program.run(*dataset.with_files(folders).arguments, check=False)
        read = [each for each in readings({"": run.stdout}, task) if each.is_precise]

        def fits(letters: str) -> bool:
            pairs = list(zip(sorted(places), letters, strict=True))
            said = ["".join(s for at, s in pairs if dataset.gold[at] == c) for c in task.letters]
            matrix = task.matrix([one + other for one, other in zip(plain, said, strict=True)])
            wanted = RIGHT.numbers({"": matrix}, task.outputs)
            return any(reading.agree(reading.numbers(""), wanted) for reading in read)

        return fits


def _described(
    assignment: ClassificationAssignment,
    dataset: LabelledSet,
    index: int,
    letter: str,
    says: str = "Your program says",
) -> Illustration:
    path, labels = dataset.examples[index], dataset.task.by_letter
    is_a_file = dataset.id in assignment.datasets
    which = f"{dataset.name_of(index)} in {dataset.title}" if is_a_file else "this made-up text"
    right = labels[dataset.key.labels()[index]].name
    why = dataset.why_labelled(index)
    rule = f"{which} {why}, so its label is {right}" if why else f"the label of {which} is {right}"
    said = "no label" if letter == NO_LABEL and letter not in labels else labels[letter].name
    text = printable(dataset.text(path)).replace("\t", "[tab]").replace("\n", "[end of line]")
    sentence = f"By the handout's rules, {rule}. {says} {said}."
    return Illustration(dataset.id, sentence, shorten(text, LONGEST_QUOTE))
