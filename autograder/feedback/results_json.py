"""Gradescope's results.json, written through gradescope-utils and checked afterwards."""

import io
import unittest
from html import escape
from typing import Any

from gradescope_utils.autograder_utils import decorators
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from markupsafe import Markup

from autograder.errors import GraderError
from autograder.feedback.render import Renderer
from autograder.feedback.result import Finding, ItemResult, Result
from autograder.text import counted, points, printable

FORMAT_VERSION = 1
# Gradescope cuts the middle out of anything longer, markup and all.
MAX_OUTPUT = 100_000


def results_json(result: Result, renderer: Renderer, seconds: float = 0, note: str = "") -> str:
    """The text of results.json. `note` is a sentence to go after the summary."""
    # An item that awaits a TA gets no row, since any row would be a score.
    items = [item for item in result.items if item.state != "awaiting"]
    seen_now = result.as_seen(["visible"])
    later = _told_in_rows(result, seen_now)

    def finish(data: dict[str, Any]) -> None:
        for test, item in zip(data["tests"], items, strict=True):
            findings, among = later.get(item.id, ([], seen_now))
            page = renderer.render("item.html", item=item, findings=findings, result=among)
            test.update(output=_within_limit(page), output_format="html", name_format="text")
            test.update(extra_data={"id": item.id})
        if result.slip_points:
            data["tests"].append(_slips_row(result))
        summary = renderer.render("summary.html", result=seen_now)
        data.update(
            score=result.so_far,
            execution_time=round(seconds, 2),
            output=_within_limit(summary + (f"<p>{escape(note)}</p>" if note else "")),
            output_format="html",
            extra_data={
                "version": FORMAT_VERSION,
                "status": result.status,
                "diagnoses": result.diagnoses,
                "advice": result.advice,
                "flags": result.flags,
                "locations": _locations(result),
            },
        )
        _validate(data)

    suite = unittest.TestSuite(_case_for(item, number) for number, item in enumerate(items, 1))
    buffer = io.StringIO()
    runner = JSONTestRunner(
        buffer,
        buffer=False,
        visibility="visible",
        stdout_visibility="hidden",
        post_processor=finish,
    )
    runner.run(suite)
    return buffer.getvalue()


def _told_in_rows(result: Result, seen_now: Result) -> dict[str, tuple[list[Finding], Result]]:
    """By item, the findings that the summary may not show, and the result that gives their cost.

    Rows of one visibility appear together, so a finding stands in the first of its rows of each.
    """
    told = {finding.title for finding in seen_now.findings}
    by_item: dict[str, tuple[list[Finding], Result]] = {}
    for visibility in {item.visibility for item in result.items} - {"visible"}:
        seen = result.as_seen([visibility])
        untold = [finding for finding in seen.findings if finding.title not in told]
        # These come first, since the summary's costs count none of these rows.
        seen.findings = untold + [finding for finding in seen.findings if finding.title in told]
        for finding in untold:
            if first := next((item.id for item in seen.items if item.id in finding.items), ""):
                by_item.setdefault(first, ([], seen))[0].append(finding)
    return by_item


def _slips_row(result: Result) -> dict[str, object]:
    """A row that says why the total is less than the rows' sum. No row may be below zero."""
    slips = counted(len(result.slips), "slip")
    return {
        "name": f"{slips}: {points(result.slip_points)} off your total",
        "name_format": "text",
        "score": 0,
        "max_score": 0,
        "status": "failed",
        "visibility": "visible",
        "output": "The rows above are for your program as we mended it. The summary has each edit.",
        "output_format": "text",
        "extra_data": {"id": "slips"},
    }


def _locations(result: Result) -> list[dict[str, object]]:
    """The file and line of each slip and finding that has them, as the work was handed in."""
    places = [(slip.kind, slip.file, slip.line) for f in result.findings for slip in f.slips] + [
        (finding.id or "crash", place.file, place.line)
        for finding in result.findings
        if (place := finding.location) and place.line
    ]
    return [{"id": name, "file": file, "line": line} for name, file, line in places]


def _case_for(item: ItemResult, number: int) -> unittest.TestCase:
    """A unittest case that reports an item's score, in the form that gradescope-utils reads."""

    def report(self: unittest.TestCase, set_score: Any) -> None:
        set_score(item.score or 0)
        self.assertEqual(item.state, "passed")

    # partial_credit must be outermost, or the score is lost and full marks are given.
    labelled = decorators.number(number)(decorators.visibility(item.visibility)(report))
    methods = {
        "runTest": decorators.partial_credit(item.points)(labelled),
        "shortDescription": lambda self: printable(item.title),
    }
    case: unittest.TestCase = type("RubricItem", (unittest.TestCase,), methods)()
    return case


def _within_limit(page: str) -> str:
    """The page itself or, if Gradescope would cut it, the start of its text."""
    if len(page) <= MAX_OUTPUT:
        return page
    text = Markup(page).striptags()[: MAX_OUTPUT // 8]  # escaping can make it six times as long
    return f"<p>{escape(text)}</p><p>The rest was too long to show.</p>"


def _validate(data: dict[str, Any]) -> None:
    """Refuses an impossible score. gradescope-utils would let 9 out of 4, or NaN, through."""
    for test in data["tests"]:
        if not 0 <= test["score"] <= test["max_score"]:
            raise GraderError(f"{test['name']} scored {test['score']} of {test['max_score']}.")
