"""What Chromium shows: true advice, each cost once, clear examples, and the kit's page."""

import json
import re
from dataclasses import replace

import pytest
from flask import render_template

from autograder.feedback.results_json import results_json
from autograder.grading.checked import Checked, Decisions, Mark, Outcome
from autograder.grading.scoring import score
from autograder.marking.app import new_app
from autograder.subject import renderer_for
from tests.browser import browser, new_page  # noqa: F401
from tests.feedback.pages import sources, texts
from tests.kit.conftest import built, kit  # noqa: F401
from tests.kit.laptop import WRITE_UP, after
from tests.programs import PROGRAM, edited, program
from tests.support import SAMPLE_CLASS, by_id, files_of

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("true-and-short")]

PHONE = {"width": 360, "height": 640}
PRECISION, RECALL = "tp / (tp + fp)", "tp / (tp + fn)"
STATED = re.compile(r"Cost[a-z ]*: ([\d.]+) points?(?:, and ([\d.]+) more)?")
MADE_UP = "The tricky set is made up"
TIE, LOWER = "Your program calls a tie good", "Your program changes capitals to lower case"
# The words of the code that lie on more than one line of the screen.
BROKEN_WORDS = r"""blocks => blocks.flatMap(block => {
    const broken = [], walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\w+/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
})"""


@pytest.fixture
def show(new_page):  # noqa: F811
    def page_of(source):
        page = new_page(viewport=PHONE)
        page.set_content(source)
        return page

    return page_of


@pytest.fixture
def read(show):
    """The text that the browser shows for some HTML, on one line."""
    return lambda source: " ".join(show(source).locator("body").inner_text().split())


@pytest.fixture
def forms(read):
    """A result's page and Gradescope's summary in the browser, and its Markdown as plain text."""
    return lambda result: [*map(read, sources(result)[:2]), texts(result)[2]]


def stated(text):
    """The sum of the costs that a text states."""
    return round(sum(float(n or 0) for cost in STATED.findall(text) for n in cost), 2)


def guarded(files, *divisions):
    for division in divisions:
        files = edited(files, division, f"({division} if {division[5:]} else 0)", "evaluation.py")
    return files


@pytest.mark.parametrize(
    ("guards", "told"),
    [
        ((), ["precision", "recall"]),
        ((PRECISION,), ["recall"]),
        ((RECALL,), ["precision"]),
        ((PRECISION, RECALL), []),
    ],
)
def test_advice_names_only_the_division_that_has_no_guard(grade, forms, guards, told):
    for text in forms(grade(guarded(program(), *guards))):
        assert re.findall(r"your (\w+) would divide by zero", text) == told


def test_a_division_by_zero_that_costs_points_is_not_called_free(grade, forms):
    result = grade(program("file", "always-good"))
    for text in forms(result):
        assert "Your program stopped at a division by zero" in text
        assert not re.search("costs no points|would divide|does not ask you to handle", text)


@pytest.mark.parametrize("name", ["drops-none", "lower-and-labels", "crashes", "prints-handout"])
def test_the_costs_add_up_to_what_was_lost(grade, forms, name):
    result = grade(files_of(SAMPLE_CLASS / name))
    for text in forms(result):
        assert stated(text) == round(result.auto_max - result.auto_score, 2)
        for finding in result.to_fix:
            assert text.count(f"{finding.title} Cost: ") == 1


def test_a_shared_cost_is_stated_once_and_staff_read_the_same(grade, forms, read):
    result = grade(program("file", "lowercases", "tie-to-positive"))
    lost = round(result.auto_max - result.auto_score, 2)
    with new_app().test_request_context():
        for_staff = read(render_template("mistakes.html", result=result))
    for text in (*forms(result), for_staff):
        assert f'{LOWER} Cost: {lost:g} points, together with "{TIE}".' in text
        assert f'{TIE} Its cost is counted under "{LOWER}".' in text
        assert stated(text) == lost


def test_staff_see_one_slip_as_one_mistake(grade, show):
    result = grade(edited(program(), "def main():", "def main()"))
    with new_app().test_request_context():
        page = show(render_template("mistakes.html", result=result))
    [mistake] = page.locator(".mistake").all_inner_texts()
    assert "Cost: 8 points." in mistake
    assert page.locator("button").count() == len(result.diagnoses)


def test_typed_in_folders_cost_what_the_table_says(grade, forms):
    files = edited(program(), "sys.argv[1]", "'C:/reviews/pos'")
    result = grade(edited(files, "sys.argv[2]", "'C:/reviews/neg'"))
    page, *others = forms(result)
    assert "1 slip, which we mended" in page
    assert {stated(text) for text in (page, *others)} == {result.auto_max - result.auto_score}


def test_what_costs_nothing_has_no_cost(grade, forms):
    rubric, checked = grade.assignment.rubric, grade.check(program("file", "lowercases"))
    overruled = Decisions({"classifier-tricky": Mark(8), "classifier-full": Mark(12)})
    for result in (
        score(replace(rubric, grading="completion"), "student", checked),
        score(rubric, "student", checked, overruled),
        grade(program("file", "punctuation-to-space")),
    ):
        assert not any("Cost" in text for text in forms(result))


