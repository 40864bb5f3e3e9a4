"""Reads a set as the instructor saved it, and makes the clean copy that programs are given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.classification.csv_set import as_csv
from autograder.errors import GraderError
from autograder.own_task.rubric import Columns, OwnSpec, OwnTaskRubric
from autograder.own_task.task import as_identifier
from autograder.rubric.source import Place, RubricFile
from autograder.sheets import fold, heading, read_sheet
from autograder.submissions.names import portable
from autograder.text import decode, one_line, quoted

# For each set.
MOST_BYTES, MOST_EXAMPLES = 50_000_000, 200_000
LEFT_BY_WINDOWS = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    # Its class, by its place among the task's labels.
    true: int
    # For staff, such as "data/mail.csv, line 12".
    where: str
    # In the clean copy: its row's cells, or its file's name.
    stored_as: list[str] | str
    # Its letter by the reference's classifier, and then by each mistaken one.
    letters: str = ""


@dataclass(frozen=True)
class SavedSet:
    # In the order in which a program meets them.
    examples: list[Example]
    # A CSV set's file and its headings, or else a folder's name for each class.
    file: str = ""
    header: Sequence[str] = ()
    folders: Sequence[str] = ()
    # For staff, if the accents may have been misread.
    warning: str = ""

    def contents(self) -> dict[str, str]:
        """The clean copy's files, by path."""
        if self.file:
            rows = [list(example.stored_as) for example in self.examples]
            return {self.file: as_csv([list(self.header), *rows]).decode()}
        return {f"{self.folders[each.true]}/{each.stored_as}": each.text for each in self.examples}


def read_sets(file: RubricFile, rubric: OwnTaskRubric) -> list[SavedSet]:
    """The rubric's sets. Every CSV file gets the columns of the first, in its order."""
    sets: list[SavedSet] = []
    for at, spec in enumerate(rubric.datasets):
        place = ("datasets", at)
        if spec.csv:
            path = file.file(spec.csv, (*place, "csv"))
            saved = _read_csv(path, spec, rubric.task.labels, rubric.datasets[0].columns)
            saved = _with_header(saved, sets[0].header) if sets else saved
        else:
            saved = _read_folders(file, spec, rubric.task.labels, (*place, "folders"))
        there = {example.true for example in saved.examples}
        if lacking := [name for n, name in enumerate(rubric.task.labels) if n not in there]:
            raise file.error(
                place, f"{' and '.join(spec.paths)} has no example of {quoted(lacking, 'or')}."
            )
        sets.append(saved)
    return sets


def _read_csv(path: Path, spec: OwnSpec, labels: list[str], headings: Columns) -> SavedSet:
    wanted = [spec.columns.text, spec.columns.label]
    # A set that has the first set's headings need not name them again.
    columns = {wanted[0]: [wanted[0], headings.text], wanted[1]: [wanted[1], headings.label]}
    try:
        sheet = read_sheet(path, columns, wanted, MOST_BYTES)
    except GraderError as error:
        other_names = " For other names, give the set `columns: {text: ..., label: ...}`."
        raise GraderError(f"{error}{other_names if 'header row' in str(error) else ''}") from None
    if len(sheet.rows) > MOST_EXAMPLES:
        raise GraderError(f"{path} has more than {MOST_EXAMPLES:,} rows. Use a part of it.")
    text_at, label_at = (sheet.positions[name] for name in wanted)
    header = [cell.strip() for cell in sheet.header]
    header[text_at], header[label_at] = headings.text, headings.label
    # Spreadsheets add empty columns at the end, and pandas a nameless one at the start.
    while not header[-1]:
        header.pop()
    classes, examples = {fold(name): at for at, name in enumerate(labels)}, []
    for line, cells in sheet.rows:
        where = f"{spec.csv}, line {line}"
        if "".join(cells[len(header) :]).strip():
            raise GraderError(
                f"{where}: this row has more cells than the header. Put quotation marks around a "
                f"text that holds the separator {sheet.separator!r}."
            )
        row = [_with_plain_line_ends(cell).strip() for cell in cells[: len(header)]]
        row += [""] * (len(header) - len(row))
        if (true := classes.get(fold(row[label_at]))) is None:
            raise GraderError(
                f'{where}: the label is "{one_line(row[label_at], 60)}", and must be '
                f"{quoted(labels, 'or')}. Mend the row, or the rubric's `labels`."
            )
        if not row[text_at]:
            raise GraderError(f"{where}: this row has a label, but no text. Delete it.")
        row[label_at] = labels[true]
        examples.append(Example(row[text_at], true, where, row))
    return SavedSet(examples, portable(f"{path.stem}.csv"), header, warning=sheet.warning)


def _with_header(saved: SavedSet, header: Sequence[str]) -> SavedSet:
    """The set with these columns. One that it lacks is empty."""
    own = [heading(name) for name in saved.header]
    places = [own.index(heading(name)) if heading(name) in own else None for name in header]
    examples = [
        replace(each, stored_as=["" if at is None else each.stored_as[at] for at in places])
        for each in saved.examples
    ]
    return replace(saved, header=header, examples=examples)


def files_of_folder(folder: Path) -> list[Path]:
    """What a class's folder holds, without what systems leave there."""
    return [
        path for path in sorted(folder.glob("[!.]*")) if path.name.lower() not in LEFT_BY_WINDOWS
    ]


def _read_folders(file: RubricFile, spec: OwnSpec, labels: list[str], place: Place) -> SavedSet:
    by_label = {fold(label): name for label, name in spec.folders.items()}
    if by_label.keys() != set(map(fold, labels)) or len(spec.folders) != len(labels):
        raise file.error(place, f"give one folder for each of {quoted(labels)}, and no other.")
    given = [by_label[fold(label)] for label in labels]
    folders = [file.folder(name, place) for name in given]
    if len(set(folders)) < len(folders):
        raise file.error(place, "two labels have the same folder.")
    paths = [(at, path) for at, folder in enumerate(folders) for path in files_of_folder(folder)]
    if len(paths) > MOST_EXAMPLES or sum(path.stat().st_size for _, path in paths) > MOST_BYTES:
        raise file.error(place, f"a set may have {MOST_EXAMPLES:,} files and 50 MB at most.")
    examples = []
    for true, path in paths:
        where = f"{given[true].rstrip('/')}/{path.name}"
        if path.suffix.lower() != ".txt" or not path.is_file():
            raise file.error(place, f"{where} is no .txt file. Rename it, or take it out.")
        text = decode(path.read_bytes())
        if text is None or "\0" in text:
            raise file.error(place, f"{where} is not text. Save it as UTF-8.")
        name = portable(f"{path.stem}.txt")
        examples.append(Example(_with_plain_line_ends(text), true, where, name))
    examples.sort(key=lambda each: (each.true, each.stored_as))
    if len({(each.true, str(each.stored_as).lower()) for each in examples}) < len(examples):
        raise file.error(place, "two files of a folder have one name, but for its capitals.")
    names = [portable(folder.name) for folder in folders]
    is_distinct = len(set(map(str.lower, names))) == len(names)
    return SavedSet(examples, folders=names if is_distinct else list(map(as_identifier, labels)))


def _with_plain_line_ends(text: str) -> str:
    """The text as a program reads it, however it opens the file."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
