"""Random terms for two TAs, checked against a plain model, and then in everything that goes out."""

# ruff: noqa: F811
import io
import itertools
import random
from datetime import timedelta
from typing import NamedTuple

import pytest

from autograder.canvas.graded import read_class
from autograder.canvas.handback import handback_files
from autograder.canvas.pull import pull
from autograder.canvas.push import Push
from autograder.commands import rescale
from autograder.errors import GraderError
from tests.canvas.conftest import api, canvas, waits  # noqa: F401
from tests.gradebook.classroom import METRICS, REVIEWS, Classroom, work
from tests.marking.pages import Requests
from tests.support import rows, write, zipped

USERS = {1: "ann", 2: "bo", 3: "cy"}
ITEMS = [REVIEWS, METRICS, "days-late", "adjustment", "excused"]


class Decision(NamedTuple):
    """A mark, with the facts that it was made on. One with no comment is a withdrawal."""

    number: int
    points: float | None
    comment: str
    worth: float | None
    draft: int
    # The latest draft, and how late it was.
    latest: tuple[int, int]
    # The numbers of the decisions that its TA knew of.
    replaces: frozenset


class Assignment:
    def __init__(self, rooms, canvas, api, chance, policy):
        self.rooms, self.canvas, self.api, self.chance = rooms, canvas, api, chance
        self.settings = {"resubmissions": policy, "late": {"percent_per_day": 10}}
        self.worths = {REVIEWS: 12, METRICS: 8}
        self.numbers = itertools.count()
        # By user, each attempt's share of the points and its hours after the first deadline.
        self.attempts = {user: [] for user in USERS}
        self.deadline_hours = 0
        # For each TA, by user and item, every decision that has reached them.
        self.known = [{cell: set() for cell in itertools.product(USERS, ITEMS)} for _ in rooms]
        canvas.rows.clear()

    def begin(self):
        for user in USERS:
            self.hand_in(user)
        self.grade()

    def hand_in(self, user):
        hours = self.attempts[user][-1][1] if self.attempts[user] else -30.5
        share, hours = self.chance.choice([0.5, 0.75, 1]), hours + self.chance.choice([1, 40])
        self.attempts[user].append((share, hours))
        files = work(share, f"{user} draft {len(self.attempts[user]) - 1}")
        self.canvas.submit(user, USERS[user], files, seconds_late=hours * 3600)

    def grade(self):
        for user, row in self.canvas.rows.items():
            late = (self.attempts[user][-1][1] - self.deadline_hours) * 3600
            row |= {"late": late > 0, "seconds_late": max(late, 0)}
        download = self.rooms[0].out.with_suffix(".zip")
        pull(self.api, self.api.submissions(), download)
        for room in self.rooms:
            room.set_rubric(self.worths, **self.settings)
            room.grade(download)

    # The model.

    def standing(self, ta, user, item):
        known = self.known[ta][user, item]
        replaced = {number for each in known for number in each.replaces}
        return [each for each in known if each.number not in replaced and each.comment]

    def days(self, user, draft=-1):
        return max(0, -((self.deadline_hours - self.attempts[user][draft][1]) // 24))

    def note(self, ta, user, item, points, comment, draft, latest):
        known = self.known[ta][user, item]
        replaces = frozenset(each.number for each in known)
        worth, number = self.worths.get(item), next(self.numbers)
        known.add(Decision(number, points, comment, worth, draft, latest, replaces))

    def usable(self, ta, user):
        """By item, the one decision that counts. None if any two clash."""
        found = {item: self.standing(ta, user, item) for item in ITEMS}
        if any(
            len({(each.points, each.worth) for each in standing}) > 1 for standing in found.values()
        ):
            return None
        return {item: standing[0] for item, standing in found.items() if standing}

    def total(self, ta, user):
        usable = self.usable(ta, user)
        if usable is None or "excused" in usable or not usable.keys() >= self.worths.keys():
            return None
        if any(usable[item].points > worth for item, worth in self.worths.items()):
            return None
        manual, totals = sum(usable[item].points for item in self.worths), []
        ruled = usable["days-late"].points if "days-late" in usable else self.days(user)
        for draft, (share, _) in enumerate(self.attempts[user]):
            is_latest = draft == len(self.attempts[user]) - 1
            was_ruled_on = "days-late" in usable and usable["days-late"].latest[0] == draft
            days = ruled if is_latest or was_ruled_on else min(ruled, self.days(user, draft))
            totals.append((80 * share + manual) * max(0, 1 - days / 10))
        best = max(totals) if self.settings["resubmissions"] == "best" else totals[-1]
        return max(0, best + (usable["adjustment"].points if "adjustment" in usable else 0))

    # What happens in a term.

    def decide(self, ta=None, user=None, item=None):
        chance = self.chance
        is_random = ta is None
        ta = chance.randrange(2) if is_random else ta
        user, item, room = (
            user or chance.choice(list(USERS)),
            item or chance.choice(ITEMS),
            self.rooms[ta],
        )
        most = {"days-late": 2, "adjustment": 5, "excused": 0} | self.worths
        points = chance.randint(0, most[item]) if item != "excused" else None
        comment = f"For {USERS[user]}, number {next(self.numbers)}"
        if is_random and chance.random() < 0.25:
            points, comment = None, ""
        sheet = rows(room.manual)
        count = sum((row["student"], row["item"]) == (USERS[user], item) for row in sheet)
        in_a_spreadsheet = is_random and count < 2 and chance.random() < 0.5
        typed = "" if points is None else points
        if in_a_spreadsheet:
            room.mark(USERS[user], item, typed, comment, out_of=self.worths.get(item, ""))
        else:
            room.save(USERS[user], item, typed, comment)
        draft = int(room.store.work(room.key(USERS[user])).write_up_bytes.split()[-1])
        self.note(
            ta, user, item, points, comment, draft, (len(self.attempts[user]) - 1, self.days(user))
        )

    def merge(self, ta=None):
        ta = self.chance.randrange(2) if ta is None else ta
        other = self.rooms[1 - ta]
        # Only a folder says what a mark was given for, so the file never comes alone.
        for source in self.chance.sample([other.manual, other.out], 2):
            self.rooms[ta].merge(source)
        for cell, decisions in self.known[1 - ta].items():
            # Of two copies of one decision, ours stays, unless only theirs is at today's worth.
            both = [*decisions, *self.known[ta][cell]]
            both.sort(key=lambda each: each.worth == self.worths.get(cell[1]))
            self.known[ta][cell] = {*{each.number: each for each in both}.values()}

    def resubmit(self):
        self.hand_in(self.chance.choice(list(USERS)))
        self.grade()

    def move_deadline(self):
        self.deadline_hours += 24
        self.canvas.settings["due_at"] = (
            self.canvas.due + timedelta(hours=self.deadline_hours)
        ).isoformat()
        self.grade()

    def reweight(self):
        self.worths = {REVIEWS: self.worths[REVIEWS] + 1, METRICS: self.worths[METRICS] - 1}
        self.grade()

    def rescale(self):
        ta = self.chance.randrange(2)
        standing = {
            cell: self.standing(ta, *cell) for cell in itertools.product(USERS, self.worths)
        }
        if any(len(each) > 1 for each in standing.values()):
            return
        rescale.run(self.rooms[ta].out)
        for (user, item), decisions in standing.items():
            for old in (each for each in decisions if each.worth != self.worths[item]):
                points = round(old.points * self.worths[item] / old.worth, 2)
                self.known[ta][user, item] ^= {
                    old,
                    old._replace(points=points, worth=self.worths[item]),
                }

    # What must hold.

    def check(self):
        for (ta, room), (user, label) in itertools.product(enumerate(self.rooms), USERS.items()):
            store, key = room.store, room.key(label)
            in_file = [row for row in store.manual.rows[key] if row["comment"]]
            wanted = {(i, each.comment) for i in ITEMS for each in self.standing(ta, user, i)}
            assert {(row["item"], row["comment"]) for row in in_file} == wanted
            result = store.result(key)
            assert result.total == pytest.approx(self.total(ta, user), abs=0.1)
            assert result.is_held_back == (self.usable(ta, user) is None)
            assert len(store.attempts(key)) == len(self.attempts[user])
            draft, flags = int(store.work(key).write_up_bytes.split()[-1]), " ".join(result.flags)
            for item in ITEMS:
                if len(standing := self.standing(ta, user, item)) == 1:
                    self.check_flags(standing[0], item, user, draft, flags)

    def check_flags(self, decision, item, user, draft, flags):
        assert (f"{item} was marked" in flags) == (decision.worth != self.worths.get(item))
        if item != "days-late" and decision.draft != draft:
            assert item in flags.partition("The work changed after you marked")[2]
        if item == "days-late" and self.days(user) not in (decision.latest[1], decision.points):
            assert "when you set days-late" in flags

    def finish(self):
        """The first TA takes everything in, marks what is left, and sends it all to Canvas."""
        self.merge(0)
        room = self.rooms[0]
        for user, item in itertools.product(list(USERS)[:2], self.worths):
            self.decide(0, user, item)
        self.check()
        people = "".join(f"{name},{user},\n" for user, name in USERS.items())
        header = f'Student,ID,"{room.store.rubric.canvas_assignment} (55)"\n'
        gradebook = write(room.folder, {"g.csv": header + people}) / "g.csv"
        room.grade(room.out.with_suffix(".zip"), gradebook)
        students = read_class(room.store)
        list(Push(self.api, room.out, students, 100, ()).send())
        self.canvas.reupload(io.BytesIO(zipped(handback_files(students)[0])))
        imported = {int(r["ID"]): [*r.values()][-1] for r in rows(room.out / "canvas_import.csv")}
        page = Requests(room.out).rows()
        for user, label in USERS.items():
            total, files = room.grades[label]["total"], self.canvas.feedback(user)
            assert (float(total) if total else None) == self.canvas.rows[user]["score"]
            assert imported.get(user, "") == page[label]["total"].replace("excused", "") == total
            assert bool(files) == (self.usable(0, user) is not None)
            for _, text in files:
                assert not total or f"{total} out of 100" in text
                assert all(f"For {other}" not in text for other in {*USERS.values()} - {label})


@pytest.mark.parametrize(
    ("seed", "steps"),
    [(0, 12), *(pytest.param(seed, 45, marks=pytest.mark.slow) for seed in range(1, 5))],
)
def test_no_decision_is_lost_moved_or_changed_unsaid(
    tmp_path,
    monkeypatch,
    capsys,
    canvas,
    api,
    seed,
    steps,
):
    chance = random.Random(seed)
    rooms = [Classroom(tmp_path / name, monkeypatch, capsys) for name in ("first", "second")]
    for week, policy in enumerate(chance.sample(["latest", "best"], 2)):
        term = Assignment(rooms, canvas, api, chance, policy)
        if week:
            term.settings |= {"title": "Spam or ham", "canvas_assignment": "Five"}
            with pytest.raises(GraderError, match="another assignment"):
                term.begin()
            last_weeks = rooms[0].manual
            for room in rooms:
                room.out = room.folder / "next"
            term.grade()
            with pytest.raises(GraderError, match="has marks for"):
                rooms[1].merge(last_weeks)
        else:
            term.begin()
        actions = [term.decide] * 9 + [term.merge] * 4 + [term.resubmit] * 2
        actions += [term.move_deadline, term.reweight, term.rescale]
        for _ in range(steps):
            chance.choice(actions)()
            term.check()
        term.finish()
