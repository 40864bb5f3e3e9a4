"""Which files are graded, and what is said of the rest."""

import pickle

import pytest

from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import folder_entries
from autograder.submissions.upload import Person, Upload
from autograder.submissions.work import read_work
from tests.programs import PROGRAM
from tests.submissions.uploads import (
    CODE,
    HELPER,
    RIGHT,
    STARTER,
    WRITE_UP,
    WRONG_CODE,
    WRONG_HELPER,
    beside_program,
    notebook,
    rules,
    use_of,
    without,
    work_of,
)
from tests.support import inside, write, zipped

FOURTH = {
    "program": ["*_assignment4.py", "*assignment*4*.py"],
    "other_programs": {"table": ["*_imdb_dataframe.py", "*dataframe*.py"]},
    "write_up": [],
}
REPO = {
    "assignment2/abc_assignment2.py": "import sys\nprint(sys.argv, 'good')",
    **inside("assignment3", RIGHT),
    "assignment4/abc_assignment4.py": "from evaluation import computeAccuracy",
    "assignment4/abc_imdb_dataframe.py": "print('table')",
}


def test_plain_work_needs_no_word_and_is_plain_data():
    work = work_of(RIGHT | {"unused.py": "", "words.txt": "good", ".DS_Store": ""})
    assert (work.program, work.write_up, work.flags, work.advice) == (PROGRAM, WRITE_UP, [], [])
    assert work.graded == [PROGRAM, "evaluation.py", WRITE_UP]
    assert {use.name: use.state for use in work.account} == {
        **dict.fromkeys([*RIGHT, "words.txt"], "used"),
        **dict.fromkeys(["unused.py", ".DS_Store"], "ignored"),
    }
    assert work.origins.keys() == work.files.keys()
    assert pickle.loads(pickle.dumps(work)) == work


def test_a_mended_helper_is_used_and_flagged():
    work = work_of(RIGHT | {"evaluation.py": WRONG_HELPER, "evaluation-1.py": HELPER})
    assert beside_program(work, "evaluation.py") == HELPER
    assert work.origins["evaluation.py"] == "evaluation-1.py"
    assert "We chose evaluation-1.py, not evaluation.py" in work.flags[0]
    assert use_of(work, "evaluation.py").reason == "evaluation-1.py was used in its place"


def test_a_backup_does_not_replace_the_helper():
    work = work_of(RIGHT | {"evaluation - Copy.py": WRONG_HELPER})
    assert beside_program(work, "evaluation.py") == HELPER
    assert "not evaluation - Copy.py" in work.flags[0]


def test_copies_that_make_no_difference_are_not_flagged():
    same = {"evaluation (1).py": "# mine\r\n" + HELPER.replace("\n", "\r\n")}
    assert work_of(RIGHT | same | {"scratch.py": "1", "scratch (1).py": "2"}).flags == []


def test_the_newer_of_two_zips_is_graded():
    old = zipped(RIGHT | {PROGRAM: WRONG_CODE})
    work = work_of({"hw.zip": old, "hw-1.zip": zipped(inside("deeper", RIGHT))})
    assert work.origins[work.program] == f"hw-1.zip/deeper/{PROGRAM}"
    assert f"not hw.zip/{PROGRAM}" in work.flags[0]


def test_two_zips_that_differ_only_in_a_helper_are_flagged():
    old = zipped(RIGHT | {"evaluation.py": WRONG_HELPER})
    work = work_of({"hw.zip": old, "hw-1.zip": zipped(RIGHT)})
    assert beside_program(work, "evaluation.py") == HELPER
    assert "not hw.zip/evaluation.py" in work.flags[0]


def test_a_zip_beside_the_program_is_opened():
    work = work_of({PROGRAM: CODE, "rest.zip": zipped(without(RIGHT, PROGRAM))})
    assert work.graded == [PROGRAM, "rest.zip/evaluation.py", f"rest.zip/{WRITE_UP}"]
    assert (beside_program(work, "evaluation.py"), work.flags) == (HELPER, [])


@pytest.mark.parametrize("name", [f"{PROGRAM}.txt", f"{PROGRAM}.py", "abc_assignment3.txt"])
def test_a_program_with_the_wrong_ending_is_run(name):
    work = work_of({name: CODE, "evaluation.py.txt": HELPER})
    assert (work.program, work.origins[PROGRAM], work.write_up) == (PROGRAM, name, "")
    assert (work.files[PROGRAM].decode(), beside_program(work, "evaluation.py")) == (CODE, HELPER)
    assert f"We ran {name} as Python code" in work.advice[0]


