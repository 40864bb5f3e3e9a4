"""Fills a run's scratch folder: the student's files, the sets, and the request for the child."""

import json
import os
import shutil
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from autograder.dataset import DataPath, Dataset
from autograder.runner.kept import KeptFile
from autograder.runner.records import Argument, Request, is_folder
from autograder.runner.tools import Tools

# Within the scratch folder. The student's code may change only HOME.
HOME, WORK, REPORT, REQUEST = "home", "home/work", "home/report.json", "request.json"
STDIN = "stdin.txt"


def lay_out(
    request: Request, scratch: Path, tools: Tools, seconds: float, cleanup: ExitStack
) -> list[Path]:
    """Fills the scratch folder, and returns the sets' folders. Close `cleanup` after the run."""
    work = scratch / WORK
    _write_files(work, request.files)
    for file in request.kept_files:
        copy = (work / request.program).parent / file.name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.path, copy)
    roots = {
        dataset.id: _lay_out_set(dataset, scratch / f"data{index}", tools, cleanup)
        for index, dataset in enumerate(request.datasets)
    }
    if request.stdin:
        (scratch / STDIN).write_bytes(request.stdin.encode())
    message = _child_request(request, roots) | {
        "stdin": str(scratch / STDIN) if request.stdin else "",
        "stdin_lines": len(request.stdin.splitlines()),
        "program": str(work / request.program),
        "work": str(work),
        "report": str(scratch / REPORT),
        "seconds": seconds,
        "packages": [str(folder) for folder in tools.packages],
        "driver": request.driver and tools.driver(request.driver),
    }
    (scratch / REQUEST).write_text(json.dumps(message), encoding="ascii")
    return list(roots.values())


def _lay_out_set(dataset: Dataset, place: Path, tools: Tools, cleanup: ExitStack) -> Path:
    """Puts a set, or a link to it, where a run can read it. Returns the set's folder."""
    if dataset.root:
        if sys.platform == "win32":  # where links need special rights
            return tools.readable(dataset)
        place.symlink_to(tools.readable(dataset))
    elif not tools.sandbox.layers.protect_files:
        _write_files(place, dataset.contents)
    else:
        # No run can change this copy, so it is moved from one to the next, not written again.
        spare = tools.spare_sets / dataset.digest
        if spare.exists():
            spare.rename(place)
        else:
            _write_files(place, dataset.contents)
        cleanup.callback(_put_back, place, spare)
    return place


def _put_back(place: Path, spare: Path) -> None:
    """Keeps a run's copy of a small set for the next run."""
    with suppress(OSError):  # a run beside this one has put its own copy back
        place.rename(spare)


def _child_request(request: Request, roots: dict[str, Path]) -> dict[str, object]:
    """The part of the request that the child reads, with real paths for the arguments."""

    def real(path: DataPath) -> str:
        inside = str(path).replace("/", os.sep) if is_folder(path) else path
        return f"{roots[path.dataset.id]}{os.sep}{inside}"

    def passed(argument: Argument) -> str:
        if isinstance(argument, DataPath):
            if request.paths == "slash" and is_folder(argument):
                return real(argument) + os.sep
            return real(argument)
        return argument.name if isinstance(argument, KeptFile) else argument

    return {
        "arguments": list(map(passed, request.arguments)),
        "given": [os.path.normpath(real(p)) for p in request.arguments if isinstance(p, DataPath)],
        "roots": [str(root) for root in roots.values()],
        "options": request.options,
        "paths": request.paths,
        "settings": request.settings,
    }


def _write_files(root: Path, files: dict[str, bytes]) -> None:
    for folder in {os.path.dirname(name) for name in files}:
        (root / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (root / name).write_bytes(content)
