import os
import subprocess
import sys
from dataclasses import replace

import pytest

from autograder.classification.lecture import LECTURE
from autograder.classification.numbers import value
from autograder.classification.task import METRICS
from autograder.errors import GraderError
from autograder.reviews import corpus
from autograder.storage import ensure_folder
from tests.support import ROOT, SAMPLE_CLASS, autograder, wait_until, write

TRAINING = ["train/pos", "train/neg"]
SET_UP = """
import sys, pathlib
from autograder.reviews.corpus import load_corpus
from autograder.reviews.rubric import ReviewSpec
load_corpus(ReviewSpec(id="full", title="", corpus=True), pathlib.Path(sys.argv[1]))
"""


@pytest.fixture(scope="module")
def packed(real_assignment, tmp_path_factory):
    content = corpus.tarball(real_assignment.datasets["full"])
    return write(tmp_path_factory.mktemp("data"), {"a.tar.gz": content}) / "a.tar.gz"


@pytest.mark.slow
def test_a_killed_set_up_and_two_at_once_leave_one_whole_corpus(packed, tmp_path):
    def start():
        environment = os.environ | {"AUTOGRADER_CACHE": str(tmp_path)}
        return subprocess.Popen([sys.executable, "-c", SET_UP, packed], cwd=ROOT, env=environment)

    with start() as first:
        wait_until((tmp_path / "corpus.partial" / "pos").exists)
        first.kill()
    assert not (tmp_path / "corpus").exists()
    assert [process.wait() for process in [start(), start()]] == [0, 0]
    assert corpus.is_whole(tmp_path / "corpus")
    assert not (tmp_path / "corpus.partial").exists()

    (tmp_path / "corpus" / "pos" / "0_9.txt").write_text("edited")
    assert not corpus.is_whole(tmp_path / "corpus")
    with pytest.raises(GraderError, match="fingerprint"):
        corpus.read_verified(tmp_path / "corpus", TRAINING)


@pytest.mark.slow
def test_a_folder_is_read_at_any_of_its_levels(real_assignment, tmp_path):
    (tmp_path / "aclImdb").mkdir()
    (tmp_path / "aclImdb" / "train").symlink_to(real_assignment.datasets["full"].root)
    for folder in ("aclImdb", "aclImdb/train"):
        assert len(corpus.read_verified(tmp_path / folder, TRAINING)["train/neg"]) == 12_500


def test_wrong_data_is_refused_even_with_a_cached_corpus(real_assignment, tmp_path):
    full = real_assignment.datasets["full"]
    cut = corpus.tarball(replace(full, paths=full.paths[:500]))[:100_000]
    write(tmp_path, {"cut.tar.gz": cut, "other/notes.txt": ""})
    for name, cause in [
        ("cut.tar.gz", "not a whole tarball"),
        ("other", "no train/pos"),
        ("x", "nothing"),
    ]:
        out = tmp_path / "out"
        assert cause in autograder(
            "grade", SAMPLE_CLASS, "--data", tmp_path / name, "--out", out, code=2
        )
        assert not out.exists()


def test_without_the_corpus_nobody_is_graded_and_staff_learn_how_to_get_it(tmp_path):
    offline = {
        "AUTOGRADER_CACHE": str(tmp_path),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(tmp_path),
    }
    printed = autograder("grade", SAMPLE_CLASS, "--out", tmp_path / "out", code=2, **offline)
    assert "Download aclImdb_v1.tar.gz" in printed
    assert not (tmp_path / "out").exists()


def test_a_failed_fill_leaves_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError):
        ensure_folder(tmp_path / "x", lambda folder: write(folder, {"a": "b"}) and 1 / 0)
    assert [path for path in tmp_path.iterdir() if path.is_dir()] == []


def test_the_examples_have_the_lectures_values():
    values = [
        [n and round(n, 4) for n in map(value, map(example.fraction, METRICS))]
        for example in LECTURE
    ]
    assert values == [
        *([0.75, 0.75, 0.75], [0.7, 0.8, 0.6667], [0.4, None, 0], [0.6, 0.6, 1], [1, 1, 1]),
        *([0.999, None, 0], [0.991, 0.1, 1]),
    ]
