"""Sets with a training and a test split, for an assignment that fits a model.

The assignment's folder supplies the rest, in three files: see "A model's sets" in docs/checks.md.
"""

import runpy
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, cast

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.key import Key, stored_outcomes
from autograder.classification.task import Task, usual_outputs
from autograder.grading.mistake import read_mistakes
from autograder.resources import HOME
from autograder.reviews import corpus, edits, model_edits
from autograder.reviews.rubric import ReviewRubric, ReviewSpec
from autograder.reviews.task import LABELS, PUBLISHED_SIZES
from autograder.storage import cache_folder, cached, code_digest, digest, ensure_folder

FOLDERS = tuple(corpus.FINGERPRINTS)
OUTPUTS = tuple(o for split in ("train", "test") for o in usual_outputs(["good", "bad"], split))
REAL_FOLDER = "corpus-both"
SETS_FILE, KEY_FILE, WORDS_FILE = "sets.py", "key.py", "mistakes.ini"
# It supplies them for a rubric whose own folder does not.
DEFAULT_FOLDER = HOME / "assignments" / "a4"
FIRST_GAP = ord("#")


@dataclass(frozen=True)
class Splits(LabelledSet):
    """Its `folders` end in train/pos, train/neg, test/pos and test/neg."""

    spec: ReviewSpec
    # For staff, the file of the key. The kit has what that gives: see `_punctuation_as_text`.
    key_file: Path | None = field(default=None, compare=False)
    punctuation: str = field(default="", compare=False, repr=False)

    def punctuation_in(self, path: str) -> list[int]:
        """The places of the characters that cleaning takes out of one review."""
        if self.key_file:
            return list(_names_in(self.key_file)["punctuation_in"](self.text(path)))
        return list(accumulate(ord(gap) - FIRST_GAP for gap in self._gaps[path]))

    @cached_property
    def _gaps(self) -> dict[str, str]:
        return dict(zip(sorted(self.paths), self.punctuation.split("\n"), strict=True))

    @cached_property
    def digest(self) -> str:
        assert self.root
        return digest(self.root.name, self.paths)

    @property
    def is_real(self) -> bool:
        """Whether these are the corpus's reviews, and not made-up ones."""
        return bool(self.spec.corpus)

    def is_whole(self, root: Path) -> bool:
        return corpus.is_whole(root, FOLDERS)


def own_folder(checks: list[Path]) -> Path:
    """The folder that has the sets, the key and the words for an assignment with these checks."""
    beside = checks[-1].parent
    has_them = all((beside / name).is_file() for name in (SETS_FILE, WORDS_FILE))
    return beside if has_them else DEFAULT_FOLDER


def load(
    rubric: ReviewRubric, folder: Path, data: Path | None, public: Any = None, **fields: Any
) -> ClassificationAssignment:
    """The assignment, with these other fields. The kit has `public` in place of the key's file,
    and has the real reviews only if there is `data`."""
    sets = runpy.run_path(str(folder / SETS_FILE))
    task = Task(
        LABELS,
        OUTPUTS,
        line_labels=tuple(sets["LINE_LABELS"]),
        noun="review",
        input="table",
        published_sizes=PUBLISHED_SIZES,
        handout_numbers=tuple(sets.get("HANDOUT_NUMBERS", ())),
    )
    datasets = {}
    for spec in rubric.datasets:
        if spec.made_up is not None:
            load_key = partial(_key_from_file, folder / KEY_FILE)
            if public:
                load_key = partial(_stored_key, public[spec.id]["key"])
            made_up = _made_up_set(spec, task, folder / SETS_FILE, sets["made_up"])
            datasets[spec.id] = replace(made_up, load_key=load_key)
        elif data or not public:
            root = cache_folder() / REAL_FOLDER
            paths = corpus.fill_cache(root, corpus.makers_folders(spec), data)
            datasets[spec.id] = Splits(spec, FOLDERS, paths, root=root, task=task)
    for name, dataset in datasets.items():
        if public:
            datasets[name] = replace(dataset, punctuation=public[name]["punctuation"])
        else:
            datasets[name] = replace(dataset, key_file=folder / KEY_FILE)
    return ClassificationAssignment(
        rubric=rubric,
        task=task,
        datasets=datasets,
        own_files=[folder / SETS_FILE, folder / WORDS_FILE],
        secret_files=[folder / KEY_FILE],
        own_mistakes=read_mistakes(folder / WORDS_FILE),
        own_edits=edits.CHANGES | model_edits.CHANGES,
        large_data_help=corpus.download_help(rubric),
        credit=corpus.CREDIT,
        **fields,
    )


def public_data(assignment: ClassificationAssignment) -> dict[str, object]:
    """What the kit carries of the key, for each set that is not unseen."""
    return {
        each.id: {
            "key": {"outcomes": each.key.outcomes, "outcome_of": each.key.outcome_of},
            "punctuation": _punctuation_as_text(cast(Splits, each)),
        }
        for each in assignment.public_sets
    }


def _punctuation_as_text(dataset: Splits) -> str:
    """A line for each review, with a character for the distance from each mark to the next."""

    def line(path: str) -> str:
        places = [0, *dataset.punctuation_in(path)]
        return "".join(chr(FIRST_GAP + after - before) for before, after in pairwise(places))

    assert dataset.key_file
    name = "punctuation", dataset.digest, dataset.key_file.read_bytes()
    return str(cached(name, lambda: "\n".join(map(line, sorted(dataset.paths)))))


@cache
def _names_in(code: Path) -> dict[str, Any]:
    return runpy.run_path(str(code))


def _made_up_set(spec: ReviewSpec, task: Task, code: Path, made_up: Any) -> Splits:
    """The set is written to the cache once, and every run is pointed to it."""
    name = digest(spec.made_up, spec.unseen, code.read_bytes(), corpus.CLASS_SIZE)
    root = cache_folder() / "made-up" / name
    # Another user can enter this folder, but cannot see which sets it has.
    root.parent.mkdir(mode=0o711, parents=True, exist_ok=True)

    def fill(place: Path) -> None:
        print(f"Writing the reviews of {spec.title} (once)", file=sys.stderr)
        corpus.unpack(made_up(spec.made_up, spec.unseen, corpus.CLASS_SIZE), place)

    ensure_folder(root, fill, lambda place: corpus.is_whole(place, FOLDERS))
    return Splits(spec, FOLDERS, corpus.paths_in(root, FOLDERS), root=root, task=task)


def _key_from_file(code: Path, dataset: Splits) -> Key:
    def work_out() -> dict[str, object]:
        texts: dict[str, Counter[str]] = {folder: Counter() for folder in FOLDERS}
        for path in dataset.paths:
            texts[path.rpartition("/")[0]][dataset.text(path)] += 1
        return stored_outcomes(_names_in(code)["predictions"](texts))

    name = dataset.digest, code.read_bytes(), code_digest("classification")
    return Key(**cached(name, work_out))


def _stored_key(stored: dict[str, Any], _: Splits) -> Key:
    return Key(**stored)
