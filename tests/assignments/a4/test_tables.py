"""Reading and judging a table, and the stand-in for it. None of this needs pandas."""

import csv
import random
import re
import string
from types import SimpleNamespace

import pytest
from stand_in import layouts, words_in, write_with_texts
from tables import find_table

from autograder.source import read_source
from tests.support import quick_first

HEADER = ["review", "label", "type"]


def clean(text):
    return re.sub(r"\s+", " ", re.sub(f"[{re.escape(string.punctuation)}]", "", text))


@pytest.fixture
def practice(a4):
    return a4.datasets["practice"]


@pytest.fixture
def judge(practice, tmp_path):
    def judge(clean=clean, edit=list, header=HEADER, encoding="utf-8", **dialect):
        rows = [[clean(practice.text(p)), *p.split("/")[1::-1]] for p in practice.paths]
        with (tmp_path / "t.csv").open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows([header, *edit(rows)])
        return find_table([SimpleNamespace(name="t.csv", path=tmp_path / "t.csv")], practice)

    return judge


def faults(table):
    return [*table.row_faults, *table.text_faults]


@pytest.mark.parametrize("seed", quick_first(3, range(8)))
def test_any_layout_of_a_right_table_is_right(judge, seed):
    chance = random.Random(seed)
    labels = chance.choice([(1, 0), (0, 1), ("good", "bad"), ("yes", "no"), (True, False)])
    splits = chance.choice([("train", "test"), (0, 1), ("Training", "Held out")])
    order = chance.sample(range(6), 6)

    def rearranged(rows):
        cells = [
            [text, labels[label == "neg"], splits[split == "test"], n, f"{text}!", n % 2]
            for n, (text, label, split) in enumerate(rows)
        ]
        return [[row[at] for at in order] for row in chance.sample(cells, len(cells))]

    table = judge(
        edit=rearranged,
        header=chance.choice([list("abcdef"), []]),
        encoding=chance.choice(["utf-8", "utf-8-sig"]),
        delimiter=chance.choice(",;\t|"),
        lineterminator=chance.choice(["\n", "\r\n", "\r\r\n"]),
    )
    assert faults(table) == []


SPACES = str.maketrans(string.punctuation, " " * len(string.punctuation))


@pytest.mark.parametrize(
    ("wrong", "ids"),
    [
        (str, ["keeps-white-space", "keeps-punctuation"]),
        (lambda text: clean(text.translate(SPACES)), ["punctuation-to-space"]),
        (lambda text: clean(text.replace("<br />", " ")).lower(), ["strips-html", "lowercases"]),
        (lambda text: re.sub(r"[^\w\s]", "", " ".join(text.split())), ["keeps-white-space"]),
        (lambda text: clean(text).encode().decode("latin-1"), ["other-cleaning"]),
        (lambda text: clean(text).split(), ["other-cleaning"]),
        (lambda text: clean(text)[::-1], ["other-cleaning"]),
    ],
)
def test_a_way_of_cleaning_is_named_and_costs_no_rows(judge, wrong, ids):
    assert faults(judge(clean=wrong)) == ids


def with_column(place, change):
    return lambda rows: [[*row[:place], change(row[place]), *row[place + 1 :]] for row in rows]


BROKEN = [
    (lambda rows: rows[:-1], ["wrong-rows"]),
    (lambda rows: rows[:1000] + rows[:1000] + rows[2000:], ["wrong-rows"]),
    (lambda rows: rows[999::1000], ["wrong-rows"]),
    (with_column(1, lambda _: "pos"), ["no-label-column"]),
    (with_column(1, {"pos": "neg", "neg": "pos"}.get), ["no-label-column"]),
    (with_column(2, {"train": "test", "test": "train"}.get), ["no-split-column"]),
    (lambda rows: [[*rows[0][:2], "test"], *rows[1:]], ["no-split-column"]),
]


@pytest.mark.parametrize(("edit", "ids"), BROKEN)
def test_a_broken_table_is_named_and_its_stand_in_is_right(judge, practice, tmp_path, edit, ids):
    table = judge(edit=edit)
    assert faults(table) == ids
    layouts(table, practice, [])[0].write(practice, tmp_path / "ours.csv")
    ours = find_table([SimpleNamespace(name="t.csv", path=tmp_path / "ours.csv")], practice)
    assert (faults(ours), [column.name for column in ours.columns]) == ([], HEADER)
    assert ours.columns[1].by_folder["test/pos"] == "pos"


@pytest.mark.parametrize("content", [b"", b"done\n", b"\x00\xff" * 99, b'"' + b"x" * 200_000])
def test_another_file_is_no_table(practice, tmp_path, content):
    (tmp_path / "log").write_bytes(content)
    assert find_table([SimpleNamespace(name="log", path=tmp_path / "log")], practice) is None


@pytest.mark.parametrize(
    "form", [{}, {"encoding": "utf-8-sig", "delimiter": ";", "quoting": csv.QUOTE_ALL}]
)
def test_a_right_table_takes_another_sets_texts_and_keeps_its_form(a4, judge, tmp_path, form):
    table = judge(edit=lambda rows: random.Random(1).sample(rows, len(rows)), **form)
    copy = SimpleNamespace(name="copy.csv", path=tmp_path / "copy.csv")
    write_with_texts(table, a4.datasets["unseen"], copy.path)
    assert find_table([copy], a4.datasets["unseen"]).is_right

    def form_of(path):
        return re.sub(r"[^\",;\r\n]* [^\",;\r\n]*", "TEXT", path.read_bytes().decode())

    assert form_of(copy.path) == form_of(table.file.path)


def test_without_a_table_the_stand_in_has_the_columns_that_part_two_names(practice):
    code = b"model.fit(data[:9].text, data['mood'], data.sentiment); line.split(); data.shape"
    part_two = SimpleNamespace(source=read_source({"p.py": code}, "p.py"), strings=["polarity"])
    [layout] = layouts(None, practice, words_in(part_two))
    assert [name for name, _ in layout.columns][5:] == ["polarity", "text", "sentiment"]
