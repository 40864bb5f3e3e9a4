import html
import re
from dataclasses import replace

import pytest

from autograder.feedback.result import Finding, Location, Result, Slip
from autograder.grading.scoring import add_up
from autograder.marking.listing import MAX_LINES, difference, highlighted, listings
from autograder.submissions.work import Work
from tests.gradebook.classroom import METRICS, PROGRAM, REVIEWS, check
from tests.marking.pages import Requests
from tests.support import write


@pytest.fixture
def page(room):
    room.hand_in("ann", "bo")
    room.hand_in("cy", share=0.5)
    room.grade()
    return Requests(room.out)


def states(page):
    return {label: row["state"] for label, row in page.rows().items()}


def test_a_save_reaches_the_queue_the_feedback_and_the_class_files(room, page):
    page.save("ann", REVIEWS, "10,5", " Well chosen. ")
    assert page.view("ann")["marks"] == {REVIEWS: [["10.5", "Well chosen."]]}
    assert states(page)["ann"] == "unmarked"
    page.save("ann", METRICS, "8")
    page.save("bo", "excused", "", "Ill.")
    assert states(page) == {"ann": "done", "bo": "done", "cy": "unmarked"}
    assert page.rows()["ann"]["total"] == room.column("total")["ann"] == "98.5"
    assert "98.5" in (room.out / "report.html").read_text()
    feedback = page.client.get(page.path("ann", "/feedback"))
    assert feedback.data == (room.out / "students/ann/feedback.html").read_bytes()
    assert "Well chosen." in feedback.text


def test_what_an_item_cannot_hold_is_refused_and_the_mark_stays(room, page):
    page.save("ann", REVIEWS, "9")
    before = room.manual.read_bytes()
    for item, points, comment, said in [
        (REVIEWS, "13", "", "from 0 to 12"),
        (REVIEWS, "nan", "", "from 0 to 12"),
        (REVIEWS, "9", "x" * 30_001, "at most"),
        ("days-late", "0", "", "reason"),
        ("accuracy", "4", "", "reason"),
        ("no-such-item", "1", "x", "no item"),
    ]:
        assert said in page.save("ann", item, points, comment, status=422)["error"]
    page.post("ann", "marks", 422, item=REVIEWS)
    assert page.client.get("/students/nobody").status_code == 422
    assert room.manual.read_bytes() == before


def test_a_save_never_replaces_what_the_page_had_not_seen(room, page):
    view = page.view("ann")
    room.mark("ann", REVIEWS, "7", "From the spreadsheet.")
    theirs = page.save("ann", REVIEWS, "9", status=409, view=view)["rows"]
    assert theirs == [["7", "From the spreadsheet."]]

    view = page.view("ann")
    with room.manual.open("a") as file:
        file.write(f"ann,{REVIEWS},5,From another TA.\n")
    assert len(page.save("ann", REVIEWS, "9", status=409, view=view)["rows"]) == 2
    assert states(page)["ann"] == "flagged"
    page.save("ann", REVIEWS, "5", "From another TA.")
    assert page.view("ann")["marks"][REVIEWS] == [["5", "From another TA."]]
    assert states(page)["ann"] == "unmarked"


def test_a_save_whose_reply_was_lost_can_be_sent_again(page):
    view = page.view("ann")
    for _ in range(2):
        assert page.save("ann", REVIEWS, "9", view=view)["rows"] == [["9", ""]]


def test_a_file_that_is_held_open_is_a_reason_to_try_again(room, page, monkeypatch):
    with monkeypatch.context() as patch:
        room.hold_open("manual.csv", patch)
        assert "close the file" in page.save("ann", REVIEWS, "9", status=503)["error"]
    assert page.view("ann")["marks"] == {}


def test_a_mark_for_work_that_a_regrade_replaced_is_flagged(room, page):
    view = page.view("ann")
    room.hand_in("ann", write_up="A second try at what misled it.")
    room.grade()
    page.save("ann", REVIEWS, "9", view=view)
    assert "My marks still stand" in page.view("ann")["parts"]["flags"]
    page.save("ann", REVIEWS, "9")
    assert page.view("ann")["flags"] == []


def test_a_flag_that_was_dealt_with_comes_back_with_new_work(room):
    room.set_rubric(late={"percent_per_day": 10})
    room.upload("ann_LATE_1")
    room.grade()
    page = Requests(room.out)
    view = page.view("ann")
    assert view["row"]["state"] == "flagged" and view["row"]["why"] == view["flags"]
    page.save("ann", "dealt-with", "", "\n".join(view["flags"]))
    assert states(page) == {"ann": "unmarked"}
    assert "Flag again" in page.view("ann")["parts"]["flags"]
    room.upload("ann_LATE_1", share=0.5)
    room.grade()
    assert page.rows()["ann"]["why"] == view["flags"]