def test_a_notebook_is_its_code_cells():
    cells = "!pip install x\n%cd /content", "%%bash\nls -l", "%%writefile evaluation.py\n" + HELPER
    work = work_of({"abc_assignment3.ipynb": notebook(*cells, "if 1:\n    %time 2", CODE)})
    compile(work.files[PROGRAM], PROGRAM, "exec")
    assert CODE in work.files[PROGRAM].decode()
    assert beside_program(work, "evaluation.py").strip() == HELPER.strip()
    assert (work.flags, work.graded) == ([], ["abc_assignment3.ipynb"])
    assert "is a notebook" in work.advice[0]


def test_a_notebook_gives_way_to_a_program_but_not_to_the_starter():
    book = {"abc_assignment3.ipynb": notebook(WRONG_CODE)}
    assert f"We chose {PROGRAM}, not abc_assignment3.ipynb" in work_of(RIGHT | book).flags[0]
    exported = work_of(RIGHT | {"abc_assignment3.ipynb": notebook("%cd hw", CODE)})
    assert (exported.origins[PROGRAM], exported.flags) == (PROGRAM, [])
    work = work_of(book | {PROGRAM: STARTER["netid_assignment3.py"]})
    assert work.origins[work.program] == "abc_assignment3.ipynb"


def test_a_damaged_notebook_is_named():
    with pytest.raises(UnreadableSubmission, match="ipynb is not a readable notebook"):
        work_of({"abc_assignment3.ipynb": "<html>"})


@pytest.mark.parametrize("name", ["main.py", "sam_assignment3.py", "sam assignment 3.py"])
def test_finished_work_is_graded_and_not_the_starter_beside_it(name):
    signed = {"netid_assignment3.py": b"# Sam\n" + STARTER["netid_assignment3.py"]}
    work = work_of(STARTER | signed | {name: CODE, "check.py": "argv good"})
    assert work.program == name
    tried = {"netid_assignment3.py": STARTER["netid_assignment3.py"] + b"print('hello')\n"}
    work = work_of(STARTER | tried | {name: CODE})
    assert work.program == name
    assert "not netid_assignment3.py" in work.flags[0]


def test_the_program_can_be_named():
    files = RIGHT | {"tries/second.py": WRONG_CODE}
    work = work_of(files, named="tries\\second.py")
    assert (work.program, work.flags) == ("tries/second.py", [])
    with pytest.raises(UnreadableSubmission, match="no Python file called third"):
        work_of(files, named="third.py")


def test_each_assignment_finds_its_own_in_one_repo():
    second = work_of(REPO, program=["*_assignment2.py"], write_up=[])
    assert (second.graded, second.flags) == (["assignment2/abc_assignment2.py"], [])
    assert work_of(REPO).graded == list(inside("assignment3", dict.fromkeys(work_of(RIGHT).graded)))
    fourth = work_of(REPO, **FOURTH)
    assert fourth.program == "assignment4/abc_assignment4.py"
    assert fourth.programs == {"table": "assignment4/abc_imdb_dataframe.py"}
    assert fourth.origins["assignment4/evaluation.py"] == "assignment3/evaluation.py"
    assert (fourth.flags, fourth.write_up_state) == ([], "missing")


def test_an_own_copy_of_a_helper_wins_over_a_neighbours():
    work = work_of(REPO | {"assignment4/evaluation.py": WRONG_HELPER}, **FOURTH)
    assert (beside_program(work, "evaluation.py"), work.flags) == (WRONG_HELPER, [])


def test_one_of_two_programs_may_be_missing():
    work = work_of({"abc_assignment4_dataframe.py": "print(1)"}, **FOURTH)
    assert (work.program, work.programs) == ("", {"table": "abc_assignment4_dataframe.py"})
    assert work_of({"abc_assignment4.py": "print(1)"}, **FOURTH).programs == {"table": ""}


def test_another_assignments_program_is_not_taken_for_this_one():
    assert work_of({"hw2/src/main.py": CODE, "abc_assignment4.py": CODE}).program == ""


