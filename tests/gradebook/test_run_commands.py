from autograder.reviews.assignment import ReviewAssignment


def test_the_report_has_no_commands_if_no_set_will_do_for_a_run_by_hand(room, monkeypatch):
    report = room.out / "report.html"
    room.hand_in("kim")
    room.grade()
    assert "#run-1" in report.read_text()
    monkeypatch.setattr(ReviewAssignment, "example_arguments", [])
    room.grade()
    assert not any(text in report.read_text() for text in ("#run-", "python3"))
