"""Random weeks of grading, checked against a plain model of who was given what."""

import random
import shutil

import pytest

from tests.gradebook.classroom import METRICS, REVIEWS, work
from tests.support import inside, rows, write, zipped

NAMES = ["Kim", "kim", "KIM", "007", "7", "=2", "'=2", "Zoë", "a,=b"]


class Week:
    """A student is a number. It is in their write-up, so that the folder shows whose it is."""

    def __init__(self, room, seed):
        self.room, self.chance, self.from_canvas = room, random.Random(seed), seed % 2
        self.names, self.drafts, self.away, self.added = {}, {}, set(), set()
        # By student and item: the points, the comment, and the draft that they were for.
        self.marks = {}
        self.worth = 12
        self.join()
        self.join()
        self.grade()

    def free_name(self):
        """Only Canvas's ids can tell two students of one name apart."""
        taken = () if self.from_canvas else self.names.values()
        names = [name for name in NAMES if name not in taken]
        return self.chance.choice(names or [f"student{len(self.names)}"])

    def files(self, who):
        files, name = work(write_up=f"{who} draft {self.drafts[who]}"), self.names[who]
        if self.from_canvas:
            return {f"{name}_{who}_9_{file}": text for file, text in files.items()}
        return inside(name, files)

    def download(self, students):
        files = {name: text for who in students for name, text in self.files(who).items()}
        return write(self.room.folder, {"class.zip": zipped(files)}) / "class.zip"

    def in_download(self):
        return sorted(self.names.keys() - self.away - self.added)

    def labels(self):
        store = self.room.store
        works = {student.label: store.work(student.key) for student in store.students()}
        return {int(w.write_up_bytes.split()[0]): label for label, w in works.items() if w}

    def join(self):
        who = 100 + len(self.names)
        self.names[who], self.drafts[who] = self.free_name(), 0
        return who

    def add(self):
        self.grade()
        who = self.join()
        path = self.download([who])
        if not self.from_canvas:
            shutil.rmtree(self.room.folder / "late", ignore_errors=True)
            path = write(self.room.folder / "late", self.files(who)) / self.names[who]
        self.room.grade(path, add=True)
        self.added.add(who)
        self.check()

    def rename(self):
        if self.from_canvas:
            self.names[self.chance.choice(self.in_download())] = self.free_name()

    def resubmit(self):
        self.drafts[self.chance.choice(self.in_download())] += 1

    def leave_or_return(self):
        # Alone, since one who leaves as a namesake with no id arrives is taken to be them.
        self.grade()
        who = self.chance.choice(sorted(self.names.keys() - self.added))
        if who in self.away or len(self.in_download()) > 2:
            self.away ^= {who}
            self.grade()

    def change_rubric(self):
        self.worth = 28 - self.worth
        self.room.set_rubric({REVIEWS: self.worth})

    def mark(self):
        who, label = self.chance.choice(sorted(self.labels().items()))
        item = self.chance.choice([REVIEWS, METRICS])
        points, comment = self.chance.randrange(801) / 100, f"For {who}, {self.chance.random()}"
        store = self.room.store
        key = self.room.key(label)
        draft = int(store.work(key).write_up_bytes.split()[-1])
        if self.chance.random() < 0.5:
            self.room.save(label, item, points, comment)
        else:
            self.mark_in_a_spreadsheet(store, key, item, points, comment)
        self.marks[who, item] = points, comment, draft

    def mark_in_a_spreadsheet(self, store, key, item, points, comment):
        """It sorts the rows, and drops the zeros in front of a number."""
        [ours] = [row for row in store.manual.rows[key] if row["item"] == item]
        sheet = rows(self.room.manual)
        sheet[store.manual.all.index(ours)].update(points=points, comment=comment)
        for row in sheet:
            row["student"] = "7" if row["student"] == "007" else row["student"]
        self.chance.shuffle(sheet)
        self.room.save_sheet(sheet)

    def interrupt(self):
        path = self.download(self.in_download())
        self.room.interrupt_at(self.chance.randrange(2), path)

    def grade(self):
        self.room.grade(self.download(self.in_download()))
        self.check()

    def check(self):
        labels, store = self.labels(), self.room.store
        assert labels.keys() == self.names.keys() - self.away
        assert len(self.room.grades) == len(labels)
        for who, label in labels.items():
            result = store.result(self.room.key(label))
            copy = self.room.out / "students" / label / "error-analysis.txt"
            assert copy.read_text() == f"{who} draft {self.drafts[who]}"
            outdated = False
            for item in result.manual:
                points, comment, draft = self.marks.get((who, item.id), (None, "", None))
                assert (item.score, item.comment) == (points, comment)
                outdated |= draft not in (None, self.drafts[who])
            assert any("The work changed" in flag for flag in result.flags) == outdated
            assert not any("manual.csv" in flag for flag in result.flags)


def live_through(room, seed, steps):
    week = Week(room, seed)
    actions = [week.mark] * 5 + [week.join, week.add, week.rename, week.resubmit, week.interrupt]
    actions += [week.leave_or_return, week.change_rubric, week.grade]
    for _ in range(steps):
        week.chance.choice(actions)()
    week.grade()
    assert week.marks


@pytest.mark.parametrize("seed", range(2))
def test_no_mark_is_lost_and_none_changes_its_owner(room, seed):
    live_through(room, seed, 25)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 14))
def test_the_same_over_more_and_longer_weeks(room, seed):
    live_through(room, seed, 50)
