"""Writes drafts of Assignment 3, and works out what the policy gives each."""

from textwrap import indent

from tests.drafts.policy import SLIP_POINTS, five_numbers, labelled, share_alike
from tests.programs import PROGRAM, WRITE_UP, function

SHAPES = [
    *("counters", "script", "dict-of-counts", "each-folder", "objects"),
    *("codes", "by-name", "line-for-each", "evaluation"),
]
# How many of the five numbers each stage works out.
STAGES = {"labels": 0, "accuracy": 1, "one-class": 3, "numbers": 5, "printed": 5}
SLIPS = ["missing-colon", "misspelt-name", "typed-in-path", "missing-import"]
OF_CLASSIFIER = [
    *("lowercases", "keeps-punctuation", "punctuation-to-space", "counts-substrings"),
    *("presence-not-count", "tie-to-negative"),
]
OF_NUMBERS = [
    *("reads-non-txt", "none-dropped-from-accuracy", "none-dropped-from-recall"),
    "precision-recall-swapped",
]
ENDINGS = {
    "ends": "",
    "prints-counts": "print('counted', {counts})\n",
    "missing-function": "show_results({counts})\n",
    "bad-index": "print([{counts}][99])\n",
    "unfinished-line": "f1_score = 2 * 1 /\n",
    "missing-helper": "save_results({counts})\n",
    "quits": "sys.exit('that is all so far')\n",
    "waits": "input()\n",
    "never-ends": "while True:\n    pass\n",
}
# The shapes whose classifier is a function that can be called alone.
IMPORTABLE = ("dict-of-counts", "by-name", "line-for-each", "evaluation")
CELLS = ["gg", "gb", "gn", "bg", "bb", "bn"]


def counting(mistakes):
    """The lines from `path` to `ups` and `downs`."""
    gap = "' '" if "punctuation-to-space" in mistakes else "''"
    lines = ["text = open(path, encoding='utf-8').read()"]
    lines += ["text = text.lower()"] if "lowercases" in mistakes else []
    kept = "tidy" if "keeps-punctuation" in mistakes else "text"
    lines += ["for mark in string.punctuation:", f"    {kept} = text.replace(mark, {gap})"]
    lines += ["tokens = text" if "counts-substrings" in mistakes else "tokens = text.split()"]
    count = "int('{}' in tokens)" if "presence-not-count" in mistakes else "tokens.count('{}')"
    return "\n".join([*lines, f"ups, downs = {count.format('good')}, {count.format('bad')}\n"])


def deciding(mistakes, good, bad, none):
    tie = bad if "tie-to-negative" in mistakes else none
    return f"if ups > downs:\n    {good}\nelif downs > ups:\n    {bad}\nelse:\n    {tie}\n"


def each_file(mistakes, folder, body):
    pattern = "*" if "reads-non-txt" in mistakes else "*.txt"
    return f"for path in sorted(Path({folder}).glob('{pattern}')):\n{indent(body, '    ')}"


