import json
import multiprocessing
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from autograder.commands import merge
from autograder.errors import GraderError
from autograder.gradebook import manual_file
from autograder.gradebook.manual_file import Typed
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import ChangedElsewhere, Store
from tests.gradebook.classroom import METRICS, REVIEWS, Classroom
from tests.support import results, rows, wait_until, write


@pytest.fixture
def two(room):
    room.hand_in("one", "two")
    room.grade()
    return room


def marks(room, label):
    return {item: typed.points for item, typed in room.store.marks(room.key(label)).items()}


def test_a_save_changes_only_its_own_rows(two):
    others = 'two;analysis-reviews;"7,5";  spaced ;"a ""note"""\nnobody;x;1;kept;\n'
    two.manual.write_text(f"Our marks\nStudent;Item;Points;Comment;Who\n{others}one;{METRICS};;;me")
    comment = "- first, and\n- second\n=SUM(1)"
    assert two.save("one", METRICS, "6,50", comment) == ("6.5", comment)
    two.save("one", "adjustment", -2, "=why")
    text = two.manual.read_text()
    assert text.startswith("Our marks\nStudent;Item;Points;Comment;Who;revisions;saved\n" + others)
    assert ";me;" in text
    assert "one;adjustment;-2;'=why;" in text
    assert two.store.marks(two.key("one")) == {
        METRICS: ("6.5", comment),
        "adjustment": ("-2", "=why"),
    }


def test_a_clash_is_reported_and_nothing_is_changed(two):
    store, key = two.store, two.key("one")
    store.save(key, REVIEWS, Typed("5"), seen=Typed())
    two.mark("one", REVIEWS, 6, "By hand")
    with pytest.raises(ChangedElsewhere) as clash:
        store.save(key, REVIEWS, Typed("7"), seen=Typed("5"))
    assert clash.value.theirs == ("6", "By hand")
    assert marks(two, "one") == {REVIEWS: "6"}
    store.save(key, REVIEWS, Typed("7"), seen=clash.value.theirs)
    assert marks(two, "one") == {REVIEWS: "7"}


@pytest.mark.parametrize("mark", [(REVIEWS, 13), (REVIEWS, "x"), ("nothing", 1), ("recall", 1)])
def test_a_mark_that_could_not_be_used_is_not_saved(two, mark):
    before = two.manual.read_bytes()
    with pytest.raises(GraderError):
        two.save("one", *mark)
    assert two.manual.read_bytes() == before


def test_a_spreadsheet_that_was_open_all_along_loses_nothing(two):
    two.save("one", METRICS, 1)
    sheet = rows(two.manual)
    two.save("one", METRICS, 2)
    two.save("one", "days-late", 0, "Extension")
    two.save("two", REVIEWS, 3)
    for row in sheet:
        if row["item"] == REVIEWS:
            row["points"] = 9
    for _ in range(2):
        two.save_sheet(sheet)
        assert "An older copy of manual.csv was saved over" in two.grade()
        assert marks(two, "one") == {REVIEWS: "9", METRICS: "2", "days-late": "0"}
        assert "filled in twice" in two.grades["two"]["flags"]
    assert {r["points"] for r in rows(two.manual) if r["student"] == "two"} == {"9", "3", ""}
    two.save("two", REVIEWS, 4)
    assert two.store.result(two.key("two")).flags == []


def test_a_saved_mark_can_be_changed_cleared_or_deleted_by_hand(two):
    for item in (REVIEWS, METRICS, "adjustment"):
        two.save("one", item, 2, "From the page")
    two.mark("one", REVIEWS, 3)
    two.mark("one", METRICS, "")
    two.save_sheet([row for row in rows(two.manual) if row["item"] != "adjustment"])
    assert "older copy" not in two.grade()
    assert marks(two, "one") == {REVIEWS: "3"}


def test_a_spreadsheet_that_saves_in_the_middle_of_a_save_loses_nothing(two, monkeypatch):
    on_time, edits = manual_file.ManualFile.write, [("two", REVIEWS, 9)]

    def write_late(self):
        if self.changed and edits:
            two.mark(*edits.pop())
        on_time(self)

    monkeypatch.setattr(manual_file.ManualFile, "write", write_late)
    two.save("one", REVIEWS, 5)
    assert (marks(two, "one"), marks(two, "two")) == ({REVIEWS: "5"}, {REVIEWS: "9"})


def test_a_save_that_failed_does_not_come_back(two, monkeypatch):
    with monkeypatch.context() as patch:
        two.hold_open("manual.csv", patch)
        with pytest.raises(GraderError, match="close the file"):
            two.save("one", REVIEWS, 5)
    assert marks(two, "one") == {}


def count_up(store, key, times, saved=None):
    """Adds one to the comment, again and again. A lost update would leave the count short."""
    while times:
        seen = store.marks(key).get(REVIEWS, Typed())
        count = int(seen.comment.partition(" ")[0] or 0) + 1
        try:
            store.save(key, REVIEWS, Typed("1", f"{count} {random.random()}"), seen)
        except ChangedElsewhere:
            continue
        times -= 1
        if saved is not None:
            saved.value = count


def counted(room):
    return int(room.store.marks(room.key("one"))[REVIEWS].comment.split()[0])


def count_up_in(out, *arguments):
    count_up(Store(out), *arguments)


def test_threads_processes_and_a_regrade_at_once_lose_nothing(two):
    store, key = two.store, two.key("one")
    other = multiprocessing.get_context("spawn").Process(
        target=count_up_in, args=(two.out, key, 20)
    )
    other.start()
    wait_until(lambda: store.marks(key))
    with ThreadPoolExecutor(2) as pool:
        threads = [pool.submit(count_up, store, key, 20) for _ in range(2)]
        two.grade()
    other.join()
    assert [thread.result() for thread in threads] == [None, None]
    assert counted(two) == 60


