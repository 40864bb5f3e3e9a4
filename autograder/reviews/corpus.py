"""The 25,000 training reviews: verified once by fingerprint, then kept in the cache."""

import hashlib
import io
import os
import sys
from functools import cache
from pathlib import Path

from autograder.errors import GraderError
from autograder.reviews.dataset import Reviews
from autograder.reviews.rubric import ReviewSpec
from autograder.storage import cache_folder, digest, ensure_folder, write_atomically

CLASS_SIZE = 12_500
# SHA-256 over the sorted, concatenated SHA-256 digests of a folder's files.
FINGERPRINTS = {
    "pos": "c08328aa7829b58649a5ff4b8962799871e1940c61343634fb93c26597df08df",
    "neg": "114592319e2704e0ad7d3d91814c35a202e16ac7551d2d03e088ac5798ce699e",
}
# Every cached file gets this date, so that an edit shows without the file being read.
UNTOUCHED = 1_300_000_000

Texts = dict[str, dict[int, bytes]]


class Corpus(Reviews):
    def is_whole(self, root: Path) -> bool:
        return is_whole(root)


def load_corpus(spec: ReviewSpec, data: Path | None) -> Reviews:
    """The full set, from the cache or else from `data` or the network."""
    root = cache_folder() / "corpus"
    given = None
    if data:
        if not data.exists():
            raise GraderError(f"There is nothing at {data}. Name the aclImdb folder or tarball.")
        status = data.stat()
        seen = digest(os.fsencode(data.resolve()), status.st_size, int(status.st_mtime))
        verified = cache_folder() / "verified" / seen
        if not verified.exists():
            given = read_verified(data)
            write_atomically(verified, "")
    ensure_folder(root, lambda folder: unpack(given or read_verified(data), folder), is_whole)
    paths = [f"{folder}/{name}" for folder, names in file_names().items() for name in sorted(names)]
    return Corpus(spec, ("pos", "neg"), paths, root=root)


@cache
def file_names() -> dict[str, list[str]]:
    """Real names by id, also when the reviews came from a source that has no names."""
    lines = Path(__file__).with_name("stars.txt").read_text(encoding="ascii").splitlines()
    stars = "".join(line for line in lines if not line.startswith("#"))
    return {
        folder: [f"{id_}_{int(digit) or 10}.txt" for id_, digit in enumerate(digits)]
        for folder, digits in (("pos", stars[:CLASS_SIZE]), ("neg", stars[CLASS_SIZE:]))
    }


def read_verified(data: Path | None) -> Texts:
    from autograder.reviews.corpus_sources import read_reviews

    print("Reading and verifying the 25,000 reviews (once)", file=sys.stderr)
    reviews = read_reviews(data)
    for folder, fingerprint in FINGERPRINTS.items():
        texts = reviews[folder]
        digests = sorted(hashlib.sha256(text).digest() for text in texts.values())
        if (
            texts.keys() != set(range(CLASS_SIZE))
            or hashlib.sha256(b"".join(digests)).hexdigest() != fingerprint
        ):
            raise GraderError(
                f"{data or 'The download'} is not the training split of the Large Movie Review "
                f"Dataset v1.0: its {len(texts):,} reviews in `{folder}` do not have the "
                f"fingerprint of the real {CLASS_SIZE:,}. Use an unedited aclImdb_v1.tar.gz."
            )
    return reviews


def unpack(reviews: Texts, root: Path) -> None:
    for folder, names in file_names().items():
        (root / folder).mkdir()
        for id_, name in enumerate(names):
            path = root / folder / name
            path.write_bytes(reviews[folder][id_])
            os.utime(path, (UNTOUCHED, UNTOUCHED))


def is_whole(root: Path) -> bool:
    try:
        return all(
            {entry.name: entry.stat().st_mtime for entry in os.scandir(root / folder)}
            == dict.fromkeys(names, UNTOUCHED)
            for folder, names in file_names().items()
        )
    except OSError:
        return False


def tarball(corpus: Reviews) -> bytes:
    """The reviews in their makers' layout, as `load_corpus` reads them."""
    import tarfile

    assert corpus.root
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6) as archive:
        for path in corpus.reviews:
            content = (corpus.root / path).read_bytes()
            info = tarfile.TarInfo(f"aclImdb/train/{path}")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()
