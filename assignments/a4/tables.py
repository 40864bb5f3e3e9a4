"""Reads a student's table, whatever its names and order, and says what is wrong with it."""

import csv
import hashlib
import io
import re
import string
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from compressed import open_unpacked
from right_texts import every_cleaning, right_text

from autograder.checks import cached

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 300_000_000, 200_000, 50
SAMPLE = 200
# Which part of a folder's name a column tells, and the words that could not mean anything else.
ROLES = {"split": ("train", "test"), "label": ("pos", "neg")}
MEANINGS = {"train": "train", "test": "test", "pos": "pos|good", "neg": "neg|bad"}

NOT_LETTERS = bytes(set(range(256)) - set(string.ascii_letters.encode()))


def _short(text):
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def _letters(text):
    """A hash that is the same however a review was cleaned, to trace a row to its file."""
    return _short(text.encode().translate(None, NOT_LETTERS).lower().replace(b"br", b"").decode())


@dataclass(slots=True)
class SameLetters:
    """The files that have the same letters. The real set repeats a few."""

    # Empty if they are in several.
    folder: str
    copies: int = 0
    # A file for each hash of a cleaned text.
    paths: dict = field(default_factory=dict)


def worked_out_once(work, dataset):
    """What `work` gives for this set, kept until the set or this file changes."""
    name = work.__name__, dataset.digest, Path(__file__).read_bytes()
    return cached(name, lambda: work(dataset))


def _index_of(dataset):
    """A set's reviews by their letters. Reading 50,000 files is slow, so the hashes are cached."""
    stored = worked_out_once(_hashes_of, dataset)
    return {key: SameLetters(*values) for key, values in stored.items()}


def _hashes_of(dataset):
    index = {}
    for name in dataset.paths:
        text, folder = dataset.text(name), name.rpartition("/")[0]
        review = index.setdefault(_letters(text), SameLetters(folder))
        review.folder = folder if folder == review.folder else ""
        review.copies += 1
        review.paths.setdefault(_short(right_text(dataset, name)), name)
    return {key: (each.folder, each.copies, each.paths) for key, each in index.items()}


def cleaned_by_folder(dataset):
    texts = {folder: [] for folder in dataset.folder_names}
    for path in dataset.paths:
        texts[path.rpartition("/")[0]].append(right_text(dataset, path))
    return texts


@dataclass
class Column:
    name: str
    first: str
    is_text: bool
    # Rows by their value and their review's folder. None once it has too many values for a label.
    counts: Counter | None = field(default_factory=Counter)

    @property
    def by_folder(self):
        """Its value for each folder, if each has just one."""
        pairs = [(folder, value) for value, folder in self.counts or () if folder]
        return dict(pairs) if len(dict(pairs)) == len(pairs) else {}

    @property
    def values(self):
        return {value for value, _ in self.counts or ()}

    def tells(self, role):
        """Whether it has one value for each of the role's two sides, and does not mix them up."""
        said = [
            {value for folder, value in self.by_folder.items() if side in folder.split("/")}
            for side in ROLES[role]
        ]
        if len(self.values) != 2 or any(len(values) != 1 for values in said) or said[0] == said[1]:
            return False
        return not all(
            re.match(MEANINGS[other], min(values), re.IGNORECASE)
            for other, values in zip(ROLES[role][::-1], said, strict=True)
        )


@dataclass
class Table:
    file: object
    delimiter: str
    has_header: bool
    columns: list
    # Which of them holds the reviews.
    text_at: int
    size: int = 0
    # Rows by their review's folder, as far as that is known.
    folders: Counter = field(default_factory=Counter)
    # The splits in the order of the rows, as far as the third change.
    splits: list = field(default_factory=list)
    # By id, each with an example. "other-cleaning" stands for any that has no name.
    row_faults: dict = field(default_factory=dict)
    text_faults: dict = field(default_factory=dict)

    @property
    def is_right(self):
        return not (self.row_faults or self.text_faults)

    @property
    def has_reviews(self):
        """Whether any row's text can be traced to a review."""
        return self.folders[""] < self.size

    @property
    def is_mixed(self):
        """Whether neither half is one whole split."""
        return len(self.splits) > 2


def find_table(files, dataset):
    """The best table among the files that a run wrote, or None."""
    tables = []
    for file in sorted(files, key=lambda file: not file.name.lower().endswith(".csv"))[:4]:
        if table := read_table(file, dataset):
            tables.append(table)
            if table.is_right:
                break
    return min(tables, key=lambda t: (len(t.row_faults), len(t.text_faults)), default=None)


def read_table(file, dataset):
    """The table in a file, or None. It is read row by row, since the real one has 65 MB."""
    if file.path.stat().st_size > MAX_BYTES:
        return None
    data = open_unpacked(file.path, MAX_BYTES)
    with io.TextIOWrapper(data, encoding="utf-8-sig", errors="replace", newline="") as stream:
        delimiter = max(",\t;|", key=stream.read(10_000).lstrip().partition("\n")[0].count)
        stream.seek(0)
        lines = csv.reader(stream, delimiter=delimiter)
        rows = (row[:MAX_COLUMNS] for row in lines if any(map(str.strip, row)))
        try:
            return _from_rows(file, delimiter, islice(rows, MAX_ROWS), dataset)
        except csv.Error:
            return None


