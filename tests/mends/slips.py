"""Puts one slip into a right program, at random. Shares no code with the mends."""

import keyword
import random
import re
from dataclasses import dataclass

from tests.mends.right_programs import RIGHT

STRING_OR_COMMENT = re.compile(r"""\"\"\".*?\"\"\"|"[^"\n]*"|'[^'\n]*'|#.*""")


@dataclass
class Slipped:
    label: str
    files: dict
    file: str
    # Where a TA would circle it. A line that is missing could be put back in several places.
    lines: set


def pick(rng, text, pattern, in_code=True):
    """One match of the pattern, outside strings and comments."""
    masked = STRING_OR_COMMENT.sub(lambda found: "\1" * len(found[0]), text) if in_code else text
    return rng.choice(list(re.finditer(pattern, masked, re.MULTILINE)))


def put(text, found, new, group=0):
    start, end = found.span(group)
    return text[:start] + new + text[end:], {text.count("\n", 0, start) + 1}


def swapping(pattern, *choices, in_code=True):
    return lambda rng, text: put(text, pick(rng, text, pattern, in_code), rng.choice(choices))


def typo(rng, word):
    n = rng.randrange(1, len(word) - 1)
    return rng.choice(
        [
            word[:n] + word[n + 1 :],
            word[:n] + word[n] + word[n:],
            word[:n] + word[n + 1] + word[n] + word[n + 2 :],
            word[:n] + rng.choice("aeinrst") + word[n + 1 :],
            word[0].swapcase() + word[1:],
            word[:-1] if word.endswith("s") else word + "s",
        ]
    )


def misspelling(pattern, keywords=False):
    def slip(rng, text):
        found = pick(rng, text, pattern)
        if keyword.iskeyword(found[1]) != keywords:
            raise IndexError
        return put(text, found, typo(rng, found[1]), 1)

    return slip


def requoting(change):
    def slip(rng, text):
        found = rng.choice([f for f in STRING_OR_COMMENT.finditer(text) if f[0][0] != "#"])
        return put(text, found, change(rng, found[0]))

    return slip


def indent(rng, text):
    found = pick(rng, text, r"^([ \t]*)[a-zA-Z]")
    old = found[1]
    return put(text, found, rng.choice([old + " ", old[:-1], old + "    ", old[:-4]]), 1)


def lost_import(rng, text):
    found = pick(rng, text, r"^(import|from) .*\n")
    if found[0].startswith("import") and ", " in found[0]:
        names = found[0][7:].strip().split(", ")
        names.remove(rng.choice(names))
        return put(text, found, f"import {', '.join(names)}\n")[0], set(range(1, 8))
    return put(text, found, "")[0], set(range(1, 8))


def added(*lines):
    def slip(rng, text):
        return put(text, pick(rng, text, r"^(?=import|from)"), rng.choice(lines) + "\n")

    return slip


def leftover(rng, text):
    found = pick(rng, text, r"^([ \t]*)for .*argv\[1\]|^([ \t]*)\w+ = .*argv\[1\]")
    line = rng.choice(["print(open(sys.argv[1]).read())", "print(debug_me)", "open('test.txt')"])
    start = found.start()
    space = found[1] or found[2] or ""
    return f"{text[:start]}{space}{line}\n{text[start:]}", {text.count("\n", 0, start) + 1}


def rewriting_arguments(*choices):
    def slip(rng, text):
        new = rng.choice(choices)
        lines = {n for n, line in enumerate(text.split("\n"), 1) if "argv[" in line}
        return re.sub(r"((?:sys\.)?argv)\[(\d)\]", lambda f: new(f[1], int(f[2])), text), lines

    return slip


def never_called(rng, text):
    found = pick(rng, text, r"^(if __name__.*\n +)?main\(.*\)\n", in_code=False)
    first = text.count("\n", 0, found.start()) + 1
    guards = ["", "main\n", found[0].replace("__main__", "main")]
    return put(text, found, rng.choice(guards))[0], {first - 1, first, first + 1}


def lost_start(rng, text):
    found = pick(rng, text, r"^[ \t]*(\w+) = (0|\[\]|\{\})\n")
    new, (line,) = put(text, found, "")
    first_use = new.count("\n", 0, new.index(found[1], found.start())) + 1
    return new, set(range(line, first_use + 1))


SLIPS = {
    "colon": swapping(r":$", "", "", ";"),
    "closing bracket": swapping(r"[)\]]", ""),
    "extra bracket": swapping(r"\)$", "))"),
    "comma": swapping(r",", ""),
    "quote": requoting(lambda rng, s: rng.choice([s[:-1], s[1:]])),
    "curly quotes": requoting(lambda rng, s: f"\u201c{s[1:-1]}\u201d"),
    "special space": swapping(r" ", "\u00a0"),
    "equals": swapping(r"==", "="),
    "indentation": indent,
    "tab": swapping(r"^    (?= *\w)", "\t"),
    "keyword": misspelling(r"\b([a-z]{4,})\b", keywords=True),
    "name": misspelling(r"(?<![.\w])([A-Za-z]\w{3,})\b"),
    "attribute": misspelling(r"\.([a-zA-Z]\w{3,})\b"),
    "module": misspelling(r"^(?:import|from) (\w{3,})"),
    "lost import": lost_import,
    "useless import": added("import my_helpers", "from utils import show", "from hw2 import *"),
    "notebook": added("%matplotlib inline", "!pip install nltk", "get_ipython().system('ls')"),
    "leftover": leftover,
    "typed-in path": rewriting_arguments(
        lambda argv, n: repr("/Users/me/ling471/aclImdb/train/" + ["pos", "neg"][n - 1]),
        lambda argv, n: 'r"C:\\Users\\me\\tiny-test\\hw3-' + ["pos", "neg"][n - 1] + '"',
        lambda argv, n: '"C:\\Users\\me\\train\\' + ["pos", "neg"][n - 1] + '"',
    ),
    "argument index": rewriting_arguments(
        lambda argv, n: f"{argv}[{n - 1}]", lambda argv, n: f"{argv}[{n + 1}]"
    ),
    "never called": never_called,
    "lost start": lost_start,
}


def slipped(seed):
    """Endless programs with one change each, the kinds in turn. A few changes stop nothing."""
    rng = random.Random(seed)
    while True:
        for kind, slip in SLIPS.items():
            for _ in range(50):
                shape = rng.choice(list(RIGHT))
                files = RIGHT[shape]
                file = rng.choice([name for name in files if name.endswith(".py")])
                try:
                    text, lines = slip(rng, files[file])
                except IndexError:
                    continue
                if text != files[file]:
                    yield Slipped(f"{kind} in {shape}", files | {file: text}, file, lines)
                    break
