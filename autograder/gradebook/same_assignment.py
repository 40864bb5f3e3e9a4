"""Tells an edited rubric from the next assignment, so that no decision crosses between them."""

import re
from collections.abc import Collection, Mapping

from autograder.gradebook.attempts import are_two_uploads
from autograder.gradebook.store import Store
from autograder.rubric.schema import Rubric
from autograder.submissions.upload import Upload

TITLE, TITLES_NUMBER = "the title", "the number in the title"
NUMBER_IN_TITLE = re.compile(r"(?i)\b(?:assignment|homework|hw|lab|project|week)\W*(\d+)")
# By student's key: the digest of their files' names and sizes, and their upload.
Uploads = Mapping[str, tuple[str, Upload]]


def differences(old: Rubric, new: Rubric, old_uploads: Uploads, new_uploads: Uploads) -> list[str]:
    """Returns the ways in which two assignments differ, or [] if they are the same assignment.

    An edit may change any one thing, so it takes two differences to make another assignment.
    """
    found = []
    if old.title != new.title:
        found.append(TITLE)
    numbers = [NUMBER_IN_TITLE.findall(rubric.title) for rubric in (old, new)]
    if all(numbers) and numbers[0] != numbers[1]:
        found.append(TITLES_NUMBER)
    if _ask_for_other_files(old, new):
        found.append("the files to hand in")
    if have_other_items([item.id for item in old.items], [item.id for item in new.items]):
        found.append("most of the items")
    if found and old_uploads and new_uploads and _are_mostly_new(old_uploads, new_uploads):
        found.append("most students' work")
    return found if len(found) > 1 else []


def uploads_in(store: Store) -> Uploads:
    """Returns the latest upload of each student in a graded class."""
    return {each.key: (each.listing, store.record(each.key).upload) for each in store.students()}


def have_other_items(old: Collection[str], new: Collection[str]) -> bool:
    """Whether fewer than half of the shorter list's items are in the other list."""
    return 2 * len(set(old) & set(new)) < min(len(old), len(new))


def _ask_for_other_files(old: Rubric, new: Rubric) -> bool:
    """Whether neither rubric accepts the file name that the other asks for first."""
    before, after = (each.files.program or each.files.write_up for each in (old, new))
    if not (before and after):
        return before != after
    return before[0] not in after and after[0] not in before


def _are_mostly_new(old: Uploads, new: Uploads) -> bool:
    """Whether most of the students who are in both classes have handed in other work."""
    pairs = [(old[key], new[key]) for key in old.keys() & new.keys()]
    unchanged = sum(
        old_listing == new_listing and not are_two_uploads(old_upload, new_upload)
        for (old_listing, old_upload), (new_listing, new_upload) in pairs
    )
    return 2 * unchanged < max(len(pairs), 1)
