"""The real command, over a real socket."""

import json
import random
import signal
import subprocess
import sys
import threading
import webbrowser
from contextlib import suppress
from itertools import count
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from werkzeug.test import Client

from autograder.commands import mark
from autograder.errors import GraderError
from autograder.gradebook.store import Store
from autograder.marking.server import PageServer
from tests.gradebook.classroom import METRICS, REVIEWS
from tests.marking.pages import Requests
from tests.programs import PROGRAM, program
from tests.support import (
    ROOT,
    autograder,
    quick_rubric,
    rows,
    student_code_is_running,
    wait_until,
    write,
)


def test_it_answers_only_on_loopback_and_with_its_token_and_follows_the_folder(room, serve):
    room.hand_in("ann")
    room.grade()
    server = serve(room.out)
    url, send = urlsplit(server.address), server.session.request
    listening = [c for c in psutil.Process(server.process.pid).net_connections() if not c.raddr]
    assert [tuple(c.laddr) for c in listening] == [("127.0.0.1", url.port)]

    student = f"students/{server.ask('queue')['rows'][0]['id']}"
    change = {"item": REVIEWS, "new": ["3", ""], "seen": [], "work": None}
    for start in ("/", "//", url.path[:-2] + "/", url.path.swapcase(), "/é/"):
        for path in ("", "queue", "static/main.js", student, f"{student}/feedback"):
            assert send("GET", f"http://{url.netloc}{start}{path}").status_code == 403
        marks = f"http://{url.netloc}{start}{student}/marks"
        assert send("POST", marks, json=change).status_code == 403
    assert send("GET", server.address, headers={"Host": "other.test"}).status_code == 403
    assert server.ask(student)["marks"] == {}
    page = send("GET", server.address)
    assert page.headers["Referrer-Policy"] == "no-referrer" and not page.cookies
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "cannot be used" in autograder("mark", "--out", room.out, "--port", url.port, code=2)

    room.mark("ann", METRICS, "8")
    server.ask(f"{student}/marks", change)
    wait_until(lambda: room.column("total")["ann"] == "91")
    whole = room.manual.read_bytes()
    room.manual.write_text("not,the,header\n")
    assert "manual.csv" in wait_until(lambda: server.ask("queue")["problem"])
    room.manual.write_bytes(whole)
    wait_until(lambda: not server.ask("queue")["problem"])

    server.ask(f"{student}/marks", change | {"new": ["4", ""], "seen": [["3", ""]]})
    server.close()
    assert (server.process.returncode, room.column("total")["ann"]) == (0, "92")
    token = url.path.strip("/").encode()
    assert not any(token in path.read_bytes() for path in room.out.rglob("*") if path.is_file())


def test_a_folder_with_no_class_is_refused(tmp_path):
    assert "holds no graded class" in autograder("mark", "--out", tmp_path, code=2)
    assert not any(tmp_path.iterdir())


def test_the_browser_is_given_a_web_address_that_works_only_once(room, monkeypatch):
    room.hand_in("ann")
    room.grade()
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(mark, "_has_a_screen", lambda: True)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def follow_it_twice(server):
        [address] = wait_until(lambda: opened)
        assert address.startswith("http://127.0.0.1:") and server.address not in address
        page = Client(server.waitress.application)
        replies = [page.get(address, environ_base={"REMOTE_ADDR": "127.0.0.1"}) for _ in range(2)]
        assert [reply.status_code for reply in replies] == [302, 403]
        assert server.address.endswith(replies[0].location)

    monkeypatch.setattr(PageServer, "run", follow_it_twice)
    mark.run(room.out, 0, no_browser=False)
    assert opened


@pytest.fixture
def as_from_a_terminal():
    """Under nohup a child would inherit an ignored SIGHUP. A handler is not inherited."""
    before = signal.signal(signal.SIGHUP, lambda *_: None)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("as_from_a_terminal")
def test_closing_the_terminal_just_after_a_save_leaves_every_file_up_to_date(room, serve):
    room.upload("ann_1")
    room.grade()
    room.save("ann", REVIEWS, 12)
    room.save("ann", METRICS, 8)
    gradebook = write(room.folder, {"g.csv": "Student,ID,Assignment 3 (55)\nAnn,1,\n"}) / "g.csv"
    room.grade(gradebook=gradebook)
    server = serve(room.out)
    [row] = server.ask("queue")["rows"]
    change = {"item": METRICS, "new": ["3", ""], "seen": [["8", ""]], "work": None}
    server.ask(f"students/{row['id']}/marks", change)
    server.process.send_signal(signal.SIGHUP)
    server.process.wait(60)
    assert rows(room.out / "canvas_import.csv")[0]["Assignment 3 (55)"] == "95"


