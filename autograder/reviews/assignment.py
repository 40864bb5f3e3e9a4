"""An assignment in which students count the words of reviews."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import cast

from autograder.classification.assignment import ClassificationAssignment, Conventions
from autograder.reviews import corpus
from autograder.reviews.cleaned import CleanedTexts
from autograder.reviews.dataset import Reviews
from autograder.reviews.rubric import ReviewRubric
from autograder.reviews.task import DEFAULT, Words

COUNT_FUNCTION = b"def countTokens("
SAMPLES = [
    "this film was {0} {0} {0} in every scene that we saw",
    "one {0} {0} plot and some truly {0} {0} {0} songs here",
]


@dataclass(frozen=True, kw_only=True)
class ReviewAssignment(ClassificationAssignment):
    rubric: ReviewRubric
    datasets: Mapping[str, Reviews] = field(default_factory=dict)
    # In an edition: a set of the default task, which tells a solution to that from one to this.
    default_set: Reviews | None = None
    # Takes a mix and some texts, and gives those in which the mix's classifier finds a word that
    # counts. The kit has no classifier, so there it mostly gives None.
    find_counted: Callable[[str, list[str]], set[str] | None]
    # Only in the kit.
    cleaned: CleanedTexts = field(default_factory=CleanedTexts)

    @property
    def public_sets(self) -> list[Reviews]:  # type: ignore[override]
        return cast(list[Reviews], super().public_sets)


def completed(assignment: ReviewAssignment) -> ReviewAssignment:
    """The assignment with all that follows from its rubric, its starter and its sets."""
    rubric, sets = assignment.rubric, assignment.public_sets
    small = [dataset for dataset in sets if dataset.contents]
    counts_words = any(COUNT_FUNCTION in code for code in assignment.starter.values())
    to_explain = small[-1].files[0].in_kit if small and counts_words else ""
    labels_one_review = to_explain and not rubric.items_of("program")
    return replace(
        assignment,
        conventions=_conventions(rubric.task.words),
        example_arguments=sets[0].files[:1] if labels_one_review else sets[0].folders,
        example_to_explain=to_explain,
        large_data_help=corpus.download_help(rubric),
        credit=corpus.CREDIT,
    )


def _conventions(words: Words) -> Conventions:
    # A sample has words enough for a classifier that knows only some, or only the default ones.
    sides = [
        " ".join(own + [word for word in default if word not in words.all])
        for own, default in ((words.good, DEFAULT.words.good), (words.bad, DEFAULT.words.bad))
    ]
    return Conventions(
        samples=[[sample.format(side) for sample in SAMPLES] for side in sides],
        folder_words=[["positive", "pos"], ["negative", "neg"]],
        first_steps=["cleanFileContents", "countTokens"],
        classifier_words=["simplistic", "sentiment"],
        helpers=["evaluation"],
    )
