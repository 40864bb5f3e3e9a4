"""Finds the label that a program holds, where it is given one example and prints none."""

from autograder.classification.child.labels import LabelReader
from autograder.classification.dataset import LabelledSet
from autograder.classification.record import record_of, recording
from autograder.classification.spelling import label_patterns
from autograder.dataset import DataPath
from autograder.grading.scoring import share_for_labels
from autograder.grading.submission import Submission


def labels_held(program: Submission, file: DataPath, reader: LabelReader) -> dict[str, str]:
    """The letter of each label that a run on this example held, by its place."""
    words = record_of(recording(program).run(file, check=False)).words
    return {place: letter for place, word in words.items() if (letter := reader.meaning(word))}


def place_of_label(program: Submission, dataset: LabelledSet) -> str:
    """The place that holds a label for every example, and is nearest to right. Empty if none.

    It must do better than one answer for all would, so a constant or a chance word is no label.
    """
    reader, wanted = LabelReader(label_patterns(dataset.task)), dataset.key.labels()
    by_place: dict[str, str] = {}
    for at, file in enumerate(dataset.files):
        held = labels_held(program, file, reader)
        places = [place for place in held if place in by_place or not at]
        by_place = {place: by_place.get(place, "") + held[place] for place in places}
        # Constants are there in any run, so a run that never read its file ends the search.
        if not (by_place and recording(program).run(file, check=False).opened):
            return ""
    wrong = {place: sum(map(str.__ne__, got, wanted)) for place, got in by_place.items()}
    best = min(wrong, key=wrong.__getitem__)
    return best if len(set(by_place[best])) > 1 and share_for_labels(wrong[best], wanted) else ""
