"""The mistakes that change the numbers. To add one, add a record here.

A record lists the ways in which the mistake is made, each as the steps of `Recipe` that it
replaces. Messages explain the idea and give no code.
"""

import re
import string
from collections.abc import Callable
from typing import Any, NamedTuple

from autograder.reviews.key import Mistake, Stage
from autograder.reviews.metrics import BAD, GOOD, NONE, Said

Steps = dict[str, Any]

PUNCTUATION_TO_SPACE = str.maketrans(string.punctuation, " " * len(string.punctuation))


class Record(NamedTuple):
    id: str
    stage: Stage
    title: str
    message: str
    ways: list[Steps]

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.id, self.stage, self.title, self.message)


def replacing(pattern: str, replacement: str) -> Callable[[str], str]:
    compiled = re.compile(pattern)
    return lambda text: compiled.sub(replacement, text)


def for_classes(**instead: str) -> Callable[[str], str]:
    return lambda name: "_".join(instead.get(part, part) for part in name.split("_"))


def both_hits(own: Said, other: Said) -> int:
    return own.right + other.right


def fixed_size(size: int) -> list[Steps]:
    accuracy: Steps = {"total": lambda own, other: 2 * size}
    recall: Steps = {"misses": lambda own, other: size - own.right}
    return [accuracy, recall, accuracy | recall]


