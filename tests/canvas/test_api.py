import io

import pytest

from autograder.canvas.api import Api
from autograder.errors import GraderError


def replies(canvas, *answers):
    """Canvas gives these first, and then behaves."""
    waiting = iter(answers)
    canvas.intercept = lambda request: next(waiting, None)


def test_every_page_is_read(canvas, api):
    for user in range(1, 26):
        canvas.enrol(user, f"Student, {user}")
    assert [row.name for row in api.submissions()] == [f"Student, {n}" for n in range(1, 26)]
    assert len(canvas.requests) == 3


def test_throttling_is_waited_out(canvas, api, waits):
    canvas.submit(1, "One, A")
    limit = b"403 Forbidden (Rate Limit Exceeded)"
    replies(canvas, (429, b"", {"Retry-After": "7"}), (403, limit), (429, b""))
    assert api.update(1, {"submission[posted_grade]": "5"}).score == 5
    assert waits == [7, 2, 4]
    canvas.intercept = lambda request: (429, b"")
    with pytest.raises(GraderError, match="too busy"):
        api.settings()


def test_a_read_is_tried_again_and_a_write_is_not(canvas, api):
    replies(canvas, "hang up", (502, b""))
    assert api.settings().name == "Assignment 3"
    for answer in ("hang up", (502, b""), (403, b"no")):
        canvas.requests.clear()
        replies(canvas, answer)
        with pytest.raises(GraderError, match=r"failed|answered"):
            api.update(1, {"comment[text_comment]": "Hello"})
        assert len(canvas.requests) == 1


def test_the_token_goes_to_canvas_and_not_to_its_file_store(canvas, api, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login someone password other")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    [file] = canvas.submit(1, "One, A", {"a.py": "pass"})["attachments"]
    for url in (file["url"], f"{canvas.store}/{file['id']}"):
        api.client.download(url, copy := io.BytesIO(), 4)
        assert copy.getvalue() == b"pass"
    assert canvas.files[api.upload(1, "feedback.html", b"<p>")] == ("feedback.html", b"<p>")
    sent = {(r.on_canvas, r.headers.get("Authorization")) for r in canvas.requests}
    assert sent == {(True, f"Bearer {canvas.token}"), (False, None)}


def test_an_upload_has_no_token_even_on_canvas_itself(canvas, api):
    replies(
        canvas, (200, {"upload_url": f"{canvas.site}/in", "upload_params": {}}), (201, {"id": 8})
    )
    assert api.upload(1, "feedback.html", b"<p>") == 8
    assert ["Authorization" in request.headers for request in canvas.requests] == [True, False]


def test_a_next_page_elsewhere_or_in_a_circle_is_refused(canvas, api):
    for site, cause in ((canvas.store, "another site"), (canvas.site, "circle")):
        link = {"Link": f'<{site}/page>; rel="next"'}
        canvas.intercept = lambda request, link=link: (200, [], link)
        with pytest.raises(GraderError, match=cause):
            api.submissions()
    assert all(request.on_canvas for request in canvas.requests)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((401, {}, {"WWW-Authenticate": "Bearer"}), "does not accept the token"),
        ((401, {"status": "unauthorized"}), "401.*unauthorized"),
        ((400, {"echo": "1234~secret-token"}), "400"),
        ((200, b"<html>Log in</html>"), "did not answer as Canvas's API does"),
        ((200, {"points_possible": "many"}), "points_possible"),
        ((302, b"", {"Location": "/again"}), "without end"),
    ],
)
def test_a_refusal_names_its_cause_and_never_the_token(canvas, api, answer, cause):
    canvas.intercept = lambda request: answer
    with pytest.raises(GraderError, match=cause) as refusal:
        api.settings()
    assert canvas.token not in str(refusal.value)


def test_an_address_and_a_token_are_needed_before_any_call(canvas, api, monkeypatch):
    assert Api(canvas.address + "/submissions/3?x=1").address == canvas.address
    with pytest.raises(GraderError, match="as your browser shows it"):
        Api(canvas.site)
    with pytest.raises(GraderError, match="https://"):
        Api("http://canvas.invalid/courses/1/assignments/2")
    for token in ("", "two\nlines"):
        monkeypatch.setenv("CANVAS_TOKEN", token)
        with pytest.raises(GraderError, match="Set CANVAS_TOKEN"):
            Api(canvas.address)
    assert canvas.requests == []


def test_the_late_policy_is_on_off_or_unknown(canvas, api):
    assert api.deducts_for_lateness() is False
    canvas.late_deduction = 10
    assert api.deducts_for_lateness() is True
    replies(canvas, (401, {"status": "unauthorized"}))
    assert api.deducts_for_lateness() is None
