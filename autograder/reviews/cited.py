"""The reviews that an error analysis names, and what the program calls them."""

import re
from dataclasses import replace

from autograder.classification.details import ShownExample
from autograder.classification.explain.missed import example_at
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews

MAX_CITATIONS = 40
# As in 0_9.txt, pos\10009_9.txt, "1.3192_10:" and Markdown's 0\_9; or a name such as g2.txt.
CITATION = re.compile(
    r"(?<![^\W_])(?:(?<!\d_)(\d{1,5})\\?_(10|[1-9])(?![^\W_]|_\d)|([a-z]\w{0,30})\.txt)",
    re.IGNORECASE,
)


def cited_reviews(
    assignment: ReviewAssignment, text: str, labels: dict[str, str]
) -> list[ShownExample]:
    """The reviews that a text names, in order. `labels` are the program's letters, by set."""
    names = dict.fromkeys(
        f"{int(id_)}_{stars}.txt" if id_ else f"{word.lower()}.txt"
        for id_, stars, word in CITATION.findall(text)
    )
    found = {
        name: (dataset, dataset.places[name])
        for dataset in assignment.public_sets
        for name in names
        if name in dataset.places
    }
    real = [dataset.spec.corpus for dataset in assignment.public_sets if dataset.root]
    split = "" if len(real) > 1 else "test " if "test" in real else "training "
    missing = f"not among the {split}reviews" if real else "not checked without the full set"
    cited = [name for name in names if name in found or name[0].isdigit()][:MAX_CITATIONS]
    return [
        _review(*found[name], labels) if name in found else ShownExample(name, missing)
        for name in cited
    ]


def _review(dataset: Reviews, index: int, labels: dict[str, str]) -> ShownExample:
    own = labels.get(dataset.id)
    found = example_at(dataset, index, (own or dataset.key.labels())[index], by_handout=not own)
    verdict = f"{found.verdict}, so {'a' if found.misclassified else 'not a'} mistake"
    return replace(found, verdict=verdict)
