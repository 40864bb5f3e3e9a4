"""The page's scripts, in Chromium."""

import pytest

from autograder.gradebook.manual_file import Typed
from tests.gradebook.classroom import METRICS, REVIEWS
from tests.marking.pages import TA
from tests.programs import PROGRAM, program, starting_with
from tests.support import ROOT, autograder, grades, inside, quick_rubric, wait_until, write

pytestmark = pytest.mark.slow


@pytest.fixture
def server(room, serve):
    room.hand_in("ann", "bo", "cy", "di")
    room.grade()
    return serve(room.out)


def stored(room, label, item=REVIEWS):
    return room.store.marks(room.key(label)).get(item, Typed())


def test_a_class_is_marked_by_keyboard(room, server, new_page):
    ta = TA(new_page(), server.address)
    keys = ta.page.keyboard
    keys.type("m10\nGood, just keep to five.")
    keys.press("Tab")
    keys.type("7")
    keys.press("Control+Enter")
    ta.sees("bo")
    assert stored(room, "ann") == ("10", "Good, just keep to five.")
    ta.wait_for(f'[data-item="{REVIEWS}"] .reuse button', "keep to five")
    for key in ("ArrowDown", "Enter", "Tab", "8"):
        keys.press(key)
    ta.has_total(98)
    assert stored(room, "bo") == stored(room, "ann")
    ta.wait_for("#left", "2 of 4 left")

    keys.press("Escape")
    for key, name in (("j", "cy"), ("j", "di"), ("k", "cy")):
        keys.press(key)
        ta.sees(name)
    keys.type("/AN\n")
    ta.sees("ann")
    assert ta.totals() == {"ann": "97"}
    ta.page.fill("#search", "")
    ta.page.select_option("#share", "2/2")
    assert list(ta.totals()) == ["cy", "di"]


def test_a_mark_that_is_not_saved_says_so_wherever_the_ta_goes(room, server, new_page):
    ta = TA(new_page(), server.address)
    ta.type(REVIEWS, 9, "Kept as typed, ")
    assert ta.box(REVIEWS, "textarea").input_value() == "Kept as typed, "
    ta.box(REVIEWS, "input").press("End")
    ta.page.keyboard.type(" just right")  # into the wrong box
    assert ta.box(REVIEWS, "input").input_value() == "9 just right"
    ta.type(REVIEWS, 90, then="refused")
    ta.wait_for(".status", "It is still 9.")
    ta.page.keyboard.press("Control+Enter")
    ta.wait_for(f'[data-item="{REVIEWS}"] input:focus')
    ta.sees("ann")
    ta.open("bo")
    ta.page.click("#alert-unsaved a")
    ta.sees("ann")
    assert ta.box(REVIEWS, "input").input_value() == "90"

    # A slow reply must not undo what was typed after it, or follow the TA to another student.
    held = []
    ta.page.route("**/marks", lambda route: held.append(route), times=1)
    ta.type(REVIEWS, 10, then=None)
    wait_until(lambda: ta.page.wait_for_timeout(50) or held)
    ta.type(REVIEWS, 11, then="waiting")
    ta.open("bo")
    held[0].continue_()
    wait_until(lambda: ta.page.wait_for_timeout(50) or stored(room, "ann").points == "11")
    assert ta.box(REVIEWS, "input").input_value() == stored(room, "bo").points == ""

    ta.type(METRICS, 5)
    server.process.kill()
    ta.type(METRICS, 6, then="failed")
    ta.wait_for("#alert-problem", "The server has stopped")
    assert stored(room, "bo", METRICS).points == "5"


def test_two_tabs_a_spreadsheet_and_a_merge_lose_nothing(room, server, new_page):
    one, other = TA(new_page(), server.address), TA(new_page(), server.address)
    other.page.route("**/queue", lambda route: route.abort())  # so it does not hear of the change
    other.wait_for("#alert-problem")
    one.type(REVIEWS, 10, "First tab.")
    other.type(REVIEWS, 4, "Second tab.", then="clash")
    other.wait_for(".clash", "10: First tab.")
    assert stored(room, "ann") == ("10", "First tab.")
    other.page.get_by_role("button", name="Keep mine").click()
    one.has_total(84)
    assert one.box(REVIEWS, "textarea").input_value() == "Second tab."

    room.mark("ann", METRICS, "8")
    one.has_total(92)
    theirs = {"theirs.csv": f"student,item,points,comment\nann,{METRICS},2,Thin.\n"}
    autograder("merge", write(room.folder, theirs) / "theirs.csv", "--out", room.out)
    one.page.get_by_role("button", name="2: Thin.").click()
    one.has_total(86)

    room.hand_in("ann", write_up="Another write-up altogether.")
    room.grade()
    one.page.get_by_role("button", name="My marks still stand").click()
    one.wait_for("#queue a.done", "ann")


