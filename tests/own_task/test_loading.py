"""An own task's rubric, data, reference and mistakes: each is read rightly, or refused."""

import re

import pytest
import yaml

from autograder.errors import GraderError
from autograder.own_task.solution import data_files
from autograder.prepare import prepare, read_rubric
from autograder.rubric.source import RubricFile
from tests.own_task.tasks import MAIL, as_csv
from tests.support import quick_first, write

ROWS = [('Win, win; "win"', "spam"), ("Two\nlines, caf\u00e9", "ham"), ("=1+1 off", "offer")]
CLEAN = as_csv(ROWS)
FOLDERS = MAIL._replace(is_csv=False)
WRONG = '"""A {title}\n\nA message."""\n'


def read(folder, drawn=MAIL, saved=(), **keys):
    file = RubricFile(drawn.written_to(folder, **keys))
    write(folder, dict(saved))
    return data_files.read_sets(file, read_rubric(file))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t"),
        as_csv([(text, f" {label.upper()} ") for text, label in ROWS], ("Text ", "LABEL")),
        as_csv([ROWS[0], (), ("", ""), *ROWS[1:], ()]),
        as_csv([(*row, "", "") for row in ROWS], ("text", "label", "", "")),
        f"Mail, spring term\n\n{CLEAN}",
        as_csv(ROWS[:1]) + as_csv(ROWS[1:]),
    ],
)
def test_a_csv_file_as_people_save_it_gives_the_clean_copy(saved, tmp_path):
    assert read(tmp_path, saved={"seen.csv": saved})[0].contents() == {"seen.csv": CLEAN}


def test_every_set_gets_the_columns_of_the_first(tmp_path):
    sets = [
        {"csv": "a.csv", "columns": {"text": "body", "label": "kind"}},
        {"csv": "b.csv", "hidden": True},
    ]
    first = as_csv([(7, label, text) for text, label in ROWS], ("id", "kind", "body"))
    one, other = read(tmp_path, saved={"a.csv": first, "b.csv": CLEAN}, datasets=sets)
    assert (one.contents()["a.csv"], other.contents()["b.csv"]) == (first, first.replace("7,", ","))


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (CLEAN + "Hello,spma\n", 'seen.csv, line 6: the label is "spma", and must be "spam", '),
        (CLEAN + "Hello\n", 'seen.csv, line 6: the label is ""'),
        (CLEAN + ",ham\n", "seen.csv, line 6: this row has a label, but no text"),
        ("label,text\nham,Hello, you\n", "seen.csv, line 2: this row has more cells"),
        (CLEAN + '"Hello,ham\n', "seen.csv, line 6: unexpected end of data"),
        (CLEAN.replace("text", "body"), "columns: text, label. For other names, give the set"),
        (as_csv(ROWS[:2]), 'line 2: seen.csv has no example of "offer"'),
        (b"PK\3\4\0\0\0", "seen.csv is not a CSV file"),
    ],
)
def test_a_csv_file_in_doubt_is_refused_with_its_row(saved, message, tmp_path):
    with pytest.raises(GraderError, match=re.escape(message)):
        read(tmp_path, saved={"seen.csv": saved})


@pytest.mark.parametrize("task", [MAIL, FOLDERS])
@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_EXAMPLES"])
def test_a_set_past_a_limit_is_refused(task, limit, tmp_path, monkeypatch):
    monkeypatch.setattr(data_files, limit, 20)
    with pytest.raises(GraderError, match=r"MB|more than 20 rows"):
        read(tmp_path, task)


def test_a_folders_files_are_given_as_utf_8_and_no_stray_is_taken_for_one(tmp_path):
    saved = {"seen/class0/A.TXT": "caf\u00e9\r\n".encode("utf-16"), "seen/class0/Thumbs.db": "x"}
    assert read(tmp_path, FOLDERS, saved)[0].contents()["class0/A.txt"] == "caf\u00e9\n"
    with pytest.raises(GraderError, match=r"seen/class1/notes\.md is no \.txt file"):
        read(tmp_path, FOLDERS, {"seen/class1/notes.md": "x"})


