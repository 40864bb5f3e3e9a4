import json

from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store


def test_the_report_has_no_commands_if_no_set_will_do_for_a_run_by_hand(room):
    report, roster = room.out / "report.html", room.out / "records" / "class.json"
    room.hand_in("kim")
    room.grade()
    assert "#run-1" in report.read_text()
    stored = json.loads(roster.read_text())
    stored["record"]["settings"]["example_arguments"] = []
    roster.write_text(json.dumps(stored))
    Publisher(Store(room.out)).class_files()
    assert not any(text in report.read_text() for text in ("#run-", "python3"))
