"""A review as a right table has it, and as each mistake of cleaning leaves it.

The kit has this file, so it does no cleaning. The set says where each review's punctuation is.
"""

import re
from itertools import product
from typing import NamedTuple

# Holds a character's place until the others have been found by theirs.
GONE = "\0"


class Cleaning(NamedTuple):
    # The ids of its mistakes.
    mistakes: tuple = ()
    # What stands in the place of each punctuation mark. None if the mark itself does.
    for_a_mark: str | None = GONE
    # A pattern for the tags that are taken out first, and what stands in their place.
    tag: str = ""
    for_a_tag: str = ""

    def words(self, dataset, path):
        """The words that this leaves of one review."""
        source = dataset.text(path)
        characters = list(source)
        for at in dataset.punctuation_in(path) if self.for_a_mark else ():
            characters[at] = self.for_a_mark
        for tag in re.finditer(self.tag, source) if self.tag else ():
            characters[tag.start() : tag.end()] = [self.for_a_tag, *GONE * (len(tag[0]) - 1)]
        text = "".join(characters).replace(GONE, "")
        return (text.lower() if "lowercases" in self.mistakes else text).split()


def right_text(dataset, path):
    """What a right table has for one review."""
    source, marks = dataset.text(path), dataset.punctuation_in(path)
    between = zip([-1, *marks], [*marks, len(source)], strict=True)
    return " ".join("".join([source[before + 1 : after] for before, after in between]).split())


def every_cleaning():
    """The right way and each mix of the mistaken ones, with the fewest mistakes first."""
    tags = [("", "", ""), *(("strips-html", *way) for way in product(("<br />", "<[^>]*>"), " \0"))]
    marks = [("", GONE), ("keeps-punctuation", None), ("punctuation-to-space", " ")]
    ways = [
        Cleaning(tuple(filter(None, [html, case, punctuation])), for_a_mark, tag, for_a_tag)
        for html, tag, for_a_tag in tags
        for case in ("", "lowercases")
        for punctuation, for_a_mark in marks
    ]
    return sorted(ways, key=lambda way: len(way.mistakes))
