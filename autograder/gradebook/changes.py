"""Reports whose total changed since the last run, from what to what, and why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from autograder.text import one_line, points

MAX_ITEMS = 4
# What a score depends on, and how to say that it changed.
CAUSES = {
    "code": "the code changed",
    "write_up": "the write-up changed",
    "rubric": "the rubric changed",
    "marks": "the marks changed",
    "late": "the lateness changed",
    "adjustment": "the adjustment or the adopted fix changed",
    "excused": "excused changed",
}


@dataclass(frozen=True)
class Standing:
    """One student's scores after a run, with digests of what the scores depend on."""

    label: str
    total: float | None
    # Counting what is not yet marked as nothing.
    so_far: float
    is_error: bool
    is_excused: bool
    # By item.
    scores: dict[str, float | None]
    # A digest for each of CAUSES.
    causes: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        if self.is_excused or self.is_error:
            return "excused" if self.is_excused else "not graded"
        return f"{points(self.so_far)} so far" if self.total is None else points(self.total)


@dataclass(frozen=True)
class LastRun:
    """Every student's standing after a run, kept for the next run to compare with."""

    rubric_path: str
    # By the student's record.
    standings: dict[str, Standing]


def changes(before: LastRun, now: LastRun) -> list[str]:
    """Returns a line for each student whose total differs. Changes of marks alone come last."""
    rubric = CAUSES["rubric"]
    if before.rubric_path not in ("", now.rubric_path):
        rubric = f"the rubric is {now.rubric_path}, not {before.rubric_path}"
    wording = CAUSES | {"rubric": rubric}
    lines: list[str] = []
    marked: list[str] = []
    for record, old in before.standings.items():
        new = now.standings.get(record)
        if new is None:
            lines.append(f"{old.label}: was {old}, and is missing from this download")
        elif str(new) != str(old):
            reasons = list(_reasons(old, new, wording))
            why = " and ".join(reasons)
            line = f"{new.label}: {old} -> {new}, since {why}{_item_changes(old, new)}"
            if reasons == [CAUSES["marks"]]:
                marked.append(line)
            else:
                lines.append(line)
    newcomers = [new for record, new in now.standings.items() if record not in before.standings]
    lines += [f"{new.label}: new, {new}" for new in newcomers]
    return [one_line(line, 600) for line in (*lines, *marked)]


def _reasons(old: Standing, new: Standing, wording: Mapping[str, str]) -> Iterator[str]:
    """Yields the reasons why a student's total changed. `wording` has the words for each cause."""
    causes = [cause for cause in CAUSES if old.causes.get(cause) != new.causes.get(cause)]
    if new.is_error or old.is_error:
        yield "it could not be graded" if new.is_error else "it now has a score"
    elif not old.causes:
        yield "the work, the marks or the rubric changed, or this release grades it differently"
    elif not causes:
        yield "the checks gave another result for the same work"
    else:
        yield from (wording[cause] for cause in causes)


def _item_changes(old: Standing, new: Standing) -> str:
    """Returns the items whose scores changed, in brackets, or "" if there is none to show."""
    moved = [
        f"{item} {points(before) or 'none'} -> {points(after) or 'none'}"
        for item in old.scores | new.scores
        if (before := old.scores.get(item)) != (after := new.scores.get(item))
    ]
    if len(moved) > MAX_ITEMS:
        moved[MAX_ITEMS:] = [f"{len(moved) - MAX_ITEMS} more"]
    return f" ({', '.join(moved)})" if moved and not (old.is_error or new.is_error) else ""
