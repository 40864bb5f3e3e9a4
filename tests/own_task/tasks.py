"""Draws tasks at random, and writes programs for them that share no code with the grader."""

import csv
import io
import random
from typing import NamedTuple

import yaml

from tests.support import write

LABELS = ["spam", "Ham", "not sure", "sci/tech", "urgent", "unfair", "fair", "0", "1", "\u00e9tude"]
CLUES = ["amber", "basil", "cedar", "dune", "ember", "fern"]
FILLER = ["the", "a", "quiet", "day", "by", "sea,", '"so"', "long", "road", "home"]

READ_CSV = """with open(sys.argv[1], encoding="utf-8", newline="") as file:
        pairs = [(classify(row["text"]), row["label"]) for row in csv.DictReader(file)]"""
READ_FOLDERS = """pairs = [
        (classify(path.read_text(encoding="utf-8")), label)
        for folder, label in zip(sys.argv[1:], LABELS)
        for path in Path(folder).glob("*.txt")
    ]"""
REFERENCE = """import csv, sys
from pathlib import Path
from statistics import mean
LABELS, CLUES, OTHERWISE, OUTPUTS = {labels!r}, {clues!r}, {otherwise!r}, {outputs!r}

def classify(text):
    return next((l for l, clue in zip(LABELS, CLUES) if clue in text.lower().split()), OTHERWISE)

def measure(pairs, metric, of):
    if of == "macro":
        return mean(measure(pairs, metric, label) for label in LABELS)
    among = [of] if of in LABELS else LABELS
    hits = sum(said == true and true in among for said, true in pairs)
    said, real = (sum(pair[side] in among for pair in pairs) for side in (0, 1))
    return hits / {{"precision": said, "f1": (said + real) / 2}}.get(metric, real)

if __name__ == "__main__":
    {read}
    for metric, of in OUTPUTS:
        print(round(measure(pairs, metric, of), {places}))
"""
# As a student might write it, with counters and a step for each formula.
PROGRAM = """import csv
import sys
from pathlib import Path

LABELS = {labels!r}
CLUES = {clues!r}


def classify(text):
    words = text.lower().split()
    for at in range(len(LABELS)):
        if CLUES[at] in words:
            return LABELS[at]
    return {otherwise!r}


def count(pairs, label):
    tp = fp = fn = 0
    for said, true in pairs:
        if said == label and true == label:
            tp += 1
        if said == label and true != label:
            fp += 1
        if said != label and true == label:
            fn += 1
    return tp, fp, fn


def scores(tp, fp, fn):
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    f1 = 2 * precision * recall / (precision + recall)
    return {{"precision": precision, "recall": recall, "f1": f1}}


def main():
    {read}
    counts = [count(pairs, label) for label in LABELS]
    each = [scores(*three) for three in counts]
    macro = {{name: sum(one[name] for one in each) / len(each) for name in each[0]}}
    micro = scores(*[sum(column) for column in zip(*counts)])
    accuracy = sum(said == true for said, true in pairs) / len(pairs)
    table = dict(zip(LABELS, each))
    table.update({{"macro": macro, "micro": micro, "": {{"accuracy": accuracy}}}})
    for metric, of in {outputs!r}:
        print(round(table[of][metric], {places}))


if __name__ == "__main__":
    main()
"""
MEAN = "sum(one[name] for one in each) / len(each)"
# For each mistake: the old text of PROGRAM, and the new.
MISTAKES = {
    "precision-recall-swapped": ("return tp, fp, fn", "return tp, fn, fp"),
    "none-dropped-from-accuracy": ("/ len(pairs)", "/ sum(said in LABELS for said, _ in pairs)"),
    "none-dropped-from-recall": ("if said != label", "if said in LABELS and said != label"),
    "none-as-false-positive": (
        "said == label and true !=",
        "said in (label, 'UNSURE') and true !=",
    ),
    "f1-as-average": ("2 * precision * recall / (precision + recall)", "(precision + recall) / 2"),
    "f1-halved": ("2 * precision", "precision"),
    "micro-for-macro": ('"macro": macro', '"macro": micro'),
    "macro-for-micro": ('"micro": micro', '"micro": macro'),
    "weighted-average": (
        MEAN,
        "sum(one[name] * (c[0] + c[2]) for one, c in zip(each, counts)) / len(pairs)",
    ),
    "average-wrong-count": (" / len(each)", ""),
    "f1-of-averages": (
        "    micro = ",
        "    p, r = macro['precision'], macro['recall']\n"
        "    macro['f1'] = 2 * p * r / (p + r)\n    micro = ",
    ),
    "micro-as-accuracy": ('"micro": micro', '"micro": dict.fromkeys(micro, accuracy)'),
    "classes-swapped": ("dict(zip(LABELS, each))", "dict(zip(LABELS, each[::-1]))"),
}


