"""A student's computer: the unzipped kit, a Python with no packages, and no package index."""

import os
import re
import shutil
import subprocess
import sys
from typing import NamedTuple

from tests.support import autograder, write

PROGRAM, EVALUATION, WRITE_UP = "netid_assignment3.py", "evaluation.py", "netid_EA_assignment3.md"
# What a beginner might put in place of each `raise`, in the handout's order.
BODIES = {
    "cleanFileContents": """import string
for mark in string.punctuation:
    text = text.replace(mark, "")
return text""",
    "countTokens": """counts = {}
for word in text.split():
    counts[word] = counts.get(word, 0) + 1
return counts""",
    "simplisticPrediction": """counts = countTokens(cleanFileContents(filename))
lead = counts.get("good", 0) - counts.get("bad", 0)
return POS_REVIEW if lead > 0 else NEG_REVIEW if lead < 0 else NONE""",
    "computeAccuracy": """wrong = [i for i in range(len(gold_labels))
         if predictions[i] != gold_labels[i]]
return 1 - len(wrong) / len(gold_labels), wrong""",
    "computePrecisionRecall": """pairs = list(zip(predictions, gold_labels))
hits = pairs.count((relevant_class, relevant_class))
precision = hits / predictions.count(relevant_class)
recall = hits / gold_labels.count(relevant_class)
return precision, recall""",
    "main": """said, gold = [], []
for folder, label in [(argv[1], POS_REVIEW), (argv[2], NEG_REVIEW)]:
    for file in Path(folder).glob("*.txt"):
        said.append(simplisticPrediction(file))
        gold.append(label)
print(round(computeAccuracy(said, gold)[0], 4))
for label in [POS_REVIEW, NEG_REVIEW]:
    for number in computePrecisionRecall(said, gold, label):
        print(round(number, 4))""",
}


class Printed(NamedTuple):
    code: int
    raw: str

    @property
    def text(self):
        """However its lines were wrapped."""
        return " ".join(self.raw.split())

    @property
    def next_step(self):
        """The heading of the one thing to do."""
        (heading,) = re.findall(r"(?m)^(?:NEXT STEP|FIX THIS FIRST): (.*?)\r?$", self.raw)
        return heading

    @property
    def steps(self):
        rows = re.findall(r"(?m)^  (Passed|Not yet|To write|Waiting) +(\w+)\r?$", self.raw)
        return {name: state for state, name in rows}


class Kit:
    def __init__(self, folder):
        self.folder = folder
        self.own = set(folder.iterdir())
        self.starter = {p.name: p.read_text() for p in folder.glob("_checker/starter/*")}

    def put(self, work):
        """The kit as it was unzipped, with these files added."""
        for path in set(self.folder.iterdir()) - self.own:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        (self.folder / "_checker" / "last-data").unlink(missing_ok=True)
        write(self.folder, self.starter)
        if isinstance(work, dict):
            write(self.folder, work)
        else:
            shutil.copytree(work, self.folder, dirs_exist_ok=True)

    def written(self, count, **bodies):
        """The starter with its first functions written, and with these in place of any."""
        files = dict(self.starter)
        for name, body in (dict(list(BODIES.items())[:count]) | bodies).items():
            stub = f'raise NotImplementedError("{name} is not written yet")'
            code = body.replace("\n", "\n    ")
            files = {file: text.replace(stub, code) for file, text in files.items()}
        return files

    def environment(self, **settings):
        kept = ("HOME", "XDG_", "LD_LIBRARY_PATH", "AUTOGRADER_CACHE")
        inherited = {name: value for name, value in os.environ.items() if name.startswith(kept)}
        own = {"PYTHONIOENCODING": "cp1252", "LANG": "C.UTF-8", "PIP_NO_INDEX": "1"}
        return inherited | own | settings

    def run(self, work, *arguments, python=(sys.executable, "-S"), cwd=None, **settings):
        if work is not None:
            self.put(work)
        done = subprocess.run(
            [*python, *(arguments or ["check.py"])],
            cwd=cwd or self.folder,
            env=self.environment(**settings),
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        return Printed(done.returncode, (done.stderr + done.stdout).decode("cp1252", "replace"))

    @property
    def page(self):
        return " ".join((self.folder / "feedback.html").read_text(encoding="utf-8").split())


def after(code):
    """Python's arguments to run check.py after this code."""
    return "-c", f"{code}\nimport runpy; runpy.run_path('check.py', run_name='__main__')"


def build(out, *options):
    autograder("student", "--out", out, *options)
    return out / "student_kit.zip"


def kit_for(rubric, folder):
    shutil.unpack_archive(build(folder, "--rubric", rubric), folder / "kit")
    return Kit(folder / "kit")
