"""`autograder canvas push`: shows what Canvas would get, and with --send sends it."""

from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.canvas.api import Api
from autograder.canvas.graded import check_names, read_class
from autograder.canvas.plan import Posting
from autograder.canvas.push import Push
from autograder.errors import GraderError
from autograder.gradebook.store import Store
from autograder.text import one_line, points


def run(address: str, out: Path, send: bool, overwrite: list[str]) -> None:
    """Shows the grades in `out` that Canvas would get or, with `send`, sends them."""
    with closing(Api(address)) as api:
        store = Store(out)
        students = read_class(store)
        check_names(overwrite, students)
        try:
            with FileLock(store.records / "push.lock", timeout=0):
                push = Push(api, out, students, store.rubric.total_points, overwrite)
                print(f'"{one_line(push.settings.name)}", at {api.address}')
                if push.deducts is None and any(student.penalty for student in students):
                    print(
                        "Warning: Canvas's late policy could not be read. If it is on, late "
                        "students are charged twice."
                    )
                if send:
                    _send_all(push)
                else:
                    _preview(push)
        except Timeout:
            raise GraderError(f"Another push of {out} is under way.") from None


def _preview(push: Push) -> None:
    """Prints what would be sent, and sends nothing."""
    for step in push.steps:
        if step.sends or step.held:
            print(_line_for(step))
    count = sum(step.sends for step in push.steps)
    print(f"To send: {count}. {_count_unsent(push.steps)}")
    if count:
        when = "once you post the grades" if push.settings.post_manually else "at once"
        print(f"Nothing was sent. Add --send to do it; students will see it {when}.")


def _send_all(push: Push) -> None:
    """Sends each grade, and prints how that went."""
    steps = [step for step in push.steps if not step.sends]
    for step in steps:
        if step.held:
            print(_line_for(step))
    failed = 0
    for step, failure in push.send():
        if failure:
            failed += 1
            print(f"  {one_line(step.student)}: FAILED. {failure}", flush=True)
        else:
            steps.append(step)
            print(_line_for(step), flush=True)
    print(f"Sent: {sum(step.sends for step in steps)}. {_count_unsent(steps)}")
    if failed:
        raise GraderError(f"Failed: {failed}. Run the same command again: nothing is posted twice.")


def _line_for(step: Posting) -> str:
    """One student's line in the terminal."""
    if step.held:
        return f"  {one_line(step.student)}: held back: {step.held}"
    grade = f"{points(step.before) or 'no grade'} -> {points(step.total)}"
    if step.before == step.total:
        grade = f"stays {points(step.total)}"
    notes = ["with feedback", *step.notes] if step.comment else step.notes
    return "; ".join([f"  {one_line(step.student)}: {grade}", *notes])


def _count_unsent(steps: list[Posting]) -> str:
    """Counts the students for whom nothing is sent."""
    held = sum(bool(step.held) for step in steps)
    return f"Up to date: {sum(not s.sends for s in steps) - held}. Held back: {held}."
