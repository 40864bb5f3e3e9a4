"""The sets and answers of a word-counting assignment, as the student kit reads them.

solution/public.py writes them.
"""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from autograder.grading.mistake import Mistake
from autograder.reviews import corpus, edits
from autograder.reviews.assignment import ReviewAssignment, completed
from autograder.reviews.cleaned import CleanedTexts
from autograder.reviews.dataset import ReviewKey, Reviews
from autograder.reviews.rubric import RARE_SPEC, ReviewRubric, ReviewSpec
from autograder.reviews.task import classification_task


def from_public_data(
    rubric: ReviewRubric, public: Any, data: Path | None, **fields: Any
) -> ReviewAssignment:
    """The assignment, with the full set only if there is `data`. `fields` are its other fields."""
    task, cleaned = classification_task(rubric.task), CleanedTexts(**public["cleaned"])

    def stored_set(spec: ReviewSpec) -> Reviews:
        stored = public["sets"][spec.id]
        contents = {path: text.encode("latin-1") for path, text in stored["contents"].items()}
        dataset = Reviews(spec, tuple(stored["folders"]), list(contents), contents)
        dataset = corpus.load_corpus(spec, data) if spec.corpus else dataset
        load_key = partial(_stored_key, stored["key"])
        return replace(dataset, task=task, words=rubric.task.words, load_key=load_key)

    assignment = ReviewAssignment(
        rubric=rubric,
        task=task,
        datasets={spec.id: stored_set(spec) for spec in rubric.datasets if data or not spec.corpus},
        extra_sets=[stored_set(RARE_SPEC)] if RARE_SPEC.id in public["sets"] else [],
        own_mistakes={words["id"]: Mistake(**words) for words in public["mistakes"]},
        own_edits=edits.CHANGES,
        find_counted=cleaned.find_counted,
        cleaned=cleaned,
        **fields,
    )
    return completed(assignment)


def _stored_key(stored: str, _: Reviews) -> ReviewKey:
    return ReviewKey(**json.loads(stored))