class DrawnTask(NamedTuple):
    labels: list
    abstains: bool
    is_csv: bool
    outputs: list
    places: int = 4
    seed: int = 0

    def code(self, template):
        return template.format(
            labels=self.labels,
            clues=CLUES[: len(self.labels)],
            otherwise="UNSURE" if self.abstains else self.labels[-1],
            outputs=self.outputs,
            places=self.places,
            read=READ_CSV if self.is_csv else READ_FOLDERS,
        )

    def program(self, *edit):
        code = self.code(PROGRAM)
        assert not edit or edit[0] in code
        return {"ab_task.py": code.replace(*edit) if edit else code}

    def examples(self, name, size=12):
        """Each example's text and class. About two in three have their own class's clue."""
        chance, rows = random.Random(f"{self.seed} {name}"), []
        clues = CLUES[: len(self.labels)]
        for label, own in zip(self.labels, clues, strict=True):
            picks = chance.choices([own, None], [3, 1], k=chance.randint(size, 2 * size))
            for clue in [own, own, *picks]:
                clue = clue or chance.choice([*clues, "nothing", "nothing"])
                words = chance.choices(FILLER, k=chance.randint(3, 8))
                rows.append((" ".join([*words, chance.choice([clue, clue, clue.title()])]), label))
        chance.shuffle(rows)
        return rows

    def written_to(self, folder, size=12, **keys):
        """Writes the assignment, and gives its rubric's path. `keys` are the rubric's."""
        files = {"reference/ref_task.py": self.code(REFERENCE), "starter/netid_task.py": "# Go.\n"}
        sets = []
        for name in ("seen", "secret"):
            rows = self.examples(name, size)
            if self.is_csv:
                files[f"{name}.csv"], source = as_csv(rows), {"csv": f"{name}.csv"}
            else:
                folders = {label: f"{name}/class{at}" for at, label in enumerate(self.labels)}
                files |= {f"{folders[c]}/{at}.txt": text for at, (text, c) in enumerate(rows)}
                source = {"folders": folders}
            sets.append(source | {"hidden": name == "secret"})
        task = {
            "labels": self.labels,
            "outputs": ["_".join(filter(None, output)) for output in self.outputs],
            "places": self.places,
        }
        rubric = {
            "version": 1,
            "title": "A task",
            "task": task | ({"abstain": "UNSURE"} if self.abstains else {}),
            "files": {"program": ["*_task.py"]},
            "datasets": sets,
        }
        return write(folder, files | {"rubric.yaml": yaml.safe_dump(rubric | keys)}) / "rubric.yaml"


def as_csv(rows, header=("text", "label"), **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n"} | dialect).writerows([header, *rows])
    return out.getvalue()


def drawn(seed):
    """Seeds 0 to 4 have two to six labels."""
    chance = random.Random(seed)
    labels = chance.sample(LABELS, 2 + seed % 5)
    metrics = ("precision", "recall", "f1")
    by_class = [(metric, label) for label in labels for metric in metrics]
    averages = [(metric, average) for average in ("macro", "micro") for metric in metrics]
    outputs = [("accuracy", ""), *chance.sample(by_class, 2), *chance.sample(averages, 3)]
    places = chance.choice([3, 4, 4, 5])
    return DrawnTask(labels, chance.random() < 0.5, seed % 2 == 0, outputs, places, seed)


MAIL = DrawnTask(
    ["spam", "ham", "offer"],
    abstains=False,
    is_csv=True,
    outputs=[("accuracy", ""), ("precision", "spam"), ("recall", "spam"), ("f1", "macro")],
)
