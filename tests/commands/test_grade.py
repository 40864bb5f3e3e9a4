import csv
import html
import io
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from autograder.gradebook.store import Store
from tests.programs import PROGRAM, alone, program
from tests.support import (
    ROOT,
    SAMPLE_CLASS,
    autograder,
    by_id,
    grades,
    quick_rubric,
    results,
    rows,
    start,
    wait_until,
    write,
    zipped,
)

GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Assignment 3 (55),Current Score
    Points Possible,,,,,100.00,(read only)
"One, Student",1,71,one,A,,
"Two, Student",2,72,two,A,,
"Late, Student",3,73,late,A,,
"Absent, Student",4,74,absent,A,88,
"""


def cached_runs(out):
    return {path.name: path.stat().st_mtime_ns for path in out.glob(".cache/runs/*.json")}


def test_make_grade_grades_the_sample_class_on_the_real_corpus(sample_run):
    out, printed = sample_run
    [line] = [line for line in printed.splitlines() if " reference " in line]
    assert line.split()[-5:] == ["0.2751", "0.5558", "0.3214", "0.8072", "0.2287"]
    assert {name: (row["auto_score"], row["diagnoses"]) for name, row in grades(out).items()} == {
        "reference": ("80", ""),
        "messy-repo": ("80", ""),
        "no-functions": ("80", ""),
        "global-list": ("80", "punctuation-to-space"),
        "fixed-size": ("72", "fixed-dataset-size"),
        "drops-none": ("68.8", "none-dropped-from-recall"),
        "reads-strays": ("68.8", "reads-non-txt"),
        "lower-and-labels": ("53.2", "lowercases extra-text"),
        "crashes": ("72", "misspelt-name"),
        "prints-handout": ("10", "hard-coded-output"),
    }


def test_the_report_leads_with_attention_and_its_links_work(sample_run):
    out, _ = sample_run
    page = (out / "report.html").read_text()
    assert (
        page.index("Needs your attention") < page.index("prints-handout") < page.index("Pass rates")
    )
    assert page.count('<details id="analysis') == len(grades(out))
    links = {part.split('"')[0] for part in page.split('href="')[1:] if part[0] != "#"}
    code = {link for link in links if link.endswith("/code/")}
    assert (len(links - {"lecture.html"}), len(code)) == (3 * len(grades(out)), len(grades(out)))
    assert all((out / link).is_file() for link in links - code)
    assert all(list((out / link).rglob("*.py")) for link in code)
    assert "<strong>pos/3192_10.txt</strong>" in page


@pytest.mark.parametrize("student", ["reference", "messy-repo"])
def test_the_reports_command_runs_a_program_by_hand(sample_run, student):
    out, _ = sample_run
    page = (out / "report.html").read_text()
    command = re.search(rf'>{student}</td><td><code class="command">(.*?)</code>', page)[1]
    printed = subprocess.check_output(html.unescape(command), shell=True, text=True)
    assert list(map(float, printed.split())) == [0.625, 1.0, 0.5, 0.75, 0.75]


def test_from_the_canvas_download_to_the_import_file(quick, tmp_path):
    def upload(who, files):
        return {f"{who}_90{n}_{name}": text for n, (name, text) in enumerate(files.items())}

    resubmitted = {name.replace(".", "-1."): text for name, text in program().items()}
    download = upload("onestudent_1", resubmitted)
    download |= upload("twostudent_2", {"work.zip": zipped(program("file", "extra-text"))})
    write(tmp_path, {"submissions.zip": zipped(download), "gradebook.csv": GRADEBOOK})
    out = tmp_path / "out"
    arguments = ["grade", tmp_path / "submissions.zip", "--rubric", quick, "--out", out]
    autograder(*arguments)
    assert [(r["auto_score"], r["total"]) for r in grades(out).values()] == [("80", ""), ("74", "")]

    sheet = rows(out / "manual.csv")
    for row, points in zip(sheet, ["11,5", "8", "6", "0"], strict=True):
        row.update(points=points, comment="Très <b>bien</b>; see me")
    sheet.append(
        {"student": "twostudent", "item": "output-format", "points": 6, "comment": "Agreed"}
    )
    saved = io.StringIO()
    writer = csv.DictWriter(saved, list(sheet[0]), delimiter=";")
    writer.writeheader()
    writer.writerows(sheet)
    write(out, {"manual.csv": saved.getvalue().encode("utf-8-sig")})

    download |= upload("latestudent_LATE_3", program("inline"))
    write(tmp_path, {"submissions.zip": zipped(download)})
    before = cached_runs(out)
    printed = autograder(*arguments, "--gradebook", tmp_path / "gradebook.csv")
    assert before.items() < cached_runs(out).items()
    assert (out / "manual.csv").read_bytes().startswith(saved.getvalue().encode("utf-8-sig"))
    assert (out / "manual.csv").read_text().count("latestudent;") == 2
    assert (grades(out)["latestudent"]["late"], grades(out)["latestudent"]["penalty"]) == (
        "late",
        "0",
    )
    assert (out / "canvas_import.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Assignment 3 (55)",
        '"One, Student",1,71,one,A,99.5',
        '"Two, Student",2,72,two,A,86',
    ]
    assert "(not fully graded yet): latestudent" in printed
    assert "(no submission): Absent, Student" in printed
    page = (out / "students" / "onestudent" / "feedback.html").read_text()
    assert "99.5 out of 100 points" in page
    assert "Très &lt;b&gt;bien" in page
    assert results(out, "twostudent")["score"] == 86


@pytest.mark.slow
def test_make_adds_a_student_and_merges_another_tas_marks(quick, tmp_path):
    out = tmp_path / "out"
    autograder("grade", write(tmp_path / "one", program()), "--rubric", quick, "--out", out)
    late = write(tmp_path / "it's late", program())
    write(tmp_path, {"theirs.csv": "student,item,points,comment\none,analysis-reviews,9,\n"})
    for step in (["grade", f"ADD={late}"], ["merge", f"FROM={tmp_path / 'theirs.csv'}"]):
        unread = f"SUBMISSIONS={tmp_path / 'missing'}"
        subprocess.run(["make", *step, unread, f"OUT={out}", "RUBRIC="], cwd=ROOT, check=True)
    marks = {name: row["item:analysis-reviews"] for name, row in grades(out).items()}
    assert marks == {"it's late": "", "one": "9"}
    assert Store(out).settings.rubric_path == quick


@pytest.mark.slow
def test_a_regrade_reruns_only_what_changed(tmp_path):
    folder, out = write(tmp_path / "work", program()), tmp_path / "out"

    def new_runs(edit=None, **settings):
        before = cached_runs(out)
        rubric = quick_rubric(tmp_path / "r.yaml", edit, **settings)
        autograder("grade", folder, "--rubric", rubric, "--out", out)
        return len(cached_runs(out).items() - before.items())

    def reseed(rubric):
        by_id(rubric["datasets"], "unseen-control")["generate"]["seed"] = 1

    everything = new_runs()
    assert new_runs(lambda rubric: rubric["items"][0].update(points=5), total_points=101) == 0
    assert grades(out)["work"]["auto_score"] == "81"
    write(folder, {"abc_EA_assignment3.txt": "A longer analysis."})
    assert new_runs() == 0
    assert 0 < new_runs(reseed) < everything
    assert new_runs(lambda rubric: rubric["limits"].update(memory_mb=500)) == everything
    write(folder, program("file", "lowercases"))
    assert new_runs() >= everything  # finding the mistake's line takes runs too
    assert grades(out)["work"]["diagnoses"] == "lowercases"


@pytest.mark.slow
def test_marks_for_earlier_work_are_flagged_until_they_are_looked_at(quick, tmp_path):
    out = tmp_path / "out"

    def flags(files, marks=""):
        write(tmp_path / "class" / "one", files)
        write(out, {"manual.csv": f"student,item,points,comment\n{marks}"})
        autograder("grade", tmp_path / "class", "--rubric", quick, "--out", out)
        return grades(out)["one"]["flags"]

    marks = "one,analysis-reviews,0,\none,classifier-full,9,Nearly\n"
    assert flags(program("inline", "lowercases")) == ""
    assert "after you marked classifier-full." in flags(program("inline"), marks)
    rewritten = {"abc_EA_assignment3.txt": "A longer analysis."}
    assert "marked analysis-reviews, classifier-full." in flags(rewritten, marks)
    assert flags({}, "one,analysis-reviews,11,\n") == ""


def test_feedback_for_a_student_who_is_no_longer_in_the_class_is_named(quick, tmp_path):
    out = write(tmp_path / "out", {"students/gone/feedback.md": ""})
    printed = autograder("grade", write(tmp_path / "one", {}), "--rubric", quick, "--out", out)
    assert "not to be handed back: students/gone\n" in printed


@pytest.mark.slow
def test_a_timeout_is_not_cached(tmp_path):
    rubric = quick_rubric(tmp_path / "r.yaml", lambda rubric: rubric["limits"].update(seconds=1))
    folder = write(tmp_path / "work", alone("while True: pass"))
    autograder("grade", folder, "--rubric", rubric, "--out", tmp_path / "out")
    assert grades(tmp_path / "out")["work"]["diagnoses"] == "timeout"
    assert cached_runs(tmp_path / "out") == {}


@pytest.mark.slow
def test_a_run_carries_on_after_ctrl_c(quick, tmp_path):
    for index in range(6):
        files = program()
        write(tmp_path / "class" / f"s{index}", files | {PROGRAM: files[PROGRAM] + f"# {index}"})
    out = tmp_path / "out"
    arguments = "grade", tmp_path / "class", "--rubric", quick, "--out", out
    with start(*arguments) as first:
        wait_until(lambda: len(cached_runs(out)) > 3)
        first.send_signal(signal.SIGINT)
    assert first.returncode == 130
    before = cached_runs(out)
    autograder(*arguments)
    assert before.items() < cached_runs(out).items()
    assert [row["auto_score"] for row in grades(out).values()] == ["80"] * 6


def test_a_newer_output_folder_is_left_alone(quick, tmp_path):
    out = write(tmp_path / "out", {"format.json": '{"version": 2}'})
    assert "newer grader" in autograder(
        "grade", SAMPLE_CLASS, "--rubric", quick, "--out", out, code=2
    )
    assert os.listdir(out) == ["format.json"]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_once_installed_outside_the_checkout(tmp_path, source):
    ignore = shutil.ignore_patterns(".*", "out", "dist", "__pycache__", "aclImdb*")
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=ignore)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    pip = [tmp_path / "env" / "bin" / "python", "-m", "pip", "--quiet"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, copy], check=True)
        package = next(tmp_path.glob("review_autograder-*.whl"))
    else:
        who = ["-c", "user.name=test", "-c", "user.email=test@example.edu"]
        for step in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Release"]):
            subprocess.run(["git", *step], cwd=copy, check=True)
        package = f"git+{copy.as_uri()}"
    subprocess.run([*pip, "install", "-c", ROOT / "requirements.lock", package], check=True)
    shutil.rmtree(copy)
    installed = tmp_path / "env" / "bin" / "autograder"
    subprocess.run([installed, "grade", SAMPLE_CLASS / "drops-none"], cwd=tmp_path, check=True)
    row = grades(tmp_path / "out")["drops-none"]
    assert (row["auto_score"], row["diagnoses"]) == ("68.8", "none-dropped-from-recall")
    subprocess.run([installed, "student"], cwd=tmp_path, check=True)
