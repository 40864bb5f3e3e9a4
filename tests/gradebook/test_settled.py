import pytest

from autograder.gradebook.merge import merge
from tests.gradebook.classroom import REVIEWS
from tests.support import write


@pytest.fixture
def flag(room):
    room.set_rubric(late={"percent_per_day": 10})
    room.upload("ann_LATE_1")
    room.grade()
    assert room.column("status") == {"ann": "review"}
    return room.column("flags")["ann"]


def test_a_quoted_flag_is_settled_until_the_work_changes(room, flag):
    room.mark("ann", "Dealt with", "", f"My private note.\n{flag}")
    room.grade()
    row = room.grades["ann"]
    assert (row["status"], row["flags"], row["penalty"]) == ("graded", "", "8")
    files = [path for path in (room.out / "students").rglob("*") if path.is_file()]
    assert not any(b"private note" in path.read_bytes() for path in files)

    room.upload("ann_LATE_1", share=0.5)
    room.grade()
    assert room.column("flags") == {"ann": flag}


def test_only_the_quoted_flags_are_settled(room, flag):
    room.mark("ann", "dealt-with", "yes", "I looked.")
    room.grade()
    assert room.column("flags") == {"ann": flag}
    room.mark("ann", "dealt-with", "yes", flag)
    room.mark("ann", REVIEWS, "99")
    room.grade()
    flags = room.column("flags")["ann"]
    assert '"99" is not' in flags and flag not in flags


def test_it_comes_with_another_tas_marks(room, flag):
    theirs = {"theirs.csv": f'student,item,points,comment\nann,dealt-with,,"{flag}"\n'}
    merge(room.store, write(room.folder, theirs) / "theirs.csv")
    assert room.store.result(room.key("ann")).settled_flags == [flag]
