"""A set that a program is given as one CSV file, with a row for each example."""

import csv
import io
from dataclasses import dataclass, field, replace
from functools import cached_property

from autograder.classification.dataset import LabelledSet
from autograder.dataset import DataPath


@dataclass(frozen=True)
class CsvSet(LabelledSet):
    """Its `contents` is that file. To the rest of the grader its examples look like those of any
    set: each has a path, made of its class's letter and its row's number, as in "a/12.txt"."""

    # The headings of the text's column and the label's.
    columns: tuple[str, str] = field(default=("text", "label"), kw_only=True)

    @cached_property
    def _rows(self) -> dict[str, str]:
        """Each example's text by its path, in the order of the file."""
        [content] = self.contents.values()
        letters = {label.name: label.letter for label in self.task.labels}
        text, label = self.columns
        rows = csv.DictReader(io.StringIO(content.decode(), newline=""))
        # As in a spreadsheet, the header is row 1.
        return {f"{letters[row[label]]}/{at}.txt": row[text] for at, row in enumerate(rows, 2)}

    @property
    def arguments(self) -> list[DataPath]:
        return [DataPath(self, name) for name in self.contents]

    @property
    def folders(self) -> list[DataPath]:
        raise AttributeError("a CSV set has no folders. Use its `arguments`.")

    @property
    def files(self) -> list[DataPath]:
        return self.arguments

    @property
    def files_to_open(self) -> int:
        return 1

    def text(self, path: str) -> str:
        return super().text(path) if path in self.contents else self._rows[path]

    def name_of(self, index: int) -> str:
        return f"row {self.examples[index][2:].removesuffix('.txt')}"

    def order_read(self, opened: list[tuple[int, str]]) -> list[tuple[int, str]]:
        return [(self.folder_names.index(path[0]), path[2:]) for path in self._rows]

    def with_files(self, folders: dict[str, dict[str, bytes]]) -> "CsvSet":
        """Any other columns repeat the first row's."""
        [(name, content)] = self.contents.items()
        first = next(csv.DictReader(io.StringIO(content.decode(), newline="")))
        text, label = self.columns
        rows = [
            list((first | {text: data.decode(), label: self.task.by_letter[letter].name}).values())
            for letter, files in folders.items()
            for data in files.values()
        ]
        return self.holding(name, as_csv([list(first), *rows]))

    def holding(self, name: str, content: bytes) -> "CsvSet":
        """A set like this one whose file has this name and content, and so with no key."""
        filled = replace(self, contents={name: content}, load_key=None)
        paths = sorted(filled._rows, key=lambda path: self.task.letters.index(path[0]))
        return replace(filled, folder_names=tuple(self.task.letters), paths=paths)


def as_csv(rows: list[list[str]]) -> bytes:
    """The rows as a program gets them: in UTF-8, with commas."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue().encode()
