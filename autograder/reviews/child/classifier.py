"""Finds how to get a label out of the student's functions, by trying them on four samples."""

import io
import pathlib
import re
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .labels import label_of, meaning, parts

# Two for each class, so that a count or a word of the text cannot pass for a label.
SAMPLES = [
    "this film was {0} {0} {0} in every scene that we saw",
    "one {0} {0} plot and some truly {0} {0} {0} songs here",
]
PREDICTOR = re.compile("predict|classif|simplistic|sentiment|decide|label", re.IGNORECASE)
NOT_A_STEP = re.compile("^main$|write|save|dump|export|accuracy|precision|recall", re.IGNORECASE)
STARTER_STEPS = ["cleanFileContents", "countTokens"]
MAX_STEPS = 4
MAX_TRIES = 1500


def read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


STARTS: dict[str, Callable[[str], Any]] = {"file name": str, "path": pathlib.Path, "text": read}


class WayToCall(NamedTuple):
    start: str
    steps: tuple[str, ...]
    # Where the label turns up: in the result, in a global list, or in what is printed.
    place: str
    # For labels such as 1 and 0: the values that mean good and bad.
    codes: tuple[object, object] | None
    varies: bool

    @property
    def name(self) -> str:
        return f"{self.start} > {' > '.join(self.steps)} > {self.place}"

    @property
    def sure(self) -> bool:
        """Between our guessed steps, the program may do work of its own."""
        earlier = [step.rpartition(".")[2] for step in self.steps[:-1]]
        whole = self.start != "text" and earlier in ([], STARTER_STEPS)
        return whole and self.varies and self.codes is None

    def merit(self) -> tuple[object, ...]:
        named = bool(PREDICTOR.search(self.steps[-1]))
        return self.varies, self.sure, named, not self.codes, self.start != "text", len(self.steps)


class Caller:
    def __init__(
        self,
        functions: dict[str, types.FunctionType],
        modules: list[types.ModuleType],
        printed: io.StringIO,
    ) -> None:
        self.functions = {
            name: function
            for name, function in functions.items()
            if function.__code__.co_argcount
            and required(function) <= 2
            and not NOT_A_STEP.search(function.__name__)
        }
        self.lists = {
            f"{module.__name__}.{name}": value
            for module in modules
            for name, value in vars(module).items()
            if isinstance(value, list)
        }
        self.printed = printed

    def find_ways(self, paths: list[str]) -> list[WayToCall]:
        """Best first. Each function is tried on the samples, and on what the others return."""
        ways: list[WayToCall] = []
        inputs: list[tuple[str, tuple[str, ...], list[Any]]] = [
            (start, (), [begin(path) for path in paths]) for start, begin in STARTS.items()
        ]
        for start, steps, values in inputs:
            for name in self.functions:
                if name in steps or len(inputs) * len(self.functions) > MAX_TRIES:
                    continue
                try:
                    outcomes = [self.call(name, value) for value in values]
                except (Exception, SystemExit):
                    continue
                found = list(labelled_ways(start, (*steps, name), outcomes))
                results = [outcome["result"] for outcome in outcomes]
                ways += found
                is_last = any(way.varies for way in found) or len(steps) + 1 == MAX_STEPS
                if not is_last and results[0] is not None:
                    inputs.append((start, (*steps, name), results))
        # A file name and a path nearly always behave alike, so one of them is enough.
        distinct: dict[object, WayToCall] = {}
        for way in ways:
            distinct.setdefault((way.start == "text", way.steps, way.place), way)
        return sorted(distinct.values(), key=WayToCall.merit, reverse=True)

    def call(self, name: str, value: object) -> dict[str, Any]:
        """Everything that came of one call, by place."""
        function = self.functions[name]
        self.printed.seek(0)
        self.printed.truncate()
        lengths = [len(items) for items in self.lists.values()]
        # A second argument is the true label. It is the same each time, so it tells nothing.
        result = function(value, "POSITIVE") if required(function) == 2 else function(value)
        outcome = dict(parts("result", result))
        for (place, items), length in zip(self.lists.items(), lengths, strict=True):
            if len(items) > length:
                outcome.update(parts(place, items[-1]))
        outcome["printed"] = self.printed.getvalue().strip().rpartition(" ")[2]
        return outcome

    def label(self, way: WayToCall, path: str) -> str:
        outcome = {"result": STARTS[way.start](path)}
        for step in way.steps:
            outcome = self.call(step, outcome["result"])
        return label_of(outcome.get(way.place), way.codes)


def required(function: types.FunctionType) -> int:
    return function.__code__.co_argcount - len(function.__defaults__ or ())


def labelled_ways(
    start: str, steps: tuple[str, ...], outcomes: list[dict[str, Any]]
) -> Iterator[WayToCall]:
    for place in outcomes[0]:
        good, also_good, bad, also_bad = values = [outcome.get(place) for outcome in outcomes]
        meanings = [meaning(value) for value in values]
        if all(meanings):
            varies = len(set(meanings)) > 1
            if varies or (place == "result" and PREDICTOR.search(steps[-1])):
                yield WayToCall(start, steps, place, None, varies)
        elif all(isinstance(value, str | int | float) for value in values) and (
            good == also_good != bad == also_bad
        ):
            yield WayToCall(start, steps, place, (good, bad), varies=True)
