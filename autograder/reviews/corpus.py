"""The real reviews, a split at a time: verified once by fingerprint, then kept in the cache.

Every cached file has a fixed date. A file that is added, removed or renamed is noticed at the
start. An edited one is noticed when the grader reads it, or during a worker's first run on the set,
which is then made again. Either way the reviews are read anew; if that fails, nobody gets a score.
"""

import hashlib
import io
import os
import sys
import tarfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from autograder.dataset import Dataset
from autograder.errors import GraderError
from autograder.reviews.corpus_sources import read_reviews
from autograder.reviews.dataset import Reviews
from autograder.reviews.rubric import ReviewRubric, ReviewSpec
from autograder.storage import cache_folder, digest, ensure_folder, write_atomically

CREDIT = "Reviews are from the Large Movie Review Dataset (Maas et al., ACL 2011)."
DOWNLOAD = (
    "Download aclImdb_v1.tar.gz from https://ai.stanford.edu/~amaas/data/sentiment/ and put it "
    "in the kit's folder. You need not unpack it. Then run: "
    "python check.py --data aclImdb_v1.tar.gz"
)
CLASS_SIZE = 12_500
# SHA-256 over the sorted, concatenated SHA-256 digests of a folder's files.
FINGERPRINTS = {
    "train/pos": "c08328aa7829b58649a5ff4b8962799871e1940c61343634fb93c26597df08df",
    "train/neg": "114592319e2704e0ad7d3d91814c35a202e16ac7551d2d03e088ac5798ce699e",
    "test/pos": "4e5072b72707bd4e7e2263b2c239973ef083042f21e8a40f8f4be0711d5ee870",
    "test/neg": "4258627e09c07f12d8334bf9782834e76da8caff4a68906cc4acdfda6dec5b3e",
}
# Every cached file gets this date, so that an edit shows without the file being read.
UNTOUCHED = 1_300_000_000

# By folder, and then by the file's name.
Texts = dict[str, dict[str, bytes]]


@dataclass(frozen=True)
class Corpus(Reviews):
    """Looking at every file is slow, so an edited one is found by whatever goes to read it."""

    # The user's copy, from which to repair the cache.
    data: Path | None = None

    def is_whole(self, root: Path) -> bool:
        return is_whole(root)

    def repair(self) -> None:
        assert self.root
        fill_cache(self.root, makers_folders(self.spec), self.data)

    def text(self, path: str) -> str:
        if os.stat(f"{self.root}/{path}").st_mtime != UNTOUCHED:
            self.repair()
        return super().text(path)


def download_help(rubric: ReviewRubric) -> str:
    """How a student gets the real reviews. Empty if the rubric needs none."""
    return DOWNLOAD if any(spec.corpus for spec in rubric.datasets) else ""


def load_corpus(spec: ReviewSpec, data: Path | None) -> Reviews:
    """One split, from the cache or else from `data` or the network."""
    root = cache_folder() / ("corpus-test" if spec.corpus == "test" else "corpus")
    folders = makers_folders(spec)

    def listing() -> Path:
        # A folder's date changes when a file is added to it, removed or renamed.
        dates = [(root / folder).stat().st_mtime_ns for folder in folders]
        return cache_folder() / "verified" / digest(root.name, dates, data and _stamp(data))

    try:
        paths = listing().read_text(encoding="utf-8").splitlines()
    except OSError:
        paths = fill_cache(root, folders, data)
        with suppress(OSError):  # a cache that cannot be written is only slower
            write_atomically(listing(), "\n".join(paths))
    return Corpus(spec, ("pos", "neg"), paths, root=root, data=data)


def _stamp(data: Path) -> tuple[bytes, int, int]:
    """A value that changes if the user's copy is replaced."""
    status = data.stat()
    return os.fsencode(data.resolve()), status.st_size, int(status.st_mtime)


def makers_folders(spec: ReviewSpec) -> dict[str, str]:
    """For each folder of this set, where the makers have it."""
    if spec.has_splits:
        return {folder: folder for folder in FINGERPRINTS}
    split = "test" if spec.corpus == "test" else "train"
    return {label: f"{split}/{label}" for label in ("pos", "neg")}


