"""A TA's whole week, in a browser, with the real commands and students' programs really run."""

import pytest

from tests.fake_canvas import FakeCanvas
from tests.gradebook.classroom import METRICS, REVIEWS
from tests.marking.pages import TA
from tests.programs import program
from tests.support import autograder, grades, quick_rubric, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def canvas():
    with FakeCanvas() as canvas:
        yield canvas


def test_from_the_download_to_the_hand_back(canvas, tmp_path, serve, new_page):
    canvas.submit(1, "First", program("file"))
    canvas.submit(2, "Late", program("inline"), seconds_late=3600)
    canvas.submit(3, "Mistaken", program("counts", "lowercases"))
    canvas.submit(4, "Stuck", body="I will send it soon.")
    download, out = tmp_path / "submissions.zip", tmp_path / "out"
    canvas.download_submissions(download)
    rubric = quick_rubric(tmp_path / "rubric.yaml", late={"percent_per_day": 10})
    autograder("grade", download, "--out", out, "--rubric", rubric, "--jobs", 1)

    server, page = serve(out), new_page()
    ta = TA(page, server.address)
    ta.wait_for("#left", "4 of 4 left")
    ta.wait_for("#queue a.flagged", "Canvas does not say how late")
    for name, reviews, total in (("first", 12, 100), ("late", 10, 88.2), ("mistaken", 9, 85)):
        ta.sees(name)
        ta.type(REVIEWS, reviews, f"A comment for {name}.")
        ta.type(METRICS, 8)
        ta.has_total(total)
        page.click("#onward")
    ta.sees("stuck")
    ta.type("excused", None, "In hospital.")
    ta.has_total("Excused")

    ta.open("late")
    page.keyboard.press("x")
    ta.wait_for("#queue a.done", "late")
    page.get_by_role("button", name="Flag again").click()
    ta.wait_for("#queue a.flagged", "late")
    ta.type("days-late", 0, then="refused")
    ta.type("days-late", None, "An extension was agreed.")
    ta.has_total(98)

    ta.open("mistaken")
    page.keyboard.press("t")
    ta.wait_for("#fix-text:focus")
    page.keyboard.type("# ")  # the caret starts at the finding's line
    page.keyboard.press("Control+Enter")
    ta.wait_for("#fix-result .total", "68 → 80")
    ta.wait_for("#fix-result ins", "# text = text.lower()")
    page.fill("#fix-adopt input", "3")
    page.fill("#fix-adopt textarea", "One line was taken out.")
    ta.wait_for("#fix-total", "85 → 94")
    page.get_by_role("button", name="Adopt the fix").click()
    ta.has_total(94)
    ta.wait_for("#left", "All 4 are done")

    with FakeCanvas() as only_theirs:
        for each in (canvas, only_theirs):
            each.ids = iter(range(9000, 9999))
            each.submit(5, "Newcomer", program("text"), seconds_late=50 * 3600)
        only_theirs.download_submissions(tmp_path / "one-more.zip")
    autograder("grade", tmp_path / "one-more.zip", "--add", "--out", out)
    ta.open("newcomer")
    ta.type("days-late", 3, "Handed in on Friday.")
    ta.type(REVIEWS, 12)

    server.process.kill()
    ta.wait_for("#alert-problem", "The server has stopped")
    ta = TA(page, serve(out).address)
    ta.sees("newcomer")
    assert ta.box(REVIEWS, "input").input_value() == "12"
    ta.type(METRICS, 8)
    ta.has_total(70)
    ta.wait_for("#left", "All 5 are done")
    page.keyboard.press("Escape")  # in a points box, a letter is no shortcut
    page.keyboard.press("f")
    page.frame_locator("iframe").get_by_text("Handed in on Friday.").first.wait_for()

    totals = {"first": "100", "late": "98", "mistaken": "94", "newcomer": "70"}
    assert ta.totals() == totals | {"stuck": "excused"}
    wait_until(
        lambda: {s: row["total"] for s, row in grades(out).items()} == totals | {"stuck": ""}
    )

    autograder("handback", "--out", out)
    assert canvas.reupload(out / "handback.zip") == []
    users = dict(zip((1, 2, 3, 5), totals.values(), strict=True))
    for user, total in users.items():
        assert f"{total} out of 100" in canvas.feedback(user)[-1][1]
    assert "One line was taken out." in canvas.feedback(3)[-1][1]
    assert "A comment for late." in canvas.feedback(2)[-1][1]
    autograder("canvas", "push", canvas.address, "--out", out, "--send", CANVAS_TOKEN=canvas.token)
    scores = {user: row["score"] for user, row in canvas.rows.items()}
    assert scores == {user: float(total) for user, total in users.items()} | {4: None}
