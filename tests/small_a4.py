"""Assignment 4 with 4,000 reviews in each set, and a made-up corpus in the real one's place."""

import re
import runpy
from collections import Counter
from contextlib import contextmanager

import pytest
import yaml

from autograder.prepare import prepare
from autograder.reviews import corpus
from autograder.reviews.splits import FOLDERS
from autograder.storage import digest
from tests.small_corpus import pass_for_real
from tests.support import ROOT, by_id, write

A4 = ROOT / "assignments" / "a4"
CLASS_SIZE = 1000


@contextmanager
def small_a4(folder, home=A4):
    """The assignment whose rubric and checks are in `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "CLASS_SIZE", CLASS_SIZE)
        patch.setattr("autograder.reviews.splits.cache_folder", lambda: folder / "cache")
        patch.setattr(corpus, "cache_folder", lambda: folder / "cache")
        reviews = _reviews()
        files = {f"aclImdb/{path}": text for path, text in reviews.items()}
        pass_for_real(patch, files)
        # Root keeps a copy for student code under this name, which must not be the real one's.
        patch.setattr("autograder.reviews.splits.REAL_FOLDER", digest(files))
        rubric = yaml.safe_load((home / "rubric.yaml").read_text())
        rubric |= {key: str(home / rubric[key]) for key in ("checks", "starter", "reference")}
        by_id(rubric["datasets"], "full")["expected"] = _ten_numbers(reviews)
        write(folder, files | {"rubric.yaml": yaml.safe_dump(rubric)})
        yield prepare(folder / "rubric.yaml", folder)


def _reviews():
    """Its splits differ only in their names for people, so that, as with the real ones, swapping
    them hardly moves the numbers."""
    texts = runpy.run_path(str(A4 / "sets.py"))["made_up"](7, False, CLASS_SIZE)
    return {
        f"{place}/{name}": re.sub(rb"\b[DLMST][aeio](..){2}\b", ending, text)
        for place in FOLDERS
        for ending in [rb"\g<0>" + place[:2].encode()]
        for name, text in texts[place.replace("test", "train")].items()
    }


def _ten_numbers(reviews):
    texts = {
        place: Counter(text.decode() for path, text in reviews.items() if path.startswith(place))
        for place in FOLDERS
    }
    numbers = []
    for (tp, fn, _), (fp, tn, _) in runpy.run_path(str(A4 / "key.py"))["predictions"](texts)[""]:
        numbers += [(tp + tn) / (2 * CLASS_SIZE), tp / (tp + fp), tp / (tp + fn)]
        numbers += [tn / (tn + fn), tn / (tn + fp)]
    return [round(number, 4) for number in numbers]
