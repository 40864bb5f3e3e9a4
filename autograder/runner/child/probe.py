"""Imports the student's code, whether or not it was written to be imported."""

import ast
import importlib
import io
import os
import sys
import types
from contextlib import suppress
from typing import Any

from .classifier import SAMPLES, Adapter
from .metrics import try_metrics

MAX_WAYS = 5


def probe(request: dict[str, Any], ending: str) -> dict[str, Any]:
    printed = io.StringIO()
    sys.stdout = sys.stderr = printed
    # A program with no main guard runs when it is imported, so give it something short to do.
    samples = os.path.join(os.path.dirname(request["work"]), "samples")
    folders = [os.path.join(samples, name) for name in ("pos", "neg")]
    paths = [write_samples(folder) for folder in folders]
    sys.argv = [request["program"], *(folder + ending for folder in folders)]
    modules = load(request["program"], request["work"])
    functions = {
        f"{module.__name__}.{name}": value
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, types.FunctionType) and value.__globals__ is vars(module)
    }

    adapter = Adapter(functions, modules, printed)
    ways = adapter.find_ways(paths[0])[:MAX_WAYS]
    classifiers = []
    for way in ways:
        if request.get("way", way.name) == way.name:
            with suppress(Exception, SystemExit):
                labels = {
                    dataset["id"]: "".join(
                        adapter.label(way, dataset["root"] + os.sep + review.replace("/", os.sep))
                        for review in dataset["reviews"]
                    )
                    for dataset in request["sets"]
                }
                tap = {"function": way.steps[-1], "place": way.place, "codes": way.codes}
                classifiers.append(
                    {"name": way.name, "sure": way.sure, "labels": labels}
                    | {"tap": tap if way.place.startswith("result") else None}
                )
    metrics = try_metrics(functions, request["examples"]) if "examples" in request else []
    return {"classifiers": classifiers, "metrics": metrics}


def write_samples(folder: str) -> list[str]:
    os.makedirs(folder)
    paths = [os.path.join(folder, f"{index}_8.txt") for index in range(len(SAMPLES))]
    for path, text in zip(paths, SAMPLES, strict=True):
        with open(path, "w", encoding="ascii") as file:
            file.write(text)
    return paths


def load(path: str, work: str) -> list[types.ModuleType]:
    """The program, and the helpers beside it."""
    program = types.ModuleType("program")
    program.__file__ = path
    sys.modules["program"] = program
    helpers = {"evaluation"}
    with suppress(Exception, SystemExit), open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
        for node in ast.walk(tree):  # also those that main() imports
            if isinstance(node, ast.Import):
                helpers.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                helpers.add(node.module)
        # One statement at a time, so that a crash does not hide the functions below it.
        for statement in tree.body:
            with suppress(Exception):
                exec(compile(ast.Module([statement], []), path, "exec"), vars(program))
    for name in sorted(helpers):
        if os.path.isfile(os.path.join(os.path.dirname(path), f"{name}.py")):
            with suppress(Exception, SystemExit):
                importlib.import_module(name)
    return [
        module
        for module in list(sys.modules.values())
        if str(getattr(module, "__file__", "")).startswith(work)
    ]
