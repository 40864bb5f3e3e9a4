"""The reviews that an error analysis names, and what the program calls them."""

import re

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.details import Review
from autograder.reviews.explain.examples import called
from autograder.reviews.metrics import LABEL_NAMES
from autograder.text import printable

MAX_CITATIONS = 40
# As in 0_9.txt, pos\10009_9.txt, "1.3192_10:" and Markdown's 0\_9; or a name such as g2.txt.
CITATION = re.compile(
    r"(?<![^\W_])(?:(?<!\d_)(\d{1,5})\\?_(10|[1-9])(?![^\W_]|_\d)|([a-z]\w{0,30})\.txt)",
    re.IGNORECASE,
)


def cited_reviews(assignment: ReviewAssignment, text: str, labels: dict[str, str]) -> list[Review]:
    """In the order of the text. `labels` are the program's own, by set, where they are known."""
    names = dict.fromkeys(
        f"{int(id_)}_{stars}.txt" if id_ else f"{word.lower()}.txt"
        for id_, stars, word in CITATION.findall(text)
    )
    found = {
        name: (dataset, index)
        for dataset in (assignment.public_sets if names else ())
        for index, path in enumerate(dataset.reviews)
        if (name := path.partition("/")[2]) in names
    }
    has_corpus = any(dataset.root for dataset in assignment.public_sets)
    missing = "not among the reviews" if has_corpus else "not checked without the full set"
    cited = [name for name in names if name in found or name[0].isdigit()][:MAX_CITATIONS]
    return [
        review(*found[name], labels) if name in found else Review(name, missing) for name in cited
    ]


def review(dataset: Reviews, index: int, labels: dict[str, str]) -> Review:
    path, gold = dataset.reviews[index], dataset.gold[index]
    text = printable(dataset.text(path))
    if dataset.id not in labels:
        verdict = f"a {LABEL_NAMES[gold]} review; we cannot tell what the program calls it"
        return Review(path, verdict, text)
    label = labels[dataset.id][index]
    verdict = f"{called(gold, label)}, so {'a' if label != gold else 'not a'} mistake"
    return Review(path, verdict, text, label != gold)