def test_grading_does_not_load_the_marking_page():
    code = "import sys, autograder.cli, autograder.subject"
    code += ", autograder.commands.grade, autograder.commands.grade_class, autograder.prepare"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"], cwd=ROOT
    )
    assert b"autograder.grading" in loaded
    assert not {b"flask", b"waitress", b"autograder.marking"} & set(loaded.split())


@pytest.mark.slow
@pytest.mark.parametrize("kills", [2, 20])
def test_killing_the_server_loses_no_mark_that_it_called_saved(room, serve, kills):
    room.hand_in("ann", "bo", "cy")
    room.grade()
    chance, numbers = random.Random(kills), count()
    # For each student, what was last called saved, and what was last sent.
    saved, sent = {}, {}

    def keep_saving(server, row):
        student, label = f"students/{row['id']}", row["label"]
        with suppress(requests.RequestException):
            seen = server.ask(student)["marks"].get(REVIEWS, [])
            while True:
                number = next(numbers)
                sent[label] = new = [str(number % 13), f"Save {number},\nin two lines."]
                change = {"item": REVIEWS, "new": new, "seen": seen, "work": None}
                seen = server.ask(f"{student}/marks", change)["rows"]
                saved[label] = new
                server.ask(student)

    for _ in range(kills):
        saved.clear()
        server = serve(room.out)
        tabs = [
            threading.Thread(target=keep_saving, args=(server, row))
            for row in server.ask("queue")["rows"]
        ]
        for tab in tabs:
            tab.start()
        wait_until(lambda: len(saved) == 3)
        threading.Event().wait(chance.uniform(0, 0.6))
        server.process.kill()
        for tab in tabs:
            tab.join()
        store = Store(room.out)
        for label, last in saved.items():
            assert list(store.marks(room.key(label))[REVIEWS]) in (last, sent[label])
            assert not store.result(room.key(label)).flags
    Requests(room.out)  # a new start catches up
    marks = {label: room.store.marks(room.key(label))[REVIEWS].points for label in saved}
    assert room.column(f"item:{REVIEWS}") == marks


@pytest.mark.slow
def test_a_trial_runs_apart_from_the_server_and_ends_with_it(tmp_path, serve):
    rubric, out = quick_rubric(tmp_path / "rubric.yaml"), tmp_path / "out"
    autograder("grade", write(tmp_path / "ann", program()), "--out", out, "--rubric", rubric)
    server = serve(out)
    student = f"students/{server.ask('queue')['rows'][0]['id']}"
    edited = {"files": {PROGRAM: "while True: pass\n"}, "work": server.ask(student)["work"]}

    as_graded = rubric.read_bytes()
    quick_rubric(rubric, hard_coded_cap_percent=1)
    with pytest.raises(GraderError, match="The rubric has changed"):
        server.ask(f"{student}/trial", edited)
    rubric.write_bytes(as_graded)

    def try_fix():
        with suppress(GraderError, requests.RequestException):
            server.ask(f"{student}/trial", edited)

    trial, process = threading.Thread(target=try_fix), psutil.Process(server.process.pid)
    trial.start()
    wait_until(lambda: student_code_is_running(process))
    server.ask(f"{student}/marks", {"item": REVIEWS, "new": ["3", ""], "seen": [], "work": None})
    assert trial.is_alive()
    children = process.children(recursive=True)
    server.close()
    trial.join()
    wait_until(lambda: not any(map(is_alive, children)), 10)


@pytest.mark.slow
def test_a_trial_works_on_a_folder_whose_rubric_lacks_a_newer_field(tmp_path):
    rubric, out = quick_rubric(tmp_path / "rubric.yaml"), tmp_path / "out"
    autograder("grade", write(tmp_path / "ann", program()), "--out", out, "--rubric", rubric)
    # As an earlier release would have stored it: without a field, and so under another digest.
    [stored] = (out / "records" / "rubrics").iterdir()
    older = json.loads(stored.read_text())
    del older["record"]["packages"]
    stored.with_name("older.json").write_text(json.dumps(older))
    for path in (out / "records").rglob("*.json"):
        path.write_text(path.read_text().replace(stored.stem, "older"))
    stored.unlink()

    page = Requests(out)
    files = {PROGRAM: program("file", "lowercases")[PROGRAM]}
    trial = page.post("ann", "trial", files=files, work=page.view("ann")["work"])
    assert 0 < trial["after"] < trial["before"]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
