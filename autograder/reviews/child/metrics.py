"""Tries the student's metric functions, with each spelling of the labels that they may want."""

import re
import types
from functools import cache
from numbers import Real
from typing import Any

SPELLINGS: list[tuple[object, object, object]] = [
    ("POSITIVE", "NEGATIVE", "NONE"),
    (1, 0, -1),
    (1, -1, 0),
    ("pos", "neg", "none"),
    ("good", "bad", "NONE"),
    ("positive", "negative", "none"),
]
GOLD = re.compile("gold|true|truth|actual|correct|expected", re.IGNORECASE)
PREDICTED = re.compile("pred|system|guess", re.IGNORECASE)
MAX_FUNCTIONS = 6


def try_metrics(
    functions: dict[str, types.FunctionType], examples: list[list[str]]
) -> list[dict[str, Any]]:
    """What each function that is named for a metric gives on the examples."""

    @cache
    def spelt(labels: str, spelling: tuple[object, ...]) -> list[object]:
        return list(map(dict(zip("gbn", spelling, strict=True)).__getitem__, labels))

    trials = []
    for metric, arity in (("accuracy", 2), ("precision", 3), ("recall", 3)):
        fitting = [
            function
            for function in functions.values()
            if metric in function.__name__.lower() and function.__code__.co_argcount == arity
        ]
        for function in fitting[:MAX_FUNCTIONS]:
            first, second = function.__code__.co_varnames[:2]
            gold_first = bool(GOLD.search(first) and not PREDICTED.search(first))
            sure = bool(PREDICTED.search(second if gold_first else first))
            for spelling in SPELLINGS:
                results = []
                for predicted, gold, relevant in examples:
                    # Copies, since a function may change the lists that it is given.
                    lists = [[*spelt(predicted, spelling)], [*spelt(gold, spelling)]]
                    arguments = [
                        *(lists[::-1] if gold_first else lists),
                        *spelt(relevant, spelling),
                    ]
                    results.append(attempt(function, arguments[:arity], metric))
                trials.append(
                    {"metric": metric, "function": function.__name__, "sure": sure}
                    | {"results": results}
                )
    return trials


def attempt(function: types.FunctionType, arguments: list[object], metric: str) -> float | str:
    try:
        value = function(*arguments)
        if isinstance(value, dict):
            value = value[metric]
        elif isinstance(value, tuple | list):
            value = value[place_in_result(function.__name__, metric)]
        is_number = isinstance(value, (float, Real)) and abs(float(value)) < 1e9
        return float(value) if is_number else "no number"
    except (Exception, SystemExit) as error:
        return type(error).__name__


@cache
def place_in_result(function: str, metric: str) -> int:
    """The name gives the order, as in computePrecisionRecall."""
    return re.findall("accuracy|precision|recall", function.lower()).index(metric)
