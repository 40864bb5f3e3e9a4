"""All that the page shows of one student."""

from typing import Any

from flask import render_template
from markupsafe import Markup

from autograder.feedback.render import Renderer
from autograder.feedback.result import ItemResult, Result
from autograder.gradebook.report import run_command
from autograder.gradebook.settled import as_shown
from autograder.marking.listing import code_of, difference, listings
from autograder.marking.marks import are_outdated
from autograder.marking.queue import Queue, QueuedStudent
from autograder.submissions.work import Work
from autograder.text import points

# The template for what stands beside a write-up.
BESIDE = "beside.html"


def view_of(queue: Queue, entry: QueuedStudent) -> dict[str, Any]:
    """Plain values for the form, and HTML for the parts that are only read."""
    store, key = queue.store, entry.grade.key
    result, own, fix = store.result(key), store.work(key) or Work(), store.adopted_fix(key)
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
        "beside": beside(queue.renderer, result),
        "are_outdated": are_outdated(store, key),
    }
    return {
        "row": entry.as_row(),
        "stamp": entry.stamp,
        "work": entry.work,
        "flags": [as_shown(flag) for flag in (*result.flags, *result.settled_flags)],
        "marks": entry.marks,
        "items": {item.id: item_of(item) for item in result.items},
        "late": result.late,
        "parts": {
            name: render_template(f"{name}.html", **values)
            for name in ("score", "flags", "mistakes", "write-up", "code")
        },
    }


def item_of(item: ItemResult) -> dict[str, str]:
    return {"state": item.state, "score": points(item.score), "reason": item.reason}


def beside(renderer: Renderer, result: Result) -> Markup:
    if not result.write_up_text or not any((f / BESIDE).exists() for f in renderer.folders):
        return Markup()
    return Markup(renderer.render(BESIDE, result=result))


def sharing(queue: Queue, mistake: str) -> dict[str, Any]:
    """Those who made this mistake, and the items that it may have cost them."""
    who = [queue.entry(e.grade.key) for e in queue.everyone() if mistake in e.grade.diagnoses]
    items = queue.store.rubric.automatic_items
    lost_by_all = [
        item
        for item in items
        if all(item.id not in entry.grade.passed or item.id in entry.marks for entry in who)
    ]
    return {
        "items": [
            {"id": item.id, "title": item.title, "worth": points(item.points)}
            for item in lost_by_all or items
        ],
        "students": [
            entry.as_row()
            | {"marks": entry.marks, "scores": entry.grade.standing.scores, "work": entry.work}
            for entry in who
        ],
    }
