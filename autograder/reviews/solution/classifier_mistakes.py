"""The mistakes that change which label a review gets."""

import re
import string
from collections.abc import Callable

from autograder.reviews.metrics import BAD, GOOD, NONE
from autograder.reviews.solution.known_mistake import KnownMistake
from autograder.reviews.solution.recipe import Sides, Steps, recipe
from autograder.reviews.task import DEFAULT, Task
from autograder.reviews.wording import quoted, tie_label

PUNCTUATION_TO_SPACE = str.maketrans(string.punctuation, " " * len(string.punctuation))


def classifier_mistakes(task: Task) -> list[KnownMistake]:
    """As they are made, and explained, in this task."""
    return [*of_cleaning(task), *of_counting(task), *of_ties(task), *of_words(task)]


def other_cases(word: str) -> list[str]:
    """The word with its capitals changed: "Good" and "GOOD" for "good"."""
    return [form for form in (word.title(), word.upper(), word.lower()) if form != word] or [word]


def replacing(pattern: str, by: str | Callable[[re.Match[str]], str]) -> Callable[[str], str]:
    compiled = re.compile(pattern)
    return lambda text: compiled.sub(by, text)


def of_cleaning(task: Task) -> list[KnownMistake]:
    good, bad = task.words.good[0], task.words.bad[0]
    capitals = quoted([other_cases(good)[0], other_cases(bad)[-1]])
    folded = tuple(tuple(map(str.lower, side)) for side in recipe(task).words)
    folds: list[Steps] = [{"case": str.lower}]
    if folded != recipe(task).words:
        folds.append({"case": str.lower, "words": folded})
    # A pattern of a to z loses accents, which matters only if a word has one.
    not_letters = [r"[^\w\s]|[\d_]", *[r"[^A-Za-z\s]"] * (not "".join(task.words.all).isascii())]
    return [
        KnownMistake(
            "lowercases",
            "classifier",
            "Your program changes capitals to lower case",
            f"The handout counts {quoted([good, bad])} exactly as they are written, so {capitals} "
            "do not count. Ignoring case is a sensible idea, but it makes a different classifier. "
            "Leave the letters as they are.",
            [] if task.lowercase else folds,
        ),
        KnownMistake(
            "keeps-case",
            "classifier",
            "Your program leaves capitals as they are",
            f"The handout changes the text to lower case, so that {capitals} count too. If you "
            "already do, check that you go on with the changed text: a string method gives back "
            "a new string, and leaves the old one as it was.",
            [{"case": str}] * task.lowercase,
        ),
        KnownMistake(
            "keeps-punctuation",
            "classifier",
            "Punctuation is still there when you count",
            f'With its punctuation attached, "{good}." or "{bad}," is not the word that you look '
            "for. Delete the punctuation before you split the text. If you already do, check that "
            "you go on with the cleaned text: a string method gives back a new string, and leaves "
            "the old one as it was.",
            [{"punctuation": str}],
        ),
        KnownMistake(
            "punctuation-to-space",
            "classifier",
            "Your program turns punctuation into spaces",
            f'The handout deletes punctuation, so "feel-{good}" becomes the one word "feel{good}". '
            f'With a space there it becomes two words, and one of them is "{good}".',
            [{"punctuation": lambda text: text.translate(PUNCTUATION_TO_SPACE)}],
        ),
        KnownMistake(
            "strips-ends-only",
            "classifier",
            "Your program takes punctuation off the ends of words only",
            f'The handout deletes punctuation wherever it is, so "{"-".join(good)}" becomes '
            f'"{good}", and counts. Stripping a word leaves the marks inside it.',
            [{"punctuation": replacing(r"\S+", lambda word: word[0].strip(string.punctuation))}],
        ),
        KnownMistake(
            "keeps-only-letters",
            "classifier",
            "Your program deletes everything but letters",
            f'The handout deletes punctuation and nothing else, so "2{good}" stays as it is, and '
            f'does not count. Your program deletes the digit too, and finds "{good}".',
            [{"punctuation": replacing(pattern, "")} for pattern in not_letters],
        ),
        KnownMistake(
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
    ]


def of_counting(task: Task) -> list[KnownMistake]:
    good, bad = task.words.good[0], task.words.bad[0]
    presence: list[Steps] = [{"tally": lambda counts: sum(map(bool, counts))}]
    if len(task.words.all) > 2:
        presence.append({"tally": lambda counts: int(any(counts))})
    return [
        KnownMistake(
            "counts-substrings",
            "classifier",
            f"Your program counts {quoted([good, bad])} inside longer words",
            f'"{bad}ly" and "{good}ness" are being counted. Split the text into words first, and '
            f"count only the words that are exactly {quoted(task.words.all, 'or')}.",
            [
                {"count": lambda tokens, word: " ".join(tokens).count(word)},
                {"count": lambda tokens, word: sum(word in token for token in tokens)},
            ],
        ),
        KnownMistake(
            "presence-not-count",
            "classifier",
            "Your program asks whether a word is there, not how often",
            f'A review with three "{good}" and one "{bad}" is good, but your program sees both '
            "words and calls it a tie. Compare how many times each word occurs.",
            presence,
        ),
        KnownMistake(
            "count-starts-at-zero",
            "classifier",
            "Your counts are one too low",
            "The first time that your program meets a word, it records 0. By then it has seen the "
            "word once. Look at what happens to a word that is not yet in your dictionary.",
            [{"tally": lambda counts: sum(count - 1 for count in counts if count)}],
        ),
        KnownMistake(
            "splits-on-space-only",
            "classifier",
            "Your program splits the text at spaces only",
            "A tab or the end of a line also ends a word. In your program it sticks to the word, "
            f"which is then no longer {quoted([good, bad], 'or')}. Split at every kind of white "
            "space.",
            [
                {"split": lambda text: text.split(" ")},
                {"split": lambda text: text.replace("\n", " ").split(" ")},
            ],
        ),
    ]


def of_ties(task: Task) -> list[KnownMistake]:
    words = quoted(task.words.all) if len(task.words.all) == 2 else "good words and bad words"
    rule = (
        f"When {words} occur equally often, even zero times each, the label is {tie_label(task)}."
    )
    cases = " There are three cases, not two." * (task.tie == "none")
    return [
        KnownMistake(
            name,
            "classifier",
            f"Your program calls a tie {said}",
            f"{rule} Your program {does}.{cases}",
            [{"tie": label}] * (label != recipe(task).tie),
        )
        for name, label, said, does in (
            ("tie-to-positive", GOOD, "good", "says good for those reviews"),
            ("tie-to-negative", BAD, "bad", "treats those reviews as if it had said bad"),
            ("tie-to-none", NONE, "NONE", "says neither good nor bad for those reviews"),
        )
    ]


def of_words(task: Task) -> list[KnownMistake]:
    right, default = recipe(task).words, recipe(DEFAULT).words
    one_each: list[Sides] = [((right[0][at],), (right[1][at],)) for at in (0, -1)]
    wanted = f"{quoted(task.words.good)} as good, and {quoted(task.words.bad)} as bad"
    return [
        KnownMistake(
            "counts-default-words",
            "classifier",
            f"Your program counts {quoted(DEFAULT.words.all)}",
            f"This year's handout counts {wanted}.",
            [{"words": default}] * (default != right),
        ),
        KnownMistake(
            "one-word-only",
            "classifier",
            "Your program counts only one word for each class",
            f"The handout counts {wanted}. Add up the counts of all of a class's words. Python's "
            "`or` between two words gives just the first, and `=` in a loop keeps just the last.",
            [{"words": words} for words in one_each if words not in (right, default)],
        ),
    ]
