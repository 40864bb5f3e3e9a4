"""Reads the ten numbers that Part 2 prints, and finds the way that gives them."""

import re
from dataclasses import dataclass, field

from autograder.reviews.diagnose.printed import lines_of, tokenize
from autograder.reviews.metrics import HALF_A_PLACE, Matrix, Said, agreeing
from autograder.reviews.splits import OUTPUTS

PLACES = 4
LABELS = {
    name: name.replace("good", "positive").replace("bad", "negative").replace("_", " ").capitalize()
    for name in OUTPUTS
}
# These come of predicting one class, or of an unwritten function, on any set.
TRIVIAL = (None, 0, 0.5, 1)
# Five numbers do not agree by chance.
ENOUGH = 5


@dataclass
class Printed:
    numbers: dict
    # How far rounding can have moved them.
    error: float
    format_mistakes: list


def read_numbers(output):
    """By their labels or, if those do not give all ten, by their order."""
    lines, tokens = lines_of(output), tokenize(output)
    found = by_labels(lines, tokens)
    decimals = [token for token in tokens if "." in token.text]
    if len(found) < len(OUTPUTS) <= len(decimals):
        found = dict(zip(OUTPUTS, decimals[-len(OUTPUTS) :], strict=True))
    values = {name: float(token.text) if token.text else None for name, token in found.items()}
    percent = {name for name, token in found.items() if token.percent_sign}
    if all(1 < (value or 0) <= 100 for value in values.values()):
        percent = set(found)
    places = max((token.places + 2 * (n in percent) for n, token in found.items()), default=PLACES)
    labels = [" ".join(lines[t.line].partition(":")[0].lower().split()) for t in found.values()]
    in_order = sorted(found, key=lambda name: found[name].line) == OUTPUTS
    mistakes = {
        "percentages": percent,
        "wrong-rounding": places != PLACES and not percent and set(values.values()) - {*TRIVIAL},
        "wrong-labels": not in_order or labels != [label.lower() for label in LABELS.values()],
        "extra-text": len(list(filter(None, lines))) > len(OUTPUTS)
        or any(token.text and not token.ends_line for token in found.values()),
    }
    return Printed(
        {name: value / 100 if name in percent else value for name, value in values.items()},
        10.0 ** -min(max(places, 2), PLACES) / 2,
        [name for name, is_made in mistakes.items() if is_made],
    )


def by_labels(lines, tokens):
    on_line = {}
    for token in tokens:
        on_line.setdefault(token.line, []).append(token)
    found, split = {}, ""
    for number, line in enumerate(map(str.lower, lines)):
        # A heading may say the split for the lines below it.
        split = next(iter(re.findall("train|test", line)), split)
        metrics = re.findall("accuracy|precision|recall", line)
        sides = ["_good"] * bool(re.search("pos|good", line)) + ["_bad"] * bool(
            re.search("neg|bad", line)
        )
        here = on_line.get(number, [])
        here = [token for token in here if "." in token.text] or here[-1:]
        for metric, token in zip(metrics, here, strict=False):
            name = f"{split}_{metric}{''.join(sides) * (metric != 'accuracy')}"
            if name in OUTPUTS:
                found[name] = token
    return {name: found[name] for name in OUTPUTS if name in found}


@dataclass
class Cause:
    """What accounts for the numbers on all the made-up sets."""

    model: list = field(default_factory=list)
    arithmetic: list = field(default_factory=list)
    # Whether the model is the handout's, but for the mistakes in `model`.
    knows_model: bool = False
    # The numbers that follow rightly from what the model predicts.
    sound: set = field(default_factory=set)
    # Whether every number is accounted for.
    is_whole: bool = False
    # The numbers that are the same on every set, though they should not be.
    constant: set = field(default_factory=set)


