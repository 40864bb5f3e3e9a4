import hashlib
import os
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from autograder.errors import GraderError
from autograder.prepare import large_data, prepare
from autograder.reviews import corpus, corpus_sources
from autograder.reviews.rubric import ReviewSpec
from tests.small_corpus import small_corpus, tarred
from tests.support import quick_rubric, write

TEST = ReviewSpec(id="test", title="the test split", corpus="test")
TRAIN = ReviewSpec(id="train", title="the training split", corpus=True)


@pytest.fixture
def files(monkeypatch, tmp_path):
    return small_corpus(monkeypatch, tmp_path / "cache")


def only(split, files):
    return {name: text for name, text in files.items() if f"/{split}/" in name}


def as_loaded(dataset):
    return {f"aclImdb/test/{path}": dataset.text(path).encode() for path in dataset.paths}


@pytest.fixture
def site(files, monkeypatch):
    """A stand-in for the makers' site, on this machine."""
    content = tarred(files)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            self.send_response(server.status)
            self.send_header("Content-Length", str(max(len(content), len(server.body))))
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body = 0, 200, content
        monkeypatch.setenv(corpus_sources.MIRROR, f"http://127.0.0.1:{server.server_port}/a.tgz")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(corpus_sources, "MAKERS_BYTES", len(content))
        monkeypatch.setattr(corpus_sources, "MAKERS_SHA256", hashlib.sha256(content).hexdigest())
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    "name", ["one/aclImdb_v1.tar.gz", "one", "two", "open", "open/aclImdb", "open/aclImdb/train"]
)
def test_data_may_be_a_tarball_a_folder_or_a_folder_of_tarballs(files, site, tmp_path, name):
    write(tmp_path / "open", files)
    write(tmp_path / "one", {"aclImdb_v1.tar.gz": tarred(files), "a-game.tar.gz": "broken"})
    write(tmp_path / "two", {f"{s}.tgz": tarred(only(s, files)) for s in ("train", "test")})
    assert as_loaded(corpus.load_corpus(TEST, tmp_path / name)) == only("test", files)
    train = corpus.load_corpus(TRAIN, tmp_path / name)
    assert all(" in train/" in train.text(path) for path in train.paths)
    assert site.requests == 0


def test_data_that_lacks_the_split_is_refused_and_nothing_is_downloaded(files, site, tmp_path):
    write(tmp_path, {"train.tgz": tarred(only("train", files))})
    corpus.load_corpus(TRAIN, tmp_path / "train.tgz")
    with pytest.raises(GraderError, match="holds no test/pos and test/neg"):
        corpus.load_corpus(TEST, tmp_path / "train.tgz")
    assert site.requests == 0


def test_one_edited_review_or_the_other_split_is_refused(files, tmp_path):
    edited = files | {"aclImdb/test/neg/3_3.txt": b"edited"}
    renamed = {n.replace("train", "test"): text for n, text in only("train", files).items()}
    for index, wrong in enumerate([edited, renamed]):
        with pytest.raises(GraderError, match="fingerprint"):
            corpus.load_corpus(TEST, write(tmp_path / str(index), wrong))


def test_it_is_downloaded_once_with_a_progress_bar(files, site, capsys):
    for _ in range(2):
        assert as_loaded(corpus.load_corpus(TEST, None)) == only("test", files)
    assert site.requests == 1
    assert "aclImdb_v1.tar.gz: 100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("status", "spoil", "cause"),
    [
        (404, lambda body: body, "could not be downloaded .*404"),
        (200, lambda body: body[:100], "ended after 100 bytes"),
        (200, lambda body: body[::-1], "has the wrong hash"),
        (200, lambda body: body + b"more", "has the wrong hash"),
    ],
)
def test_a_bad_download_says_why_and_leaves_nothing(site, tmp_path, status, spoil, cause):
    site.status, site.body = status, spoil(site.body)
    with pytest.raises(GraderError, match=f"{cause}.*DATA="):
        corpus.load_corpus(TEST, None)
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]


def test_both_splits_go_in_one_rubric_and_one_package(files, tmp_path, monkeypatch):
    def add_both(rubric):
        rubric["datasets"] += [
            {"id": "train", "title": "train", "corpus": 1},
            {"id": "test", "title": "test", "corpus": "Test"},
        ]

    rubric = quick_rubric(tmp_path / "rubric.yaml", add_both)
    packed = large_data(prepare(rubric, write(tmp_path / "data", files)))
    monkeypatch.setattr(corpus, "cache_folder", lambda: tmp_path / "elsewhere")
    datasets = prepare(rubric, write(tmp_path, {"a.tgz": packed}) / "a.tgz").datasets
    assert as_loaded(datasets["test"]) == only("test", files)
    assert datasets["train"].digest != datasets["test"].digest


def test_the_download_has_certificates_where_python_has_none(files, site, monkeypatch, tmp_path):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "none"))
    contexts, real = [], urllib.request.urlopen

    def urlopen(address, context, **options):
        contexts.append(context)
        return real(address, **options)

    monkeypatch.setattr(urllib.request, "urlopen", urlopen)
    corpus_sources.download(os.environ[corpus_sources.MIRROR], tmp_path / "corpus.tgz")
    assert contexts[0].cert_store_stats()["x509_ca"] > 50
