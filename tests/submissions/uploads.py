"""Builds uploads as students hand them in, and reads them without running anything."""

import io
import json
import tarfile
from types import SimpleNamespace

import yaml

from autograder.submissions.archives import tidy_entries
from autograder.submissions.entries import memory_entry
from autograder.submissions.upload import Person, Upload
from autograder.submissions.work import read_work
from tests.programs import PROGRAM, program
from tests.support import ROOT

RIGHT = program()
CODE, HELPER = RIGHT[PROGRAM], RIGHT["evaluation.py"]
WRITE_UP = "abc_EA_assignment3.txt"
WRONG_CODE = program("file", "lowercases")[PROGRAM]
WRONG_HELPER = HELPER.replace("return accuracy, []", "return 1 - accuracy, []")
STARTER = {p.name: p.read_bytes() for p in (ROOT / "student_template").iterdir() if p.is_file()}
FILES = yaml.safe_load((ROOT / "rubric.yaml").read_text())["files"]


def rules(**changes):
    defaults = {"other_programs": {}, "program_words": ["good", "precision"], "ignore": []}
    return SimpleNamespace(**defaults | FILES | changes)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def upload_of(files):
    entries = tidy_entries(
        [memory_entry(name, as_bytes(content)) for name, content in files.items()]
    )
    return Upload("student", Person("student"), entries)


def work_of(files, named="", fetch=None, **changes):
    return read_work(upload_of(files), rules(**changes), STARTER, fetch, named)


def without(files, *names):
    return {name: content for name, content in files.items() if name not in names}


def beside_program(work, name):
    """What the program finds under this name in its own folder."""
    folder = work.program.rpartition("/")[0]
    return work.files[f"{folder}/{name}".lstrip("/")].decode()


def use_of(work, name):
    [use] = [use for use in work.account if use.name == name]
    return use


def tarred(files, compression=""):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def notebook(*code, prose="Notes"):
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in code]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": prose}, *cells]})
