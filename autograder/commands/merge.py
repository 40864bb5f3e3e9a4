"""`autograder merge`: takes another TA's marks into this output folder."""

from pathlib import Path

from autograder.commands.terminal import tell
from autograder.gradebook.merge import merge
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store


def run(path: Path, out: Path) -> None:
    """Merges into `out` from `path`: the other TA's manual.csv, or whole output folder."""
    store = Store(out)
    print(*merge(store, path), sep="\n")
    publisher = Publisher(store)
    notices = publisher.class_files()
    tell(publisher.grades(), notices, None, out)
