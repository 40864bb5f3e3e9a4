import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import yaml

ROOT = Path(__file__).parents[1]
SAMPLE_CLASS = ROOT / "fixtures" / "sample_class"
AUTO_MAX = 80


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def quick_rubric(path, edit=None, **settings):
    """The real rubric and its weights, with the tricky set in the place of the slow one."""
    rubric = yaml.safe_load((ROOT / "rubric.yaml").read_text()) | settings
    rubric["datasets"] = [spec for spec in rubric["datasets"] if spec["id"] != "full"]
    for entry in rubric["items"]:
        if entry.get("dataset") == "full":
            entry["dataset"] = "tricky"
    if edit:
        edit(rubric)
    path.write_text(yaml.safe_dump(rubric))
    return path


def by_id(entries, wanted):
    return next(entry for entry in entries if entry["id"] == wanted)


def item(result, wanted):
    return next(entry for entry in result.items if entry.id == wanted)


def command(*arguments):
    return [sys.executable, "-m", "autograder", *map(str, arguments)]


def start(*arguments):
    """As from a terminal: a shell's background job would inherit a deafness to Ctrl-C."""
    return psutil.Popen(
        command(*arguments),
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def student_code_is_running(process):
    with suppress(psutil.Error):
        return any("/home/work" in child.cwd() for child in process.children(recursive=True))


def autograder(*arguments, code=0, **environment):
    done = subprocess.run(
        command(*arguments), cwd=ROOT, capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(out):
    return {row["student"]: row for row in rows(out / "grades.csv")}


def results(out, student):
    return json.loads((out / "students" / student / "results.json").read_text())


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def quick_first(count, cases):
    """Parameters, each a value or a tuple, of which the later ones are left to `make test-all`."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [*list(cases)[:count], *(pytest.param(*r, marks=pytest.mark.slow) for r in rows[count:])]


def quick_only(values, *quick):
    """Parameters of which all but these are left to `make test-all`."""
    return [pytest.param(v, marks=() if v in quick else pytest.mark.slow) for v in values]


def files_of(folder):
    """The text of each file under a folder, by its path from there."""
    paths = [p for p in folder.rglob("*.*") if p.is_file() and "__pycache__" not in p.parts]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}
