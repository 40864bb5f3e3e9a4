"""Imports the student's code, and tries its classifier and its metric functions."""

import io
import os
import sys
import types
from contextlib import suppress
from typing import Any

from .classifier import SAMPLES, Caller
from .metrics import try_metrics

HELPERS = ["evaluation"]
MAX_WAYS = 5


def survey(
    program: Any,
    words: list[str],
    examples: list[list[str]] | None = None,
    way: str = "",
    may_hang: bool = False,
) -> dict[str, Any]:
    """Labels the reviews of each pair of folders among the arguments, in every way or in one.

    `words` make a text good, and bad. With `examples`, it tries the metric functions on them too.
    """
    printed = io.StringIO()
    sys.stdout = sys.stderr = printed
    # A program with no main guard runs when it is imported, so give it something short to do.
    samples = os.path.join(os.path.dirname(os.path.normpath(program.work)), "samples")
    folders = [os.path.join(samples, name) for name in ("pos", "neg")]
    paths = [write_samples(folder, words) for folder in folders]
    ending = os.sep if program.arguments[0].endswith(os.sep) else ""
    sys.argv = [program.path, *(folder + ending for folder in folders)]
    reviews = [reviews_in(folder) for folder in program.arguments]

    found: dict[str, Any] = {"classifiers": []}
    # What works is saved first, so that an endless loop elsewhere does not take it along.
    for whole in (False, True) if may_hang else (True,):
        modules = program.load(HELPERS, program=whole)
        found["metrics"] = try_metrics(functions_of(modules), examples) if examples else []
        program.save(found)

    caller = Caller(functions_of(modules), modules, printed)
    for each in caller.find_ways(paths[0])[:MAX_WAYS]:
        if way in ("", each.name):
            with suppress(Exception, SystemExit):
                labels = ["".join(caller.label(each, path) for path in part) for part in reviews]
                target = {"function": each.steps[-1], "place": each.place, "codes": each.codes}
                found["classifiers"].append(
                    {"name": each.name, "sure": each.sure, "by_folder": labels}
                    | {"target": target if each.place.startswith("result") else None}
                )
    return found


def functions_of(modules: list[types.ModuleType]) -> dict[str, types.FunctionType]:
    return {
        f"{module.__name__}.{name}": value
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, types.FunctionType) and value.__globals__ is vars(module)
    }


def reviews_in(folder: str) -> list[str]:
    names = sorted(name for name in os.listdir(folder) if name.endswith(".txt"))
    return [os.path.join(folder, name) for name in names]


def write_samples(folder: str, words: list[str]) -> list[str]:
    texts = [sample.format(side) for side in words for sample in SAMPLES]
    os.makedirs(folder)
    paths = [os.path.join(folder, f"{index}_8.txt") for index in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
    return paths