def test_a_mistake_is_overridden_for_all_who_share_it(tmp_path, serve, new_page):
    markup = '<img src=x onerror="window.ran = 1">'
    wrong = program("counts", "lowercases") | {"abc_EA_assignment3.txt": f"{markup} 20001_10.txt"}
    wrong = starting_with(f"# </code>{markup}", wrong)
    files = inside("ann", wrong) | inside("bo", wrong) | inside("cy", wrong)
    rubric, out = quick_rubric(tmp_path / "rubric.yaml"), tmp_path / "out"
    path = write(tmp_path / "class", files | inside("di", program()))
    autograder("grade", path, "--out", out, "--rubric", rubric, "--jobs", 1)
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    address = serve(out).address
    ta = TA(page, address)

    ta.wait_for(".prose", markup)
    page.click(".prose button")
    ta.wait_for(".beside .chosen", "20001_10.txt")
    ta.type("classifier-tricky", 1, markup)
    page.click('[data-tab="feedback"]')
    page.frame_locator("iframe").get_by_text(markup).wait_for()
    page.click('[data-tab="code"]')
    ta.wait_for(".line.noted", "text.lower()")
    ta.wait_for(".line.noted + .note", "lowercases")
    ta.open("bo")
    ta.wait_for("#mistakes button")

    def scores():
        return [row["auto_score"] for row in grades(out).values()]

    wait_until(lambda: scores() == ["65.8", "68", "68", "80"])
    page.click("#mistakes button")
    page.click("#sharing-full")
    page.fill("#sharing textarea", "The handout was unclear.")
    page.get_by_role("button", name="Override for 2 students").click()
    ta.wait_for("#sharing-status", "Saved for 2 students.")
    wait_until(lambda: scores() == ["65.8", "80", "80", "80"])
    page.click("#sharing-undo")
    ta.wait_for("#sharing-status", "Undone for 2 students.")
    wait_until(lambda: scores() == ["65.8", "68", "68", "80"])
    assert page.locator("img").count() == 0 and page.evaluate("window.ran") is None
    assert all(url.startswith(address) for url in asked)
    assert PROGRAM in page.inner_text(".file >> nth=0")


def test_typed_points_stay_and_nothing_half_typed_counts(room, server, new_page):
    ta = TA(new_page(), server.address)
    keys = ta.page.keyboard
    ta.type(REVIEWS, 10, "Good examples.")
    ta.open("bo")
    ta.type(REVIEWS, 7, then=None)
    ta.box(REVIEWS, ".reuse button").click()
    wait_until(
        lambda: ta.page.wait_for_timeout(50) or stored(room, "bo") == ("7", "Good examples.")
    )

    ta.box(METRICS, "input").focus()
    keys.type("1")
    ta.wait_for(f'[data-item="{METRICS}"][data-state="saved"]')  # so slowly that 1 was saved
    keys.type("5")
    ta.wait_for(f'[data-item="{METRICS}"][data-state="refused"]')
    assert stored(room, "bo", METRICS) == Typed()

    ta.box(METRICS, "input").fill("")
    keys.type("just fix the text")
    assert ta.box(METRICS, "input").input_value() == "just fix the text"
    assert ta.page.inner_text("#name") == "bo" and not ta.page.locator("dialog[open]").count()
    ta.type(METRICS, "", "Thin.", then=None)
    ta.wait_for(".status", "The student sees it only once it has points.")


def test_a_part_says_what_is_left_and_outlasts_new_students_and_a_restart(room, serve, new_page):
    room.hand_in("ann", "bo", "cy", "di")
    room.grade()
    for label in ("cy", "di"):
        room.save(label, "excused", "", "Away")
    ta = TA(new_page(), serve(room.out).address)
    with ta.page.expect_response("**/part"):
        ta.page.select_option("#share", "2/2")
    ta.page.click("#onward")
    ta.wait_for("#alert-news", "Your part is done. The rest of the class has 2 left.")
    for label in ("aa", "ab", "ac"):
        room.add(label)
    ta = TA(new_page(), serve(room.out).address)
    assert list(ta.totals()) == ["cy", "di"]
    ta.page.select_option("#share", "1/1")
    ta.page.fill("#search", "excused")
    assert list(ta.totals()) == ["cy", "di"]


