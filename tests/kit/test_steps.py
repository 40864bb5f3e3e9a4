"""Help with a program that is still being written."""

from contextlib import closing

import pytest

from autograder import subject
from autograder.grading import engine
from autograder.grading.scoring import score
from autograder.kit.bundle import open_bundle
from autograder.kit.laptop import LaptopRunner
from autograder.submissions.entries import memory_entry
from tests.kit.laptop import BODIES, EVALUATION, PROGRAM, WRITE_UP
from tests.programs import program
from tests.support import ROOT

CLEAN, COUNT, PREDICT, ACCURACY, PRECISION_RECALL, MAIN = NAMES = list(BODIES)


@pytest.mark.slow
def test_the_starter_is_taken_to_full_marks_one_function_at_a_time(kit):
    for done, name in enumerate(NAMES):
        printed = kit.run(kit.written(done))
        assert (printed.code, printed.next_step) == (1, f"Write {name}")
        assert list(printed.steps) == NAMES
        assert list(printed.steps.values()) == ["Passed"] * done + ["To write"] * (6 - done)
        assert f"Still to write: {name}" in printed.text
        assert f"Write {name}" in kit.page
    files = kit.written(len(NAMES))
    assert kit.run(files).next_step == "Your write-up is not there yet"
    files[WRITE_UP] += "In 0_9.txt the writer says not bad, and my program cannot see the not."
    printed = kit.run(files)
    assert (printed.code, "48 out of 48" in printed.text) == (0, True)
    assert printed.next_step == "Try your program on the full set"


def test_a_crash_in_a_finished_function_is_shown_while_main_is_unwritten(kit):
    printed = kit.run(kit.written(2, countTokens="counts = {}\ncounts[text] += 1\nreturn counts"))
    assert printed.next_step == "countTokens stops with an error"
    assert "counts[text] += 1 KeyError: 'a fine film'" in printed.text
    assert "counts[text] += 1" in kit.page
    assert (printed.steps[CLEAN], printed.steps[COUNT]) == ("Passed", "Not yet")


@pytest.fixture(scope="module")
def steps_of(kit):
    """The kit's own data and runner, without the time that it takes to start."""
    assignment, _ = open_bundle(kit.folder / "_checker", None)

    def steps(files):
        work = engine.work_in(assignment, [memory_entry(n, t.encode()) for n, t in files.items()])
        result = score(assignment.rubric, "you", engine.check(assignment, runner, work)[0])
        return subject.steps(engine.submission_of(assignment, runner, work), result)

    with closing(LaptopRunner(assignment.rubric)) as runner:
        yield steps


def changed(name, old, new):
    assert old in BODIES[name]
    return name, BODIES[name].replace(old, new)


DRAFTS = [
    (*changed(CLEAN, "import string\n", ""), "put this line at the top of the file: import string"),
    (*changed(CLEAN, "return text", "print(text)"), "cleanFileContents returns nothing"),
    (*changed(CLEAN, "return text", "return text.split()"), "the wrong kind of thing"),
    (*changed(CLEAN, "return text", "return text.lower()"), "changes capitals to lower case"),
    (*changed(CLEAN, "text = text", "text"), "Punctuation is still there"),
    (*changed(CLEAN, '"")\nreturn text', '" ")\nreturn text.lower()'), "changes capitals"),
    (*changed(CLEAN, "string.punctuation", '".,!"'), "does not return the right text"),
    (*changed(CLEAN, "return text", "raise NotImplementedError"), "Delete the line that says"),
    (*changed(COUNT, "split()", "split(' ')"), "splits the text at spaces only"),
    (*changed(COUNT, "split()", "lower().split()"), "changes capitals"),
    (*changed(COUNT, "text.split()", "text"), "does not return the right counts"),
    (*changed(COUNT, "\nreturn", "\n    return"), "it should be: {'a': 1, 'fine': 1, 'film': 1}"),
    (*changed(PREDICT, '.get("bad", 0)', '["bad"]'), "KeyError: 'bad'"),
    (*changed(PREDICT, "lead > 0", "lead >= 0"), "tie"),
    (*changed(PREDICT, "return POS", "label = POS"), "simplisticPrediction returns nothing"),
    (*changed(ACCURACY, "1 - len", "len"), "apples and lemons, accuracy is 6/8"),
    (*changed(ACCURACY, "[i for", "[i + 1 for"), "The accuracy is right. The list is of where"),
    (*changed(ACCURACY, "!= gold_labels[i]", "not in ('NONE', gold_labels[i])"), "NONE is a"),
    (*changed(PRECISION_RECALL, "precision, recall", "recall, precision"), "wrong precision"),
    (*changed(PRECISION_RECALL, "precision, recall", "precision"), "two things"),
    (
        *changed(
            PRECISION_RECALL,
            "gold_labels.count(relevant_class)",
            "sum(p != 'NONE' and g == relevant_class for p, g in pairs)",
        ),
        "A review that got NONE was missed",
    ),
]
# A few in every run, and the rest with the slow tests.
SOME_DRAFTS = [
    pytest.param(*draft, marks=[pytest.mark.slow] * bool(at % 10), id=draft[2])
    for at, draft in enumerate(DRAFTS)
]