def task_with(**keys):
    return {"task": {"labels": MAIL.labels} | keys}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (task_with(labels=["spam"]), "a list of 2 to 20 labels"),
        (task_with(labels=[True, False]), 'Write "yes", in quotes'),
        (task_with(abstain="Spam"), "must differ"),
        (task_with(labels=["macro", "b"]), "stands for an average"),
        (task_with(outputs=["recal_spam"]), "Did you mean `recall_spam`?"),
        ({"task": {}}, "`labels` is missing"),
        ({"files": {}}, "`program` is missing"),
        ({"datasets": [{"csv": "seen.csv", "hidden": True}]}, "a set that is not hidden"),
        ({"datasets": [{"csv": "seen.csv"}, {"folders": {"a": "b"}}]}, "all of them `csv`"),
        ({"datasets": [{"folders": {"spam": "reference"}}]}, "one folder for each of"),
        ({"accept": {"weighted": ""}}, "Did you mean `weighted-average`?"),
        ({"support": ["answers.json"]}, "there is no file or folder answers.json"),
    ],
)
def test_a_rubric_that_makes_no_sense_is_refused_at_its_line(keys, message, tmp_path):
    with pytest.raises(GraderError, match=rf"rubric\.yaml, line \d+: .*{re.escape(message)}"):
        read(tmp_path, **keys)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    quick_first(
        1,
        [
            ("def classify", "def label", "no function classify. The rubric's `task.classifier`"),
            ("OTHERWISE)", "'junk')", r"for seen.csv, line \d+, classify gives 'junk'"),
            ("text.lower()", "text.lowr()", r"crashes. AttributeError in ref_task.py, line 7"),
            ("import csv,", "import nltk, csv,", "List it under the rubric's `packages`"),
            ('row["text"]', 'row["Text"]', "(?s)KeyError.*the header `text,label`"),
            ('classify(row["text"])', 'classify(row["text"][:20])', "(?s)accuracy: 0.*It prints"),
            ("clue in text.lower().split()", "False", 'never says "spam" there'),
        ],
    ),
)
def test_a_reference_that_gives_no_key_is_refused(old, new, message, tmp_path):
    rubric, reference = MAIL.written_to(tmp_path), tmp_path / "reference" / "ref_task.py"
    reference.write_text(reference.read_text().replace(old, new))
    with pytest.raises(GraderError, match=message):
        prepare(rubric)


def test_a_reference_that_is_never_wrong_is_refused(tmp_path):
    rows = as_csv([("amber", "spam"), ("basil", "ham"), ("cedar", "offer")] * 9)
    rubric = MAIL.written_to(tmp_path)
    write(tmp_path, {"seen.csv": rows, "secret.csv": rows})
    with pytest.raises(GraderError, match="typed-in numbers could not be told"):
        prepare(rubric)


@pytest.mark.parametrize(
    ("name", "code", "message"),
    [
        ("a b", WRONG + "def classify(text): 0", "use letters, digits and -"),
        ("extra-text", WRONG + "def classify(text): 0", "has a mistake with this id"),
        ("a", '"""Only a title"""\ndef classify(text): 0', "needs a docstring with a title"),
        ("a", WRONG + "def classify(text)", "a.py, line 4: Python cannot read this"),
        ("a", WRONG + "def label(text): 0", "the reference has no such function"),
    ],
)
def test_a_mistake_that_cannot_be_used_is_refused(name, code, message, tmp_path):
    rubric = MAIL.written_to(write(tmp_path, {f"mistakes/{name}.py": code}), mistakes="mistakes")
    with pytest.raises(GraderError, match=message):
        prepare(rubric)


def test_a_mistake_that_wraps_the_reference_is_named_located_and_can_be_accepted(
    grader_of, tmp_path
):
    code = WRONG + "import ref_task\ndef classify(text):\n"
    code += "    return ref_task.classify(' '.join(w for w in text.split() if w.islower()))"
    write(tmp_path, {"mistakes/keeps-capitals.py": code})
    files = MAIL.program("text.lower()", "text")
    result = grader_of(MAIL.written_to(tmp_path, mistakes="mistakes"))(files)
    [finding] = result.findings
    assert (finding.id, finding.title, finding.location.line) == ("keeps-capitals", "A {title}", 10)
    assert re.search(r"the label of row \d+ in the short sample", finding.example)
    assert (result.auto_score, result.status) == (70, "graded")
    accepting = MAIL.written_to(tmp_path, mistakes="mistakes", accept={"keeps-capitals": "Fine."})
    assert grader_of(accepting)(files).auto_score == 100


@pytest.mark.parametrize(("total", "automatic"), [({}, 100), ({"total_points": 50}, 43)])
def test_manual_items_join_the_usual_ones(total, automatic, tmp_path):
    essay = {"id": "essay", "title": "Essay", "check": "manual", "points": 7}
    rubric = prepare(MAIL.written_to(tmp_path, items=[essay], **total)).rubric
    assert sum(item.points for item in rubric.automatic_items) == pytest.approx(automatic)
    assert (rubric.total_points, rubric.items[-1].id) == (automatic + 7, "essay")


def test_a_metric_item_is_judged_on_the_tasks_own_data(grader_of, tmp_path):
    items = yaml.safe_load("[{id: r, title: Recall, check: metric, metric: recall, points: 5}]")
    grade = grader_of(MAIL.written_to(tmp_path, items=items))
    result = grade(MAIL.program())
    assert (result.auto_score, [each.dataset for each in result.sets]) == (5, ["sample", "seen"])
    assert "review" not in " ".join(result.advice)
