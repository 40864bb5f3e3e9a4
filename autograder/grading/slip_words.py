"""What students and staff are told about slips. It moves no point."""

from dataclasses import replace
from textwrap import fill, indent

from autograder.feedback.code_lines import changed_indentation
from autograder.feedback.result import Finding, Slip
from autograder.grading.checked import Checked
from autograder.rubric.schema import Rubric
from autograder.text import counted, points

MAX_PLACES = 4
UNCHANGED = "Your own files are as you left them, so make the same changes there."


def of_slips(rubric: Rubric, checked: Checked, is_graded: bool) -> Finding:
    """The one finding for all the slips that were mended."""
    slips, count = checked.slips, counted(len(checked.slips), "slip")
    runs = [item.id for item in rubric.items if item.check == "runs"]
    if is_graded and rubric.slips:
        title = (
            f"Your program {'gets further' if checked.stops_at else 'runs'} once we mend {count}"
        )
        cost = f"{points(rubric.slips.points_each)} points for each slip"
        cost = f"the points for running, and {cost}" if runs else cost
        message = f"We mended a copy of it, and graded that. This costs {cost}. {UNCHANGED}"
    else:
        title = (
            f"Mending {count} would let your program {'get further' if checked.stops_at else 'run'}"
        )
        message = f"We tried this on a copy. Your score is for what you handed in. {UNCHANGED}"
    items = runs or [item.id for item in rubric.automatic_items]
    quote = "\n\n".join(map(_as_text, slips))
    finding = Finding(title, message, items, quote=quote, blocks=True, slips=slips)
    if is_graded and rubric.slips:
        slip_points = rubric.slips.points_each * len(slips)
        return replace(finding, charged_items=runs, slip_points=slip_points)
    # The cost stands beside the finding for the crash.
    return replace(finding, charged_items=[])


def _as_text(slip: Slip) -> str:
    """A slip as plain text: its message, and each line before and after the mend."""
    parts = [fill(slip.message, 72)]
    for place in [slip, *slip.also][:MAX_PLACES]:
        moved = changed_indentation(place)
        indents = f" (indented by {moved[0]}; it runs with {moved[1]})" if moved else ""
        parts.append(f"{place.file}, line {place.line}{indents}")
        if place.before:
            parts.append(_labelled("you wrote:" if place.after else "take out:", place.before))
        if place.after:
            parts.append(_labelled("it runs as:" if place.before else "add:", place.after))
    if (more := 1 + len(slip.also) - MAX_PLACES) > 0:
        parts.append(f"and {more} more like these")
    return "\n".join(parts)


def _labelled(label: str, code: str) -> str:
    """The code, indented, with a label in the margin of its first line."""
    return f"  {label:<12}" + indent(code, " " * 14, lambda _: True)[14:]


def why_staff_decide(rubric: Rubric, checked: Checked, worth: float | None) -> str:
    """The flag for mends that changed no score. `worth` is what the mended copy would earn."""

    def listed(slips: list[Slip]) -> str:
        return "; ".join(f"{slip.kind} in {slip.file}, line {slip.line}" for slip in slips)

    mends = f"{counted(len(checked.slips), 'slip')} ({listed(checked.slips)})"
    if checked.rival_slips:
        return (
            f"Two ways to mend it both run, and print different things: {listed(checked.slips)}; "
            f"or {listed(checked.rival_slips)}."
        )
    if checked.stops_at and worth is None:
        return f"Mending {mends} gets it further, and then {checked.stops_at}."
    if worth is None:
        return f"Mending {mends} leaves nothing but the starter."
    why = f"allows {rubric.slips.most}" if rubric.slips else "has no `slips`"
    return f"Mending {mends} gives a copy that earns {points(worth)}, but the rubric {why}."
