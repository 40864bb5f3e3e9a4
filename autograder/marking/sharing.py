"""Gathers what the page needs to override checks for all the students who share a mistake."""

from typing import Any

from autograder.gradebook.marks import SLIP_REFUND
from autograder.marking.queue import Queue, QueuedStudent
from autograder.text import points


def sharing(queue: Queue, mistake: str) -> dict[str, Any]:
    """Returns the students who made this mistake, and the items that it may have cost them."""
    who = [queue.entry(e.grade.key) for e in queue.everyone() if mistake in e.grade.diagnoses]
    rubric = queue.store.rubric
    lost_by_all = [
        item
        for item in rubric.automatic_items
        if all(item.id not in entry.grade.passed or item.id in entry.marks for entry in who)
    ]
    items = [
        {"id": item.id, "title": item.title, "worth": points(item.points)}
        for item in lost_by_all or rubric.automatic_items
    ]
    if rubric.slips and (count := max((_count_slips(entry, mistake) for entry in who), default=0)):
        title, worth = "Points given back for the slip", rubric.slips.points_each * count
        items.append({"id": SLIP_REFUND, "title": title, "worth": points(worth)})
    return {"items": items, "students": [_row_for(queue, entry, mistake) for entry in who]}


def _count_slips(entry: QueuedStudent, mistake: str) -> int:
    """Returns how many of a student's charged slips the mistake stands for.

    That is the slips of the mistake's kind or, if the mistake is the crash that they caused, all.
    """
    grade = entry.grade
    if not (grade.slip_points or grade.slip_refund):
        return 0
    kinds = [slip.kind for slip in grade.slips]
    is_the_crash = mistake not in grade.titles
    if is_the_crash and mistake not in kinds:
        return len(kinds)
    return kinds.count(mistake)


def _row_for(queue: Queue, entry: QueuedStudent, mistake: str) -> dict[str, Any]:
    """Returns a student's row in the queue, with the marks and scores that an override needs."""
    slips = queue.store.rubric.slips
    return entry.as_row() | {
        "marks": entry.marks,
        "scores": entry.grade.standing.scores | {SLIP_REFUND: entry.grade.slip_refund},
        # The most that an item can give this student, where that is less than its worth.
        "most": {SLIP_REFUND: slips.points_each * _count_slips(entry, mistake) if slips else 0},
        "work": entry.work,
    }
