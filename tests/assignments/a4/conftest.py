import re
import sys

import pytest
import yaml

from autograder.prepare import prepare
from autograder.reviews import corpus
from autograder.reviews.made_up import made_up
from autograder.reviews.solution.bayes_key import work_out
from autograder.reviews.splits import FOLDERS, Splits
from autograder.storage import digest
from tests.assignments.a4.programs import A4
from tests.small_corpus import pass_for_real
from tests.support import by_id, write

sys.path.append(str(A4))


@pytest.fixture(scope="module")
def a4(tmp_path_factory):
    """Assignment 4 with 4,000 reviews in each set, and a made-up corpus in the real one's place."""
    folder = tmp_path_factory.mktemp("a4")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "CLASS_SIZE", 1000)
        patch.setattr("autograder.reviews.splits.cache_folder", lambda: folder / "cache")
        patch.setattr(corpus, "cache_folder", lambda: folder / "cache")
        # Its splits differ only in their names for people, so that, as with the real ones,
        # swapping them hardly moves the numbers.
        texts = made_up(7, hidden=False)
        reviews = {
            f"{place}/{name}": re.sub(rb"\b[DLMST][aeio](..){2}\b", ending, text)
            for place in FOLDERS
            for ending in [rb"\g<0>" + place[:2].encode()]
            for name, text in texts[place.replace("test", "train")].items()
        }
        files = {f"aclImdb/{path}": text for path, text in reviews.items()}
        pass_for_real(patch, files)
        # Root keeps a copy for student code under this name, which must not be the real one's.
        patch.setattr("autograder.reviews.splits.REAL_FOLDER", digest(files))
        rubric = yaml.safe_load((A4 / "rubric.yaml").read_text())
        rubric |= {key: str(A4 / rubric[key]) for key in ("checks", "starter", "reference")}
        numbers = work_out(Splits(None, FOLDERS, list(reviews), reviews))[0]
        by_id(rubric["datasets"], "full")["expected"] = [round(n, 4) for n in numbers]
        write(folder, files | {"rubric.yaml": yaml.safe_dump(rubric)})
        yield prepare(folder / "rubric.yaml", folder)
