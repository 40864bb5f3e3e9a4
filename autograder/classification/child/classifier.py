"""Finds how to get a label out of the student's functions, by trying them on a few samples."""

import pathlib
import re
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .labels import LabelReader, parts

CLASSIFIER_WORDS = ["predict", "classif", "decide", "label"]
NOT_A_STEP = re.compile("^main$|write|save|dump|export|accuracy|precision|recall", re.IGNORECASE)
MOST_STEPS = 4
MOST_TRIES = 1500


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


# What the first function may want, from an example's path.
STARTS: dict[str, Callable[[str], Any]] = {"file name": str, "path": pathlib.Path, "text": _read}
# In a CSV file an example has no path, and is known by its text.
STARTS_IN_A_ROW: dict[str, Callable[[str], Any]] = {"text": str}


class WayToCall(NamedTuple):
    start: str
    # The functions, each of which is given what the one before it returned.
    steps: tuple[str, ...]
    # Where the label turns up: in the result, in a global list, or in what is printed.
    place: str
    # For labels such as 1 and 0: the value that means each class.
    codes: tuple[object, ...] | None
    # Whether the samples got different labels.
    varies: bool

    @property
    def name(self) -> str:
        return f"{self.start} > {' > '.join(self.steps)} > {self.place}"


class Caller:
    def __init__(self, code: Any, task: dict[str, Any]) -> None:
        """`code` is the student's, imported. folder_runs.py says what `task` holds."""
        self.code = code
        self.reader = LabelReader(task["patterns"])
        self.starts = STARTS_IN_A_ROW if "columns" in task else STARTS
        self.text_classifier = task["text_classifier"]
        self.first_steps, self.true_label = task["first_steps"], task["spellings"][0][0]
        self.classifier_name = re.compile(
            "|".join([*CLASSIFIER_WORDS, *task["classifier_words"]]), re.IGNORECASE
        )
        self.functions = {
            name: function
            for name, function in code.functions.items()
            if function.__code__.co_argcount
            and _required_arguments(function) <= 2
            and not NOT_A_STEP.search(function.__name__)
        }
        self.lists = {
            f"{module.__name__}.{name}": value
            for module in code.modules
            for name, value in vars(module).items()
            if isinstance(value, list)
        }

    def find_ways(self, paths: list[str]) -> list[WayToCall]:
        """The ways that give labels for the samples at these paths, best first.

        Each function is tried on the samples, and on what the other functions return.
        """
        ways: list[WayToCall] = []
        inputs: list[tuple[str, tuple[str, ...], list[Any]]] = [
            (start, (), [begin(path) for path in paths]) for start, begin in self.starts.items()
        ]
        for start, steps, values in inputs:
            for name in self.functions:
                if name in steps or len(inputs) * len(self.functions) > MOST_TRIES:
                    continue
                try:
                    outcomes = [self._call(name, value) for value in values]
                except (Exception, SystemExit):
                    continue
                found = list(self._ways_with_labels(start, (*steps, name), outcomes))
                results = [outcome["result"] for outcome in outcomes]
                ways += found
                is_last = any(way.varies for way in found) or len(steps) + 1 == MOST_STEPS
                if not is_last and results[0] is not None:
                    inputs.append((start, (*steps, name), results))
        # A file name and a path nearly always behave alike, so one of them is enough.
        distinct: dict[object, WayToCall] = {}
        for way in ways:
            distinct.setdefault((way.start == "text", way.steps, way.place), way)
        return sorted(distinct.values(), key=self._merit, reverse=True)

    def is_sure(self, way: WayToCall) -> bool:
        """Whether the program must label so. Between guessed steps it may do work of its own."""
        *earlier, last = [step.rpartition(".")[2] for step in way.steps]
        is_whole = way.start != "text" and earlier in ([], self.first_steps)
        is_whole |= (way.start, earlier, last) == ("text", [], self.text_classifier)
        return is_whole and way.varies and way.codes is None

    def label(self, way: WayToCall, path: str) -> str:
        """The letter that this way of calling gives the example at a path."""
        outcome = {"result": self.starts[way.start](path)}
        for step in way.steps:
            outcome = self._call(step, outcome["result"])
        return self.reader.letter(outcome.get(way.place), way.codes)

    def _merit(self, way: WayToCall) -> tuple[object, ...]:
        is_named = bool(self.classifier_name.search(way.steps[-1]))
        plainness = not way.codes, way.start != "text", len(way.steps)
        return way.varies, self.is_sure(way), is_named, *plainness

    def _call(self, name: str, value: object) -> dict[str, Any]:
        """Everything that came of one call, by place."""
        function = self.functions[name]
        lengths = [len(items) for items in self.lists.values()]
        # A second argument is the true label. It is the same each time, so it tells nothing.
        arguments = [value, self.true_label][: max(1, _required_arguments(function))]
        result, printed = self.code.call(function, *arguments)
        outcome = dict(parts("result", result))
        for (place, items), length in zip(self.lists.items(), lengths, strict=True):
            if len(items) > length:
                outcome.update(parts(place, items[-1]))
        outcome["printed"] = printed.strip().rpartition(" ")[2]
        return outcome

    def _ways_with_labels(
        self, start: str, steps: tuple[str, ...], outcomes: list[dict[str, Any]]
    ) -> Iterator[WayToCall]:
        """A way for each place that holds a label, or a code for one, for every sample."""
        each_class = len(outcomes) // len(self.reader.letters)
        for place in outcomes[0]:
            values = [outcome.get(place) for outcome in outcomes]
            meanings = [self.reader.meaning(value) for value in values]
            if all(meanings):
                varies = len(set(meanings)) > 1
                if varies or (place == "result" and self.classifier_name.search(steps[-1])):
                    yield WayToCall(start, steps, place, None, varies)
            elif all(isinstance(value, str | int | float) for value in values):
                codes = tuple(values[::each_class])
                by_class = [code for code in codes for _ in range(each_class)]
                if len(set(codes)) == len(codes) and values == by_class:
                    yield WayToCall(start, steps, place, codes, varies=True)


def _required_arguments(function: types.FunctionType) -> int:
    return function.__code__.co_argcount - len(function.__defaults__ or ())