CATALOGUE = [
    Record(
        "lowercases",
        "classifier",
        "Your program changes capitals to lower case",
        'The handout counts "good" and "bad" exactly as they are written, so "Good" and "BAD" '
        "do not count. Ignoring case is a sensible idea, but it makes a different classifier. "
        "Leave the letters as they are.",
        [{"case": str.lower}],
    ),
    Record(
        "keeps-punctuation",
        "classifier",
        "Punctuation is still there when you count",
        'With its punctuation attached, "good." or "bad," is not the word that you look for. '
        "Delete the punctuation before you split the text. If you already do, check that you go "
        "on with the cleaned text: a string method gives back a new string, and leaves the old "
        "one as it was.",
        [{"punctuation": str}],
    ),
    Record(
        "punctuation-to-space",
        "classifier",
        "Your program turns punctuation into spaces",
        'The handout deletes punctuation, so "feel-good" becomes the one word "feelgood". With a '
        'space there it becomes two words, and one of them is "good".',
        [{"punctuation": lambda text: text.translate(PUNCTUATION_TO_SPACE)}],
    ),
    Record(
        "strips-html",
        "classifier",
        "Your program takes out HTML tags",
        "Reviews hold tags such as <br />, and taking them out changes the words next to them. "
        "The handout only deletes punctuation, and treats a tag like any other text.",
        [
            {"html": replacing(tag, replacement)}
            for replacement in (" ", "")
            for tag in ("<br />", "<[^>]*>")
        ],
    ),
    Record(
        "counts-substrings",
        "classifier",
        'Your program counts "good" and "bad" inside longer words',
        '"badly" and "goodness" are being counted. Split the text into words first, and count '
        'only the words that are exactly "good" or "bad".',
        [
            {"count": lambda tokens, word: " ".join(tokens).count(word)},
            {"count": lambda tokens, word: sum(word in token for token in tokens)},
        ],
    ),
    Record(
        "presence-not-count",
        "classifier",
        "Your program asks whether a word is there, not how often",
        'A review with three "good" and one "bad" is good, but your program sees both words and '
        "calls it a tie. Compare how many times each word occurs.",
        [{"tally": lambda count: min(count, 1)}],
    ),
    Record(
        "count-starts-at-zero",
        "classifier",
        "Your counts are one too low",
        "The first time that your program meets a word, it records 0. By then it has seen the "
        "word once. Look at what happens to a word that is not yet in your dictionary.",
        [{"tally": lambda count: max(count - 1, 0)}],
    ),
    Record(
        "splits-on-space-only",
        "classifier",
        "Your program splits the text at spaces only",
        "A tab or the end of a line also ends a word. In your program it sticks to the word, "
        'which is then no longer "good" or "bad". Split at every kind of white space.',
        [
            {"split": lambda text: text.split(" ")},
            {"split": lambda text: text.replace("\n", " ").split(" ")},
        ],
    ),
    Record(
        "tie-to-positive",
        "classifier",
        "Your program calls a tie good",
        'When "good" and "bad" occur equally often, even zero times each, the label is NONE. '
        "Your program says good for those reviews. There are three cases, not two.",
        [{"tie": GOOD}],
    ),
    Record(
        "tie-to-negative",
        "classifier",
        "Your program calls a tie bad",
        'When "good" and "bad" occur equally often, even zero times each, the label is NONE. '
        "Your program treats those reviews as if it had said bad. There are three cases, not two.",
        [{"tie": BAD}],
    ),
    Record(
        "reads-non-txt",
        "files",
        "Your program treats every file as a review",
        "Only the files that end in .txt are reviews. A folder may hold others, and they must "
        "not be counted. The lecture's Path.glob can pick out the right ones.",
        [{"reads_strays": True}],
    ),
    Record(
        "last-file-only",
        "files",
        "Only one review of a folder reaches your numbers",
        "Your numbers come from just the last review of a folder, or just the first. Check your "
        "indentation: a line that should run for every review may be outside the loop, or a line "
        "that should run once (making a list, or a return) may be inside it.",
        [
            {"keep": keep}
            for keep in (
                lambda good, bad: (good[-1], bad[-1]),
                lambda good, bad: (good[0], bad[0]),
                lambda good, bad: (good[-1], bad),
                lambda good, bad: (good, bad[-1]),
                lambda good, bad: ("", bad[-1]),
                lambda good, bad: (good[0], ""),
                # One hit at most, but still divided by the number of files.
                lambda good, bad: (good[-1].rjust(len(good), NONE), bad[-1].rjust(len(bad), NONE)),
            )
        ],
    ),
    Record(
        "none-dropped-from-accuracy",
        "metrics",
        "Your accuracy leaves out the reviews that you labelled NONE",
        "NONE is a mistake like any other: the review was good or bad, and your program did not "
        "get it. Accuracy is out of all the reviews.",
        [{"total": lambda own, other: own.size + other.size - own.none - other.none}],
    ),
    Record(
        "none-dropped-from-recall",
        "metrics",
        "Your recall leaves out the reviews that you labelled NONE",
        "A good review that you labelled NONE is a good review that you did not find, so it is a "
        "false negative. The same goes for bad reviews. Recall is out of all the reviews that "
        "really belong to the class.",
        [{"misses": lambda own, other: own.opposite}],
    ),
    Record(
        "none-as-false-positive",
        "metrics",
        "Your precision counts the reviews that you labelled NONE",
        "Precision for good reviews looks only at the reviews that you called good. A bad review "
        "that you labelled NONE is a mistake, but you did not call it good, so it is no false "
        "positive. The same goes the other way round.",
        [{"false_alarms": lambda own, other: other.opposite + other.none}],
    ),
    Record(
        "precision-recall-swapped",
        "metrics",
        "Your precision and recall have changed places",
        "Precision is out of the reviews that you put in a class, and recall is out of the reviews "
        "that really belong to it. Check which errors you call false positives, the order in "
        "which you pass predictions and true labels, and the order in which you print.",
        [{"swapped": True}],
    ),
    Record(
        "all-correct-as-true-positive",
        "metrics",
        "You count every right answer as a true positive",
        "For good reviews, a true positive is a good review that you called good. A bad review "
        "that you called bad is right too, but for this class it is a true negative, and it "
        "enters neither precision nor recall.",
        [
            {"hits": both_hits},
            {
                "hits": both_hits,
                "misses": lambda own, other: own.opposite + own.none + other.none,
            },
            {
                "hits": both_hits,
                "false_alarms": lambda own, other: other.opposite - other.right,
                "misses": lambda own, other: own.opposite + own.none - other.right,
            },
        ],
    ),
    Record(
        "fixed-dataset-size",
        "metrics",
        "Your program divides by a fixed number of reviews",
        "That number is right for one set only. Let your program count the reviews that it really "
        "finds in the two folders, which need not be the same size.",
        [*fixed_size(12_500), *fixed_size(4)],
    ),
    Record(
        "classes-swapped",
        "printing",
        "Your numbers for bad reviews come before those for good reviews",
        "After accuracy, the handout wants precision and recall for good reviews, and then for "
        "bad reviews. Check the order in which you print, and which class you ask for first.",
        [{"prints": for_classes(good="bad", bad="good")}],
    ),
    Record(
        "same-class-twice",
        "printing",
        "You print the numbers for one class twice",
        "Lines 4 and 5 repeat lines 2 and 3. The first pair is about good reviews and the second "
        "about bad ones. Check which class you ask for each time, and that your function really "
        "uses the class that it is given.",
        [{"prints": for_classes(bad="good")}, {"prints": for_classes(good="bad")}],
    ),
    Record(
        "repeats-positive-recall",
        "printing",
        "Your fifth number is the recall for good reviews again",
        "The handout's list calls the fifth number recall for positive reviews. That is a typo in "
        "the handout, not yours: its expected output has the recall for bad reviews there.",
        [{"prints": lambda name: "recall_good" if name == "recall_bad" else name}],
    ),
]
