"""A right table in the student's own layout, so that a broken Part 1 does not cost Part 2."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass

from compressed import compress_for
from right_texts import right_text
from tables import ROLES, cleaned_by_folder, worked_out_once

STARTERS_FILE = "my_imdb_dataframe.csv"
STARTERS_NAMES = {"file": "file", "label": "label", "split": "type", "text": "review"}
NAMES = {
    "label": r"(gold|true|correct)?[_ ]?(labels?|sentiment|class|polarity|target|gold)",
    "split": r"(data|review)?[_ ]?(type|split|set|partition|group)|train\w*test|test\w*train",
    "text": r"(clean|cleaned)?[_ ]?(reviews?|text|contents?)([_ ]?(text|clean|cleaned))?",
}
SPELLINGS = {
    "split": [("train", "test"), ("training", "test"), ("training", "testing"), ("Train", "Test")],
    "label": [
        *(("1", "0"), ("pos", "neg"), ("positive", "negative"), ("POSITIVE", "NEGATIVE")),
        *(("good", "bad"), ("Positive", "Negative"), ("POS", "NEG"), ("True", "False")),
    ],
}
MAX_GUESSES = 3


@dataclass(frozen=True)
class TableLayout:
    name: str
    # Each column's name, and what it holds: "number", "file", "text", or a value for each folder.
    columns: list
    delimiter: str = ","
    has_header: bool = True
    # The starter's slices count on the test split being first.
    first_split: str = "test"

    def write(self, dataset, path):
        paths = sorted(dataset.paths, key=lambda each: not each.startswith(self.first_split))
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter=self.delimiter, lineterminator="\n")
            if self.has_header:
                writer.writerow(name for name, _ in self.columns)
            for number, review in enumerate(paths):
                folder, _, name = review.rpartition("/")
                cells = {"number": number, "file": name, "text": right_text(dataset, review)}
                writer.writerow(
                    holds[folder] if isinstance(holds, dict) else cells[holds]
                    for _, holds in self.columns
                )
        compress_for(self.name, path)


def write_with_texts(table, dataset, path):
    """A copy of a right table, byte for byte, but with another set's review in each row."""
    places = [next(at for at, c in enumerate(table.columns) if c.tells(role)) for role in ROLES]
    texts = {
        tuple(table.columns[at].by_folder[folder] for at in places): iter(own)
        for folder, own in worked_out_once(cleaned_by_folder, dataset).items()
    }
    as_saved = {"encoding": "utf-8", "errors": "surrogateescape", "newline": ""}
    with table.file.path.open(**as_saved) as old, path.open("w", **as_saved) as new:
        for line in old:
            # The header stays as it is. So does a row of several lines, which then shows.
            with suppress(csv.Error, LookupError, StopIteration):
                [row] = csv.reader([line.lstrip("\ufeff")], delimiter=table.delimiter)
                text = next(texts[tuple(row[at] for at in places)])
                line = line.replace(row[table.text_at], text)
            new.write(line)


def words_in(submission):
    """What Part 2 may call the table's parts: its strings, and columns as in `train.text`."""
    after_a_dot = re.findall(r"[\w\]]\.(\w+)\b(?!\s*\()", submission.source.text)
    return [*submission.strings, *filter(_role_of, after_a_dot)]


def layouts(table, dataset, strings):
    """Layouts to try, likeliest first. What the table lacks is guessed from Part 2's `strings`."""
    found = []
    for labels in _spellings("label", table, strings)[:MAX_GUESSES]:
        holds = {
            "label": _by_folder("label", labels, dataset),
            "split": _by_folder("split", _spellings("split", table, strings)[0], dataset),
            "text": "text",
            "file": "file",
        }
        layout = _own_layout(table, holds, strings) if table else _guessed_layout(holds, strings)
        if layout not in found:
            found.append(layout)
    return found


def _spellings(role, table, strings):
    seen = {value for column in table.columns for value in column.values} if table else set()
    hinted = [
        pair for hints in (seen, set(strings)) for pair in SPELLINGS[role] if hints & set(pair)
    ]
    return list(dict.fromkeys([*hinted, SPELLINGS[role][0]]))


def _by_folder(role, spelling, dataset):
    return {
        folder: value
        for folder in dataset.folder_names
        for side, value in zip(ROLES[role], spelling, strict=True)
        if side in folder.split("/")
    }


def _role_of(name):
    return next((role for role in NAMES if re.fullmatch(NAMES[role], name, re.IGNORECASE)), "")


def _guessed_layout(holds, strings):
    name = next((text for text in strings if re.fullmatch(r"[\w -]+\.csv", text)), STARTERS_FILE)
    columns = [("", "number"), *((title, holds[role]) for role, title in STARTERS_NAMES.items())]
    return TableLayout(name, columns + _also_named(columns, holds, strings))


def _own_layout(table, holds, strings):
    columns = []
    for column in table.columns:
        role, values = _role_of(column.name), column.by_folder
        is_whole = len(values) == len(holds["label"])
        if column.first.endswith(".txt"):
            columns.append((column.name, "file"))
        elif role in ROLES and not (is_whole and (column.tells(role) or table.is_right)):
            columns.append((column.name, holds[role]))
        elif column.is_text or role == "text":
            columns.append((column.name, "text"))
        else:
            columns.append((column.name, values if is_whole else "number"))
    if not table.is_right:
        columns += _also_named(columns, holds, strings)
    first = table.splits[0] if len(table.splits) == 2 else "test"
    return TableLayout(table.file.name, columns, table.delimiter, table.has_header, first)


def _also_named(columns, holds, strings):
    """Other columns that Part 2 may ask for."""
    names = [name for name in dict.fromkeys(strings) if name not in dict(columns)]
    return [(name, holds[role]) for name in names if (role := _role_of(name))][:5]
