"""One class's pages in Chromium: on a phone, in the dark, in print, by keyboard, and by axe."""

import re

import pytest

from autograder.gradebook.manual_file import Typed
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store
from tests.browser import browser, new_page  # noqa: F401
from tests.feedback.pages import sources
from tests.programs import PROGRAM, edited, program
from tests.support import ROOT, SAMPLE_CLASS, autograder, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("pages")]

PHONE = {"width": 360, "height": 640}
LONG = "Wolfeschlegelsteinhausenbergerdorff" * 3
LINK = f"https://example.org/{'x' * 150}"
PAGES = [
    *(f"students/{name}/feedback.html" for name in ("perfect", LONG, "mended", "unfinished")),
    *("report.html", "lecture.html"),
]
DARKNESS = r"""element => {
    const sum = colour => colour.match(/\d+/g).slice(0, 3).reduce((a, b) => a + Number(b), 0);
    const style = getComputedStyle(element);
    return sum(style.color) - sum(style.backgroundColor);
}"""


@pytest.fixture(scope="module")
def out(quick, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    mistaken = program("file", "lowercases", "none-dropped-from-recall", "extra-text")
    mistaken[f"{LONG}_assignment3.py"] = mistaken.pop(PROGRAM)
    del mistaken["abc_EA_assignment3.txt"]
    starter = (ROOT / "student_template").glob("*.py")
    students = {
        "perfect": program() | {"abc_EA_assignment3.txt": "The tie in g2.txt misled it."},
        LONG: mistaken | {f"{LONG}_EA_assignment3.txt": f"Both g1.txt and g2.txt are at {LINK}"},
        "mended": edited(program("file", "punctuation-to-space"), "def main():", "def main()"),
        "unfinished": {path.name.replace("netid", "abc"): path.read_text() for path in starter},
    }
    for name, files in students.items():
        write(folder / "class" / name, files)
    autograder("grade", folder / "class", "--rubric", quick, "--out", folder / "out")
    store = Store(folder / "out")
    for student in store.students():
        if student.label in ("perfect", LONG):
            comment = f"Read this:\n{LINK}"
            store.save(student.key, "analysis-reviews", Typed("10", comment), Typed())
            store.save(student.key, "analysis-metrics", Typed("8", ""), Typed())
    Publisher(store).class_files()
    return folder / "out"


@pytest.fixture
def visit(out, new_page):  # noqa: F811
    def open_page(name, **options):
        page = new_page(**options)
        page.goto((out / name).as_uri())
        return page

    return open_page


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", PAGES, ids=lambda name: name[:20])
def test_a_page_fits_a_phone_and_axe_finds_no_fault(visit, name, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page = visit(name, viewport=PHONE, color_scheme=scheme)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert (page.locator("body").evaluate(DARKNESS) > 0) == (scheme == "dark")
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_a_comment_is_on_a_phones_first_screen_in_its_own_lines(visit):
    comment = visit(PAGES[0], viewport=PHONE).locator(".from-staff blockquote")
    assert comment.bounding_box()["y"] < PHONE["height"]
    assert comment.inner_text() == f"Read this:\n{LINK}"


def test_every_folded_part_opens_by_keyboard(visit):
    page = visit(PAGES[1])
    closed = page.locator("details:not([open])")
    assert closed.count()
    for _ in range(page.locator("summary, a").count()):
        page.keyboard.press("Tab")
        if page.locator("details:not([open]) > summary:focus-visible").count():
            page.keyboard.press("Enter")
    assert not closed.count()


@pytest.mark.parametrize("name", [PAGES[0], "report.html"])
def test_print_is_light_and_leaves_nothing_folded(visit, name):
    page = visit(name, color_scheme="dark")
    folded = page.locator("details:not([open]) :is(blockquote, pre)")
    shown = "all => all.map(each => each.checkVisibility())"
    assert set(folded.evaluate_all(shown)) == {False}
    page.emulate_media(media="print")
    assert set(folded.evaluate_all(shown)) == {True}
    assert page.locator("body").evaluate(DARKNESS) < 0


def test_only_staff_see_the_edit_behind_a_mistake(visit):
    edit = "text = text.lower() becomes"
    assert edit in visit("report.html").content()
    assert edit not in visit(PAGES[1]).content() + visit("lecture.html").content()


def test_quoted_code_is_shown_as_code_and_not_as_tags(grade, new_page):  # noqa: F811
    crashes = {path.name: path.read_text() for path in (SAMPLE_CLASS / "crashes").iterdir()}
    for source in sources(grade(crashes))[:2]:
        page = new_page()
        page.set_content(source)
        assert "predictions" in page.locator("code").all_inner_texts()
        assert not re.search("</?code>|`", page.locator("body").inner_text())