def test_someone_who_could_not_be_graded_stays_in_the_queue_until_excused(room):
    room.hand_in("ann")
    write(room.download, {"bo.zip": b"PK\x03\x04 cut short"})
    room.grade()
    page = Requests(room.out)
    view = page.view("bo")
    page.save("bo", "dealt-with", "", "\n".join(view["flags"]))
    assert "Not graded" in view["parts"]["score"] and states(page)["bo"] == "flagged"
    assert page.client.get(page.path("bo", "/files")).status_code == 422
    page.save("bo", "excused", "", "Withdrew.")
    assert states(page)["bo"] == "done"


def test_comments_are_offered_again_commonest_first(room, page):
    room.hand_in("di")
    room.grade()
    page.save("ann", REVIEWS, "6", "Only three reviews.")
    for label in ("bo", "cy"):
        page.save(label, REVIEWS, "12", "Very thorough.")
    page.save("di", REVIEWS, "1", "Their own.")

    def offered(words):
        return page.client.get(page.path("di", f"/comments?item={REVIEWS}&words={words}")).json

    assert offered("") == [[["12", "Very thorough."], 2], [["6", "Only three reviews."], 1]]
    assert offered("REVIEWS only") == [[["6", "Only three reviews."], 1]]


def test_a_fix_is_adopted_only_as_it_was_tried(room, page, monkeypatch):
    monkeypatch.setattr(page.fixes, "check", lambda work: check(room.store.rubric, work))

    def tried(text, status=200, name=PROGRAM):
        return page.post("cy", "trial", status, files={name: text}, work=page.view("cy")["work"])

    def adopt(trial, points="5", reason="A small thing.", status=200):
        page.post("cy", "fix", status, trial=trial["id"], new=[points, reason], seen=trial["seen"])

    tried("1\n", 422, name="../other.py")
    tried("1" * 300_000, 422)
    assert not tried("0.5\n")["can_adopt"]
    earlier, trial = tried("0.75\n"), tried("1\n")
    assert (trial["before"], trial["after"]) == (40, 80)
    assert room.column("auto_score")["cy"] == "40"
    adopt(earlier, status=422)
    adopt(trial, reason=" ", status=422)
    adopt(trial, points="five", status=422)
    adopt(trial)
    assert "This is the adopted fix" in page.view("cy")["parts"]["code"]
    assert (room.column("auto_score")["cy"], room.column("adjustment")["cy"]) == ("80", "-5")

    trial = tried("0.9\n")
    assert (trial["before"], trial["after"]) == (75, 72)
    room.hand_in("cy", share=0.25)
    room.grade()
    adopt(trial, status=422)


def test_students_text_stays_text(room):
    markup = "<img src=x onerror=alert(1)>"
    write(room.download / "ann", {PROGRAM: f"1 # {markup}\n'{markup}'", f"{markup}.py": markup})
    room.grade()
    parts = Requests(room.out).view("ann")["parts"]
    assert not any("<img" in part for part in parts.values())
    assert f"1 # {markup}" in html.unescape(re.sub("<.*?>", "", parts["code"]))


@pytest.mark.parametrize(
    "text", ["", "a\n\n\nb", '"""open\nstring', "x = f'{a!r:>{w}}'\n\tif \\\n", "é ?$ \u2028 y\n"]
)
def test_highlighting_keeps_every_line_as_it_is(text):
    assert ["".join(piece for _, piece in line) for line in highlighted(text)] == text.split("\n")


def test_findings_and_mends_stand_at_their_lines_in_the_file_as_handed_in():
    files = {"helper.py": b"x\n" * (MAX_LINES + 1), "a.py": "one\r\ntwo\x0c\r\n3".encode("utf-16")}
    work = Work(files=files | {"words.txt": b""}, program="a.py", origins={"a.py": "a (1).py"})
    placed = Finding("Placed", "", location=Location("a (1).py", 3))
    vague = replace(placed, location=Location("a (1).py", function="main"))
    slip = Slip("a (1).py", 1, "one", "1", also=[Slip("helper.py", 2, "x", "y")])
    result = Result("ann", "", [], findings=[placed, vague], slips=[slip], add_up=add_up)
    (program, helper), elsewhere = listings(work, result)
    assert [line.findings for line in program.lines] == [[], [], [placed]]
    assert (program.lines[0].slips, helper.lines[1].slips) == ([slip], slip.also)
    assert elsewhere == [vague] and helper.is_cut and not program.is_cut


def test_a_difference_keeps_a_change_of_indent():
    before, after = (
        {"a.py": "    if a:\n    b", "b.py": "c"},
        {"a.py": "    if a:\n      b", "b.py": "c"},
    )
    assert difference(before, after) == ["@a.py", " if a:", "-b", "+  b"]
