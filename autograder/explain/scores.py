"""From verdicts to points, by the rubric."""

import math

from autograder.diagnose.diagnosis import Diagnosis
from autograder.feedback.result import ItemResult
from autograder.grading.plugin import Verdict
from autograder.rubric.schema import Rubric, total


def unscored_items(rubric: Rubric) -> list[ItemResult]:
    return [
        ItemResult(
            item.id,
            item.title,
            round(item.points, 2),
            item.visibility or rubric.defaults.visibility,
            "awaiting" if item.check == "manual" else "error",
            manual=item.check == "manual",
            dataset=item.dataset,
        )
        for item in rubric.items
    ]


def score_items(
    rubric: Rubric, diagnosis: Diagnosis, verdicts: dict[str, Verdict]
) -> list[ItemResult]:
    rows = unscored_items(rubric)
    completion = rubric.grading == "completion" and diagnosis.attempted
    allowance = math.inf
    if "hard-coded-output" in diagnosis.ids:
        hundredths = total(rubric.automatic_items) * rubric.hard_coded_cap_percent
        allowance = math.floor(hundredths + 1e-6) / 100
    # The write-up is scored first, so that a cap takes its points from the code.
    for item, row in sorted(
        zip(rubric.items, rows, strict=True), key=lambda pair: pair[0].check != "write_up"
    ):
        verdict = verdicts.get(item.id)
        if verdict is None:
            continue
        row.state, row.reason = verdict.state, verdict.reason
        if verdict.state == "failed" and not verdict.blocked:
            row.hint = item.hint
        if verdict.state in ("passed", "failed"):
            share = 1 if completion and item.check != "write_up" else verdict.share
            earned = round(item.points * share, 2)
            row.score = min(earned, allowance)
            allowance = round(allowance - row.score, 2)
            if row.score < earned:
                row.state = "failed"
                row.reason = "These points count once your program works out its own numbers."
    return rows