def labelling(shape, mistakes):
    """The definitions, the lines that label every review, and how to get each cell's count."""
    count = counting(mistakes)
    words = "'POSITIVE'", "'NEGATIVE'", "'NONE'"
    predict = function("predict(path)", count + deciding(mistakes, *(f"return {w}" for w in words)))
    pairs = [(true, said) for true in words[:2] for said in words]

    def both_folders(body, truths=words):
        loop = indent(each_file(mistakes, "folder", body), "    ")
        return f"for folder, truth in [(first, {truths[0]}), (second, {truths[1]})]:\n{loop}"

    if shape in ("counters", "script"):
        loops = [
            each_file(mistakes, folder, count + deciding(mistakes, *(f"{c} += 1" for c in cells)))
            for folder, cells in (("first", CELLS[:3]), ("second", CELLS[3:]))
        ]
        return "", " = ".join(CELLS) + " = 0\n" + "".join(loops), CELLS
    if shape == "dict-of-counts":
        body = "key = truth, predict(path)\ntally[key] = tally.get(key, 0) + 1\n"
        cells = [f"tally.get(({true}, {said}), 0)" for true, said in pairs]
        return predict, "tally = {}\n" + both_folders(body), cells
    if shape == "each-folder":
        steps = deciding(mistakes, "high += 1", "low += 1", "level += 1")
        body = "high = low = level = 0\n" + each_file(mistakes, "folder", count + steps)
        whole = function("go_through(folder)", body + "return high, low, level\n")
        cells = [f"{name}[{at}]" for name in ("one", "two") for at in range(3)]
        return whole, "one = go_through(first)\ntwo = go_through(second)\n", cells
    if shape == "objects":
        steps = count + deciding(mistakes, *(f"self.guess = {word}" for word in words))
        kind = "class Review:\n" + indent(
            function("__init__(self, path, truth)", "self.truth = truth\n" + steps), "    "
        )
        cells = [f"sum(r.truth == {t} and r.guess == {s} for r in reviews)" for t, s in pairs]
        return kind, "reviews = []\n" + both_folders("reviews.append(Review(path, truth))\n"), cells
    if shape == "codes":
        steps = deciding(mistakes, *(f"guesses.append({code})" for code in (1, 0, -1)))
        loops = both_folders(count + steps + "answers.append(truth)\n", (1, 0))
        cells = [f"list(zip(answers, guesses)).count({(t, s)})" for t in (1, 0) for s in (1, 0, -1)]
        return "", "guesses, answers = [], []\n" + loops, cells
    if shape == "by-name":
        loops = [
            f"{name} = {{}}\n" + each_file(mistakes, folder, f"{name}[path.name] = predict(path)\n")
            for name, folder in (("liked", "first"), ("disliked", "second"))
        ]
        cells = [f"list({n}.values()).count({w})" for n in ("liked", "disliked") for w in words]
        return predict, "".join(loops), cells
    shown = "print(path.name, 'is', guesses[-1])\n" if shape == "line-for-each" else ""
    body = f"guesses.append(predict(path))\nanswers.append(truth)\n{shown}"
    cells = [f"list(zip(answers, guesses)).count(({true}, {said}))" for true, said in pairs]
    return predict, "guesses, answers = [], []\n" + both_folders(body), cells


def formulas(cells, mistakes):
    """The line for accuracy, and the lines for each class."""
    gg, gb, gn, bg, bb, bn = cells
    total = [gg, gb, bg, bb] if "none-dropped-from-accuracy" in mistakes else cells
    parts = [f"accuracy = ({gg} + {bb}) / ({' + '.join(total)})\n"]
    for name, hit, alarm, miss, none in (("good", gg, bg, gb, gn), ("bad", bb, gb, bg, bn)):
        misses = miss if "none-dropped-from-recall" in mistakes else f"{miss} + {none}"
        first, second = (
            (misses, alarm) if "precision-recall-swapped" in mistakes else (alarm, misses)
        )
        parts.append(
            f"precision_{name} = {hit} / ({hit} + {first})\n"
            f"recall_{name} = {hit} / ({hit} + {second})\n"
        )
    return parts


def evaluation(mistakes):
    counted = " if p != 'NONE'" if "none-dropped-from-accuracy" in mistakes else ""
    found = " and p != 'NONE'" if "none-dropped-from-recall" in mistakes else ""
    first, second = ("real", "said") if "precision-recall-swapped" in mistakes else ("said", "real")
    pairs = "pairs = list(zip(predictions, gold_labels))\n"
    return function(
        "computeAccuracy(predictions, gold_labels)",
        pairs + "wrong = [at for at, (p, g) in enumerate(pairs) if p != g]\n"
        f"return (len(pairs) - len(wrong)) / len([p for p, g in pairs{counted}]), wrong\n",
    ) + function(
        "computePrecisionRecall(predictions, gold_labels, side)",
        pairs + "hits, said = pairs.count((side, side)), predictions.count(side)\n"
        f"real = len([p for p, g in pairs if g == side{found}])\n"
        f"precision = hits / {first}\nrecall = hits / {second}\nreturn precision, recall\n",
    )


