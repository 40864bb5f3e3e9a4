"""Damage to the cached reviews is repaired before anything goes by them."""

import io
import shutil
import tarfile
from contextlib import closing

import pytest

from autograder.errors import GraderError
from autograder.reviews import corpus
from autograder.reviews.rubric import ReviewSpec
from autograder.runner.records import Request
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import LAYERS, Sandbox
from tests.small_corpus import small_corpus
from tests.support import write

SPEC = ReviewSpec(id="test", title="the test split", corpus="test")
REVIEW = "pos/3_8.txt"
READ = b"import sys\nprint(open(sys.argv[1] + '/3_8.txt').read(), end='')\n"
DAMAGE = {
    "edited": lambda path: path.write_text("edited"),
    "removed": lambda path: path.unlink(),
    "renamed": lambda path: path.rename(path.with_name("other.txt")),
    "a stray file": lambda path: path.with_name("notes.txt").touch(),
    "no folder": lambda path: shutil.rmtree(path.parent.parent),
}


@pytest.fixture
def data(monkeypatch, tmp_path):
    return write(tmp_path / "data", small_corpus(monkeypatch, tmp_path / "cache"))


@pytest.fixture
def real_text(data):
    return (data / "aclImdb" / "test" / REVIEW).read_text()


@pytest.fixture
def edited(data):
    """The set as it is loaded after one review was edited."""
    (corpus.load_corpus(SPEC, data).root / REVIEW).write_text("edited")
    return corpus.load_corpus(SPEC, data)


@pytest.fixture(params=[LAYERS, ["limits"]], ids=["every layer", "own user"])
def runner(request, grade, tmp_path, open_folder, monkeypatch):
    monkeypatch.setattr("platformdirs.site_cache_dir", lambda _: open_folder / tmp_path.name)
    python = grade.runner.sandbox.python
    monkeypatch.setattr("autograder.sandbox.sandbox.find_interpreter", lambda _: python)
    sandbox = Sandbox(1, request.param)
    with closing(Runner(sandbox, grade.assignment.rubric, tmp_path / "runs")) as runner:
        yield runner


def read_by_a_run(runner, dataset):
    return runner.start(Request({"p.py": READ}, "p.py", dataset.folders), 20, 1)().stdout


def test_a_second_load_looks_at_no_review(data, monkeypatch):
    first = corpus.load_corpus(SPEC, data)
    monkeypatch.delattr(corpus, "_dates_in")
    assert corpus.load_corpus(SPEC, data) == first


def test_other_data_is_verified_though_the_cache_is_whole(data, tmp_path):
    corpus.load_corpus(SPEC, data)
    other = shutil.copytree(data, tmp_path / "other")
    (other / "aclImdb" / "test" / REVIEW).write_text("edited")
    with pytest.raises(GraderError, match="fingerprint"):
        corpus.load_corpus(SPEC, other)
    with pytest.raises(GraderError, match="There is nothing at"):
        corpus.load_corpus(SPEC, tmp_path / "absent")


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_grader_reads_only_real_reviews(data, real_text, damage):
    before = corpus.load_corpus(SPEC, data)
    DAMAGE[damage](before.root / REVIEW)
    after = corpus.load_corpus(SPEC, data)
    assert (after.paths, after.text(REVIEW)) == (before.paths, real_text)
    assert corpus.is_whole(after.root)


def test_gradescope_is_sent_only_real_reviews(edited, real_text):
    with tarfile.open(fileobj=io.BytesIO(corpus.tarball(edited))) as archive:
        assert archive.extractfile(f"aclImdb/test/{REVIEW}").read().decode() == real_text


def test_a_run_reads_only_real_reviews(runner, edited, real_text):
    assert read_by_a_run(runner, edited) == real_text
    assert read_by_a_run(runner, edited) == real_text  # as it was cached


def test_a_run_is_made_again_if_another_worker_repairs_the_set(runner, edited, real_text):
    runner.tools.readable(edited)
    edited.repair()
    assert runner.tools.repair_sets([edited])
    assert read_by_a_run(runner, edited) == real_text


def test_no_run_is_given_or_cached_while_the_set_cannot_be_repaired(runner, edited, data):
    shutil.rmtree(data)
    for _student in range(2):
        with pytest.raises(GraderError, match="There is nothing at"):
            read_by_a_run(runner, edited)
    assert not list(runner.cache.glob("*"))
