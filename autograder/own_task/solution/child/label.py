"""The driver that labels a set with the reference's classifier, or with a wrong version of it."""

import json
import sys
from typing import Any


def label_texts(program: Any, function: str, file: str, letters: dict[str, str]) -> dict[str, str]:
    """The letter for each text in a JSON file, as far as the first that has a `problem`.

    `letters` has each label's, by the label in lower case.
    """
    with open(program.work + file, encoding="ascii") as opened:
        texts = json.load(opened)
    sys.argv = [program.path]
    code = program.load()
    classify = code.find(function)
    # A program with no main guard fails for want of its arguments, which is no matter here.
    serious = [each for each in code.errors if isinstance(each, ImportError | SyntaxError)]
    if serious or classify is None:
        if serious:
            program.note_crash(serious[0])
        return {"letters": "", "problem": f"there is no function {function}"}
    said: list[str] = []

    def label_all() -> str:
        for text in texts:
            label = classify(text)
            if (letter := letters.get(str(getattr(label, "name", label)).lower())) is None:
                return f"{function} gives {label!r:.60}, which is none of the task's labels"
            said.append(letter)
        return ""

    try:
        problem, _ = code.call(label_all)
    except (Exception, SystemExit) as error:
        program.note_crash(error)
        problem = f"{function} crashes"
    return {"letters": "".join(said), "problem": problem}