def write(draft):
    """The draft's files."""
    definitions, loops, cells = labelling(draft.shape, draft.mistakes)
    parts, files = formulas(cells, draft.mistakes), dict(WRITE_UP)
    head = "import string\nimport sys\nfrom pathlib import Path\n"
    if draft.shape == "evaluation":
        files["evaluation.py"] = evaluation(draft.mistakes)
        head += "from evaluation import computeAccuracy, computePrecisionRecall\n"
        parts = ["accuracy, wrong = computeAccuracy(guesses, answers)\n"] + [
            f"precision_{name}, recall_{name} = "
            f"computePrecisionRecall(guesses, answers, '{word}')\n"
            for name, word in (("good", "POSITIVE"), ("bad", "NEGATIVE"))
        ]
    head += "from results import save_results\n" if draft.ending == "missing-helper" else ""
    body = "first = sys.argv[1]\nsecond = sys.argv[2]\n" + loops
    body += "".join(parts[: (STAGES[draft.stage] + 1) // 2])
    if draft.stage == "printed":
        names = "accuracy, precision_good, recall_good, precision_bad, recall_bad"
        body += f"for number in [{names}]:\n    print(round(number, 4))\n"
    body += ENDINGS[draft.ending].format(counts=", ".join(cells))
    if draft.shape != "script":
        body = function("main()", body) + "if __name__ == '__main__':\n    main()\n"
    return files | {PROGRAM: slipped(head + definitions + body, draft.slips)}


def slipped(code, slips):
    edits = {
        "missing-colon": [("if ups > downs:", "if ups > downs")],
        "misspelt-name": [("string.punctuation", "string.punctation")],
        "missing-import": [("import sys\n", "")],
        "typed-in-path": [
            ("sys.argv[1]", "'/Users/me/ling471/aclImdb/train/pos'"),
            ("sys.argv[2]", "'/Users/me/ling471/aclImdb/train/neg'"),
        ],
    }
    for old, new in (edit for slip in slips for edit in edits[slip]):
        assert old in code
        code = code.replace(old, new, 1)
    return code


def is_possible(draft):
    """A mistake must be in code that is there, and one slip must not make another harmless."""
    needs = {"none-dropped-from-accuracy": 1, "none-dropped-from-recall": 3}
    needs["precision-recall-swapped"] = 3
    has_its_code = all(STAGES[draft.stage] >= needs.get(each, 0) for each in draft.mistakes)
    return has_its_code and not {"missing-import", "typed-in-path"} <= set(draft.slips)


def fair_score(draft, items, sets):
    """`items` are the rubric's, and `sets` has each set's reviews by its id."""
    count, mistakes = STAGES[draft.stage], draft.mistakes
    of_classifier = [each for each in mistakes if each in OF_CLASSIFIER]
    has_functions = draft.shape == "evaluation"
    is_chatty = draft.ending == "prints-counts" or draft.shape == "line-for-each"
    # Once the numbers are printed, an exit code is no fault.
    quits_late = (draft.stage, draft.ending, draft.slips) == ("printed", "quits", ())
    earned = dict.fromkeys((item["check"] for item in items), 0)
    for item in items:
        check, reviews = item["check"], sets.get(item.get("dataset"), [])
        own, right = labelled(reviews, of_classifier), labelled(reviews)
        if check == "classifier":
            share = share_alike(five_numbers(own), five_numbers(right))
            share = 0.8 if share == 1 and own != right else share
            share = share if draft.charged & set(of_classifier) else 1
        elif check == "program":
            got = five_numbers(labelled(reviews, mistakes), mistakes)[:count]
            fine = zip(got, five_numbers(own), five_numbers(right), strict=False)
            share = sum(number in others for number, *others in fine) / 5
        elif check == "metric":
            is_written = has_functions or count >= (1 if item["metric"] == "accuracy" else 3)
            is_swapped = "precision-recall-swapped" in mistakes and item["metric"] != "accuracy"
            share = is_written and not is_swapped
        else:
            share = {
                "runs": draft.ends_well or quits_late,
                "format": draft.stage == "printed" and not is_chatty,
                "write_up": True,
            }.get(check, 0)
        earned[check] += share * item["points"]
    mended = sum(earned.values()) - draft.slip_points
    # Nobody scores less than without the mends: for the functions that can be called as they are.
    can_call = draft.shape in IMPORTABLE and not {"missing-colon", "misspelt-name"} & {*draft.slips}
    can_call = can_call and draft.ending != "unfinished-line"
    unmended = earned["write_up"] + earned["classifier"] * can_call
    unmended += earned["metric"] * has_functions
    return max(mended, unmended - SLIP_POINTS * (can_call and "typed-in-path" in draft.slips))
