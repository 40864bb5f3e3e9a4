"""`autograder rescale`: scales the marks that were given out of an older worth."""

from pathlib import Path

from autograder.commands.terminal import tell
from autograder.gradebook.publish import Publisher
from autograder.gradebook.rescale import rescale, rescalings
from autograder.gradebook.store import Store
from autograder.text import counted


def run(out: Path) -> None:
    """Scales the marks in `out` to the rubric of its last run, and prints each before and after."""
    store = Store(out)
    with store.locked():
        changes = rescalings(store)
        rescale(store, changes)
    if not changes:
        print("No mark is out of an older worth. If you have just edited the rubric, grade first.")
        return
    print(f"Scaled {counted(len(changes), 'mark')}:", *changes, sep="\n  ")
    publisher = Publisher(store)
    notices = publisher.class_files()
    tell(publisher.grades(), notices, None, out)