def test_a_cost_tells_nothing_of_hidden_items_and_their_rows_tell_it_once(grader_with, forms, read):
    def hide(rubric):
        by_id(rubric["items"], "program-unseen-1")["visibility"] = "hidden"
        for name in ("classifier-tricky", "classifier-full"):
            by_id(rubric["items"], name)["visibility"] = "after_due_date"

    result = grader_with(hide)(program("file", "lowercases", "none-dropped-from-recall"))
    lost = {item.id: item.points - item.score for item in result.automatic}
    later = round(lost["classifier-tricky"] + lost["classifier-full"], 2)
    seen = round(sum(lost.values()) - lost["program-unseen-1"], 2)
    page, summary, _ = forms(result)
    assert lost["program-unseen-1"] and "Cost on the checks scored here" in summary
    assert (stated(page), stated(summary)) == (seen, round(seen - later, 2))
    rows = json.loads(results_json(result, renderer_for()))["tests"]
    text = read("".join(row["output"] for row in rows))
    assert (text.count(LOWER), stated(text)) == (1, later)


def test_the_tricky_set_is_explained_once_beside_its_first_example(grade, forms):
    for text in forms(grade(program("file", "lowercases", "reads-non-txt"))):
        assert text.count(MADE_UP) == 1
        assert text.index("in the tricky set") < text.index(MADE_UP) < text.index("treats every")
    assert [text.count(MADE_UP) for text in forms(grade(program()))] == [1, 1, 1]


def test_a_check_is_not_said_to_fail_on_a_set_that_it_may_not_have_used(grade, forms):
    rubric = grade.assignment.rubric
    outcomes = [Outcome(item.id, "passed") for item in rubric.automatic_items]
    outcomes.append(Outcome("classifier-tricky", "failed", "It is wrong for 'a  b'."))
    for text in forms(score(rubric, "student", Checked(outcomes))):
        assert "It is wrong for 'a b'. Print the words" in text


def test_the_command_to_explain_names_no_tarball(grade, forms):
    result = grade(program())
    command = "python check.py --data aclImdb_v1.tar.gz --explain 0_9.txt"
    result.details = replace(result.details, explain_command=command)
    for text in forms(result):
        assert "python check.py --explain 0_9.txt If you have not given the kit" in text
        assert "tar.gz" not in text


def test_a_phone_shows_how_an_indentation_was_mended(grade, show, forms):
    line = "            pairs.append((label, gold))"
    result = grade(edited(program(), line, f" {line}"))
    wrote, runs = (each.bounding_box() for each in show(sources(result)[0]).locator(".moved").all())
    assert wrote["x"] == runs["x"] and wrote["width"] > runs["width"] + 5
    for text in forms(result):
        assert re.search("indented by 13 spaces.*12 spaces", text)


@pytest.mark.parametrize("slip", ["pears", "pairs"])
def test_a_phone_wraps_code_between_its_words(grade, show, slip):
    long = f"{slip}.append((simplisticPrediction(os.path.abspath(path)),gold))"
    files = edited(program("file", "lowercases"), "pairs.append((label, gold))", long)
    files = edited(files, "text.lower()", "str(text.encode().decode().rstrip().lstrip().lower())")
    page = show(sources(grade(files))[0])
    assert page.locator("pre.code" if slip == "pears" else "pre.excerpt").count()
    assert not page.locator("pre").evaluate_all(BROKEN_WORDS)
    assert page.locator("pre").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_the_kits_page_has_the_terminals_steps(kit, read):  # noqa: F811
    printed, page = kit.run(kit.written(2)), read(kit.page)
    assert set(printed.steps.values()) == {"Passed", "To write"}
    assert " ".join(f"{state}: {name}" for name, state in printed.steps.items()) in page
    assert f"Next step: {printed.next_step}" in page
    assert "Still to write: simplisticPrediction" in page
    assert "Cost" not in page + printed.text


def test_the_kits_page_has_the_terminals_costs(kit, read):  # noqa: F811
    printed = kit.run(program("file", "lowercases", "none-dropped-from-recall"))
    assert len(STATED.findall(printed.text)) == 2
    assert STATED.findall(printed.text) == STATED.findall(read(kit.page))
    assert printed.text.count(MADE_UP) == 1


def test_the_kits_page_has_a_next_step_and_never_stays_stale(kit, read):  # noqa: F811
    printed = kit.run(program())
    assert f"Next step: {printed.next_step} It is not in the kit." in read(kit.page)
    kit.run(None, "check.py", "--explain", "no-such-review.txt")
    assert "Next step" in read(kit.page)
    assert kit.run(None, "check.py", "--data", "no-such-folder").code == 2
    assert re.match("Your work was not checked The checks could not run.*no-such", read(kit.page))
    interrupt = "import subprocess\ndef stop(*a, **k): raise KeyboardInterrupt\n"
    kit.run(None, *after(f"{interrupt}subprocess.Popen.__init__ = stop"))
    assert "The checks were stopped before they finished." in read(kit.page)


def test_the_write_up_never_comes_before_broken_code(grade, kit, read, forms):  # noqa: F811
    rubric = grade.assignment.rubric
    checked = grade.check({name: text for name, text in program().items() if ".py" in name})
    checked.outcomes.append(Outcome("accuracy", "failed", "It is wrong."))
    for text in forms(score(rubric, "student", checked)):
        assert re.search('Fix this first: The check "Your accuracy.*After that.*write-up', text)
    files = program("file", "counts-great")
    kit.run({PROGRAM: files[PROGRAM], "evaluation.py": files["evaluation.py"], WRITE_UP: ""})
    assert re.search("Fix this first: Your classifier.*After that.*write-up", read(kit.page))
