"""The public part of the assignment, as it is stored in the kit."""

from pathlib import Path

import msgspec

from autograder.assignment import Assignment
from autograder.reviews.corpus import load_corpus
from autograder.reviews.dataset import Dataset, in_memory
from autograder.reviews.key import Key
from autograder.rubric.schema import Rubric

BUNDLE_FILE = "public.json"


class Bundle(msgspec.Struct):
    rubric: Rubric
    key: Key
    # The checks use these copies, so editing the visible sets changes no verdict.
    sets: dict[str, dict[str, dict[str, bytes]]]
    starter: dict[str, bytes]
    hidden_points: float


def open_bundle(checker: Path, data: Path | None) -> tuple[Assignment, float]:
    bundle = msgspec.json.decode((checker / BUNDLE_FILE).read_bytes(), type=Bundle)
    datasets: dict[str, Dataset] = {}
    for spec in bundle.rubric.datasets:
        if not spec.corpus:
            datasets[spec.id] = in_memory(spec, bundle.sets[spec.id])
        elif data:
            datasets[spec.id] = load_corpus(spec, data)
    templates = checker / "templates" if bundle.rubric.templates else None
    return Assignment(
        bundle.rubric, datasets, bundle.key, bundle.starter, templates
    ), bundle.hidden_points
