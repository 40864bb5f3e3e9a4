"""Whether the error analysis is there, and which reviews it cites. Its prose is for a person."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from autograder.assignment import Assignment
from autograder.diagnose.numbers import SetFacts
from autograder.submissions.documents import PLAIN_TEXT
from autograder.submissions.work import Work

MAX_CHARACTERS = 200_000
MAX_CITATIONS = 40
# As in 0_9.txt, pos\10009_9.txt, "1.3192_10:" and Markdown's 0\_9; or a name such as g2.txt.
CITATION = re.compile(
    r"(?<![^\W_])(?:(?<!\d_)(\d{1,5})\\?_(10|[1-9])(?![^\W_]|_\d)|([a-z]\w{0,30})\.txt)",
    re.IGNORECASE,
)


class Citation(NamedTuple):
    name: str
    # Empty if there is no such review.
    dataset: str = ""
    path: str = ""
    gold: str = ""
    # Empty if we do not know what the student's program says of it.
    label: str = ""


@dataclass(frozen=True)
class WriteUp:
    state: Literal["missing", "empty", "template", "unread", "present"]
    file: str = ""
    text: str = ""
    citations: list[Citation] = field(default_factory=list)


def read_write_up(assignment: Assignment, work: Work, sets: dict[str, SetFacts]) -> WriteUp:
    if not work.write_up:
        return WriteUp("missing")
    text = work.write_up_text
    if text is None:
        return WriteUp("unread", work.write_up)
    if not vocabulary(text):
        return WriteUp("empty", work.write_up)
    templates = [
        data.decode() for name, data in assignment.starter.items() if name.endswith(PLAIN_TEXT)
    ]
    if vocabulary(text) <= vocabulary(" ".join(templates)):
        return WriteUp("template", work.write_up)
    return WriteUp("present", work.write_up, text, citations(assignment, text, sets))


def vocabulary(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def citations(assignment: Assignment, text: str, sets: dict[str, SetFacts]) -> list[Citation]:
    names = dict.fromkeys(
        f"{int(id_)}_{stars}.txt" if id_ else f"{word.lower()}.txt"
        for id_, stars, word in CITATION.findall(text)
    )
    found = {}
    for dataset in assignment.public_sets if names else ():
        labels = sets[dataset.id].labels
        for index, path in enumerate(dataset.reviews):
            if (name := path.partition("/")[2]) in names:
                label = labels[index] if labels else ""
                found[name] = Citation(name, dataset.id, path, dataset.gold[index], label)
    cited = [
        found.get(name, Citation(name)) for name in names if name in found or name[0].isdigit()
    ]
    return cited[:MAX_CITATIONS]
