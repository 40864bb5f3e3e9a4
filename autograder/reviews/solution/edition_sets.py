"""The grader's own sets as an edition needs them, and the two that only tell programs apart."""

import random
import re
from dataclasses import replace

from autograder.reviews.dataset import Reviews, in_memory
from autograder.reviews.rubric import RARE_SPEC, Generated, ReviewSpec
from autograder.reviews.solution.unseen import generate
from autograder.reviews.task import DEFAULT, Words, other_cases

# How often a review goes on to another of a class's words. Some must repeat one, and some mix them.
NEXT_WORD = 0.3
MORE_TRAPS = {
    "good": ["Good songs carry it along.", "The finale is GOOD by any measure."],
    "bad": [
        "Bad wigs sink it.",
        "Bad sound ruins every scene.",
        "Nothing happens.<br /><br />bad luck for us.",
    ],
}
# How many reviews of each kind a folder of the rare set has, with a good word and with a bad one.
RARE_SET = {
    "pos": {"plain": (4, 1), "inner marks": (5, 1), "digit": (2, 4)},
    "neg": {"plain": (2, 3), "inner marks": (1, 7), "digit": (6, 1)},
}


def reworded(dataset: Reviews, words: Words) -> Reviews:
    """A set that was written with "good" and "bad", in these words. Each trap stays a trap."""
    if words == DEFAULT.words:
        return dataset
    sides = {"good": words.good, "bad": words.bad}
    # Where the text already has one of the new words, it must stop counting.
    taken = [word for word in words.all if word.lower() not in sides]
    pattern = re.compile(rf"\b(?:{'|'.join(taken) or '(?!)'})\b|(good|bad)", re.IGNORECASE)
    chance, turn = random.Random(0), dict.fromkeys(sides, 0)

    def new_word(found: re.Match[str]) -> str:
        if not found[1]:
            return "middling"
        side = found[1].lower()
        turn[side] += side not in begun or chance.random() < NEXT_WORD
        begun.add(side)
        word = sides[side][(turn[side] - 1) % len(sides[side])]
        return word if found[1] == side else other_cases(word)[-found[1].isupper()]

    contents = {}
    for path in dataset.paths:
        begun: set[str] = set()
        text = pattern.sub(new_word, dataset.text(path))
        contents[path] = re.sub(r"\b([Aa]) (?=[aeiou])", r"\1n ", text).encode()
    return replace(dataset, contents=contents)


def with_more_traps(tricky: Reviews) -> Reviews:
    """The tricky set with more traps, since its own cancel out where a tie has a class."""
    good, bad = tricky.folder_names
    more = {f"{good}/{20051 + at}_8.txt": text for at, text in enumerate(MORE_TRAPS["good"])}
    more |= {f"{bad}/{20151 + at}_2.txt": text for at, text in enumerate(MORE_TRAPS["bad"])}
    contents = tricky.contents | {path: text.encode() for path, text in more.items()}
    paths = sorted(contents, key=lambda path: (not path.startswith(f"{good}/"), path))
    return replace(tricky, paths=paths, contents={path: contents[path] for path in paths})


def _with_decoys(dataset: Reviews, decoys: Words, counted: Words) -> Reviews:
    """The set with words added that must not count, so that counting them shows."""
    contents = dict(dataset.contents)
    for index, path in enumerate(dataset.examples[2::3]):
        is_good = path.startswith(dataset.folder_names[0] + "/") != (index % 4 == 3)
        side = [w for w in (decoys.good if is_good else decoys.bad) if w not in counted.all]
        if side:
            word = side[index % len(side)]
            contents[path] = f"Some say {word} and {word} again. ".encode() + contents[path]
    return replace(dataset, contents=contents)


def unseen_set(spec: ReviewSpec, plan: Generated, words: Words) -> Reviews:
    """A generated set in these words."""
    return _with_decoys(reworded(generate(spec, plan), words), DEFAULT.words, words)


def default_set(words: Words) -> Reviews:
    """A set for the default task, on which a program that counts these words goes wrong."""
    plan = Generated(seed=2021, good=59, bad=43, stray_files=3)
    spec = ReviewSpec(id="(default)", title="an unseen set", generate=plan)
    return _with_decoys(generate(spec, plan), words, DEFAULT.words)


def rare_set(words: Words) -> Reviews:
    """A set that shows the mistakes which real reviews hardly ever do."""
    spell = {"plain": str, "inner marks": "-".join, "digit": "2".__add__}
    folders = {
        folder: [
            " and ".join([spell[kind](side[at % len(side)])] * 2)
            for kind, sizes in kinds.items()
            for side, size in zip((words.good, words.bad), sizes, strict=True)
            for at in range(size)
        ]
        for folder, kinds in RARE_SET.items()
    }
    files = {
        folder: {f"{at}_{stars}.txt": text.encode() for at, text in enumerate(folders[folder])}
        for folder, stars in (("pos", 8), ("neg", 2))
    }
    return in_memory(RARE_SPEC, files)
