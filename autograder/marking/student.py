"""Gathers all that the marking page shows of one student."""

from typing import Any

from flask import render_template
from markupsafe import Markup

from autograder.feedback.render import Renderer
from autograder.feedback.result import ItemResult, Result
from autograder.gradebook.assessment import Assessment
from autograder.gradebook.marks import FIX, SLIP_REFUND, ZERO
from autograder.gradebook.report import run_command
from autograder.gradebook.settled import as_shown
from autograder.marking.listing import Listing, code_of, difference, listings, plain_listings
from autograder.marking.marks import ways_to_settle
from autograder.marking.queue import Queue, QueuedStudent
from autograder.submissions.work import Work
from autograder.text import points

# The template for what stands beside a write-up.
BESIDE = "beside.html"


def view_of(queue: Queue, entry: QueuedStudent) -> dict[str, Any]:
    """Returns plain values for the student's form, and HTML for the parts that are only read."""
    store, key = queue.store, entry.grade.key
    assessment, fix = store.assessment(key), store.adopted_fix(key)
    result, own = assessment.result, assessment.counted.work() or Work()
    work = fix.applied_to(own) if fix else own
    files, elsewhere = listings(work, result)
    values = {
        "entry": entry,
        "result": result,
        "work": work,
        "files": files,
        "elsewhere": elsewhere,
        "fixed": difference(code_of(own), code_of(work)) if fix else [],
        "command": result.program and run_command(store.out, store.settings, entry.grade),
        "beside": _beside_write_up(queue.renderer, result),
        "ways_to_settle": ways_to_settle(store, key),
        "is_pdf": _is_pdf(work.write_up_bytes),
        "attempts": assessment.attempts,
        "counted": assessment.counted,
        "other_attempts": _other_attempts(assessment),
    }
    return {
        "row": entry.as_row(),
        "stamp": entry.stamp,
        "work": entry.work,
        "flags": [as_shown(flag) for flag in (*result.flags, *result.settled_flags)],
        "marks": entry.marks,
        "items": {item.id: _item_for_form(item) for item in result.items},
        # The decisions that the form hides from students to whom they cannot apply.
        "offered": {FIX: False, ZERO: result.status == "error", SLIP_REFUND: bool(result.slips)},
        "late": result.late,
        "parts": {
            name: render_template(f"{name}.html", **values)
            for name in ("score", "flags", "mistakes", "write-up", "code", "attempts")
        },
    }


def _other_attempts(assessment: Assessment) -> list[tuple[int, Work, list[Listing]]]:
    """Returns the number, work and code of each attempt that does not count."""
    others = [each for each in assessment.attempts if each.attempt is not assessment.counted]
    works = [(each.number, each.attempt.work() or Work()) for each in others]
    return [(number, work, plain_listings(work)) for number, work in works]


def _is_pdf(content: bytes) -> bool:
    """Whether a write-up is a PDF, whatever its name."""
    return content.startswith(b"%PDF")


def _item_for_form(item: ItemResult) -> dict[str, str]:
    return {"state": item.state, "score": points(item.score), "reason": item.reason}


def _beside_write_up(renderer: Renderer, result: Result) -> Markup:
    """Returns the HTML that stands beside a write-up, if the assignment has a template for it."""
    if not result.write_up_text or not any((f / BESIDE).exists() for f in renderer.folders):
        return Markup()
    return Markup(renderer.render(BESIDE, result=result))