def test_an_environment_and_a_link_to_data_need_no_look(tmp_path):
    environment = {"pyvenv.cfg": "", "bin/activate_this.py": "", "lib/x_assignment3.py": "1"}
    write(tmp_path, RIGHT | inside("venv", environment) | inside("py311", environment))
    (tmp_path / "venv" / "bin" / "python").symlink_to("/usr/bin/python3")
    (tmp_path / "venv" / "lib64").symlink_to("lib")
    (tmp_path / "reviews").symlink_to("/somewhere/else")
    work = read_work(Upload("a", Person("a"), folder_entries(tmp_path)), rules(), STARTER)
    assert (work.flags, sorted(work.files)) == ([], [PROGRAM, "evaluation.py"])
    assert "leads outside" in work.left_out_flags(["reviews/pos/1.txt"])[0]


@pytest.mark.parametrize("folder", ["venv", ".venv", "aclImdb/train"])
def test_work_is_found_in_a_folder_that_is_mostly_not_work(folder):
    work = work_of(inside(folder, RIGHT | {"pyvenv.cfg": ""}))
    assert work.graded == [f"{folder}/{name}" for name in (PROGRAM, "evaluation.py", WRITE_UP)]


@pytest.mark.parametrize(
    ("files", "missed", "named"),
    [
        ({"words.txt": "x" * 200_001}, "words.txt", "words.txt"),
        ({"words.txt": "x" * 200_001}, "C:\\hw\\Words.txt", "larger than 200 kB"),
        ({".words": "x"}, "./.words", "it is hidden"),
        ({"aclImdb/imdb.vocab": "x"}, "aclImdb/imdb.vocab", "it is data"),
        ({"venv/lib/site-packages/x.py": ""}, "venv.lib.site-packages.x", "Python environment"),
        ({f"pos/{n}_9.txt": "" for n in range(200)}, "pos/7_9.txt", "200 numbered data files"),
        ({f"more/w{n:03}.txt": "" for n in range(400)}, "more/w399.txt", "only 100 other files"),
    ],
)
def test_a_file_that_is_left_out_is_flagged_once_it_is_needed(files, missed, named):
    work = work_of(RIGHT | files)
    assert work.flags == work.left_out_flags(["other.txt", "numpy", "evaluation", ""]) == []
    [flag] = work.left_out_flags([missed, missed])
    assert named in flag


def test_side_files_get_their_names_back():
    code = CODE + "open('words.txt'), open('part-2.txt'), open('part.txt')"
    sides = {"words.txt": "old", "words-1.txt": "new", "part-2.txt": "2", "part.txt": "1"}
    work = work_of(RIGHT | {PROGRAM: code} | sides)
    assert (work.files["words.txt"], work.files["part.txt"]) == (b"new", b"1")
    assert len(work.flags) == 1


def test_the_scratch_copy_can_be_made_on_any_system():
    files = RIGHT | {"why so low?.txt": "", "notes": "", "notes/a.txt": ""}
    work = work_of({"hw.zip": zipped(inside("Assignment 3: reviews", files))})
    assert work.program == f"Assignment 3_ reviews/{PROGRAM}"
    assert work.origins["Assignment 3_ reviews/why so low_.txt"].endswith("why so low?.txt")
    assert "Assignment 3_ reviews/notes" not in work.files


def test_a_long_account_is_short():
    work = work_of(inside("hw", RIGHT) | {f"data/d{n}/x.dat": "" for n in range(5000)})
    assert len(work.account) == 4
    assert use_of(work, "data/*").reason == "it is outside the program's folder"


def test_a_file_that_the_code_reads_is_told_from_one_that_it_writes():
    code = CODE + "open('in.txt')\nopen('out.txt', 'w')\n# open('old.txt')\n"
    big = dict.fromkeys(["in.txt", "out.txt", "old.txt"], "x" * 200_001)
    assert work_of(RIGHT | big | {PROGRAM: code}).named_but_left_out == ["in.txt"]


def test_a_programs_helper_and_tests_are_not_rivals_to_it():
    files = {
        "zz_assignment3.py": "import assignment3_scores\n" + CODE,
        "assignment3_scores.py": HELPER,
        "test_assignment3.py": "import zz_assignment3",
    }
    assert (work_of(files).program, work_of(files).flags) == ("zz_assignment3.py", [])
