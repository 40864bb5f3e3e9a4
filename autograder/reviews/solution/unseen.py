"""Seeded sets of made-up reviews, in which each known mistake changes the numbers."""

import random

from autograder.reviews.dataset import Reviews, in_memory
from autograder.reviews.rubric import Generated, ReviewSpec

# In these, {w} is "good" or "bad", and {W} and {CAPS} are the same word with capitals.
PLAIN = ["The acting was {w} from start to finish.", "I found the score {w} enough."]
TRAPS = [
    "The ending was {w}.",
    "It looked {w}, or so I thought.",
    'My neighbour called it "{w}" twice.',
    "{W} ideas fill the second half.",
    "It is {CAPS} in every way.",
    "A not-so-{w} sequel followed.",
    "The {w}/odd balance is hard to judge.",
    "The pacing was {w}.<br /><br />Then came the chase.",
    "They stop for coffee.<br /><br />{w} timing is rare.",
    "There is a certain {w}ness to the caf\u00e9 scene.",
    "The lighting is not {w} at all.",
    "The sets are great and the wigs are terrible.",
    "Some parts are {w} and others are {w} as well.",
]
WHITE_SPACE_TRAPS = ["Rating:\t{w} overall.", "The sound is {w}\tthroughout."]
FILLER = [
    "I watched it on a rainy Sunday.",
    "The story follows two sisters and a stolen boat.",
    "It runs for about ninety minutes.",
    "Most of it takes place in one hotel.",
]
STRAY_NAMES = ["notes{}.md", "ratings{}.csv", "index{}.html"]


def generate(spec: ReviewSpec, plan: Generated) -> Reviews:
    """A set of made-up reviews, which is the same for the same seed."""
    chance = random.Random(plan.seed)
    folders = {
        "pos": _reviews(chance, plan, plan.good, ("good", "bad"), ["7", "8", "9", "10"]),
        "neg": _reviews(chance, plan, plan.bad, ("bad", "good"), ["1", "2", "3", "4"]),
    }
    for index in range(plan.stray_files):
        folder, word = ("pos", "good") if index % 2 else ("neg", "bad")
        name = STRAY_NAMES[index % len(STRAY_NAMES)].format(index)
        folders[folder][name] = _sure_review(word).encode()
    return in_memory(spec, folders)


def _reviews(
    chance: random.Random, plan: Generated, size: int, words: tuple[str, str], stars: list[str]
) -> dict[str, bytes]:
    own, other = words
    names = sorted(f"{id_}_{_pick(chance, stars)}.txt" for id_ in range(size))
    texts = [_random_review(chance, own, other, plan.control) for _ in names]
    # Whatever the mistake, each class is said at least once, so no denominator is zero.
    texts[0], texts[-1] = _sure_review(other), _sure_review(own)
    texts[1] = _pick(chance, FILLER)
    return {name: text.encode() for name, text in zip(names, texts, strict=True)}


def _random_review(chance: random.Random, own: str, other: str, control: bool) -> str:
    phrases = PLAIN * 2 + TRAPS + ([] if control else WHITE_SPACE_TRAPS)
    sentences = [_pick(chance, FILLER)]
    for _ in range(1 + int(chance.random() * 3)):
        word = own if chance.random() < 0.7 else other
        sentences.append(_pick(chance, phrases).format(w=word, W=word.title(), CAPS=word.upper()))
    if not control and chance.random() < 0.15:
        sentences.append(f"In a word it is {own}\n")
    return " ".join(sentences)


def _sure_review(word: str) -> str:
    return f"It has a {word} cast and a {word} plot and a {word} ending."


def _pick(chance: random.Random, choices: list[str]) -> str:
    """One of the choices. Only random() is promised to be the same in every version of Python."""
    return choices[int(chance.random() * len(choices))]