def cause_of(assignment, readings, tolerance):
    """`readings` is a list of a set and what was printed for it."""
    ways = assignment.ways

    def like(way, within=0):
        return set.intersection(
            *(
                agreeing(printed.numbers, dataset.numbers(way), max(within, printed.error))
                for dataset, printed in readings
            )
        )

    names = set.intersection(*(set(printed.numbers) for _, printed in readings))
    fitting = [way for way in range(len(ways)) if len(names) >= ENOUGH and like(way) == names]
    if fitting:
        sizes = {way: len(ways[way].model + ways[way].arithmetic) for way in fitting}
        best = [way for way in fitting if sizes[way] == min(sizes.values())]
        # A mistake is named only if no way that is as simple does without it.
        model, arithmetic = (
            [name for name in ways[best[0]][part] if all(name in ways[way][part] for way in best)]
            for part in (0, 1)
        )
        if model or arithmetic or sizes[best[0]] <= 1:
            plain = max(way for way in range(best[0] + 1) if not ways[way].arithmetic)
            is_named = len(model + arithmetic) == sizes[best[0]]
            return Cause(model, arithmetic, True, like(plain), is_named)
    way = max(right_ways(assignment), key=lambda way: (len(like(way)), len(like(way, tolerance))))
    constant = constant_numbers([printed.numbers for _, printed in readings], names) - like(way)
    near = like(way, tolerance) - constant
    is_near = len(names) >= ENOUGH and near == names
    knows_model = is_near or {name.partition("_")[0] for name in like(way)} == {"train", "test"}
    if not knows_model:
        near |= set.intersection(*(consistent(printed) for _, printed in readings)) - constant
    return Cause([], [], knows_model, near, is_near, constant)


def right_ways(assignment):
    """The reference, and the same with the splits swapped, which the handout allows."""
    right = [((), ()), (("splits-swapped",), ())]
    return [assignment.ways.index(way) for way in right]


def constant_numbers(rows, names):
    same = {name for name in names if len({row[name] for row in rows}) == 1}
    return {name for name in same if rows[0][name] not in TRIVIAL} if len(rows) > 1 else set()


def consistent(printed):
    """The two recalls settle a split's matrix. These numbers all come from one, whatever it is."""
    names, scale = set(), 1_000_000
    for split in ("train", "test"):
        own = {n: value for n, value in printed.numbers.items() if n.startswith(split)}
        if len(own) == len(OUTPUTS) / 2 and all(v not in TRIVIAL and v < 1 for v in own.values()):
            hits = [round(own[f"{split}_recall_{side}"] * scale) for side in ("good", "bad")]
            matrix = Matrix(*(Said(count, scale - count, 0) for count in hits))
            wanted = {f"{split}_{name}": value for name, value in matrix.numbers().items()}
            if agreeing(own, wanted, 3 * printed.error) == own.keys():
                names |= own.keys()
    return names


def are_typed_in(assignment, readings, cause):
    """Whether they are the same on every set, or another set's, or right only where published."""
    (practice, printed), *others = readings
    handout = [spec.expected for spec in assignment.rubric.datasets if spec.expected]
    copied = [agreeing(printed.numbers, dict(zip(OUTPUTS, row, strict=True))) for row in handout]
    if max(map(len, [cause.constant, *copied])) >= ENOUGH:
        return True
    is_right = len(agreeing(printed.numbers, practice.expected, HALF_A_PLACE)) == len(OUTPUTS)
    return is_right and bool(others) and not cause.knows_model


def predicts_rightly(assignment, counts_by_set):
    """From how many reviews each call of `predict` put in its smaller class."""

    def smaller_class(dataset, way, split):
        numbers, size = dataset.numbers(way), len(dataset.paths) / len(dataset.folder_names)
        lean = abs(numbers[f"{split}_recall_good"] - numbers[f"{split}_recall_bad"])
        return round(size * (1 - lean))

    return any(
        all(
            counts
            and all(
                count in [smaller_class(dataset, way, split) for split in ("train", "test")]
                for count in counts
            )
            for dataset, counts in counts_by_set
        )
        for way in right_ways(assignment)
    )
