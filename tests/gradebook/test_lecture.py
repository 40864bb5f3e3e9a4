import re
from html import unescape
from types import SimpleNamespace

from autograder.feedback.result import Finding, ItemResult, Result
from autograder.gradebook.lecture import mistakes_of, write_lecture
from autograder.grading.scoring import add_up
from autograder.subject import renderer_for
from autograder.submissions.upload import Person

ITEMS = [
    ItemResult("open", "Accuracy", 5, "visible", "failed", 0, dataset="tiny"),
    ItemResult("shut", "Secret", 5, "hidden", "failed", 0, dataset="secret"),
]


def student(*findings, name="Max Okafor"):
    result = Result(
        "okaformax", "A3", ITEMS, program="hw/mo77_a3.py", findings=list(findings), add_up=add_up
    )
    return mistakes_of(result, Person(name))


def finding(id_, message="Look again.", items=("open",), **fields):
    return Finding(f"About {id_}", message, list(items), id=id_, **fields)


def page(folder, *students):
    write_lecture(folder, renderer_for(), SimpleNamespace(title="A3"), students, "Data by others.")
    return (folder / "lecture.html").read_text(encoding="utf-8").partition("<body>")[2]


def test_the_commonest_comes_first_with_its_clearest_example(tmp_path):
    clear = finding("ties", example="On <b>1.txt", dataset="tiny", quote="Splendid, Zed!")
    muddled = finding("ties", example="On 2", dataset="tiny")
    rare = finding("rare", accepted="Fine.")
    text = page(tmp_path, student(rare, muddled), student(finding("ties")), student(clear), [])
    assert re.findall(r"\d\. About \w+|\d of 4 students[^<]*", text) == [
        *("1. About ties", "3 of 4 students"),
        *("2. About rare", "1 of 4 students; it cost no points"),
    ]
    assert "On &lt;b&gt;1.txt" in text and "Splendid, Zed!" in text and "On 2" not in text


def test_nothing_tells_whose_mistake_it_was(tmp_path):
    crash = (
        'mo77_a3.py, line 4\n    open("C:/Users/max/Zoë_1/2026007.txt")  # with Priya\nNameError'
    )
    output = "Max Okafor (2026007)\nAccuracy: 0.6666666"
    findings = finding("crash", "See mo77_a3.py.", quote=crash), finding("text", quote=output)
    text = unescape(page(tmp_path, student(*findings)))
    assert not re.search(r"(?i)max|okafor|mo77|zoë|priya|2026007|href", text)
    for kept in ('line 4\n    open("', "NameError", "Accuracy: 0.6666666"):
        assert kept in text


def test_hidden_checks_and_unnamed_findings_are_left_out(tmp_path):
    hidden = finding("hidden", items=["shut"], example="On the secret set", dataset="secret")
    assert "No known mistake" in page(tmp_path, student(hidden, finding("")))
