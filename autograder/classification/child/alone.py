"""The drivers that import the student's code, and call its functions alone."""

import csv
import os
import sys
from contextlib import suppress
from typing import Any

from .classifier import Caller, WayToCall
from .metrics import try_metrics

MOST_WAYS, MOST_PAIRED = 5, 8


def call_alone(
    program: Any,
    task: dict[str, Any],
    lists: list[list[str]] | None = None,
    way: str = "",
    may_hang: bool = False,
    in_pairs: bool = False,
) -> dict[str, Any]:
    """Labels the examples of each set among the arguments, in every way or in the named one.

    With `lists`, it tries the metric functions too. `in_pairs` looks only for an example that
    changes the next one's label. folder_runs.py says what `task` holds.
    """
    # A program with no main guard runs when it is imported, so give it something short to do.
    place = os.path.join(os.path.dirname(os.path.normpath(program.work)), "samples")
    prepare = _prepare_rows if "columns" in task else _prepare_folders
    samples, examples = prepare(program, task, place)

    found: dict[str, Any] = {"classifiers": []}
    # What works is saved first, so that an endless loop elsewhere does not take it along.
    for with_program in (False, True) if may_hang else (True,):
        code = program.load(task["helpers"], with_program)
        found["metrics"] = try_metrics(code, lists, task["spellings"]) if lists else []
        program.save(found)

    caller = Caller(code, task)
    for each in caller.find_ways(samples)[:MOST_WAYS]:
        if in_pairs and way == each.name:
            return {"carried_over": _carried_over(program, task, each, examples)}
        if way in ("", each.name):
            with suppress(Exception, SystemExit):
                labels = ["".join(caller.label(each, path) for path in part) for part in examples]
                found["classifiers"].append(
                    {
                        "name": each.name,
                        "sure": caller.is_sure(each),
                        "by_folder": labels,
                        "steps": each.steps,
                    }
                )
    return found


def _carried_over(
    program: Any,
    task: dict[str, Any],
    way: WayToCall,
    examples: list[list[str]],
) -> dict[str, Any] | None:
    """Two of the first examples, of which one changes the other's label."""
    paths = [path for part in examples for path in part][:MOST_PAIRED]

    def last_label(*in_order: str) -> str:
        for module in program.own(sys.modules.values()):
            sys.modules.pop(module.__name__, None)
        afresh = Caller(program.load(task["helpers"]), task)
        return [afresh.label(way, path) for path in in_order][-1]

    with suppress(Exception, SystemExit):
        for second, path in enumerate(paths):
            alone = last_label(path)
            for first, earlier in enumerate(paths):
                if first != second and (after := last_label(earlier, path)) != alone:
                    return {"first": first, "second": second, "alone": alone, "after": after}
    return None


def call_metrics(program: Any, lists: list[list[str]], spellings: list[list[object]]) -> list[Any]:
    """Tries only the metric functions, of a program that is given no arguments."""
    sys.argv = [program.path]
    return try_metrics(program.load(), lists, spellings)


def _prepare_folders(
    program: Any, task: dict[str, Any], place: str
) -> tuple[list[str], list[list[str]]]:
    """Points the program at samples. Gives their paths, and those of each folder's examples."""
    folders = [os.path.join(place, name) for name in task["folder_names"]]
    paths = [_write_samples(folder, task["samples"]) for folder in folders]
    ending = os.sep if program.arguments[0].endswith(os.sep) else ""
    sys.argv = [program.path, *(folder + ending for folder in folders)]
    return paths[0], [_examples_in(folder) for folder in program.arguments]


def _prepare_rows(
    program: Any, task: dict[str, Any], place: str
) -> tuple[list[str], list[list[str]]]:
    """Points the program at samples. Gives their texts, and those of each file's classes."""
    (text, label), examples = task["columns"], []
    for path in program.arguments:
        with open(path, encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        examples += [[row[text] for row in rows if row[label] == name] for name in task["labels"]]
    samples = [sample for own in task["samples"] for sample in own]
    sys.argv = [program.path, place + ".csv"]
    with open(sys.argv[1], "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for name in task["labels"]:
            writer.writerows(rows[0] | {text: sample, label: name} for sample in samples)
    return samples, examples


def _examples_in(folder: str) -> list[str]:
    names = sorted(name for name in os.listdir(folder) if name.endswith(".txt"))
    return [os.path.join(folder, name) for name in names]


def _write_samples(folder: str, by_label: list[list[str]]) -> list[str]:
    texts = [text for samples in by_label for text in samples]
    os.makedirs(folder)
    paths = [os.path.join(folder, f"{index}_8.txt") for index in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
    return paths