def _from_rows(file, delimiter, rows, dataset):
    index, top = _index_of(dataset), list(islice(rows, SAMPLE))
    if not top or (len(top[0]) < 2 and not file.name.lower().endswith(".csv")):
        return None
    has_header = not any(_letters(cell) in index for cell in top[0])
    names, top = (top[0], top[1:]) if has_header else ([""] * len(top[0]), top)
    padding = [""] * len(names)
    cells = [[(row + padding)[place] for row in top] for place in range(len(names))]
    columns = [
        Column(name, "".join(own[:1]), sum(" " in cell and len(cell) > 20 for cell in own) > 0)
        for name, own in zip(names, cells, strict=True)
    ]

    def merit(place):
        found = [(cell, index[key]) for cell in cells[place] if (key := _letters(cell)) in index]
        right = sum(_short(cell.strip()) in review.paths for cell, review in found)
        return right, len(found), sum(map(len, cells[place]))

    # A table may have the raw text beside the cleaned one.
    text_at = max(range(len(names)), key=merit)
    table = Table(file, delimiter, has_header, columns, text_at)
    met, texts = Counter(), Texts(dataset)
    for row in chain(top, rows):
        row += padding[len(row) :]
        review = index.get(key := _letters(row[text_at]))
        met[key] += 1
        texts.add(row[text_at].strip(), review)
        _count_row(table, row, review.folder if review else "")
    repeats = any(key in index and count > index[key].copies for key, count in met.items())
    table.row_faults = _row_faults(table, dataset, repeats)
    table.text_faults = texts.faults(table.size)
    return table


def _count_row(table, row, folder):
    table.size += 1
    table.folders[folder] += 1
    split = folder.partition("/")[0]
    if split and table.splits[-1:] != [split] and len(table.splits) < 4:
        table.splits.append(split)
    for column, value in zip(table.columns, row, strict=False):
        if column.counts is not None:
            column.counts[value, folder] += 1
            if len(column.counts) > 40:
                column.counts = None


def _row_faults(table, dataset, repeats):
    faults, missing = {}, [name for name in dataset.folder_names if not table.folders[name]]
    is_traced = table.folders[""] <= table.size / 2
    if table.size != len(dataset.paths) or repeats:
        or_more = " or more" if table.size >= MAX_ROWS - 1 else ""
        faults["wrong-rows"] = f"It has {table.size:,} rows{or_more}."
        if repeats:
            faults["wrong-rows"] += " Some reviews are there more than once."
        if missing and is_traced:
            faults["wrong-rows"] += f" None is from {' or '.join(missing)}."
    for needed, role in enumerate(ROLES, 1):
        if is_traced:
            is_there = any(column.tells(role) for column in table.columns)
        else:  # the text is at fault, and is charged, so two columns of two values will do
            is_there = sum(len(column.values) == 2 for column in table.columns) >= needed
        if not is_there:
            faults[f"no-{role}-column"] = ""
    return faults


class Texts:
    """Compares the rows' texts with their reviews, and keeps a sample to find the cause by."""

    def __init__(self, dataset):
        self.dataset = dataset
        self.right, self.wrong, self.strangers = [], [], 0
        self.stranger = self.spaced = ""

    def add(self, text, review):
        if review is None:
            self.strangers += 1
            self.stranger = self.stranger or text
            return
        sample = self.right
        is_exact = _short(text) in review.paths
        if not is_exact:
            # Whether a rare kind of white space counts as such is the student's choice.
            if not self.spaced and (gap := re.search(r"  |[\t\r\n]", text)):
                self.spaced = text[max(gap.start() - 30, 0) : gap.end() + 30]
            if len(self.wrong) < SAMPLE and _short(" ".join(text.split())) not in review.paths:
                sample = self.wrong
        if len(sample) < SAMPLE and (sample is self.wrong or is_exact):
            sample.append((text, review))

    def faults(self, size):
        faults = {"keeps-white-space": f"Your table has {self.spaced!r}."} if self.spaced else {}
        names = self.cause() if self.wrong else []
        faults |= dict.fromkeys(names, self.example() if names else "")
        # Taking out tags can take a few letters with them.
        if self.strangers > (size * 0.01 if names else 0) or not size:
            example = f"No review reads like {self.stranger[:80]!r}." if size else "It has no rows."
            faults.setdefault("other-cleaning", example)
        return faults

    def cause(self):
        """The fewest mistakes that give every text in the sample."""
        for way in every_cleaning():
            if all(
                any(way.words(self.dataset, path) == text.split() for path in review.paths.values())
                for text, review in self.wrong + self.right
            ):
                return list(way.mistakes)
        return ["other-cleaning"]

    def example(self):
        text, review = min(self.wrong, key=lambda pair: len(pair[0]))
        path = min(review.paths.values())
        got, wanted = text.split(), right_text(self.dataset, path).split()
        pairs = enumerate(zip(got, wanted, strict=False))
        start = max(next((at for at, (a, b) in pairs if a != b), len(got)) - 4, 0)
        got, wanted = (" ".join(words[start : start + 10])[:120] for words in (got, wanted))
        return f"For {path} your table has {got!r}, where it should have {wanted!r}."