@pytest.mark.parametrize(("name", "body", "words"), SOME_DRAFTS)
def test_a_mistake_is_found_in_the_function_just_written(kit, steps_of, name, body, words):
    done = NAMES.index(name)
    steps = steps_of(kit.written(done, **{name: body}))
    assert [step.state for step in steps] == [
        *["passed"] * done,
        "failed",
        *["unwritten"] * (5 - done),
    ]
    finding = steps[done].finding
    assert words in " ".join([finding.title, finding.message, finding.example, finding.quote])
    assert finding.location.file == (EVALUATION if name.startswith("compute") else PROGRAM)


@pytest.mark.parametrize(
    "bodies",
    [
        dict([changed(CLEAN, '"")', '" ")')]),  # which the rubric accepts
        dict(
            [
                changed(CLEAN, "return text", "return ' '.join(text.split())"),
                changed(COUNT, "split()", "split(' ')"),
            ]
        ),
        {COUNT: "import collections\nreturn collections.Counter(text.split())"},
    ],
)
@pytest.mark.slow
def test_other_right_ways_pass(kit, steps_of, bodies):
    assert [step.state for step in steps_of(kit.written(2, **bodies))][:2] == ["passed"] * 2


@pytest.mark.slow
def test_a_function_is_checked_even_out_of_order(kit, steps_of):
    files = kit.written(0, **{name: BODIES[name] for name in (PREDICT, ACCURACY, MAIN)})
    assert [step.state for step in steps_of(files)] == [
        *("unwritten", "unwritten", "waiting", "passed", "unwritten", "waiting")
    ]


@pytest.mark.parametrize(
    ("scratch", "title"),
    [
        ('print(cleanFileContents("tiny-test/hw3-pos/g1.txt"))', "Write countTokens"),
        ('for f in Path(argv[1]).glob("*.txt"): print(cleanFileContents(f))', "Write countTokens"),
        ("print(1 / 0)", None),  # which leaves the crash as the thing to fix first
    ],
)
@pytest.mark.slow
def test_main_may_be_used_to_try_things_out(kit, steps_of, scratch, title):
    steps = steps_of(kit.written(1, main=scratch))
    assert [step.state for step in steps] == ["passed", *["unwritten"] * 4, "waiting"]
    assert next((step.finding.title for step in steps if step.finding), None) == title


@pytest.mark.slow
def test_a_file_that_is_only_on_the_students_computer_is_called_that(kit):
    tried = 'if len(open("tiny-test/hw3-pos/g1.txt").read()) < 5: return\n'
    printed = kit.run(kit.written(6, countTokens=tried * 4 + BODIES[COUNT]))
    assert "tiny-test/hw3-pos/g1.txt is on your computer, but" in printed.text


@pytest.mark.slow
def test_work_that_is_divided_differently_is_not_faulted(kit, steps_of):
    moved = {CLEAN: "return text", COUNT: BODIES[CLEAN].replace("return text", BODIES[COUNT])}
    assert [step.state for step in steps_of(kit.written(3, **moved))][:3] == ["passed"] * 3
    assert steps_of(program("inline", "no-output")) == []


@pytest.mark.slow
def test_a_mistake_that_no_one_edit_undoes_is_traced_to_its_function(kit, steps_of):
    files = kit.written(6, **dict([changed(COUNT, "split()", "split()[1:][1:][:-1]")]))
    assert [(step.name, step.state) for step in steps_of(files)] == [
        *((CLEAN, "passed"), (COUNT, "failed"))
    ]


def test_either_starter_untouched_is_no_attempt(grade):
    for folder in (ROOT / "student_template", ROOT / "autograder/reviews/earlier_starter"):
        files = {path.name: path.read_bytes() for path in folder.glob("*.*")}
        checked = grade.check(files)
        assert not checked.attempted
        assert "Still to write: cleanFileContents, countTokens" in checked.findings[0].message
        assert grade.work(files | {"main.py": program("file")["abc_assignment3.py"]}).program == (
            "main.py"
        )