def test_attempts_a_new_worth_and_a_fix_are_settled_on_the_page(room, serve, new_page):
    room.hand_in("ann", share=0.25)
    room.grade()
    room.save("ann", REVIEWS, 9)
    room.save("ann", METRICS, 8)
    room.adopt_fix("ann", share=0.5, deduction=0, reason="One wrong name")
    room.hand_in("ann", share=0.75)
    room.set_rubric({REVIEWS: 15, METRICS: 5})
    room.grade()
    ta = TA(new_page(), serve(room.out).address)
    ta.page.get_by_role("tab", name="Attempts").click()
    lines = [" ".join(row.split()) for row in ta.page.locator(".attempts tr").all_inner_texts()]
    assert lines[1:] == ["1 not known 20", "2 not known 60 yes"]
    ta.page.get_by_text("Attempt 1").click()
    ta.wait_for("#attempts .line", "0.25")
    ta.page.get_by_role("button", name="Rescale the marks").click()
    ta.wait_for("#rescale li", f"ann: {REVIEWS} 9 of 12 -> 11.25 of 15")
    ta.page.click("#rescale-apply")
    ta.has_total(56.25)
    ta.page.get_by_role("button", name="Grade the new code").click()
    ta.has_total(76.25)
    ta.wait_for("#queue a.done", "ann")


def test_a_pdf_is_read_in_place_and_a_broken_upload_is_given_0(room, serve, new_page, tmp_path):
    page = new_page()
    page.set_content("<p>What misled the program.</p>")
    write(room.download, {f"ann/{PROGRAM}": "1\n", "bo.zip": "not a zip"})
    page.pdf(path=room.download / "ann" / "abc_EA_assignment3.pdf")
    room.grade()
    refused = []
    page.on(
        "console", lambda message: "Security Policy" in message.text and refused.append(message)
    )
    ta = TA(page, serve(room.out).address)
    ta.wait_for('#write-up iframe[src^="blob:"]')
    assert not page.locator('[data-row="zero"]').is_visible()
    ta.open("bo")
    ta.type("zero", None, "Nothing usable came.")
    ta.has_total(0)
    assert not refused


def test_full_points_for_a_slip_give_back_its_charge_too(tmp_path, serve, new_page):
    slipped = starting_with("if True\n    pass")
    files = inside("ann", slipped) | inside("bo", slipped) | inside("cy", program())
    rubric, out = quick_rubric(tmp_path / "rubric.yaml"), tmp_path / "out"
    autograder("grade", write(tmp_path / "class", files), "--out", out, "--rubric", rubric)
    ta = TA(new_page(), serve(out).address)
    ta.page.fill("#search", "syntax error")
    assert list(ta.totals()) == ["ann", "bo"]
    ta.page.get_by_role("button", name="who share missing-colon").click()
    ta.page.click("#sharing-full")
    ta.page.fill("#sharing textarea", "The starter had it too.")
    ta.page.click("#sharing-apply")
    wait_until(lambda: [row["auto_score"] for row in grades(out).values()] == ["80"] * 3)
    assert "gave back 4 of the points" in (out / "students" / "ann" / "feedback.md").read_text()


def test_the_reports_rows_add_up_and_the_excused_need_no_attention(room, new_page):
    room.set_rubric(late={"percent_per_day": 10})
    room.upload("ann_LATE_1", share=0)
    room.upload("bo_2")
    room.grade()
    room.adopt_fix("ann", share=1, deduction=4, reason="One wrong name")
    for item, points in ((REVIEWS, 12), (METRICS, 8), ("days-late", 1)):
        room.save("ann", item, points, "Why")
    room.save("bo", "excused", "", "Away")
    room.upload("bo_2", share=0.5)
    assert "bo:" not in room.grade().partition("Totals that changed")[0]
    page = new_page()
    page.goto((room.out / "report.html").as_uri())
    assert "No student is flagged." in page.inner_text("main")
    cells = page.locator(".scrolls tbody tr").first.locator("td.number").all_inner_texts()
    assert cells == ["80", "20", "-10", "-4", "86"]


def test_the_page_has_no_fault_that_axe_finds(server, new_page):
    from axe_playwright_python.sync_playwright import Axe

    ta = TA(new_page(), server.address)
    ta.type(REVIEWS, 99, then="refused")
    for scheme, tab in (("light", "write-up"), ("dark", "code")):
        ta.page.emulate_media(color_scheme=scheme)
        ta.page.click(f'[data-tab="{tab}"]')
        found = Axe().run(ta.page, options={"iframes": False, "resultTypes": ["violations"]})
        assert not found.violations_count, found.generate_report()


def test_an_assignment_with_no_write_up_and_no_manual_items(tmp_path, serve, new_page):
    folder, out = ROOT / "assignments" / "a2", tmp_path / "out"
    work = folder / "sample_class" / "lower-case"
    autograder("grade", work, "--out", out, "--rubric", folder / "rubric.yaml")
    ta = TA(new_page(), serve(out).address)
    assert ta.page.locator("#tabs button:visible").all_inner_texts() == ["Code", "Feedback"]
    ta.wait_for("#code .line")
    ta.wait_for("#left", "All 1 are done")
    [row] = grades(out).values()
    ta.type("adjustment", -2, "The file was misnamed.")
    ta.has_total(f"{float(row['total']) - 2:g}")
