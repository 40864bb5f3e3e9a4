"""A corpus of made-up reviews that passes for the real one, since the test split is not on PyPI."""

import hashlib
import io
import tarfile

from autograder.reviews import corpus

PHRASES = ["a good film", "a bad film", "a film", "good cast, bad plot, good end", "Good. bad"]


def small_corpus(monkeypatch, cache, size=20):
    """Its files, by the makers' paths. This process then takes them for the real ones."""
    files = {}
    for step, folder in enumerate(corpus.FINGERPRINTS, 1):
        texts = [f"{PHRASES[n * n // step % 5]} in {folder} {n}".encode() for n in range(size)]
        stars = 8 if folder.endswith("pos") else 3
        files |= {f"aclImdb/{folder}/{n}_{stars}.txt": text for n, text in enumerate(texts)}
    monkeypatch.setattr(corpus, "CLASS_SIZE", size)
    monkeypatch.setattr(corpus, "cache_folder", lambda: cache)
    pass_for_real(monkeypatch, files)
    return files


def pass_for_real(monkeypatch, files):
    fingerprints = {}
    for folder in corpus.FINGERPRINTS:
        digests = sorted(hashlib.sha256(files[n]).digest() for n in files if f"/{folder}/" in n)
        fingerprints[folder] = hashlib.sha256(b"".join(digests)).hexdigest()
    monkeypatch.setattr(corpus, "FINGERPRINTS", fingerprints)


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()
