"""The handout's ten lines, and the made-up sets: short reviews in the real corpus's four folders.

A model can learn from them, but never perfectly, and word pairs help it.
"""

import random

LINE_LABELS = [
    f"{split} {number}"
    for split in ("Train", "Test")
    for number in (
        "accuracy",
        "precision positive",
        "recall positive",
        "precision negative",
        "recall negative",
    )
]
HANDOUT_NUMBERS = [0.9736, 0.9833, 0.9635, 0.9642, 0.9836, 0.8697, 0.9011, 0.8305, 0.8428, 0.9089]

# Each review is there this many times, which makes the answers quick to work out.
COPIES = 5
PRAISE = ["good", "great", "fine", "lovely", "clever", "moving", "sharp", "warm", "bold", "witty"]
BLAME = ["bad", "awful", "dull", "clumsy", "flat", "tired", "silly", "shallow", "cheap", "slow"]
PARTS = ["acting", "plot", "score", "ending", "script", "cast", "pacing", "dialogue", "editing"]
SYLLABLES = [first + second for first in "dlmst" for second in "aeio"]
# These have what cleaning must deal with in the real reviews, and nothing that those lack.
SENTENCES = [
    *["The {part} is {word}.", "{name} is {word}.", "What {word} {part}!", "{name} was {word}"] * 4,
    *["It is not {opposite}.", "{name} is never {opposite}."] * 3,
    "It's {word} - really.",
    'A so-called "{word}" {part}.',
    "{name}:  {word}\t{part}.",
    "The caf\u00e9 scene is {word}.<br /><br />",
]
PLAIN_SENTENCES = [sentence for sentence in SENTENCES if "{name}" not in sentence]


def made_up(seed: int, hidden: bool, size: int) -> dict[str, dict[str, bytes]]:
    """`size` reviews for each folder, by file name. They are the same for the same seed."""
    chance = random.Random(seed)

    def review(is_good: bool) -> bytes:
        # Some good reviews read like any bad one, so that no two of the numbers are alike.
        # A hidden set has more, so that its numbers are far from those that students can see.
        is_ironic = is_good and chance.random() < (0.25 if hidden else 0.12)
        sentences = []
        for _ in range(2 + int(chance.random() * 2)):
            praises = (is_good and not is_ironic) == (chance.random() < 0.92)
            words, opposites = (PRAISE, BLAME) if praises else (BLAME, PRAISE)
            # Names are rare, so a model does better on the reviews that it was fitted on.
            name = "".join(_pick(chance, SYLLABLES) for _ in range(3)).title()
            sentence = _pick(chance, PLAIN_SENTENCES if is_ironic else SENTENCES)
            sentences.append(
                sentence.format(
                    word=_pick(chance, words),
                    opposite=_pick(chance, opposites),
                    part=_pick(chance, PARTS),
                    name=name,
                )
            )
        return " ".join(sentences).encode()

    folders = {}
    for folder in ("train/pos", "train/neg", "test/pos", "test/neg"):
        is_good = folder.endswith("pos")
        stars = ["7", "8", "9", "10"] if is_good else ["1", "2", "3", "4"]
        texts = [review(is_good) for _ in range(size // COPIES)]
        folders[folder] = {
            f"{id_}_{_pick(chance, stars)}.txt": texts[id_ % len(texts)] for id_ in range(size)
        }
    return folders


def _pick(chance: random.Random, choices: list[str]) -> str:
    """One of the choices. Only random() is promised to be the same in every version of Python."""
    return choices[int(chance.random() * len(choices))]
