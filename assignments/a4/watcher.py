"""A driver: it runs in the sandbox beside a Part 2 that went wrong, to see why."""

import builtins
import os
import re
import sys
from collections import Counter
from functools import wraps
from numbers import Integral, Real


def watch(program):
    """Runs it past the common crashes. Gives the mistakes that it met, and what was predicted."""
    from numpy import ndarray
    from pandas import Series
    from sklearn.naive_bayes import MultinomialNB

    seen = {"mistakes": {}, "smaller_class": []}
    real_round, real_item, real_predict = round, Series.__getitem__, MultinomialNB.predict
    real_count = Series.count

    def is_own(frame):
        return frame.f_code.co_filename.startswith(program.work)

    def note(mistake, frame):
        file = frame.f_code.co_filename.removeprefix(program.work).replace(os.sep, "/")
        place = {"file": file, "line": frame.f_lineno, "function": frame.f_code.co_name}
        seen["mistakes"].setdefault(mistake, place)

    def round_the_first(number, *rest, **named):
        if isinstance(number, tuple) and len(number) == 2 and not isinstance(number[1], Real):
            note("rounds-the-pair", sys._getframe(1))
            number = number[0]
        return real_round(number, *rest, **named)

    def item_by_position(series, key):
        if not (isinstance(key, Integral) and is_own(sys._getframe(1))):
            return real_item(series, key)
        if key not in series.index and 0 <= key < len(series):
            note("series-by-position", sys._getframe(1))
        return series.iloc[key]

    def count(labels, *label):
        if not label:
            return real_count(labels)
        note("array-not-list", sys._getframe(1))
        return labels.tolist().count(*label)

    def look_at_call(frame, event, argument):
        if is_own(frame) and re.search("precision|recall", frame.f_code.co_name, re.IGNORECASE):
            given = list(frame.f_locals.values())
            classes = [each for each in given if isinstance(each, str | Integral)]
            lists = [e for e in given if hasattr(e, "__len__") and not isinstance(e, str)]
            if len(classes) == 1 and len(lists) == 2:
                sys.settrace(None)
                if not any(label == classes[0] for labels in lists for label in labels):
                    note("label-type", frame)

    @wraps(real_predict)
    def predict(model, X):
        labels = real_predict(model, X)
        seen["smaller_class"].append(len(labels) - max(Counter(labels.tolist()).values()))
        sys.settrace(look_at_call)
        return labels.view(type("ndarray", (ndarray,), {"count": count}))

    builtins.round, Series.__getitem__ = round_the_first, item_by_position
    Series.count, MultinomialNB.predict = count, predict
    program.run()
    sys.settrace(None)
    return seen
