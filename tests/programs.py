"""Writes student programs of any shape with any mistakes, sharing no code with the grader."""

from textwrap import indent

PROGRAM = "abc_assignment3.py"
WRITE_UP = {"abc_EA_assignment3.txt": "The program cannot see negation or sarcasm."}

STAGES = {
    "cleaning": [
        *("lowercases", "keeps-punctuation", "punctuation-to-space", "strips-html"),
        "splits-on-space-only",
    ],
    "counting": ["counts-substrings", "presence-not-count", "count-starts-at-zero"],
    "deciding": ["tie-to-positive", "tie-to-negative"],
    "files": ["reads-non-txt", "last-file-only"],
    "metrics": [
        *("none-dropped-from-accuracy", "none-dropped-from-recall", "none-as-false-positive"),
        *("precision-recall-swapped", "all-correct-as-true-positive", "fixed-dataset-size"),
    ],
    "printing": ["classes-swapped", "same-class-twice", "repeats-positive-recall"],
    "format": ["percentages", "wrong-rounding", "extra-text", "one-line", "no-output"],
}
NUMERIC = [name for stage, names in STAGES.items() if stage != "format" for name in names]
# Only the extra set shows these.
RARE = ["strips-ends-only", "keeps-only-letters"]
# The shipped rubric accepts those, and these.
ACCEPTED = ["punctuation-to-space", "repeats-positive-recall"]
OUTSIDE = ["counts-great", "needs-a-lead-of-two", "always-good", "recall-of-everything"]
SHAPES = ["file", "counts", "text-and-label", "global", "folder", "text", "inline"]
LABELS = {
    "counts": "1, 0, -1",
    "inline": "'pos', 'neg', 'none'",
    "text": "'good', 'bad', None",
}


class Parts:
    def __init__(self, mistakes):
        self.mistakes = set(mistakes)

    def pick(self, right, **wrong):
        chosen = [code for name, code in wrong.items() if name.replace("_", "-") in self.mistakes]
        return (chosen or [right])[0]

    def read(self):
        return "with open(path, encoding='utf-8') as f:\n    text = f.read()\n"

    def clean(self):
        gap = self.pick("''", punctuation_to_space="' '")
        target = self.pick("text", keeps_punctuation="cleaned")
        return (
            self.pick("", strips_html="text = text.replace('<br />', ' ')\n")
            + self.pick("", lowercases="text = text.lower()\n")
            + f"for mark in string.punctuation:\n    {target} = text.replace(mark, {gap})\n"
        )

    def count(self):
        split = self.pick("text.split()", splits_on_space_only="text.split(' ')")
        first = self.pick("1", count_starts_at_zero="0")
        again = self.pick("counts[word] + 1", presence_not_count="1")
        return self.pick(
            f"counts = {{}}\nfor word in {split}:\n"
            f"    counts[word] = {again} if word in counts else {first}\n",
            counts_substrings="counts = {word: text.count(word) for word in ('good', 'bad')}\n",
        )

    def decide(self):
        good = self.pick("0", counts_great="counts.get('great', 0)", always_good="1000")
        lead = self.pick("0", needs_a_lead_of_two="1")
        tie = self.pick("NONE", tie_to_positive="GOOD", tie_to_negative="BAD")
        return (
            f"lead = counts.get('good', 0) + {good} - counts.get('bad', 0)\n"
            f"label = GOOD if lead > {lead} else BAD if lead < -{lead} else {tie}\n"
        )

    def label(self):
        return self.read() + self.clean() + self.count() + self.decide()

    def each_file(self, body, keep):
        """`keep` is the line that slips out of the loop."""
        pattern = self.pick("*.txt", reads_non_txt="*")
        inner = body + self.pick(keep, last_file_only="")
        loop = f"for path in glob.glob(os.path.join(folder, '{pattern}')):\n{indent(inner, '    ')}"
        return loop + self.pick("", last_file_only=keep)

    def accuracy(self):
        total = self.pick(
            "len(pairs)",
            none_dropped_from_accuracy="len([p for p, g in pairs if p != NONE])",
            fixed_dataset_size="25000",
        )
        return f"accuracy = len([p for p, g in pairs if p == g]) / {total}\n"

    def precision_recall(self):
        hit = self.pick("p == g == c", all_correct_as_true_positive="p == g")
        alarm = self.pick("p == c != g", none_as_false_positive="g != c and p != g")
        miss = self.pick(
            "g == c != p",
            none_dropped_from_recall="g == c != p and p != NONE",
            recall_of_everything="not p == g == c",
        )
        names = self.pick("precision, recall", precision_recall_swapped="recall, precision")
        counts = {"tp": hit, "fp": alarm, "fn": miss}
        lines = [f"{n} = len([p for p, g in pairs if {test}])\n" for n, test in counts.items()]
        return "".join(lines) + f"{names} = tp / (tp + fp), tp / (tp + fn)\n"

    def report(self, accuracy, precision_recall):
        classes = self.pick("GOOD, BAD", classes_swapped="BAD, GOOD", same_class_twice="GOOD, GOOD")
        show = self.pick(
            "for n in numbers:\n    print(round(n, 4))\n",
            percentages="for n in numbers:\n    print(f'{100 * n:.2f}%')\n",
            wrong_rounding="for n in numbers:\n    print(round(n, 3))\n",
            extra_text="for i, n in enumerate(numbers):\n    print(i, 'is', round(n, 4))\n",
            one_line="print(*[round(n, 4) for n in numbers])\n",
            no_output="",
        )
        return (
            f"{accuracy}numbers = [accuracy]\nfor c in [{classes}]:\n"
            + indent(f"{precision_recall}numbers += [precision, recall]\n", "    ")
            + self.pick("", repeats_positive_recall="numbers[4] = numbers[2]\n")
            + show
        )


