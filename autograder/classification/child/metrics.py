"""Tries the student's metric functions, with each spelling of the labels that they may want."""

import re
import types
from functools import cache
from numbers import Real
from typing import Any

# The letters of the lists: the two classes, and no label. A spelling has a value for each.
LETTERS = "10n"
GOLD = re.compile("gold|true|truth|actual|correct|expected", re.IGNORECASE)
PREDICTED = re.compile("pred|system|guess", re.IGNORECASE)
AVERAGE = re.compile("macro|micro|weighted|average|avg|mean", re.IGNORECASE)
ALL_CLASSES = re.compile("labels|classes|categories|average", re.IGNORECASE)
MOST_FUNCTIONS = 6


def try_metrics(code: Any, lists: list[list[str]], spellings: list[list[object]]) -> list[Any]:
    """What each function that may be for a metric gives on the lists, in each spelling.

    Each of `lists` has the predicted letters, the true ones, and the relevant class's.
    """
    spelt_lists = [
        [[list(map(values.__getitem__, letters)) for letters in each] for each in lists]
        for values in (dict(zip(LETTERS, spelling, strict=True)) for spelling in spellings)
    ]
    trials = []
    for metric, arity in (("accuracy", 2), ("precision", 3), ("recall", 3)):
        fitting = [each for each in code.functions.values() if each.__code__.co_argcount == arity]
        fitting = [function for function in fitting if not _takes_an_average(function)]
        named = [function for function in fitting if metric in function.__name__.lower()]
        for function in (named or fitting)[:MOST_FUNCTIONS]:
            first, second = function.__code__.co_varnames[:2]
            gold_first = bool(GOLD.search(first) and not PREDICTED.search(first))
            sure = bool(named and PREDICTED.search(second if gold_first else first))
            trial = {"metric": metric, "function": function.__name__, "named": bool(named)}
            for spelt in spelt_lists:
                # Copies, since a function may change the lists that it is given.
                calls = [
                    [[*gold], [*said], relevant] if gold_first else [[*said], [*gold], relevant]
                    for said, gold, [relevant] in spelt
                ]
                # As one call, so that what the function prints is put aside only once.
                results, _ = code.call(_results, function, [c[:arity] for c in calls], metric)
                trials.append(trial | {"sure": sure, "results": results})
    return trials


def _takes_an_average(function: types.FunctionType) -> bool:
    """Whether its name or its third parameter says that it is about all the classes at once."""
    third = function.__code__.co_varnames[2 : function.__code__.co_argcount]
    return bool(AVERAGE.search(function.__name__) or ALL_CLASSES.search("".join(third)))


def _results(function: types.FunctionType, calls: list[list[object]], metric: str) -> list[object]:
    """The function's results. One that may be for something else gets no second try."""
    first = _result(function, calls[0], metric)
    if isinstance(first, str) and metric not in function.__name__.lower():
        return []
    return [first, *(_result(function, arguments, metric) for arguments in calls[1:])]


def _result(function: types.FunctionType, arguments: list[object], metric: str) -> float | str:
    """The function's number for this metric, or else the name of its error."""
    try:
        value = function(*arguments)
        if isinstance(value, dict):
            value = value[metric]
        elif isinstance(value, tuple | list):
            value = value[_place_in_result(function.__name__, metric)]
        is_number = isinstance(value, (float, Real)) and abs(float(value)) < 1e9
        return float(value) if is_number else "no number"
    except (Exception, SystemExit) as error:
        return type(error).__name__


@cache
def _place_in_result(function: str, metric: str) -> int:
    """The function's name gives the order of its results, as in computePrecisionRecall.

    Failing that, they are in the starter's order.
    """
    named = re.findall("accuracy|precision|recall", function.lower())
    return named.index(metric) if metric in named else int(metric == "recall")
