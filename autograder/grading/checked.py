"""What the checks found, and what staff decided: all that scoring needs besides the rubric."""

import traceback
from dataclasses import dataclass, field
from typing import Any, Literal

from autograder.errors import GraderError, UnreadableSubmission
from autograder.feedback.result import Finding, Slip
from autograder.text import one_line

# The one finding that caps a score.
HARD_CODED = "hard-coded-output"
OUR_FAULT = "This is the grader's fault, not the student's."


@dataclass(frozen=True)
class Credit:
    """The share of an item that a failed check still earns."""

    share: float
    reason: str = ""
    # It counts only if the rubric accepts all of these mistakes.
    if_accepted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """How one pytest item ended."""

    item: str
    # "not-run" is our choice, as when the kit lacks a set; "skipped" is the check's own.
    state: Literal["passed", "failed", "not-run", "skipped", "error"]
    reason: str = ""
    credits: list[Credit] = field(default_factory=list)
    # It failed only because of a finding that blocks.
    blocked: bool = False
    # The ids of the mistakes that the check itself named.
    named: list[str] = field(default_factory=list)
    # The stage of the work that the check judges, if it says so.
    stage: str = ""
    # The student's function, if the check failed on calling just that.
    function: str = ""


@dataclass
class Checked:
    """All that the checks found in one student's work. It holds no points."""

    outcomes: list[Outcome] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    # The rubric's DETAILS, as plain values.
    details: dict[str, Any] = field(default_factory=dict)
    # Whether there is enough code of the student's own, working or not, and whether that is
    # plainly for another assignment.
    attempted: bool = False
    is_another_assignment: bool = False
    program: str = ""
    write_up: str = ""
    write_up_text: str = ""
    # The files that were graded, by the names that they were handed in under.
    graded: list[str] = field(default_factory=list)
    # Whether the program was given its folders with a slash at the end.
    needs_slash: bool = False
    # The edits that let the program run, and what the checks found in the edited copy.
    slips: list[Slip] = field(default_factory=list)
    mended: "Checked | None" = None
    # A slip that no edit mended: its own folders, which were led to ours.
    led_folders: Slip | None = None
    # Where the program still stops after `slips`; or, without a copy, other edits that also let it
    # run, but print something else.
    stops_at: str = ""
    rival_slips: list[Slip] = field(default_factory=list)
    # Whether one edit makes the program right. Other stages then have that copy's outcomes.
    has_one_fault: bool = False
    # Why nothing could be checked. It is never the student's fault.
    error: str = ""
    # The protections that the code ran under, and what they left open.
    containment: str = ""
    containment_warning: str = ""


def not_checked(error: Exception) -> Checked:
    """The record for a submission that this error kept from being checked."""
    cause = one_line(str(error), 600)
    if isinstance(error, UnreadableSubmission):
        return Checked(error=f"The submission could not be opened. {cause}")
    if isinstance(error, GraderError | OSError):
        return Checked(error=f"{OUR_FAULT} {cause}")
    # A bug's message could quote anything, so it goes to staff only.
    traceback.print_exception(error)
    return Checked(error=f"{OUR_FAULT[:-1]} ({type(error).__name__}).")


@dataclass(frozen=True)
class Mark:
    """What a TA typed. A comment may come without points."""

    points: float | None
    comment: str = ""


@dataclass(frozen=True)
class Decisions:
    """All that staff decided about one student, and how late the work was."""

    # By item. On an automatic item, points are an override.
    marks: dict[str, Mark] = field(default_factory=dict)
    # Days begun after the grace period, and the same in words.
    days_late: int = 0
    late: str = ""
    adjustment: Mark | None = None
    # The reason, if the student is excused.
    excused: str | None = None
    # The deduction and the reason for a TA's fix, if the student is graded on one.
    fix: Mark | None = None
    # The points that are given back of those that slips cost.
    slip_refund: Mark | None = None
    # The reason, if work that could not be graded gets 0.
    zero: str | None = None
    # Whether two TAs disagree, so that there is no total yet.
    is_held_back: bool = False