def test_killing_a_writer_loses_no_mark_that_it_had_saved(two):
    context, chance = multiprocessing.get_context("fork"), random.Random(3)
    for _ in range(10):
        saved = context.RawValue("i", 0)
        writer = context.Process(target=count_up_in, args=(two.out, two.key("one"), -1, saved))
        writer.start()
        wait_until(lambda saved=saved: saved.value)
        time.sleep(chance.random() / 100)
        writer.kill()
        writer.join()
        assert counted(two) - saved.value in (0, 1)
        assert two.store.result(two.key("one")).flags == []


def test_opening_and_saving_a_student_reads_nobody_elses_rows_or_records(two, monkeypatch):
    store, key = two.store, two.key("one")
    publisher = Publisher(store)
    publisher.student(key)
    for path in store.path(two.key("two"), "").iterdir():
        path.write_text(json.dumps({"version": 99}))
    monkeypatch.setattr(manual_file.ManualFile, "__init__", None)
    store.save(key, REVIEWS, Typed("5"), seen=Typed())
    publisher.student(key)
    assert results(two.out, "one")["score"] == 85


def test_the_class_files_follow_a_hand_edit_without_a_run(two):
    two.mark("two", REVIEWS, 5)
    untouched = (two.out / "students" / "one" / "feedback.md").stat().st_mtime_ns
    Publisher(two.store).class_files()
    assert (two.grades["two"][f"item:{REVIEWS}"], results(two.out, "two")["score"]) == ("5", 85)
    assert (two.out / "students" / "one" / "feedback.md").stat().st_mtime_ns == untouched


def test_a_mark_for_work_that_was_replaced_while_it_was_on_the_screen_is_flagged(two):
    store, key = two.store, two.key("one")
    shown = store.record(key).version
    two.hand_in("one", write_up="Rewritten.")
    two.grade()
    store.save(key, REVIEWS, Typed("5"), seen=Typed(), work=shown)
    assert "The work changed" in store.result(key).flags[0]


def test_an_interrupted_change_of_rubric_is_flagged(two):
    two.set_rubric({"program-runs": 5})
    two.interrupt_at("two")
    Publisher(two.store).class_files()
    assert two.column("status") == {"one": "graded", "two": "review"}
    assert "earlier rubric" in two.grades["two"]["flags"]


def test_damaged_records_are_made_again_or_named(two):
    store, key = two.store, two.key("one")
    for name in ("checked.json", "published.json", "work.json"):
        store.path(key, name).write_text("{")
    two.grade()
    assert two.grades["one"]["status"] == "graded"
    store.path(key, "history.json").write_text("{")
    with pytest.raises(GraderError, match=r"history\.json is damaged"):
        two.grade()
    store.path(key, "history.json").write_text('{"version": 2}')
    with pytest.raises(GraderError, match="newer grader"):
        two.grade()


@pytest.fixture
def theirs(two, tmp_path, monkeypatch, capsys):
    room = Classroom(tmp_path / "theirs", monkeypatch, capsys)
    room.hand_in("one", "two", "three")
    room.grade()
    two.mark("one", REVIEWS, 1)
    two.mark("one", METRICS, 2)
    room.save("one", METRICS, 3)
    room.save("two", REVIEWS, 4, "Two\nlines")
    room.save("three", REVIEWS, 5)
    return room


@pytest.mark.parametrize("how", ["merge", "merge twice", "cat"])
def test_two_tas_files_come_together(two, theirs, how):
    if how == "cat":
        two.manual.write_bytes(two.manual.read_bytes() + theirs.manual.read_bytes())
    for _ in range({"merge": 1, "merge twice": 2, "cat": 0}[how]):
        merge.run(theirs.manual, two.out)
    printed = two.grade()
    assert printed.count("no submission is from") == 1
    assert two.column(f"item:{REVIEWS}") == {"one": "1", "two": "4"}
    assert f"{METRICS} is filled in twice" in two.grades["one"]["flags"]
    two.save("one", METRICS, 3)
    two.add("three")
    assert two.column(f"item:{REVIEWS}") == {"one": "1", "three": "5", "two": "4"}
    assert set(two.column("status").values()) == {"graded"}


def test_merging_a_folder_brings_its_fixes_and_what_its_marks_were_for(two, theirs):
    theirs.adopt_fix("one", share=0.5, deduction=4, reason="Why")
    two.hand_in("two", write_up="Newer than the one that they marked.")
    two.grade()
    merge.run(theirs.out, two.out)
    assert (two.grades["one"]["auto_score"], two.grades["one"]["adjustment"]) == ("40", "-4")
    assert "The work changed" in two.grades["two"]["flags"]


def test_feedback_is_written_again_when_a_template_or_the_file_itself_changes(two):
    feedback = two.out / "students" / "one" / "feedback.md"
    write(two.folder, {"own/feedback.md": "first"})
    two.set_rubric(templates="own")
    two.grade()
    write(two.folder, {"own/feedback.md": "second"})
    two.grade()
    assert feedback.read_text() == "second"
    feedback.unlink()
    two.grade()
    assert feedback.read_text() == "second"


def test_a_spreadsheet_that_was_open_during_a_merge_does_not_undo_it(two, theirs):
    sheet = rows(two.manual)
    merge.run(theirs.manual, two.out)
    two.save_sheet(sheet)
    assert marks(two, "two") == {REVIEWS: "4"}


def test_a_merged_mark_that_was_made_with_another_rubric_is_flagged(two, theirs):
    two.set_rubric({REVIEWS: 16})
    two.grade()
    merge.run(theirs.manual, two.out)
    assert "marked 4 out of 12, and is now worth 16" in two.grades["two"]["flags"]