def function(signature, body):
    return f"def {signature}:\n{indent(body, '    ')}\n\n"


def predictor(shape, parts):
    """Its definitions, the lines that label one file, and the line that keeps the label."""
    keep = "pairs.append((label, gold))\n"
    whole = parts.label()
    if shape == "counts":
        steps = (
            function("cleanFileContents(path)", parts.read() + parts.clean() + "return text\n")
            + function("countTokens(text)", parts.count() + "return counts\n")
            + function("predictSimplistic(counts)", parts.decide() + "return label\n")
        )
        return steps, "label = predictSimplistic(countTokens(cleanFileContents(path)))\n", keep
    if shape == "text":
        body = parts.clean() + parts.count() + parts.decide() + "return label\n"
        return function("judge(text)", body), parts.read() + "label = judge(text)\n", keep
    return {
        "file": (
            function("simplisticPrediction(path)", whole + "return label\n"),
            "label = simplisticPrediction(path)\n",
            keep,
        ),
        "text-and-label": (
            function("predictSimplistic(path)", whole + "return text, label\n"),
            "text, label = predictSimplistic(path)\n",
            keep,
        ),
        "global": (
            function("predict_simplistic(path, gold)", whole + keep),
            "pass\n",
            "predict_simplistic(path, gold)\n",
        ),
    }.get(shape, ("", whole, keep))


def program(shape="file", *mistakes):
    parts = Parts(mistakes)
    labels = "GOOD, BAD, NONE = " + LABELS.get(shape, "'POSITIVE', 'NEGATIVE', 'NONE'") + "\n"
    head = f"import glob, os, string, sys\n{labels}pairs = []\n\n"
    definitions, body, keep = predictor(shape, parts)
    loop = parts.each_file(body, keep)
    if shape == "folder":
        definitions, loop = (
            function("predictSimplistic(folder, gold)", loop),
            ("predictSimplistic(folder, gold)\n"),
        )
    main = "for folder, gold in [(sys.argv[1], GOOD), (sys.argv[2], BAD)]:\n" + indent(loop, "    ")
    files = dict(WRITE_UP)
    if shape in ("file", "counts"):
        zipped = "pairs = list(zip(predictions, gold_labels))\n"
        files["evaluation.py"] = (
            labels
            + function(
                "computeAccuracy(predictions, gold_labels)",
                zipped + parts.accuracy() + "return accuracy, []\n",
            )
            + function(
                "computePrecisionRecall(predictions, gold_labels, c)",
                zipped + parts.precision_recall() + "return precision, recall\n",
            )
        )
        head += "import evaluation\n"
        main += "said, true = [p for p, g in pairs], [g for p, g in pairs]\n" + parts.report(
            "accuracy, _ = evaluation.computeAccuracy(said, true)\n",
            "precision, recall = evaluation.computePrecisionRecall(said, true, c)\n",
        )
    else:
        main += parts.report(parts.accuracy(), parts.precision_recall())
    if shape not in ("inline", "text-and-label"):
        main = function("main()", main) + "if __name__ == '__main__':\n    main()\n"
    return files | {PROGRAM: head + definitions + main}


def edited(files, old, new, name=PROGRAM):
    assert old in files[name]
    return files | {name: files[name].replace(old, new)}


def starting_with(code, files=None, name=PROGRAM):
    files = files or program()
    return files | {name: f"{code}\n{files[name]}"}


def alone(code):
    return WRITE_UP | {PROGRAM: code}
