"""What the kit carries of the sets and answers, so that it needs no code that cleans a text."""

import json
from dataclasses import asdict

from autograder.classification.mixes import REFERENCE
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.cleaned import CleanedTexts, practice_files
from autograder.reviews.dataset import Reviews
from autograder.reviews.marks import asked_about
from autograder.reviews.solution.build_key import find_counted, recipe_for
from autograder.reviews.task import ReviewTask


def public_data(assignment: ReviewAssignment) -> dict[str, object]:
    """The public sets and their keys, as plain values for JSON. ../public.py reads them."""
    sets = {
        dataset.id: {
            "folders": dataset.folder_names,
            "contents": {path: data.decode("latin-1") for path, data in dataset.contents.items()},
            # As text, so that a run reads only the keys that it needs.
            "key": json.dumps(asdict(dataset.key), separators=(",", ":")),
        }
        for dataset in [*assignment.public_sets, *assignment.extra_sets]
    }
    return {
        "sets": sets,
        "mistakes": [asdict(mistake) for mistake in assignment.own_mistakes.values()],
        "cleaned": vars(_cleaned_texts(assignment.rubric.task, assignment.public_sets)),
    }


def _cleaned_texts(task: ReviewTask, sets: list[Reviews]) -> CleanedTexts:
    """The small sets as the handout cleans them, and as each mix that cleans otherwise does."""
    small = [dataset for dataset in sets if dataset.contents]

    def cleaned(mix: str, text: str) -> str:
        return " ".join(recipe_for(mix, task).clean(text).split())

    right = {file.in_kit: cleaned(REFERENCE, file.text) for d in small for file in d.files}
    texts = [file.text for file in practice_files(small)]
    mixes: dict[tuple[str, ...], str] = {}
    for mix in small[0].key.group_labels if small else ():
        mixes.setdefault(tuple(cleaned(mix, text) for text in texts), mix)
    asked = asked_about([file.text for dataset in small for file in dataset.files], task)
    found = find_counted(task, REFERENCE, asked)
    by_mix = {mix: list(each) for each, mix in mixes.items()}
    return CleanedTexts(right, by_mix, {text: text in found for text in asked})