def fill_cache(root: Path, folders: dict[str, str], data: Path | None) -> list[str]:
    """Makes sure that `root` holds these folders, and gives the paths in it."""
    wanted, given = list(folders.values()), None
    if data:
        if not data.exists():
            raise GraderError(f"There is nothing at {data}. Name the aclImdb folder or tarball.")
        verified = cache_folder() / "verified" / digest(*_stamp(data), wanted)
        if not verified.exists():
            given = read_verified(data, wanted)
            write_atomically(verified, "")

    def fill(place: Path) -> None:
        reviews = given or read_verified(data, wanted)
        unpack({own: reviews[makers] for own, makers in folders.items()}, place)

    ensure_folder(root, fill, lambda place: is_whole(place, folders))
    return paths_in(root, folders)


def paths_in(root: Path, folders: Iterable[str]) -> list[str]:
    """The paths of the files, folder by folder, each sorted."""
    return [f"{folder}/{name}" for folder in folders for name in sorted(os.listdir(root / folder))]


@cache
def _training_stars() -> dict[str, str]:
    """The stars of each training review: by folder, a digit for each id."""
    lines = Path(__file__).with_name("stars.txt").read_text(encoding="ascii").splitlines()
    stars = "".join(line for line in lines if not line.startswith("#"))
    return {"train/pos": stars[: len(stars) // 2], "train/neg": stars[len(stars) // 2 :]}


def read_verified(data: Path | None, folders: list[str]) -> Texts:
    """The reviews of these of the makers' folders. Raises GraderError unless they are real."""
    size = len(folders) * CLASS_SIZE
    print(f"Reading and verifying {size:,} reviews (once)", file=sys.stderr)
    texts = {}
    for folder, reviews in read_reviews(data, folders).items():
        digests = sorted(hashlib.sha256(review.text).digest() for review in reviews.values())
        if (
            reviews.keys() != set(range(CLASS_SIZE))
            or hashlib.sha256(b"".join(digests)).hexdigest() != FINGERPRINTS[folder]
        ):
            raise GraderError(
                f"{data or 'The download'} is not the Large Movie Review Dataset v1.0: its "
                f"{len(reviews):,} reviews in `{folder}` do not have the fingerprint of the real "
                f"{CLASS_SIZE:,}. Use an unedited aclImdb_v1.tar.gz."
            )
        # The training reviews get their real names, also from a source that has none.
        known = _training_stars().get(folder)
        texts[folder] = {
            f"{id_}_{(int(known[id_]) or 10) if known else review.stars}.txt": review.text
            for id_, review in reviews.items()
        }
    return texts


def unpack(reviews: Texts, root: Path) -> None:
    """Writes the reviews so that `is_whole` can tell if they are changed."""
    for folder, files in reviews.items():
        (root / folder).mkdir(parents=True)
        for name, text in files.items():
            path = f"{root}/{folder}/{name}"
            with open(path, "wb", buffering=0) as file:
                file.write(text)
            os.utime(path, (UNTOUCHED, UNTOUCHED))


def is_whole(root: Path, folders: Iterable[str] = ("pos", "neg")) -> bool:
    """Whether each of these folders is as `unpack` left it."""
    ids = set(map(str, range(CLASS_SIZE)))

    def is_untouched(dates: dict[str, float]) -> bool:
        found = {name.partition("_")[0] for name in dates if name.endswith(".txt")}
        return found == ids and [*dates.values()] == [UNTOUCHED] * CLASS_SIZE

    try:
        return all(is_untouched(_dates_in(root / folder)) for folder in folders)
    except OSError:
        return False


def _dates_in(folder: Path) -> dict[str, float]:
    if os.scandir not in os.supports_fd:
        return {entry.name: entry.stat().st_mtime for entry in os.scandir(folder)}
    descriptor = os.open(folder, os.O_RDONLY)  # spares the kernel the whole path for each file
    try:
        return {entry.name: entry.stat().st_mtime for entry in os.scandir(descriptor)}
    finally:
        os.close(descriptor)


def tarball(*datasets: Dataset) -> bytes:
    """The real reviews among these sets, in their makers' layout. Empty if there are none."""
    files = {}
    for dataset in datasets:
        if dataset.root and isinstance(dataset.spec, ReviewSpec) and dataset.spec.corpus:
            dataset.repair()
            folders = makers_folders(dataset.spec)
            for path in dataset.paths:
                folder, _, name = path.rpartition("/")
                files[f"aclImdb/{folders[folder]}/{name}"] = dataset.root / path
    if not files:
        return b""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6) as archive:
        for name, file in files.items():
            content = file.read_bytes()
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()
