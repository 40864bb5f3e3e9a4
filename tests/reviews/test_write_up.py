import pytest

from tests.programs import PROGRAM, program
from tests.submissions.test_write_ups import DOCX
from tests.support import ROOT, item, quick_first

TEMPLATE = (ROOT / "student_template" / "netid_EA_assignment3.md").read_text()
PROSE = "The café review “g2.txt” is a tie, and so it gets NONE.\nI was right about g1.txt.\n"


def with_write_up(name, content):
    return {PROGRAM: program("inline")[PROGRAM], name: content}


@pytest.mark.parametrize(
    "content",
    [
        *(PROSE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        PROSE.replace("\n", "\r\n"),
    ],
)
def test_any_editor_gives_the_same_text(grade, content):
    result = grade(with_write_up("abc_EA_assignment3.txt", content))
    assert result.write_up_text == PROSE
    assert [(r.name, r.misclassified) for r in result.cited] == [
        ("hw3-pos/g2.txt", True),
        ("hw3-pos/g1.txt", False),
    ]


@pytest.mark.parametrize(
    ("name", "content", "points", "status"),
    quick_first(
        4,
        [
            ("abc_EA_assignment3.md", " \r\n", 0, "graded"),
            ("abc_EA_assignment3.md", TEMPLATE.replace("\n", "\r\n").encode("utf-16"), 0, "graded"),
            ("abc_EA_assignment2.md", PROSE, 0, "graded"),
            ("thoughts.txt", PROSE, 0, "review"),
            ("abc_EA_assignment3.md", TEMPLATE + PROSE, 4, "graded"),
            ("ABC_assignment3.TXT", PROSE, 4, "graded"),
            ("abc_EA_assignment3.pdf", b"%PDF-1.4 \xff\x00", 4, "review"),
            ("abc_EA_assignment3.docx", DOCX, 4, "graded"),
        ],
    ),
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_points_are_for_a_write_up_that_is_there(grade, name, content, points, status):
    result = grade(with_write_up(name, content))
    assert (item(result, "write-up").score, result.status) == (points, status)
    assert [entry.state for entry in result.manual] == ["awaiting", "awaiting"]
    assert result.total is None


@pytest.mark.slow
def test_citations_are_found_in_the_corpus(grade_fully):
    text = (
        "| 0_9.txt | x |\naclImdb\\train\\pos\\10009_9.txt\n1.3192_10: so\n"
        "0_9.txt again, `0\\_3.txt`, 99999_9.txt, and neither 25_000 nor 2024_10_05."
    )
    result = grade_fully(with_write_up("abc_EA_assignment3.md", text))
    assert [review.name for review in result.cited] == [
        *("pos/0_9.txt", "pos/10009_9.txt", "pos/3192_10.txt", "neg/0_3.txt", "99999_9.txt")
    ]
    assert "called NONE" in result.cited[0].verdict
    assert result.cited[0].misclassified
    assert result.cited[-1].verdict == "not among the training reviews"
    assert [review.name[:3] for review in result.missed] == ["pos"] * 5 + ["neg"] * 5


def test_unanswered_questions_and_practice_reviews_earn_advice(grade):
    text = TEMPLATE.replace("## Five bad", "It misses 20001_10.txt.\n\n## Five bad") + "Sarcasm."
    advice = " ".join(grade(with_write_up("abc_EA_assignment3.md", text + PROSE)).advice)
    assert "under: Five bad reviews that my program got wrong; Why is precision so far" in advice
    assert "higher for bad" not in advice
    assert "only the short reviews that are for practice" in advice
