"""`autograder canvas pull`: fetches an assignment's submissions as a zip for `make grade`."""

import shlex
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from autograder.canvas.api import Api
from autograder.canvas.pull import pull
from autograder.errors import GraderError


def run(address: str, to: Path) -> None:
    """Fetches the submissions of the assignment at `address`, and writes the zip `to`."""
    with closing(Api(address)) as api:
        rows = api.submissions()
        handed_in = [row for row in rows if row.submitted_at]
        if not handed_in:
            raise GraderError("Nobody has handed this assignment in.")
        deducts = api.deducts_for_lateness()
        pulled = pull(api, tqdm(handed_in, unit="student", leave=False, disable=None), to)
    print(f"Wrote {to}. Submissions: {len(handed_in)}; late: {sum(r.late for r in handed_in)}.")
    if absent := [row.name for row in rows if not row.submitted_at]:
        print(f"Nothing from: {'; '.join(absent)}")
    if deducts:
        print("Canvas's own late policy is on, so the rubric's `late` should charge nothing.")
    print(f"Next: make grade SUBMISSIONS={shlex.quote(str(to))}")
    if problems := [f"{s.name}: {s.problem}" for s in pulled.students if s.problem]:
        raise GraderError("\n".join(["Some work is missing from the zip.", *problems]))
